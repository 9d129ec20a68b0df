//! Turns what is new in a draft into places, ways and tricks:
//! joins the pieces of passage, and numbers the rooms.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;

use super::breaching::BREACH;
use super::draft::Draft;
use super::numbering::numbered;
use super::plan::Door;
use crate::dungeon::{LevelId, Place, PlaceId, PlaceKind, Shape, Trick, Way};
use crate::geometry::{Length, Outline, merge};

pub struct Finished {
    /// The rooms in the order of their numbers, and then the passages.
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    /// One for each device of the draft.
    pub tricks: Vec<Trick>,
    /// For each space of the draft, the place that it is part of.
    pub ids: Vec<PlaceId>,
    /// The rooms, hardest to reach first.
    pub remotest: Vec<usize>,
    /// In a lair: the room behind its one lock.
    pub vault: Option<PlaceId>,
}

/// The ids that start with `prefix` and go on in figures, less those that are `taken`.
pub fn fresh_ids<Id: From<String>>(
    prefix: String,
    taken: &BTreeSet<String>,
) -> impl Iterator<Item = Id> {
    (1..)
        .map(move |number| format!("{prefix}{number}"))
        .filter(|id| !taken.contains(id))
        .map(Id::from)
}

/// `old` are the places that the draft was thawed from, and `names` has a name for each of its
/// districts.
pub fn finish(
    draft: &Draft,
    level: &LevelId,
    old: &[&Place],
    names: &[String],
    taken: &BTreeSet<String>,
) -> Finished {
    let rooms = numbered(draft);
    let groups = rooms.iter().map(|room| vec![*room]).chain(passages(draft));
    let mut ids: Vec<PlaceId> = old.iter().map(|place| place.id.clone()).collect();
    ids.resize(draft.spaces.len(), PlaceId::default());
    let last_key =
        old.iter().filter_map(|place| place.key.as_ref()?.parse::<u32>().ok()).max().unwrap_or(0);
    let given: BTreeSet<u64> =
        draft.spaces.iter().filter_map(|space| space.number.map(u64::from)).collect();
    let is_free = |key: &u64| !taken.contains(&format!("{level}-{key}"));
    let mut keys = (u64::from(last_key) + 1..).filter(|key| is_free(key) && !given.contains(key));
    let mut passage_ids = fresh_ids(format!("{level}-p"), taken);
    let mut places = Vec::new();
    for group in groups {
        let first = &draft.spaces[group[0]];
        let parts = || group.iter().map(|space| &draft.spaces[*space]);
        let key = first
            .is_room()
            .then(|| first.number.map(u64::from).filter(is_free).or_else(|| keys.next()));
        let key = key.flatten().map(|key| key.to_string());
        let id = key
            .as_ref()
            .map(|key| PlaceId::from(format!("{level}-{key}")))
            .or_else(|| passage_ids.next())
            .unwrap_or_default();
        let outline: Outline = if group.len() == 1 {
            first.outline.clone()
        } else {
            merge(parts().map(|part| &part.outline)).remove(0)
        };
        let shape = if first.is_room() { first.shape } else { Shape::of(&outline) };
        group.iter().for_each(|space| ids[*space].clone_from(&id));
        places.push(Place {
            id,
            level: Some(level.clone()),
            kind: first.kind,
            key,
            district: Some(draft.districts[first.district].word().into()),
            district_name: first.is_room().then(|| names[first.district].clone()),
            role: first.is_room().then(|| first.role.into()),
            shape: Some(shape),
            centre: matches!(shape, Shape::Round | Shape::Polygon).then_some(first.centre),
            radius: (shape == Shape::Round).then(|| Length(outline.bounds().size().x / 2)),
            height: first.height,
            outline,
            walls: first.walls.clone(),
            features: parts().flat_map(|part| part.features.clone()).collect(),
            ..Place::default()
        });
    }

    let is_a_way = |(number, link): &(usize, &super::plan::Link)| {
        let is_live = link.quirk.is_some() || draft.spaces[link.ends[0]].links.contains(number);
        is_live && (ids[link.ends[0]] != ids[link.ends[1]] || link.ends[0] == link.ends[1])
    };
    let links = draft.links.iter().enumerate().skip(draft.old_links).filter(is_a_way);
    let ways = links.zip(fresh_ids(format!("w{level}-"), taken)).map(|((number, link), id)| {
        let way = link.way();
        (
            number,
            Way {
                id,
                from: ids[link.ends[0]].clone(),
                to: way.end.is_none().then(|| ids[link.ends[1]].clone()),
                ..way
            },
        )
    });
    let ways: BTreeMap<usize, Way> = ways.collect();
    let way_ids = |links: &[usize]| {
        links.iter().filter_map(|link| Some(ways.get(link)?.id.clone())).collect()
    };
    let tricks =
        draft.devices.iter().zip(fresh_ids(format!("t{level}-"), taken)).map(|(device, id)| {
            let mut seen = BTreeSet::new();
            let mut trick = Trick {
                id,
                places: device
                    .spaces
                    .iter()
                    .map(|space| &ids[*space])
                    .filter(|id| seen.insert(*id))
                    .cloned()
                    .collect(),
                ways: way_ids(&device.links),
                variants: device.variants.iter().map(|variant| (*variant).into()).collect(),
                seems: device.seems,
                state: device.now,
                ..Trick::new(device.kind, level.clone())
            };
            trick.wire();
            trick
        });
    Finished {
        tricks: tricks.collect(),
        ways: ways.into_values().collect(),
        places,
        vault: draft.vault.map(|vault| ids[vault].clone()),
        ids,
        remotest: remotest(draft, &rooms),
    }
}

/// The pieces of each passage, which runs from one junction to the next.
/// A junction stands alone, and so does a trick.
fn passages(draft: &Draft) -> Vec<Vec<usize>> {
    let onward = |piece: usize| {
        draft.exits(piece).filter(|(link, beyond)| {
            link.door == Door::Open && draft.spaces[*beyond].kind == PlaceKind::Passage
        })
    };
    let is_plain = |piece: usize| {
        let space = &draft.spaces[piece];
        piece >= draft.old
            && space.is_passage()
            && space.role != BREACH
            && onward(piece).count() <= 2
    };
    let pieces =
        || (draft.old..draft.spaces.len()).filter(|piece| draft.spaces[*piece].is_passage());
    let mut runs = UnionFind::new(draft.spaces.len());
    for piece in pieces().filter(|piece| is_plain(*piece)) {
        let alike = onward(piece).filter(|(link, beyond)| {
            link.is_plain()
                && is_plain(*beyond)
                && draft.spaces[*beyond].trick == draft.spaces[piece].trick
        });
        alike.for_each(|(_, beyond)| _ = runs.union(piece, beyond));
    }
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    pieces().for_each(|piece| groups.entry(runs.find_mut(piece)).or_default().push(piece));
    groups.into_values().collect()
}

/// Secret rooms come first, the innermost of a suite before the rest;
/// then by the walk from any stair.
fn remotest(draft: &Draft, rooms: &[usize]) -> Vec<usize> {
    let walks = draft.walks_from_the_stairs();
    let mut order: Vec<usize> = (0..rooms.len()).collect();
    order.sort_by_key(|index| {
        let space = &draft.spaces[rooms[*index]];
        let walk = walks[rooms[*index]];
        std::cmp::Reverse((space.trick.is_none(), space.hidden, space.links.len() == 1, walk))
    });
    order
}
