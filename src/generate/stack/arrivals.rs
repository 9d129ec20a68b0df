//! Gives a foot to a way whose top is fixed already:
//! a trick's, or one that was waiting for its level.

use super::{Stack, StoreyEnd};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, TrickKind, Way, WayKind};
use crate::generate::districts::District;
use crate::generate::layout::{Access, Cell, Door, Draft, Landing, Plan, SQUARE_ROOM, cell};
use crate::geometry::{Bounds, Point, pt};

/// A vertical way must come down just where it is, so its chamber is dug before anything else on a
/// new level.
/// Each way comes with its point on that level, and whether it is a sinking room.
pub fn landing_chambers(draft: &mut Draft, ways: &[(&Way, Point, bool)]) -> Vec<Landing> {
    let mut chambers: Vec<Bounds> = Vec::new();
    for (_, at, sinks) in ways {
        let middle = Cell::at(*at + pt(0, if *sinks { 0.6 } else { 0.0 }));
        let mut area = (middle - cell(1, 1)).through(middle + cell(1, 1));
        // Those that would touch share a chamber.
        while let Some(other) = chambers.iter().position(|other| other.grown(100).overlaps(area)) {
            area = Bounds::of([chambers.swap_remove(other).corners(), area.corners()].concat());
        }
        chambers.push(area);
    }
    for area in &chambers {
        let mut plan = Plan::of(District::Warren);
        let is_turret = area.size() == pt(3, 3)
            && ways.iter().any(|(_, at, sinks)| *at == area.centre() && !sinks);
        let room = if is_turret {
            plan.rotunda("landing", area.centre(), 0, 1.5)
        } else {
            plan.room("landing", area.outline())
        };
        plan.admit(room, if is_turret { Access::Sides } else { Access::Anywhere });
        draft.lay(plan);
    }
    let land = |(way, at, sinks): &(&Way, Point, bool)| {
        let room = chambers.iter().position(|area| area.contains(*at)).unwrap_or_default();
        if *sinks {
            draft.put(room, Feature::sign(TrickKind::SinkingRoom, *at));
            draft.spaces[room].role = "sinking room";
            draft.landings.push((room, *at));
            return (room, *at);
        }
        draft.land(room, features(way)[1], *at)
    };
    ways.iter().map(land).collect()
}

impl Stack {
    /// The end of a way that need not line up, as near as may be to under `over`.
    /// There is always somewhere.
    pub fn arrive(
        &mut self,
        stream: &mut Stream,
        number: usize,
        way: &Way,
        trick: Option<TrickKind>,
        over: Point,
        climbs: bool,
    ) -> StoreyEnd {
        let storey = &mut self.storeys[number];
        let near = over - storey.level.origin;
        if way.kind == WayKind::Transporter
            && let Some(landing) = twin_room(stream, &mut storey.draft)
        {
            return (number, landing);
        }
        let mut flights = storey.flights.clone();
        flights.retain(|flight| !flight.is_grand() && way.kind != WayKind::Transporter);
        flights.sort_by_cached_key(|flight| {
            flight.foot.distance(near) as i32 / 100
                - flight.merit
                - storey.solitude(flight.foot).min(6)
        });
        let draft = &mut storey.draft;
        let lengths: &[i32] = if way.kind == WayKind::Slope { &[3, 2] } else { &[2] };
        let flight = lengths.iter().find_map(|length| {
            flights.iter().map(|flight| flight.long(*length)).find(|flight| draft.can_cut(flight))
        });
        let Some(flight) = flight else { return (number, bare_landing(draft, near)) };
        let landing = draft.cut_flight(&flight, climbs);
        match trick {
            Some(kind @ (TrickKind::Slide | TrickKind::GentleSlope))
                if way.kind != WayKind::Stairs =>
            {
                draft.disguise(landing.0, kind);
                if kind == TrickKind::Slide {
                    draft.spaces[landing.0].features =
                        vec![Feature::new(FeatureKind::Arrival, landing.1)];
                }
            }
            Some(TrickKind::TrapStairs) => {
                let bars = draft.links.len() - 1;
                draft.links[bars].door = Door::Bars;
                draft.quirk(bars).one_way = true;
            }
            _ => {}
        }
        (number, landing)
    }
}

/// A transporter's room, anywhere that one fits.
pub(super) fn twin_room(stream: &mut Stream, draft: &mut Draft) -> Option<Landing> {
    let gates = stream.shuffled(draft.gates());
    let site = gates
        .iter()
        .filter(|gate| draft.is_free(gate.space))
        .find_map(|gate| draft.annex_site(stream, gate, SQUARE_ROOM, &[1, 0, 2]))?;
    Some(draft.land_cabin(&site, TrickKind::Transporter))
}

/// With no rock to cut into, the way comes out on the nearest open floor.
fn bare_landing(draft: &mut Draft, near: Point) -> Landing {
    let mut spaces: Vec<usize> = (0..draft.spaces.len())
        .filter(|space| {
            draft.is_free(*space)
                && draft.spaces[*space].outline.contains(draft.spaces[*space].centre)
        })
        .collect();
    spaces.sort_by_key(|space| {
        (
            draft.has_landing(*space),
            !draft.spaces[*space].features.is_empty(),
            draft.spaces[*space].centre.distance(near) as i32,
        )
    });
    let spots = |space: &usize| {
        [pt(0, -0.7), pt(0.7, 0), pt(0, 0)].map(|nudge| draft.spaces[*space].centre + nudge)
    };
    let roomy = spaces
        .iter()
        .flat_map(spots)
        .find_map(|at| Some((draft.room_for(FeatureKind::Arrival, at, true)?, at)));
    let space = spaces.first().copied().unwrap_or_default();
    let (space, at) = roomy.unwrap_or((space, draft.spaces[space].centre));
    draft.land(space, FeatureKind::Arrival, at)
}

/// What is drawn at the top and at the foot of a vertical way.
pub fn features(way: &Way) -> [FeatureKind; 2] {
    match way.kind {
        WayKind::Stairs => [FeatureKind::Spiral; 2],
        WayKind::Trapdoor => [FeatureKind::Trapdoor, FeatureKind::Hatch],
        WayKind::Chimney => [FeatureKind::Chimney, FeatureKind::Flue],
        _ => [FeatureKind::Shaft, FeatureKind::Flue],
    }
}
