//! The tricks: which a level is to have, and fitting those that stay on it.
//! Those that join levels are in `stack`.

mod design;
mod doors;
mod passages;
mod rooms;
pub mod works;

use super::layout::{Draft, Gate};
use super::rules::Rules;
use crate::dice::Stream;
use crate::dungeon::TrickKind::{self, *};
use crate::error::Result;

/// Built like a small district, before the level is joined up.
const WORKS: [TrickKind; 4] = [WedgeRoom, RoomMaze, Nexus, Bolthole];
const BETWEEN_LEVELS: [TrickKind; 7] =
    [Slide, GentleSlope, RandomStairs, DoublingStairs, TrapStairs, Transporter, SinkingRoom];

/// A level's usual count. A lair's share grows and shrinks with what is rolled against this.
const USUAL_COUNT: usize = 7;

/// The tricks that a level should have.
#[derive(Clone, Default)]
pub struct Wishes {
    pub works: Vec<TrickKind>,
    pub between_levels: Vec<TrickKind>,
    /// The rest, in the order that they are tried, until the level has `count` in all.
    local: Vec<TrickKind>,
    count: usize,
    /// Whether an ordinary trapdoor is keyed as a trick.
    pub trapdoors: bool,
}

impl Wishes {
    /// Without those that need another level.
    pub fn on_one_level(mut self) -> Self {
        self.between_levels.clear();
        self.works.retain(|kind| *kind != Bolthole);
        self
    }

    /// Only those that are soon told, and that leave the party where it was.
    pub fn for_a_lair(self, count: usize) -> Self {
        let suits = [FalseDoor, OneWayDoor, StubbornDoor, Pit, IllusionRoom, FalseStairs];
        let local = self.local.into_iter().filter(|kind| suits.contains(kind)).collect();
        Self { local, count: count * self.count / USUAL_COUNT, ..Self::default() }
    }

    /// `sheets` is the level's area, where 41 by 55 is 1.
    pub fn roll(rules: &Rules, stream: &mut Stream, depth: u32, sheets: f64) -> Result<Self> {
        let mut weights: Vec<(TrickKind, u32)> = Vec::new();
        for kind in TrickKind::ALL {
            let weight = rules
                .trick(kind.word())
                .map(|(table, row)| table.dice_in(row, "Weight"))
                .transpose()?;
            // Past this depth the mix stays as it is.
            weights.push((
                *kind,
                weight.map_or(0, |dice| {
                    dice.roll(stream, depth.min(15).into()).total().clamp(0, 10_000) as u32
                }),
            ));
        }
        let usual = rules.tricks.roll(stream, depth.into()).total().clamp(0, 100) as f64;
        let count = (usual * sheets.max(0.3)).ceil() as usize;
        let mut wishes = Self {
            count,
            trapdoors: count > 0
                && weights.iter().any(|(kind, weight)| *kind == Trapdoor && *weight > 0),
            ..Self::default()
        };
        weights.retain(|(kind, weight)| *kind != Trapdoor && *weight > 0);
        for _ in 0..count.div_ceil(9) {
            let mut left = weights.clone();
            let mut works = if sheets < 0.4 { 0 } else { 1 };
            let mut between = if sheets < 0.4 { 1 } else { 2 };
            for drawn in 0..weights.len() {
                let roll = stream.die(left.iter().map(|(_, weight)| weight).sum());
                let mut highest_roll = 0;
                let chosen = left.iter().position(|(_, weight)| {
                    highest_roll += weight;
                    roll <= highest_roll
                });
                let (kind, _) = left.remove(chosen.unwrap_or(0));
                let (list, room) = match kind {
                    _ if WORKS.contains(&kind) => (&mut wishes.works, &mut works),
                    _ if BETWEEN_LEVELS.contains(&kind) => {
                        (&mut wishes.between_levels, &mut between)
                    }
                    _ => {
                        wishes.local.push(kind);
                        continue;
                    }
                };
                if drawn < count.min(9) && *room > 0 {
                    list.push(kind);
                    *room -= 1;
                }
            }
        }
        Ok(wishes)
    }
}

/// The places on a level where a trick might go, each list in a random order.
struct Fitter<'a> {
    stream: &'a mut Stream,
    draft: &'a mut Draft,
    depth: u32,
    gates: Vec<Gate>,
    pieces: Vec<usize>,
    rooms: Vec<usize>,
    links: Vec<usize>,
}

/// Every trick is checked before anything is dug, so one that does not fit leaves no mark.
pub fn fit(stream: &mut Stream, draft: &mut Draft, wishes: &Wishes, depth: u32) {
    let gates = stream.shuffled(
        draft.gates().into_iter().filter(|gate| !gate.is_aside && draft.is_free(gate.space)),
    );
    let (pieces, rooms) = stream
        .shuffled(draft.old..draft.spaces.len())
        .into_iter()
        .partition(|space| draft.spaces[*space].is_passage());
    let links = stream.shuffled(draft.old_links..draft.links.len());
    let mut fitter = Fitter { stream, draft, depth, gates, pieces, rooms, links };
    for kind in &wishes.local {
        if fitter.draft.devices.iter().filter(|device| device.kind != Trapdoor).count()
            >= wishes.count
        {
            return;
        }
        match kind {
            FalseDoor => fitter.false_door(),
            OneWayDoor | StubbornDoor | FleetingDoor => fitter.wilful_door(*kind),
            FickleDoor => fitter.fickle_door(),
            SlantingPassage | NaturalPassage => fitter.crooked_passage(*kind),
            Distortion => fitter.distortion(),
            DeadEnd => fitter.dead_end(),
            ShiftingWall => fitter.shifting_wall(),
            Pit => fitter.pit(),
            FalseStairs => fitter.false_stairs(),
            TransporterPassage => fitter.transporter_passage(),
            TouchTeleporter => fitter.touch_teleporter(),
            FalseSinkingRoom => fitter.false_sinking_room(),
            IllusionRoom | MindControlRoom | GeasRoom => fitter.enchanted_room(*kind),
            // These were built before the level was joined up.
            WedgeRoom | RoomMaze | Nexus | Bolthole => continue,
            // And these, as the levels were stacked.
            Trapdoor | Slide | GentleSlope | RandomStairs | DoublingStairs | TrapStairs
            | Transporter | SinkingRoom => continue,
        };
    }
}
