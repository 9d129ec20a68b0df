//! What must hold before a model from outside can be used at all:
//! its limits, and that every id names something.

use std::ops::RangeInclusive;

use super::id_set::KnownIds;
use super::{Creature, MOST_CREATURES, Model, PastVisit, Place, PlaceKind, SURFACE};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, pt};
use crate::words::grouped;

/// The sides of a sheet that can be generated, in squares.
pub const SIDES: RangeInclusive<u32> = 20..=300;
/// The squares of all a dungeon's sheets together.
pub const MOST_SQUARES: u64 = 1_000_000;
/// Over that, for the offshoot and the sample level that a dungeon of the greatest size may start
/// with.
pub const SPARE_SQUARES: u64 = 5_000;
/// The letters of a name or a seed.
pub const MOST_TEXT: usize = 200;
/// The letters of a note or a description.
pub const MOST_NOTE: usize = 10_000;
const MOST_CORNERS: usize = 5_000;
/// Of one band. Far more than can be rolled or typed, since an imported map may have them.
const MOST_IN_A_ROOM: u32 = 100_000;
pub const MOST_DEPTH: u32 = 10_000;
/// On one visit to a crawl.
pub const MOST_PLACES: usize = 20_000;
/// How far off its sheet a thing may be and still be drawn, for the audit to point at.
const STRAY: i32 = 50;
const MEND_IT: &str = "mend that entry, or export the dungeon again";

/// Refuses a seed or a name that is empty or too long.
pub fn check_naming(seed: &str, name: Option<&str>) -> Result<()> {
    for (what, text) in [("seed", Some(seed)), ("name", name)] {
        if text.is_some_and(|text| text.is_empty() || text.chars().count() > MOST_TEXT) {
            let hint = format!("use 1 to {MOST_TEXT} letters, or leave it to chance");
            return Err(Error::new(format!("the {what} is empty or too long"), hint));
        }
    }
    Ok(())
}

/// Reads such as "41x55".
pub fn sheet_size(text: &str) -> Result<(u32, u32)> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let sides = text
        .split_once(['x', 'X', '×', '*'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| {
        let hint = format!(
            "write it like 41x55, with each side from {} to {}",
            SIDES.start(),
            SIDES.end()
        );
        Error::new(format!("a sheet cannot be \"{text}\""), hint)
    })
}

impl Model {
    pub fn validate(&self) -> Result<()> {
        self.validate_with(|known| self.plan_flaw(known))
    }

    /// For a change that is half made: the plan has yet to be mended.
    pub fn validate_map(&self) -> Result<()> {
        self.validate_with(|_| None)
    }

    fn validate_with(&self, further: impl Fn(&KnownIds) -> Option<String>) -> Result<()> {
        let earlier = |past: &PastVisit| {
            let PastVisit { visit, party, places, ways } = past.clone();
            let flaw =
                Self { visit, party, places, ways, ..self.without_records() }.flaw(|_| None)?;
            Some(format!("on visit {}, {flaw}", past.visit.number))
        };
        self.flaw(further)
            .or_else(|| self.visits.iter().find_map(earlier))
            .map_or(Ok(()), |cause| Err(Error::new(cause, MEND_IT)))
    }

    fn flaw(&self, further: impl Fn(&KnownIds) -> Option<String>) -> Option<String> {
        match KnownIds::of(self, MOST_TEXT) {
            Ok(known) => {
                self.size_flaw().or_else(|| self.missing(&known)).or_else(|| further(&known))
            }
            Err(cause) => Some(cause),
        }
    }

    fn size_flaw(&self) -> Option<String> {
        let most = *SIDES.end() as i32;
        for level in &self.levels {
            if level.size.iter().any(|side| !(1..=most).contains(side)) {
                return Some(format!("level {} must be from 1 to {most} squares a side", level.id));
            }
            let strays = |label: &super::Label| {
                !level.bounds().contains(label.at) || label.text.chars().count() > MOST_TEXT
            };
            if level.labels.len() > MOST_CORNERS || level.labels.iter().any(strays) {
                return Some(format!(
                    "level {} has too many labels, or one that is too long or off its sheet",
                    level.id
                ));
            }
            if level.working_edge.iter().flatten().any(|end| !level.bounds().contains(*end)) {
                return Some(format!("the working edge of level {} is off its sheet", level.id));
            }
            let is_a_band = |band: &Creature| {
                !band.name.is_empty() && (1..=MOST_CREATURES).contains(&band.count.into())
            };
            if level.wanderers.iter().any(|bands| bands.is_empty() || !bands.iter().all(is_a_band))
            {
                return Some(format!(
                    "each of the wanderers of level {} needs a name, and a count up to 1,000",
                    level.id
                ));
            }
            if !(1..=MOST_DEPTH).contains(&level.depth) {
                return Some(format!(
                    "level {} must have a depth from 1 to {}",
                    level.id,
                    grouped(MOST_DEPTH)
                ));
            }
        }
        let mut bands = self.places.iter().flat_map(|place| &place.stock.creatures);
        if let Some(band) = bands.find(|band| band.count > MOST_IN_A_ROOM) {
            return Some(format!("a room has over {} {}", grouped(MOST_IN_A_ROOM), band.name));
        }
        if self.squares() > MOST_SQUARES + SPARE_SQUARES {
            return Some(format!("the levels have over {} squares in all", grouped(MOST_SQUARES)));
        }
        if self.levels.is_empty() != self.is_a_crawl() {
            return Some("an Underworld must have a level, and a crawl has none".into());
        }
        if !self
            .places
            .iter()
            .filter(|place| place.is_surface())
            .map(|place| &place.id)
            .eq([SURFACE])
        {
            return Some(
                "there must be exactly one place of kind \"surface\", with that id".into(),
            );
        }
        if [self.party.turn, self.actions, self.visit.number, self.visit.ways_made]
            .iter()
            .any(|count| *count > 1 << 30)
        {
            return Some("a count of turns, actions, visits or ways is past all belief".into());
        }
        let frames = self
            .sketches
            .iter()
            .map(|sketch| sketch.frame)
            .chain(self.sheets.iter().map(|sheet| sheet.frame));
        let party = &self.expedition;
        if frames
            .chain((!self.sheets.is_empty()).then_some(party.frame))
            .any(|frame| frame.sheet >= self.sheets.len())
        {
            return Some("the party's map names a sheet that is not there".into());
        }
        if [party.number, party.spent, party.unrested, party.rooms_mapped]
            .iter()
            .any(|count| *count > 1 << 20)
            || party.size > Some(30)
        {
            return Some("a count of the party's is past all belief".into());
        }
        if let Some(trick) = self.tricks.iter().find(|trick| trick.places.is_empty()) {
            return Some(format!("{} has no place", trick.id));
        }
        if self.is_a_crawl() {
            return self.crawl_flaw();
        }
        let near = Bounds::of([pt(-STRAY, -STRAY), pt(most + STRAY, most + STRAY)]);
        let strays = |way: &&super::Way| {
            way.at
                .iter()
                .chain(&way.from_point)
                .chain(&way.to_point)
                .any(|point| !near.contains(*point))
        };
        let stray = self
            .ways
            .iter()
            .find(strays)
            .map(|way| format!("way {} lies far off any sheet", way.id));
        stray.or_else(|| {
            self.places.iter().find_map(|place| {
                shape_flaw(place, near).map(|cause| format!("place {} {cause}", place.id))
            })
        })
    }

    fn crawl_flaw(&self) -> Option<String> {
        let layers = self.places.iter().map(|place| place.location.layer);
        let mut depths = layers
            .chain(self.ways.iter().map(|way| way.to_depth))
            .flatten()
            .chain([self.visit.floor]);
        match self.places.len() - 1 {
            0 => Some("a crawl must have a place besides the surface".into()),
            places if places > MOST_PLACES => {
                Some(format!("a crawl has {} places at most", grouped(MOST_PLACES as u64)))
            }
            _ => depths
                .any(|depth| depth > MOST_DEPTH)
                .then(|| format!("layers stop at {}", grouped(MOST_DEPTH))),
        }
    }

    fn missing(&self, KnownIds { levels, places, ways, .. }: &KnownIds) -> Option<String> {
        let of_places = self.places.iter().find_map(|place| {
            let maps = place
                .stock
                .treasure
                .iter()
                .flat_map(|hoard| &hoard.magic)
                .filter_map(|map| map.leads_to.as_ref());
            let level = place.level.as_ref().and_then(|id| levels.lacks(&place.id, id));
            let erased = place.findings.iter().flat_map(|finding| &finding.erased);
            let branches = place.played.came.iter().chain(&place.hangs).map(|branch| &branch.from);
            let mut named = maps.chain(branches).chain(erased.flat_map(|way| way.ends()));
            level.or_else(|| named.find_map(|id| places.lacks(&place.id, id)))
        });
        let of_ways = self.ways.iter().find_map(|way| match (&way.to, way.end) {
            (None, None) => Some(format!("way {} has neither a \"to\" nor an \"end\"", way.id)),
            _ if way.at.len() == 1 || way.at.len() > MOST_CORNERS => {
                Some(format!("way {} needs from 2 to {MOST_CORNERS} points in \"at\"", way.id))
            }
            _ => way.ends().find_map(|id| places.lacks(&way.id, id)),
        });
        let of_tricks = self.tricks.iter().find_map(|trick| {
            levels
                .lacks(&trick.id, &trick.level)
                .or_else(|| trick.places.iter().find_map(|id| places.lacks(&trick.id, id)))
                .or_else(|| {
                    trick
                        .states
                        .iter()
                        .flat_map(|state| &state.opens)
                        .chain(&trick.ways)
                        .find_map(|id| ways.lacks(&trick.id, id))
                })
                .or_else(|| {
                    (trick.state >= trick.states.len().max(1))
                        .then(|| format!("{} is in a state that it does not have", trick.id))
                })
        });
        of_places.or(of_ways).or(of_tricks).or_else(|| places.lacks("the party", &self.party.place))
    }
}

fn shape_flaw(place: &Place, near: Bounds) -> Option<String> {
    let outlines = || place.features.iter().map(|feature| &feature.outline).chain([&place.outline]);
    let points = || {
        outlines().flat_map(|outline| outline.points()).chain(place.walls.iter().flatten().copied())
    };
    let cause = match place.kind {
        PlaceKind::Surface if place.level.is_some() => "is the surface, and so has no level",
        PlaceKind::Surface => return None,
        _ if place.level.is_none() => "has no level",
        _ if outlines().flat_map(|outline| &outline.rings).any(|ring| ring.len() < 3) => {
            "has a ring of under three points"
        }
        _ if points().count() + place.features.len() > MOST_CORNERS => {
            return Some(format!("has over {MOST_CORNERS} points"));
        }
        _ if points().any(|point| !near.contains(point)) => "lies far off any sheet",
        _ if place
            .features
            .iter()
            .any(|feature| !near.contains(feature.at) || !near.contains(feature.size)) =>
        {
            "has a feature far off any sheet"
        }
        _ if place.outline.is_empty() => "has no outline",
        _ => return None,
    };
    Some(cause.into())
}
