//! Turns a draft into the model's places and ways: joins the pieces of passage, and numbers the rooms.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use petgraph::unionfind::UnionFind;

use super::draft::Draft;
use super::plan::Door;
use crate::dungeon::{Id, Place, PlaceKind, Shape, Way, WayKind};
use crate::geometry::{Length, Outline, merge};

pub struct Finished {
    /// The rooms in the order of their numbers, and then the passages.
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    /// For each space of the draft, the place that it became part of.
    pub ids: Vec<Id>,
    /// The rooms, hardest to reach first.
    pub remotest: Vec<usize>,
}

/// `names` holds a name for each district of the draft.
pub fn finish(draft: &Draft, level: &str, names: &[String]) -> Finished {
    let rooms = numbered(draft);
    let groups = rooms.iter().map(|room| vec![*room]).chain(passages(draft));
    let mut ids = vec![Id::new(); draft.spaces.len()];
    let mut places = Vec::new();
    for (index, group) in groups.enumerate() {
        let (first, parts) = (&draft.spaces[group[0]], || group.iter().map(|space| &draft.spaces[*space]));
        let key = first.is_room().then(|| (index + 1).to_string());
        let id = format!("{level}-{}", key.clone().unwrap_or_else(|| format!("p{}", index + 1 - rooms.len())));
        let outline: Outline =
            if group.len() == 1 { first.outline.clone() } else { merge(parts().map(|part| &part.outline)).remove(0) };
        let shape = if first.is_room() { first.shape } else { Shape::of(&outline) };
        group.iter().for_each(|space| ids[*space].clone_from(&id));
        places.push(Place {
            id,
            level: Some(level.into()),
            kind: first.kind,
            key,
            district: Some(draft.districts[first.district].word().into()),
            district_name: first.is_room().then(|| names[first.district].clone()),
            role: first.is_room().then(|| first.role.into()),
            shape: Some(shape),
            centre: matches!(shape, Shape::Round | Shape::Polygon).then_some(first.centre),
            radius: (shape == Shape::Round).then(|| Length(outline.bounds().size().x / 2)),
            outline,
            walls: first.walls.clone(),
            features: parts().flat_map(|part| part.features.clone()).collect(),
            ..Place::default()
        });
    }
    let live =
        draft.links.iter().enumerate().filter(|(number, link)| draft.spaces[link.ends[0]].links.contains(number));
    let between = live.map(|(_, link)| link).filter(|link| ids[link.ends[0]] != ids[link.ends[1]]);
    let ways = between.zip(1..).map(|(link, number)| Way {
        id: format!("w{level}-{number}"),
        from: ids[link.ends[0]].clone(),
        to: Some(ids[link.ends[1]].clone()),
        kind: match link.door {
            Door::Open => WayKind::Opening,
            Door::Bars => WayKind::Portcullis,
            Door::Plain | Door::Locked | Door::Secret => WayKind::Door,
        },
        at: link.at.clone(),
        secret: link.door == Door::Secret,
        locked: link.door == Door::Locked,
        ..Way::default()
    });
    Finished { ways: ways.collect(), places, ids, remotest: remotest(draft, &rooms) }
}

/// The pieces of each passage, which runs from one junction to the next. A junction stands alone.
fn passages(draft: &Draft) -> Vec<Vec<usize>> {
    let onward = |piece: usize| {
        draft
            .exits(piece)
            .filter(|(link, beyond)| link.door == Door::Open && draft.spaces[*beyond].kind == PlaceKind::Passage)
    };
    let is_plain = |piece: usize| draft.spaces[piece].is_passage() && onward(piece).count() <= 2;
    let pieces = || (0..draft.spaces.len()).filter(|piece| draft.spaces[*piece].is_passage());
    let mut runs = UnionFind::new(draft.spaces.len());
    for piece in pieces().filter(|piece| is_plain(*piece)) {
        onward(piece).filter(|(_, beyond)| is_plain(*beyond)).for_each(|(_, beyond)| _ = runs.union(piece, beyond));
    }
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    pieces().for_each(|piece| groups.entry(runs.find_mut(piece)).or_default().push(piece));
    groups.into_values().collect()
}

/// From the first way in, a district at a time, each room followed by the nearest that is left: so a number is easily found.
fn numbered(draft: &Draft) -> Vec<usize> {
    let mut districts: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    draft.rooms().for_each(|room| districts.entry(draft.spaces[room].district).or_default().push(room));
    let mut order: Vec<usize> = Vec::new();
    let mut here = draft.landings.first().map_or_else(Default::default, |(_, at)| *at);
    let mut left = Vec::new();
    loop {
        let gap = |room: &usize| {
            let next_door = order.last().is_some_and(|last| draft.exits(*room).any(|(_, beyond)| beyond == *last));
            draft.spaces[*room].centre.distance(here) as i64 - if next_door { 150 } else { 0 }
                + if draft.spaces[*room].hidden && order.is_empty() { 2000 } else { 0 }
        };
        if left.is_empty() {
            let nearest =
                districts.iter().min_by_key(|(_, rooms)| rooms.iter().map(gap).min()).map(|(district, _)| *district);
            let Some(rooms) = nearest.and_then(|district| districts.remove(&district)) else { return order };
            left = rooms;
        }
        let next = left.remove((0..left.len()).min_by_key(|index| gap(&left[*index])).unwrap_or(0));
        here = draft.spaces[next].centre;
        order.push(next);
    }
}

/// Secret rooms come first, the innermost of a suite before the rest; then by the walk from any stair.
fn remotest(draft: &Draft, rooms: &[usize]) -> Vec<usize> {
    let mut walks = vec![0; draft.spaces.len()];
    draft.walk(&draft.landings, |space, _, walked| {
        walks[space] = walked;
        ControlFlow::<()>::Continue(())
    });
    let mut order: Vec<usize> = (0..rooms.len()).collect();
    order.sort_by_key(|index| {
        let (space, walk) = (&draft.spaces[rooms[*index]], walks[rooms[*index]]);
        std::cmp::Reverse((space.hidden, space.links.len() == 1, walk))
    });
    order
}
