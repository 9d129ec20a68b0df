//! The shape of a course: its trunk, its forks, and the hollow that it comes from.

use super::damage::heap;
use super::draft::Draft;
use super::idea::{Form, Idea};
use crate::dice::Stream;
use crate::geometry::{Outline, Point, merge};

/// In squares: how far a natural edge strays, and the narrowest way that is cut.
const ROUGHNESS: f64 = 0.3;
const NARROWEST: f64 = 0.95;
/// Of a trunk's points, for each of its forks.
const TO_A_FORK: usize = 11;
const SHORTEST_TRUNK: usize = 9;

pub struct Channel {
    /// The trunk first. Each runs along the middle of the bed.
    pub lines: Vec<Vec<Point>>,
    /// All the floor that it takes.
    pub bore: Outline,
    /// The part of that which is covered.
    pub bed: Outline,
    pub source: Option<Outline>,
}

pub fn heading(line: &[Point], at: usize) -> Point {
    (line[(at + 1).min(line.len() - 1)] - line[at.saturating_sub(1)]).sized(100.0)
}

impl Channel {
    pub fn along(stream: &mut Stream, draft: &Draft, mut trunk: Vec<Point>, idea: Idea) -> Self {
        let form = idea.form;
        let hollow_at = |at: &Point| {
            let most = (trunk.len() as f64 * 0.09).clamp(1.5, 3.0);
            [most, most * 0.7]
                .into_iter()
                .find(|radius| draft.may_cut_round(*at, radius * 1.12 + 0.4))
        };
        let hollows = [trunk[2], trunk[trunk.len() - 3]].map(|at| hollow_at(&at));
        let is_turned = hollows[1] > hollows[0] || hollows[1] == hollows[0] && stream.percent(50);
        if is_turned {
            trunk.reverse();
        }
        let radius = hollows[usize::from(is_turned)].filter(|_| !form.divides());
        let source = radius.map(|radius| heap(stream, trunk[2], radius));
        if form == Form::Fan && trunk.len() > 30 {
            trunk.truncate(trunk.len() * stream.between(62, 95) as usize / 100);
        }
        if form == Form::Working {
            trunk = to_the_last_room(draft, trunk, SHORTEST_TRUNK);
        }
        let aside = match form {
            Form::Crack => 0.32,
            Form::Wall => 0.5,
            _ => 0.0,
        } * stream.pick(&[-1.0, 1.0]);
        let mut strips = vec![strips(stream, &trunk, idea, aside, |share| form.girth(share))];
        let beside = |at: usize| trunk[at] + heading(&trunk, at).right().scaled(aside);
        let mut lines = vec![(0..trunk.len()).map(beside).collect()];
        let forks = form.forks().min(trunk.len() / TO_A_FORK);
        let mut side = stream.pick(&[-1.0, 1.0]);
        for number in 0..forks {
            let share = (number as f64 + stream.real(0.3, 0.9)) / (forks as f64 + 1.0);
            let at = (trunk.len() as f64 * share) as usize;
            side = -side;
            let mut tries = [side, -side].into_iter().map(|side| {
                let line = fork(stream, draft, &trunk, at, side);
                if form == Form::Fan { line } else { to_the_last_room(draft, line, 0) }
            });
            if let Some(line) = tries.find(|line| line.len() > 4) {
                let girth = form.girth(share) * 0.7;
                let taper =
                    |along: f64| if form.was_built() { 1.0 } else { girth * (1.0 - along * 0.65) };
                strips.push(self::strips(stream, &line, idea, 0.0, taper));
                lines.push(line);
            }
        }
        let pool = source.as_ref().filter(|_| !form.was_built());
        let pool = pool.map(|hollow| hollow.map(|at| at.towards(trunk[2], 0.16)));
        let whole = |parts: Vec<&Outline>| merge(parts).into_iter().next().unwrap_or_default();
        Self {
            lines,
            bore: whole(strips.iter().map(|[bore, _]| bore).chain(&source).collect()),
            bed: whole(strips.iter().map(|[_, bed]| bed).chain(&pool).collect()),
            source,
        }
    }
}

/// What was dug was dug to somewhere. No fewer than `least` points are kept.
fn to_the_last_room(draft: &Draft, mut line: Vec<Point>, least: usize) -> Vec<Point> {
    let is_in_a_room = |at: &Point| {
        let space = draft.grid.space_at(*at).map(|space| &draft.spaces[space]);
        space.is_some_and(|space| space.is_room() && space.outline.holds(*at, 70.0))
    };
    line.truncate(line.iter().rposition(is_in_a_room).map_or(0, |last| last + 1).max(least));
    line
}

/// It bends away to one `side`, and stops short of whatever must be left alone.
fn fork(stream: &mut Stream, draft: &Draft, trunk: &[Point], from: usize, side: f64) -> Vec<Point> {
    let mut line = vec![trunk[from]];
    let mut step = heading(trunk, from).turned(side * 18.0);
    for number in 0..stream.between(8, 14).min(trunk.len() as i32 / 3) {
        step = step.turned(if number < 4 { side * 14.0 } else { stream.real(-16.0, 16.0) });
        let next = line[line.len() - 1] + step;
        if !draft.may_cut_round(next, 1.7) {
            break;
        }
        line.push(next);
    }
    line
}

/// The bore along a line, and the bed, whose middle lies `aside` from it.
fn strips(
    stream: &mut Stream,
    line: &[Point],
    idea: Idea,
    aside: f64,
    girth: impl Fn(f64) -> f64,
) -> [Outline; 2] {
    let halves = line.windows(2).flat_map(|ends| [ends[0], ends[0].towards(ends[1], 0.5)]);
    let line: Vec<Point> = halves.chain(line.last().copied()).collect();
    let roughness = if idea.form.was_built() { 0.0 } else { ROUGHNESS };
    let knots: Vec<f64> = (0..line.len() / 6 + 2).map(|_| stream.real(-0.6, 0.6)).collect();
    let swell = |at: usize| {
        let share = (at % 6) as f64 / 6.0;
        knots[at / 6] * (1.0 - share) + knots[at / 6 + 1] * share
    };
    let girth = |at: usize| girth(at as f64 / line.len() as f64);
    let mut strip = |aside: f64, width: &dyn Fn(usize) -> f64| {
        let mut edge = |side: f64| -> Vec<Point> {
            let point = |at: usize| {
                let is_an_end = idea.form != Form::Wall && (at == 0 || at + 1 == line.len());
                let stray = roughness * (swell(at) + stream.real(-0.4, 0.4)) * girth(at).min(1.0);
                let reach = (width(at) / 2.0 + stray) * if is_an_end { 0.45 } else { 1.0 };
                line[at] + heading(&line, at).right().scaled(aside + side * reach)
            };
            (0..line.len()).map(point).collect()
        };
        let ring: Vec<Point> = edge(-1.0).into_iter().chain(edge(1.0).into_iter().rev()).collect();
        merge([&ring.into()]).into_iter().next().unwrap_or_default()
    };
    let margin = idea.bore - idea.width;
    [
        strip(0.0, &|at| (idea.width * girth(at) + margin).max(NARROWEST)),
        strip(aside, &|at| idea.width * girth(at)),
    ]
}
