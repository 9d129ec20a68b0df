//! How each kind of trick is made: its ways, its sign and its states.
//!
//! The dice and the pencil each find a site in their own manner, and both build from here.

use crate::dungeon::TrickKind::{self, *};
use crate::dungeon::{End, Feature, State, Trick, Way, WayKind};
use crate::geometry::Point;

const ODD: [u32; 3] = [1, 3, 5];
const EVEN: [u32; 3] = [2, 4, 6];

impl TrickKind {
    /// Makes a way behave as this trick's does.
    pub fn rig(self, way: &mut Way) {
        match self {
            FalseDoor | FalseStairs => way.end = Some(End::False),
            OneWayDoor | Slide | TrapStairs | TouchTeleporter | SinkingRoom => way.one_way = true,
            FleetingDoor | FickleDoor | ShiftingWall | Nexus | RandomStairs => way.varies = true,
            TransporterPassage => {
                way.one_way = true;
                way.forced = true;
            }
            _ => {}
        }
    }

    /// The way by which it takes a party somewhere else, with no ends yet.
    pub fn jump(self) -> Way {
        let kind = match self {
            Trapdoor => WayKind::Trapdoor,
            Slide => WayKind::Slide,
            GentleSlope => WayKind::Slope,
            SinkingRoom => WayKind::Shaft,
            Transporter | TransporterPassage | TouchTeleporter => WayKind::Transporter,
            _ => WayKind::Stairs,
        };
        let mut way = Way { kind, ..Way::default() };
        self.rig(&mut way);
        way
    }

    /// How many levels down that goes, unless it is made worse.
    pub fn usual_drop(self) -> i32 {
        if matches!(self, TrapStairs | DoublingStairs) { 2 } else { 1 }
    }

    /// Whether its flight seems to lead up, though it goes down.
    pub fn feigns_a_rise(self) -> bool {
        matches!(self, Slide | TrapStairs)
    }

    /// Its mark on the map.
    pub fn sign(self, at: Point) -> Feature {
        let sign = Feature::sign(self, at);
        match self {
            SlantingPassage | NaturalPassage | DeadEnd => sign.sized(0.56, 0.56),
            ShiftingWall => sign.sized(0.9, 0.9),
            RoomMaze => sign.sized(0.5, 0.5),
            Nexus => sign.sized(3.2, 3.2),
            _ => sign,
        }
    }

    /// How many of its places, from the first, need an entry in the key.
    pub fn keyed_places(self) -> usize {
        if self == TransporterPassage { 2 } else { 1 }
    }
}

impl Trick {
    /// Gives it its states, and the roll that picks one, from its ways in their order.
    pub fn wire(&mut self) {
        let ways = &self.ways;
        let state = |name: &str, on: &[u32], opens: &dyn Fn(usize) -> bool| State {
            name: name.into(),
            on: on.into(),
            opens: (0..ways.len()).filter(|way| opens(*way)).map(|way| ways[way].clone()).collect(),
        };
        let idle = |name| state(name, &[], &|_| false);
        self.states = match self.kind {
            FleetingDoor => vec![state("there", &[], &|_| true), idle("gone")],
            FickleDoor | RandomStairs => {
                vec![state("odd", &ODD, &|way| way == 0), state("even", &EVEN, &|way| way == 1)]
            }
            // An arm for each wind, of which one is blocked.
            ShiftingWall => {
                let arms = ["north", "east", "south", "west"].into_iter().enumerate();
                arms.map(|(arm, name)| state(name, &[arm as u32 + 1], &|way| way != arm)).collect()
            }
            // Its four doors, in each of its four positions.
            Nexus => {
                let names = ["as drawn", "one quarter on", "half way round", "three quarters on"];
                let positions = names.into_iter().enumerate();
                positions.map(|(turns, name)| state(name, &[], &|way| way / 4 == turns)).collect()
            }
            SinkingRoom => vec![idle("raised"), idle("sunk")],
            FalseSinkingRoom => vec![idle("open"), idle("shut")],
            _ => Vec::new(),
        };
        self.roll = match self.kind {
            FickleDoor => Some("door".into()),
            RandomStairs => Some("stairs".into()),
            ShiftingWall => Some("wall".into()),
            _ => None,
        };
    }
}
