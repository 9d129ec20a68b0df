//! A dungeon grows: downward, aside, and between its levels.
//! Each step says whether its work fitted.

use super::handiwork::{Handiwork, Leave};
use super::layout::{Draft, cell};
use super::stack::{LevelLink, Stack, Stop, Storey, drift, landing_chambers};
use super::tricks::Wishes;
use super::work::{ATTEMPTS, Work};
use super::{Rules, construction};
use crate::dungeon::{
    Fault, Index, Level, LevelId, MOST_SQUARES, Model, PlaceId, SIDES, SPARE_SQUARES, TrickKind,
    Way, audit,
};
use crate::error::{Error, Result};
use crate::generate::sheet::SHEET;
use crate::geometry::{Bounds, Point, pt};
use crate::words::{grouped, letters};

const OFFSHOOT: [i32; 2] = [24, 24];

/// A way for a dungeon to grow. Levels are given by their position in the stack.
#[derive(Clone, Copy)]
pub enum Growth {
    Extend(u32),
    Offshoot(usize),
    Between(usize, usize),
    Construct(usize),
    Finish(usize),
}

impl Growth {
    /// The longest side that can still be widened.
    pub const WIDEST: i32 = *SIDES.end() as i32 - construction::WIDENING;

    /// How many squares it adds, at the least.
    fn squares(self, model: &Model) -> u64 {
        let of = |[width, height]: [i32; 2]| (width * height) as u64;
        match self {
            Self::Extend(levels) => u64::from(levels) * of(model.usual_sheet()),
            Self::Offshoot(_) => of(OFFSHOOT),
            Self::Between(level, _) => of(model.levels[level].size),
            Self::Construct(level) => of([
                construction::WIDENING,
                model.levels[level].size[0].max(model.levels[level].size[1]),
            ]),
            Self::Finish(_) => 0,
        }
    }

    /// Whether there is no route from the surface to where it starts from.
    fn is_cut_off(self, model: &Model) -> bool {
        let index = Index::new(model);
        let reached = index.reach(false, |_| true);
        let is_reached = |id: &PlaceId| reached[index.number(id)];
        match self {
            Self::Extend(_) => {
                let depth = model.lowest().map_or(1, |lowest| lowest.depth + 1);
                !model.ways.iter().any(|way| way.waits_for(depth) && is_reached(&way.from))
            }
            Self::Offshoot(level)
            | Self::Between(level, _)
            | Self::Construct(level)
            | Self::Finish(level) => {
                !index.places_on(&model.levels[level]).iter().any(|place| is_reached(&place.id))
            }
        }
    }

    /// The dungeon as it would be, with no fault that it did not have before.
    /// `name` sets its rolls apart from all others.
    pub fn apply(self, model: &Model, name: String, step: &(dyn Fn() + Sync)) -> Result<Model> {
        if model.squares() + self.squares(model) > MOST_SQUARES + SPARE_SQUARES {
            return Err(Error::new(
                format!("a dungeon has {} squares at most", grouped(MOST_SQUARES)),
                "start another beneath it",
            ));
        }
        let rules = Rules::of(model)?;
        let known = audit(&Index::new(model));
        let work = Work { rules: &rules, seed: &model.seed, name, step };
        let handiwork = Handiwork::of(model);
        // What hangs from a level that cannot be reached cannot be reached either, through no fault
        // of its own.
        let is_cut_off = self.is_cut_off(model);
        let verdict = |index: &Index| {
            let is_excused = |fault: &Fault| is_cut_off && fault.code() == "unreachable";
            let fault = audit(index)
                .into_iter()
                .find(|fault| fault.is_not_among(&known) && !is_excused(fault));
            let harm = || {
                handiwork
                    .check_spared(index.model, Leave::Nothing)
                    .err()
                    .map(|harm| harm.to_string())
            };
            fault.map(|fault| fault.message().into()).or_else(harm)
        };
        let grown = work.until_sound(model, verdict, |work, model| match self {
            Self::Extend(levels) => {
                (0..levels).try_fold(true, |so_far, _| Ok(so_far && extend(work, model, None)?))
            }
            Self::Offshoot(level) => offshoot(work, model, level),
            Self::Between(upper, lower) => between(work, model, upper, lower),
            Self::Construct(level) => construction::begin(work, model, level),
            Self::Finish(level) => construction::finish(work, model, level),
        })?;
        grown.validate_map()?;
        Ok(grown)
    }
}

impl Model {
    /// The lowest level that is not an offshoot.
    pub fn lowest(&self) -> Option<&Level> {
        self.levels.iter().rev().find(|level| !level.offshoot)
    }

    /// The sheet that a new level gets: the smallest of the last three, as some may be widened.
    pub fn usual_sheet(&self) -> [i32; 2] {
        let recent = self.levels.iter().rev().filter(|level| !level.offshoot && !level.is_a_lair);
        recent
            .take(3)
            .map(|level| level.size)
            .min_by_key(|size| size[0] * size[1])
            .unwrap_or(SHEET)
            .map(|side| side.max(*SIDES.start() as i32))
    }

    /// The number of a depth, or the first after it that no level has.
    pub fn free_level_id(&self, depth: u32) -> LevelId {
        let mut ids = (depth..).map(|number| LevelId::from(number.to_string()));
        ids.find(|id| self.levels.iter().all(|level| level.id != *id)).unwrap_or_default()
    }

    /// Such as "3a", for a level that belongs to level 3.
    fn id_beside(&self, level: &Level) -> LevelId {
        let stem = level.id.trim_end_matches(char::is_alphabetic);
        (0..)
            .map(|number| LevelId::from(format!("{stem}{}", letters(number))))
            .find(|id| self.levels.iter().all(|other| other.id != *id))
            .unwrap_or_default()
    }
}

/// A finished level, opened to have stairs cut in it.
fn thawed(index: &Index, level: &Level) -> Storey {
    Storey::new(
        level.clone(),
        Draft::thaw(index, level, cell(level.size[0], level.size[1])),
        Wishes::default(),
    )
}

/// Builds the next level onto the ways that wait for it, and leaves new ones.
/// Nothing else above is touched.
pub fn extend(work: &Work, model: &mut Model, size: Option<[i32; 2]>) -> Result<bool> {
    let index = Index::new(model);
    let (depth, above) =
        model.lowest().map_or((1, Point::default()), |lowest| (lowest.depth + 1, lowest.origin));
    let id = model.free_level_id(depth);
    let waits = |way: &&Way| way.waits_for(depth);
    let over = |way: &Way| {
        way.from_point.unwrap_or_default()
            + index.level_of(index.place(&way.from)).map_or(above, |level| level.origin)
    };
    let trick = |way: &Way| index.trick_with(way).map(|trick| trick.kind);
    let (pinned, loose): (Vec<&Way>, Vec<&Way>) =
        model.ways.iter().filter(waits).partition(|way| way.is_vertical());

    // The sheet must lie under every vertical way, with room for its chamber.
    let reach =
        (!pinned.is_empty()).then(|| Bounds::of(pinned.iter().map(|way| over(way))).grown(250));
    let least = reach
        .map_or([0; 2], |reach| [reach.size().x, reach.size().y].map(|length| length / 100 + 2));
    let is_under_a_lair = model.levels.iter().any(|level| level.is_a_lair);
    let usual = size.unwrap_or_else(|| model.usual_sheet());
    let size = [0, 1].map(|axis| usual[axis].max(least[axis]).min(*SIDES.end() as i32));
    for again in 0..ATTEMPTS {
        let mut stream = work.stream(&format!("extend/{id}/{again}"));
        let mut offset = |axis: usize, of: fn(Point) -> i32| {
            let wanted = drift(&mut stream, of(above), size[axis]);
            reach.map_or(wanted, |reach| {
                wanted
                    .max((of(reach.max) + 99).div_euclid(100) - size[axis])
                    .min(of(reach.min).div_euclid(100))
            })
        };
        let origin = pt(offset(0, |point| point.x), offset(1, |point| point.y));
        let mut start = Draft::new(cell(size[0], size[1]));
        let chambers: Vec<_> = pinned
            .iter()
            .map(|way| (*way, over(way) - origin, trick(way) == Some(TrickKind::SinkingRoom)))
            .collect();
        let landings = landing_chambers(&mut start, &chambers);
        let storey = work.raise(
            Level { id: id.clone(), depth, size, origin, is_under_a_lair, ..Level::default() },
            Some(&start),
            again,
        )?;
        if landings.iter().any(|(room, _)| !storey.draft.spaces[*room].is_room())
            || storey.draft.rooms().count() < 6
        {
            continue;
        }
        let mut stack = Stack { storeys: vec![storey], links: Vec::new() };
        let mut feet: Vec<_> = landings.into_iter().map(|landing| (0, landing)).collect();
        feet.extend(
            loose.iter().map(|way| stack.arrive(&mut stream, 0, way, trick(way), over(way), false)),
        );
        stack.links.extend(pinned.iter().chain(&loose).zip(feet).map(|(way, foot)| LevelLink {
            way: (*way).clone(),
            ends: [None, Some(foot)],
            device: None,
        }));
        if stack.ways_down(&mut stream, 0, Stop::Unbuilt(depth + 1)) {
            stack.skip(&mut stream, 0);
            stack.fit_tricks(&mut stream, 0);
            (0..2).for_each(|_| (work.step)());
            return work.commit(model, stack, model.levels.len()).map(|()| true);
        }
    }
    Ok(false)
}

/// A small side level, one deeper than the level at `parent`, and off to one side of it.
pub fn offshoot(work: &Work, model: &mut Model, parent: usize) -> Result<bool> {
    let above = &model.levels[parent];
    let level = Level {
        id: model.id_beside(above),
        depth: above.depth + 1,
        size: OFFSHOOT,
        offshoot: true,
        ..Level::default()
    };
    let upper = thawed(&Index::new(model), above);
    for again in 0..ATTEMPTS {
        let mut stream = work.stream(&format!("offshoot/{}/{again}", level.id));
        let x = stream.pick(&[-OFFSHOOT[0] / 3, above.size[0] - OFFSHOOT[0] * 2 / 3]);
        let origin = above.origin + pt(x, stream.between(0, above.size[1] - OFFSHOOT[1]));
        let mut stack = Stack {
            storeys: vec![
                upper.clone(),
                work.raise(Level { origin, ..level.clone() }, None, again)?,
            ],
            links: Vec::new(),
        };
        if stack.storeys[1].draft.rooms().count() >= 6 && stack.ways_aside(&mut stream, 0, 1) {
            return work.commit(model, stack, parent + 1).map(|()| true);
        }
    }
    Ok(false)
}

/// A whole level between those at `upper` and `lower`, as deep as the upper, with ways to both.
fn between(work: &Work, model: &mut Model, upper: usize, lower: usize) -> Result<bool> {
    let above = &model.levels[upper];
    let below = &model.levels[lower];
    let index = Index::new(model);
    let size = [0, 1].map(|axis| above.size[axis].min(below.size[axis]).max(*SIDES.start() as i32));
    let level = Level { id: model.id_beside(above), depth: above.depth, size, ..Level::default() };
    let old = [above, below].map(|level| thawed(&index, level));
    for again in 0..ATTEMPTS {
        let mut stream = work.stream(&format!("between/{}/{again}", level.id));
        let middle = above.origin.towards(below.origin, 0.5);
        let origin =
            pt(middle.x / 100 + stream.between(-3, 3), middle.y / 100 + stream.between(-3, 3));
        let mut storey = work.raise(Level { origin, ..level.clone() }, None, again)?;
        // The levels on either side are finished, and take no more than plain stairs and what a
        // bolthole needs.
        storey.wishes.between_levels.clear();
        let mut stack =
            Stack { storeys: vec![old[0].clone(), storey, old[1].clone()], links: Vec::new() };
        if stack.ways_down(&mut stream, 0, Stop::Storey(1))
            && stack.ways_down(&mut stream, 1, Stop::Storey(2))
        {
            stack.fit_tricks(&mut stream, 1);
            return work.commit(model, stack, lower).map(|()| true);
        }
    }
    Ok(false)
}
