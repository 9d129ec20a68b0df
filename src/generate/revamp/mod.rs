//! Renewing a worn level. Each change is kept only if the audit finds nothing new, and the
//! referee's work is spared.

mod method;
mod passages;
mod reverse;
mod rooms;

pub use method::{Method, RevampEvent, WayAt};

use super::handiwork::{Handiwork, Leave};
use super::{Growth, Rules};
use crate::dice::Stream;
use crate::dungeon::{Fault, Index, LevelId, Model, Place, PlaceId, Way, WayId, audit};
use crate::error::Result;
use crate::tables::Roller;

struct Revamp<'a> {
    model: Model,
    level: usize,
    rules: &'a Rules,
    stream: Stream,
    /// The faults that it had to begin with.
    known: Vec<Fault>,
    handiwork: Handiwork,
    events: Vec<RevampEvent>,
}

/// The dungeon as it would be, and what was done to it.
pub fn revamp(
    model: &Model,
    rules: &Rules,
    level: usize,
    methods: &[Method],
) -> Result<(Model, Vec<RevampEvent>)> {
    let name = model.action_name();
    let stream = Stream::new(&model.seed, &format!("{name}/revamp"));
    let mut revamp = Revamp {
        model: model.clone(),
        level,
        rules,
        stream,
        known: audit(&Index::new(model)),
        handiwork: Handiwork::of(model),
        events: Vec::new(),
    };
    let mut idle = Vec::new();
    for method in Method::ALL.into_iter().filter(|method| methods.contains(method)) {
        let before = revamp.events.len();
        match method {
            Method::Passages => revamp.passages(),
            Method::Rooms => revamp.rooms(&name)?,
            Method::Restock => revamp.restock(&name)?,
            Method::Reverse => revamp.reverse()?,
            Method::Edge | Method::Offshoot => revamp.grow(method, &name),
        }
        if revamp.events.len() == before {
            idle.push(RevampEvent::NothingCameOf(method));
        }
    }
    if revamp.events.is_empty() {
        idle.insert(0, RevampEvent::Unchanged { level: revamp.id() });
        return Ok((model.clone(), idle));
    }
    revamp.events.extend(idle);
    let mut roller = Roller::new(&rules.tables, &model.seed, &format!("{name}/maps"), 1);
    super::stock::aim_rolled_maps(&mut roller, &mut revamp.model.places, rules.silver_to_gold)?;
    Ok((revamp.model, revamp.events))
}

impl Revamp<'_> {
    fn id(&self) -> LevelId {
        self.model.levels[self.level].id.clone()
    }

    /// The positions of the level's places that may be changed:
    /// not the referee's, a trick's or the party's.
    fn free_places(&mut self) -> Vec<usize> {
        let model = &self.model;
        let id = self.id();
        let tricked: Vec<&PlaceId> = model.tricks.iter().flat_map(|trick| &trick.places).collect();
        let is_free = |place: &Place| {
            place.level.as_ref() == Some(&id)
                && !place.is_the_referees()
                && !tricked.contains(&&place.id)
                && place.id != model.party.place
        };
        let free: Vec<usize> =
            (0..model.places.len()).filter(|at| is_free(&model.places[*at])).collect();
        self.stream.shuffled(free)
    }

    /// The positions of a place's ways; none, if one of them jumps or is a trick's.
    fn plain_ways(&self, place: &Place) -> Option<Vec<usize>> {
        let is_plain = |way: &Way| {
            way.is_in_a_wall()
                && way.to.is_some()
                && self.model.tricks.iter().all(|trick| !trick.ways.contains(&way.id))
        };
        let ways = self.model.ways.iter().enumerate().filter(|(_, way)| way.touches(&place.id));
        ways.map(|(at, way)| is_plain(way).then_some(at)).collect()
    }

    /// Keeps a change if the dungeon is no less sound for it, and it spares the referee's work.
    fn attempt(&mut self, change: impl FnOnce(&mut Model)) -> bool {
        let mut model = self.model.clone();
        change(&mut model);
        let is_sound = model.validate_map().is_ok()
            && self.handiwork.check_spared(&model, Leave::Nothing).is_ok()
            && !audit(&Index::new(&model)).iter().any(|fault| fault.is_not_among(&self.known));
        if is_sound {
            self.model = model;
        }
        is_sound
    }

    fn fresh_way_id(&self) -> WayId {
        (1..)
            .map(|number| WayId::from(format!("w{}-r{}-{number}", self.id(), self.model.actions)))
            .find(|id| self.model.ways.iter().all(|way| way.id != *id))
            .unwrap_or_default()
    }

    fn grow(&mut self, method: Method, name: &str) {
        let level = &self.model.levels[self.level];
        let rooms = self.model.places.iter().filter(|place| place.is_room()).count();
        let steps = match method {
            Method::Offshoot => vec![Growth::Offshoot(self.level)],
            _ if level.under_construction => vec![Growth::Finish(self.level)],
            _ if level.size.iter().all(|side| *side > Growth::WIDEST) => return,
            _ => vec![Growth::Construct(self.level), Growth::Finish(self.level)],
        };
        let name = format!("{name}/{}", method.word());
        let grown = steps
            .into_iter()
            .try_fold(self.model.clone(), |model, step| step.apply(&model, name.clone(), &|| ()));
        // There may be no wall that can be broken through, which is no reason to give up the other
        // methods.
        let Ok(grown) = grown else { return };
        self.model = grown;
        let rooms = self.model.places.iter().filter(|place| place.is_room()).count() - rooms;
        self.events.push(match method {
            Method::Offshoot => RevampEvent::OffshootAdded { rooms },
            _ => RevampEvent::EdgeExtended { rooms },
        });
    }
}
