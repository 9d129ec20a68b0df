//! Tricks that lie in passages.

use super::Fitter;
use crate::dungeon::{Feature, FeatureKind, Floor, TrickKind};
use crate::generate::layout::{Cell, Door, Draft, Gate, Ground, LEAST, SMALL, WINDS, block};
use crate::geometry::{Bounds, pt};

/// A straight run of corridor squares with nothing off it:
/// its pieces, its first square, and its direction.
struct Straight {
    pieces: Vec<usize>,
    first: Cell,
    wind: Cell,
}

impl Straight {
    fn bounds(&self) -> Bounds {
        self.first.through(self.first + self.wind * (self.pieces.len() as i32 - 1))
    }

    fn sign(&self, kind: TrickKind) -> Feature {
        Feature::sign(kind, self.bounds().centre())
            .sized(1.0, self.pieces.len() as f64)
            .facing(self.wind.point())
    }
}

/// The square of a plain piece of corridor, and the directions in which it is open to more passage.
/// None if it has a door.
fn square(draft: &Draft, piece: usize) -> Option<(Cell, Vec<Cell>)> {
    let space = &draft.spaces[piece];
    let at = Cell::at(space.centre);
    let is_plain = space.is_passage()
        && draft.is_free(piece)
        && space.features.is_empty()
        && space.outline.bounds() == at.through(at);
    let arm = |(link, beyond): (&crate::generate::layout::Link, usize)| {
        WINDS.into_iter().find(|wind| at.side(*wind) == link.middle).filter(|_| {
            link.door == Door::Open && link.is_plain() && draft.spaces[beyond].trick.is_none()
        })
    };
    is_plain.then(|| draft.exits(piece).map(arm).collect::<Option<_>>().map(|arms| (at, arms)))?
}

fn run(draft: &Draft, start: usize, length: i32) -> Option<Straight> {
    let (first, arms) = square(draft, start)?;
    let wind = *arms.iter().max()?;
    let piece = |step: i32| {
        let Ground::Floor(piece) = draft.grid.get(first + wind * step) else { return None };
        square(draft, piece)
            .filter(|(_, arms)| arms.len() == 2 && arms.contains(&wind) && arms.contains(&-wind))
            .map(|_| piece)
    };
    Some(Straight { pieces: (0..length).map(piece).collect::<Option<_>>()?, first, wind })
}

/// Whether there is rock beside a square for its letter.
fn has_a_margin(draft: &Draft, at: Cell) -> bool {
    let corners = WINDS.into_iter().flat_map(|wind| [wind, wind + wind.right()]);
    corners.into_iter().any(|way| !draft.grid.is_dug(at + way))
}

impl Fitter<'_> {
    /// One of the slanting or water-worn passages that the level was joined with.
    pub(super) fn crooked_passage(&mut self, kind: TrickKind) -> Option<()> {
        let role = if kind == TrickKind::SlantingPassage { "slant" } else { "burrow" };
        let spot = |piece: &usize| {
            let space = &self.draft.spaces[*piece];
            let is_long =
                space.role == role && self.draft.is_free(*piece) && space.outline.area() >= 4.5;
            let spot = is_long.then(|| {
                Floor::new(&space.outline, &[], &[], Vec::new()).spot(
                    pt(0.4, 0.4),
                    space.centre,
                    200,
                )
            })??;
            Some((*piece, spot.centre()))
        };
        let (piece, at) = self.pieces.iter().find_map(spot)?;
        self.draft.put(piece, kind.sign(at));
        self.draft.device(kind, vec![piece], Vec::new());
        self.draft.own(&[piece]);
        Some(())
    }

    pub(super) fn distortion(&mut self) -> Option<()> {
        let run = [6, 4].into_iter().find_map(|length| {
            self.pieces.iter().find_map(|piece| run(self.draft, *piece, length))
        })?;
        let feet = run.pieces.len() as u32 * 10;
        self.draft.put(run.pieces[0], run.sign(TrickKind::Distortion));
        self.draft.device(TrickKind::Distortion, vec![run.pieces[0]], Vec::new()).seems =
            Some(self.stream.pick(&[feet / 2, feet * 3 / 2, feet * 2]));
        self.draft.own(&run.pieces);
        Some(())
    }

    /// Two runs of fifty feet that lie the same way, as far apart as may be.
    /// There must be a way round the first.
    pub(super) fn transporter_passage(&mut self) -> Option<()> {
        let draft = &mut *self.draft;
        let runs: Vec<Straight> =
            self.pieces.iter().filter_map(|piece| run(draft, *piece, 5)).take(24).collect();
        let ends = |run: &Straight| -> Vec<(usize, usize)> {
            let plan = &*draft;
            let links = run.pieces.iter().flat_map(|piece| {
                plan.spaces[*piece]
                    .links
                    .iter()
                    .map(move |link| (*link, plan.links[*link].beyond(*piece)))
            });
            links.filter(|(_, beyond)| !run.pieces.contains(beyond)).collect()
        };
        let pair = |from: &Straight| {
            let gap = |to: &&Straight| to.first.point().distance(from.first.point()) as i32;
            let to =
                runs.iter().filter(|to| to.wind == from.wind && gap(to) > 900).max_by_key(gap)?;
            let [(first, a), (second, b)] = ends(from)[..] else { return None };
            draft.detour([a, b], &[], &from.pieces).map(|_| (to, [first, second]))
        };
        let (from, (to, thresholds)) = runs.iter().find_map(|from| Some((from, pair(from)?)))?;
        // Nothing else may count on a way through it.
        thresholds.into_iter().for_each(|link| _ = draft.quirk(link));
        let link = draft.jump(
            [from.pieces[2], to.pieces[2]],
            [from, to].map(|run| run.bounds().centre()),
            TrickKind::TransporterPassage,
        );
        draft.put(from.pieces[0], from.sign(TrickKind::TransporterPassage));
        draft.put(
            to.pieces[0],
            Feature {
                kind: FeatureKind::Arrival,
                trick: None,
                ..to.sign(TrickKind::TransporterPassage)
            },
        );
        draft.device(TrickKind::TransporterPassage, vec![from.pieces[0], to.pieces[0]], vec![link]);
        draft.own(&[&from.pieces[..], &to.pieces].concat());
        Some(())
    }

    /// It leaves a corridor as if it went somewhere, and turns a corner before it stops.
    pub(super) fn dead_end(&mut self) -> Option<()> {
        let first = self.stream.between(2, 4);
        let second = self.stream.between(1, 2);
        let hand = self.stream.pick(&[-1, 1]);
        let draft = &mut *self.draft;
        let course = |gate: &Gate| {
            let corner = gate.outside + gate.wind * first;
            let cells: Vec<Cell> = (0..=first)
                .map(|step| gate.outside + gate.wind * step)
                .chain((1..=second).map(|step| corner + gate.wind.right() * (step * hand)))
                .collect();
            let is_apart = |at: &Cell| {
                draft.grid.is_rock(*at)
                    && (*at == gate.outside
                        || !block(*at - Cell { x: 1, y: 1 }, *at + Cell { x: 1, y: 1 })
                            .any(|near| draft.grid.is_dug(near)))
            };
            (draft.spaces[gate.space].is_passage()
                && cells.iter().all(is_apart)
                && draft.is_free(gate.space))
            .then_some((*gate, cells))
        };
        let (gate, cells) = self.gates.iter().find_map(course)?;
        let pieces = draft.corridor(cells.clone());
        draft.break_through(&gate, pieces[0], Door::Open);
        draft.dig_beside(gate.space);
        let last = pieces[pieces.len() - 1];
        draft.put(last, TrickKind::DeadEnd.sign(cells[cells.len() - 1].centre()));
        draft.device(TrickKind::DeadEnd, vec![last], Vec::new());
        draft.own(&pieces);
        Some(())
    }

    /// Of several squares of corridor, the one that is hardest to go round.
    /// Deeper, more have lids and lairs.
    pub(super) fn pit(&mut self) -> Option<()> {
        let draft = &mut *self.draft;
        let squares = self
            .pieces
            .iter()
            .filter_map(|piece| run(draft, *piece, 1))
            .filter(|run| has_a_margin(draft, run.first));
        let squares: Vec<Straight> = squares.take(14).collect();
        let lair_beside = |stream: &mut _, run: &Straight| {
            let gates = [run.wind.right(), -run.wind.right()]
                .map(|side| draft.gate(run.pieces[0], run.first, side));
            gates
                .into_iter()
                .flatten()
                .find_map(|gate| draft.annex_site(stream, &gate, SMALL, &[2, 3]))
        };
        let lair = self
            .stream
            .percent(20 + self.depth.min(15) * 3)
            .then(|| squares.iter().find_map(|run| Some((run, lair_beside(self.stream, run)?))))
            .flatten();
        let way_round = |run: &&Straight| {
            let ends: Vec<usize> = draft.exits(run.pieces[0]).map(|(_, beyond)| beyond).collect();
            draft.detour([ends[0], ends[1]], &[], &run.pieces).unwrap_or(i32::MAX)
        };
        let run = lair
            .as_ref()
            .map(|(run, _)| *run)
            .or_else(|| squares.iter().take(4).max_by_key(way_round))?;
        let mut spaces = run.pieces.clone();
        let mut links = Vec::new();
        let mut variants = Vec::new();
        if self.stream.percent(10 + self.depth.min(15) * 4) {
            variants.push("lid");
        }
        if let Some((_, site)) = lair {
            links.push(draft.links.len());
            spaces.push(draft.dig_annex(&site, "pit lair", Door::Secret));
            variants.push("lair");
        }
        draft.put(spaces[0], TrickKind::Pit.sign(run.first.centre()));
        draft.device(TrickKind::Pit, spaces.clone(), links).variants = variants;
        draft.own(&spaces);
        Some(())
    }

    /// At a crossing of four corridors.
    /// A junction that lacks an arm or two is given them, with a room at the end of each.
    pub(super) fn shifting_wall(&mut self) -> Option<()> {
        let draft = &mut *self.draft;
        let mut squares: Vec<(usize, Cell, Vec<Cell>)> = self
            .pieces
            .iter()
            .filter_map(|piece| square(draft, *piece).map(|(at, arms)| (*piece, at, arms)))
            .take(400)
            .collect();
        squares.sort_by_key(|(.., arms)| std::cmp::Reverse(arms.len()));
        let fits = |(piece, at, arms): &(usize, Cell, Vec<Cell>)| {
            let beyond: Vec<usize> = draft.exits(*piece).map(|(_, beyond)| beyond).collect();
            let crosses = arms.len() > 2 || (arms.len() == 2 && arms[0] == -arms[1]);
            (crosses
                && beyond.iter().all(|arm| draft.spaces[*arm].is_passage())
                && has_a_margin(draft, *at))
            .then_some(())?;
            let missing = WINDS.into_iter().filter(|wind| !arms.contains(wind));
            let sites: Vec<_> = missing
                .map(|wind| {
                    let gate = draft.gate(*piece, *at, wind)?;
                    [SMALL, LEAST].into_iter().find_map(|designs| {
                        draft.annex_site(self.stream, &gate, designs, &[2, 3, 1])
                    })
                })
                .collect::<Option<_>>()?;
            beyond[1..]
                .iter()
                .all(|other| draft.detour([beyond[0], *other], &[], &[*piece]).is_some())
                .then_some((*piece, *at, sites))
        };
        let (crossing, at, sites) = squares.iter().find_map(fits)?;
        let first = draft.spaces.len();
        for site in sites {
            let role = draft.districts[draft.spaces[crossing].district].annex();
            draft.dig_annex(&site, role, Door::Plain);
        }
        let links = WINDS.map(|wind| {
            draft.spaces[crossing]
                .links
                .iter()
                .copied()
                .find(|link| draft.links[*link].middle == at.side(wind))
                .unwrap_or_default()
        });
        links.iter().for_each(|link| TrickKind::ShiftingWall.rig(draft.quirk(*link)));
        draft.put(crossing, TrickKind::ShiftingWall.sign(at.centre()));
        let spaces: Vec<usize> = [crossing].into_iter().chain(first..draft.spaces.len()).collect();
        let device = draft.device(TrickKind::ShiftingWall, spaces.clone(), links.to_vec());
        device.now = self.stream.index(4);
        draft.own(&spaces);
        Some(())
    }

    pub(super) fn false_stairs(&mut self) -> Option<()> {
        let draft = &mut *self.draft;
        let flights = self
            .gates
            .iter()
            .filter(|gate| draft.is_free(gate.space))
            .map(|gate| draft.flight_at(*gate));
        let flight = flights
            .filter(|flight| draft.can_cut(flight))
            .take(5)
            .max_by_key(|flight| flight.merit)?;
        let landing = draft.cut_flight(&flight, self.stream.percent(60));
        draft.landings.pop();
        draft.disguise(landing.0, TrickKind::FalseStairs);
        let link = draft.jump([landing.0; 2], [landing.1; 2], TrickKind::FalseStairs);
        draft.quirk(link).to_point = None;
        draft.device(TrickKind::FalseStairs, vec![landing.0], vec![link]);
        draft.own(&[landing.0]);
        Some(())
    }
}
