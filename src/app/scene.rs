//! What a tab is looking at, and all that its page is made from.

use serde::{Deserialize, Serialize};

use crate::campaign::Campaign;
use crate::dungeon::{Fault, Level, LevelId, Model, Place, PlaceId, audit_drawing};
use crate::error::Result;
use crate::render::Heat;
use crate::view::EitherKey;

#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Draw,
    Prepare,
    Play,
}

/// The dungeon as it was at the end of a visit, unless that is the one in hand.
pub fn past_visit(campaign: &Campaign, visit: Option<u32>) -> Result<Option<Campaign>> {
    let model = campaign.model();
    let is_past = |visit: &u32| model.visits.iter().any(|past| past.visit.number == *visit);
    visit.filter(is_past).map(|visit| model.clone().on_visit(visit).map(Campaign::new)).transpose()
}

/// What a tab is looking at. Whatever it leaves out is settled here.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sight {
    pub mode: Option<Mode>,
    /// A level's id, or `section`.
    pub level: Option<LevelId>,
    /// The chosen place's id.
    pub place: Option<PlaceId>,
    /// A place that has just been clicked, by its number in the page.
    /// In an answer, that of the chosen one.
    pub number: Option<usize>,
    #[serde(skip_serializing)]
    pub overlay: Option<Heat>,
    pub visit: Option<u32>,
    /// The level that shows through while drawing, or `none`.
    #[serde(skip_serializing)]
    pub ghost: Option<LevelId>,
}

impl Sight {
    /// After an action: in play it goes to the party, and otherwise to any level that is new.
    pub fn follow(&mut self, new_level: Option<&Level>) {
        let is_play = self.mode == Some(Mode::Play);
        if is_play || new_level.is_some() {
            self.level = new_level.filter(|_| !is_play).map(|level| level.id.clone());
            self.place = None;
            self.visit = None;
        }
    }
}

/// All that the parts are made from.
pub struct Scene<'a> {
    pub campaign: &'a Campaign,
    pub model: &'a Model,
    pub key: EitherKey<'a>,
    pub mode: Mode,
    /// None for the cross-section, and in a crawl.
    pub level: Option<&'a Level>,
    pub place: Option<&'a Place>,
    pub overlay: Option<Heat>,
    /// Of a depth-crawl, where an earlier one is shown: how many visits there have been.
    pub later_visits: Option<u32>,
    /// While drawing.
    pub ghost: Option<&'a Level>,
    pub faults: Vec<Fault>,
}

impl<'a> Scene<'a> {
    pub fn new(campaign: &'a Campaign, sight: &Sight, later_visits: Option<u32>) -> Result<Self> {
        let model = campaign.model();
        let key = EitherKey::of(campaign)?;
        let mode = match sight.mode {
            Some(Mode::Draw) if model.is_a_crawl() => Mode::Prepare,
            Some(mode) => mode,
            None if model.is_a_crawl() || !model.here().is_surface() => Mode::Play,
            None if model.places.len() == 1 => Mode::Draw,
            None => Mode::Prepare,
        };
        let clicked = sight.number.and_then(|number| model.places.get(number));
        let place = clicked
            .or_else(|| key.index().find(sight.place.as_ref()?))
            .filter(|place| !place.is_surface());
        let named = model.levels.iter().find(|level| Some(&level.id) == sight.level.as_ref());
        let level = place.and_then(|place| key.index().level_of(place)).or(named);
        let level = level.or_else(|| {
            key.index()
                .level_of(model.here())
                .or(model.levels.first())
                .filter(|_| mode == Mode::Draw || sight.level.as_deref() != Some("section"))
        });
        let drawn = level.filter(|_| mode == Mode::Draw);
        let ghost = drawn.filter(|_| sight.ghost.as_deref() != Some("none")).and_then(|level| {
            let others = || model.levels.iter().filter(|other| other.id != level.id);
            let nearest =
                others().min_by_key(|other| (other.offshoot, other.depth.abs_diff(level.depth)));
            others().find(|other| Some(&other.id) == sight.ghost.as_ref()).or(nearest)
        });
        let faults = drawn.map(|level| audit_drawing(key.index(), level)).unwrap_or_default();
        Ok(Self {
            campaign,
            model,
            key,
            mode,
            level,
            place,
            overlay: sight.overlay,
            later_visits,
            ghost,
            faults,
        })
    }

    /// What the browser keeps the draft of a form under.
    /// Another visit, or another dungeon of this name, has its own.
    pub fn draft_key(&self, form: &str, subject: &str) -> String {
        format!("{form}/{}/{}/{subject}", self.model.seed, self.model.visit.number)
    }
}
