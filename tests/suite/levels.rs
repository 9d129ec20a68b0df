//! What a generated dungeon promises, measured from its JSON and not by its own audit.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use serde_json::Value;
use undercroft::{Dungeon, Underworld};

use crate::support::{is_room, json, list, seeded, text};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn area(place: &Value) -> f64 {
    let of_ring = |ring: &Value| {
        let ring = ring.as_array().unwrap();
        let sides = ring.iter().zip(ring.iter().cycle().skip(1));
        sides
            .map(|(a, b)| number(&a[0]) * number(&b[1]) - number(&b[0]) * number(&a[1]))
            .sum::<f64>()
            .abs()
            / 2.0
    };
    let rings = list(place, "outline");
    of_ring(&rings[0]) - rings[1..].iter().map(of_ring).sum::<f64>()
}

type Graph<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

fn graph<'a>(ways: impl Iterator<Item = &'a Value>) -> Graph<'a> {
    let mut graph = Graph::new();
    for way in ways.filter(|way| way["to"].is_string()) {
        graph.entry(text(way, "from")).or_default().insert(text(way, "to"));
        let back = graph.entry(text(way, "to")).or_default();
        if way["one_way"] == false {
            back.insert(text(way, "from"));
        }
    }
    graph
}

fn reach<'a>(graph: &Graph<'a>, start: &'a str, avoiding: &str) -> BTreeSet<&'a str> {
    let mut seen = BTreeSet::from([start]);
    let mut todo = vec![start];
    while let Some(here) = todo.pop() {
        todo.extend(
            graph
                .get(here)
                .into_iter()
                .flatten()
                .filter(|next| **next != avoiding && seen.insert(next)),
        );
    }
    seen
}

/// The rooms left together when each place in turn is cut and the smaller parts are let go.
fn core<'a>(graph: &Graph<'a>, rooms: &BTreeSet<&'a str>) -> usize {
    let mut core = rooms.clone();
    for (cut, beside) in graph {
        let largest = beside
            .iter()
            .map(|start| reach(graph, start, cut))
            .max_by_key(|part| part.intersection(rooms).count());
        core.retain(|room| room == cut || largest.as_ref().is_some_and(|part| part.contains(room)));
    }
    core.len()
}

/// Each measure of one level, with its range.
fn measures(dungeon: &Value, level: &Value) -> Vec<(&'static str, f64, f64, f64)> {
    let places: Vec<&Value> =
        list(dungeon, "places").iter().filter(|place| place["level"] == level["id"]).collect();
    let rooms: Vec<&Value> = places.iter().copied().filter(is_room).collect();
    let ids: BTreeSet<&str> = places.iter().map(|place| text(place, "id")).collect();
    let ways = || list(dungeon, "ways").iter();
    let mut walked = Graph::new();
    for (here, beyond) in
        graph(ways().filter(|way| way["at"].is_array() && ids.contains(text(way, "from"))))
    {
        beyond.iter().for_each(|there| _ = walked.entry(there).or_default().insert(here));
        walked.entry(here).or_default().extend(beyond);
    }
    let open = reach(&graph(ways().filter(|way| way["secret"] == false)), "surface", "");
    let exits = |room: &Value| {
        let own = ways().filter(|way| {
            (way["from"] == room["id"] || way["to"] == room["id"]) && way["end"] != "false"
        });
        own.map(|way| if way["from"] == room["id"] { text(way, "to") } else { text(way, "from") })
            .collect::<BTreeSet<_>>()
            .len()
    };
    let tricks: BTreeSet<&str> = list(dungeon, "tricks")
        .iter()
        .filter(|trick| trick["level"] == level["id"])
        .map(|trick| text(trick, "kind"))
        .collect();
    let count = rooms.len() as f64;
    let share = |test: &dyn Fn(&Value) -> bool| {
        rooms.iter().filter(|room| test(room)).count() as f64 / count
    };
    let loops =
        (walked.values().map(BTreeSet::len).sum::<usize>() / 2 + 1) as f64 - walked.len() as f64;
    vec![
        ("rooms", count, 45.0, 80.0),
        ("tricks", tricks.len() as f64, 5.0, 30.0),
        ("floor", places.iter().copied().map(area).sum::<f64>() / (41.0 * 55.0), 0.4, 0.7),
        ("loops a room", loops / count, 0.35, 0.75),
        (
            "core",
            core(&walked, &rooms.iter().map(|room| text(room, "id")).collect()) as f64 / count,
            0.5,
            1.0,
        ),
        ("one exit", share(&|room| exits(room) == 1), 0.1, 0.35),
        ("not rectangles", share(&|room| room["shape"] != "rect"), 0.2, 1.0),
        ("secret", share(&|room| !open.contains(text(room, "id"))), 0.05, 0.15),
        (
            "districts",
            rooms.iter().map(|room| text(room, "district")).collect::<BTreeSet<_>>().len() as f64,
            4.0,
            99.0,
        ),
    ]
}

#[test]
fn seven_levels_in_ten_lie_in_each_range() {
    let dungeons: Vec<Value> = (0..6)
        .map(|seed| json(&Underworld::new(&seed.to_string()).levels(10).generate().unwrap()))
        .collect();
    let mut inside: BTreeMap<&str, u32> = BTreeMap::new();
    for (dungeon, level) in dungeons.iter().flat_map(|dungeon| {
        list(dungeon, "levels")
            .iter()
            .filter(|level| level["offshoot"] == false)
            .map(move |level| (dungeon, level))
    }) {
        for (name, value, low, high) in measures(dungeon, level) {
            *inside.entry(name).or_default() += u32::from((low..=high).contains(&value));
        }
    }
    assert!(inside.values().all(|levels| *levels >= 42), "of 60 levels: {inside:?}");

    let all = |part: &str, field: &str| -> BTreeSet<&str> {
        dungeons
            .iter()
            .flat_map(|dungeon| list(dungeon, part))
            .map(|item| text(item, field))
            .collect()
    };
    for (part, field, wanted) in [
        ("places", "district", "warren temple crypts labyrinth caverns rotunda halls cells"),
        ("places", "shape", "rect round polygon irregular"),
        ("ways", "kind", "opening door portcullis stairs trapdoor chimney shaft"),
    ] {
        assert!(
            all(part, field).is_superset(&wanted.split(' ').collect()),
            "{:?}",
            all(part, field)
        );
    }
}

#[test]
fn no_two_entries_of_a_level_read_the_same_and_prizes_are_well_hidden() {
    let dungeon = json(&Underworld::new("thirteen").levels(13).generate().unwrap());
    let open = reach(
        &graph(list(&dungeon, "ways").iter().filter(|way| way["secret"] == false)),
        "surface",
        "",
    );
    let rooms: Vec<&Value> = list(&dungeon, "places").iter().filter(is_room).collect();
    for level in list(&dungeon, "levels") {
        let here: Vec<&Value> =
            rooms.iter().copied().filter(|room| room["level"] == level["id"]).collect();
        assert_eq!(
            here.iter().map(|room| text(room, "description")).collect::<BTreeSet<_>>().len(),
            here.len()
        );
        let prizes: Vec<&str> = here
            .iter()
            .filter(|room| room["placed"] == true && room["treasure"].is_object())
            .map(|room| text(room, "id"))
            .collect();
        assert!(
            prizes.iter().any(|prize| !open.contains(prize)),
            "level {}: {prizes:?}",
            level["id"]
        );
    }
    let distinct: BTreeSet<&str> = rooms.iter().map(|room| text(room, "description")).collect();
    assert!(distinct.len() * 100 > rooms.len() * 92, "{} of {}", distinct.len(), rooms.len());
    assert_eq!(
        list(&dungeon, "levels")
            .iter()
            .map(|level| text(level, "name"))
            .collect::<BTreeSet<_>>()
            .len(),
        14
    );
    assert!(
        distinct.iter().all(|description| !description.contains("[[")),
        "a call was left in the text"
    );
}

/// A change here means that seeds roll differently. That is allowed, but must be meant.
#[test]
fn the_catalogue_of_seeds() {
    let mut catalogue = String::new();
    for seed in ["1", "42", "été"] {
        let dungeon = json(&Underworld::new(seed).levels(3).generate().unwrap());
        catalogue += &format!("{seed}: {}\n", text(&dungeon, "name"));
        for level in list(&dungeon, "levels") {
            let rooms: Vec<&Value> = list(&dungeon, "places")
                .iter()
                .filter(is_room)
                .filter(|room| room["level"] == level["id"])
                .collect();
            let mut districts: Vec<&str> =
                rooms.iter().map(|room| text(room, "district")).collect();
            districts.dedup();
            let floor: f64 = rooms.iter().copied().map(area).sum();
            let silver: u64 =
                rooms.iter().filter_map(|room| room["treasure"]["silver"].as_u64()).sum();
            catalogue += &format!(
                "  {}: {} rooms on {floor:.2} squares, {silver} sp; {}\n",
                text(level, "name"),
                rooms.len(),
                districts.join(", ")
            );
        }
    }
    insta::assert_snapshot!(catalogue);
}

#[test]
fn the_extreme_sheets_are_sound() {
    for (width, height, levels) in [(20, 20, 200), (20, 300, 2), (300, 20, 2), (150, 150, 1)] {
        let dungeon =
            Underworld::new("extreme").levels(levels).size(width, height).generate().unwrap();
        assert_eq!(
            (dungeon.check(), dungeon.levels().count()),
            (vec![], levels as usize + usize::from(levels >= 6))
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_stack_keeps_its_promises(seed in "\\PC{1,8}", width in 20..64_u32, height in 20..64_u32, levels in 1..6_u64) {
        let made = Underworld::new(&seed).levels(levels as u32).size(width, height).generate().unwrap();
        prop_assert_eq!(made.check(), vec![]);
        prop_assert_eq!(&Dungeon::from_json(&made.to_json()).unwrap(), &made);

        let dungeon = json(&made);
        let places = list(&dungeon, "places");
        let ways = list(&dungeon, "ways");
        prop_assert_eq!(reach(&graph(ways.iter()), "surface", "").len(), places.len());
        let level_of = |id: &Value| places.iter().find(|place| place["id"] == *id).and_then(|place| list(&dungeon, "levels").iter().find(|level| level["id"] == place["level"]));
        let depth = |id: &Value| level_of(id).map_or(0, |level| level["depth"].as_u64().unwrap());
        let open = reach(&graph(ways.iter().filter(|way| way["secret"] == false)), "surface", "");
        prop_assert!(open.iter().any(|id| depth(&(*id).into()) == levels));

        let jumps: Vec<(&Value, u64, u64)> = ways.iter().filter(|way| way["at"].is_null() && way["end"] != "false").map(|way| (way, depth(&way["from"]), way["to_depth"].as_u64().unwrap_or_else(|| depth(&way["to"])))).collect();
        prop_assert!(jumps.iter().filter(|(_, top, _)| *top == 0).count() >= 2);
        prop_assert!(levels < 4 || jumps.iter().any(|(_, top, foot)| *foot >= top + 2));
        for upper in 1..=levels {
            let kinds: Vec<&str> = jumps.iter().filter(|(_, top, foot)| (*top, *foot) == (upper, upper + 1)).map(|(way, ..)| text(way, "kind")).collect();
            prop_assert!(kinds.len() >= 3 && kinds.iter().any(|kind| *kind != kinds[0]), "{:?}", kinds);
        }
        for (way, ..) in jumps.iter().filter(|(way, ..)| way["spiral"] == true || ["trapdoor", "chimney", "shaft"].contains(&text(way, "kind"))) {
            if let (Some(top), Some(foot)) = (level_of(&way["from"]), level_of(&way["to"])) {
                for axis in 0..2 {
                    let hundredths = |point: &str, level: &Value| ((number(&way[point][axis]) + number(&level["origin"][axis])) * 100.0).round();
                    prop_assert_eq!(hundredths("from_point", top), hundredths("to_point", foot));
                }
            }
        }
    }
}
