//! The order of a level's numbers, which is that of a walk from the first way in.

use std::ops::ControlFlow;

use super::draft::Draft;

/// In hundredths of a square: a room this much further than the nearest may be taken first.
const LEEWAY: i32 = 450;
/// Past this, the next room is sought as the crow flies.
const LONGEST_WALK: i32 = 6000;

/// A district at a time, each room followed by the nearest that is left.
pub fn numbered(draft: &Draft) -> Vec<usize> {
    let mut left: Vec<usize> = draft.rooms().filter(|room| *room >= draft.old).collect();
    let mut is_left = vec![false; draft.spaces.len()];
    left.iter().for_each(|room| is_left[*room] = true);
    let mut order: Vec<usize> = Vec::new();
    let mut here = draft.landings.first().copied();
    while !left.is_empty() {
        let district = order.last().map(|last| draft.spaces[*last].district);
        let district =
            district.filter(|it| left.iter().any(|room| draft.spaces[*room].district == *it));
        let is_due = |room: usize| {
            let space = &draft.spaces[room];
            is_left[room] && district.map_or(!space.hidden, |district| space.district == district)
        };
        let from = here.map(|(_, at)| at).unwrap_or_default();
        let nearest =
            |room: &usize| (!is_due(*room), draft.spaces[*room].centre.distance(from) as i64);
        let walked = here.and_then(|here| next_on_foot(draft, here, is_due, &is_left));
        let Some(next) = walked.or_else(|| left.iter().copied().min_by_key(nearest)) else { break };
        left.retain(|room| *room != next);
        is_left[next] = false;
        here = Some((next, draft.spaces[next].centre));
        order.push(next);
    }
    order
}

/// Of the nearest few, the one that leads on to the fewest others; or the walk would have to come
/// back for it.
fn next_on_foot(
    draft: &Draft,
    here: super::Landing,
    is_due: impl Fn(usize) -> bool,
    is_left: &[bool],
) -> Option<usize> {
    let mut near: Vec<(i32, usize)> = Vec::new();
    let is_passed = |link: usize, beyond: usize| {
        let behind = draft.links[link].beyond(beyond);
        behind == here.0 || !is_due(behind)
    };
    draft.walk(&[here], is_passed, |space, _, walked| {
        if walked > near.first().map_or(LONGEST_WALK, |(first, _)| first + LEEWAY) {
            return ControlFlow::Break(());
        }
        near.extend(is_due(space).then_some((walked, space)));
        ControlFlow::Continue(())
    });
    let onward = |room: usize| {
        let exits = draft.exits(room).map(|(_, beyond)| beyond);
        exits.filter(|beyond| is_left[*beyond] || draft.spaces[*beyond].is_passage()).count().min(3)
    };
    near.into_iter()
        .min_by_key(|(walked, room)| walked + onward(*room) as i32 * 220)
        .map(|(_, it)| it)
}
