//! Each trick has the geometry and the ways that make it one.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value;
use undercroft::{Dungeon, Pack, Style, Underworld};

use crate::support::{find, is_room, json, list, text};

pub static DUNGEONS: LazyLock<Vec<(Dungeon, Value)>> = LazyLock::new(|| {
    let make =
        |seed: u32| Underworld::new(&format!("tricks {seed}")).levels(13).generate().unwrap();
    (0..6).map(make).map(|dungeon| (dungeon.clone(), json(&dungeon))).collect()
});

fn size(place: &Value) -> [f64; 2] {
    [0, 1].map(|axis| {
        let along = || {
            place["outline"][0]
                .as_array()
                .unwrap()
                .iter()
                .map(|point| point[axis].as_f64().unwrap())
        };
        along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)
    })
}

#[track_caller]
fn hold_to_its_rule(dungeon: &Value, trick: &Value) {
    let place = |id: &Value| find(dungeon, "places", id);
    let places: Vec<&Value> = list(trick, "places").iter().map(place).collect();
    let ways: Vec<&Value> =
        list(trick, "ways").iter().map(|id| find(dungeon, "ways", id)).collect();
    let flagged = |flag: &str| ways.iter().filter(|way| way[flag] == true).count();
    let depth =
        |id: &Value| find(dungeon, "levels", &place(id)["level"])["depth"].as_i64().unwrap_or(0);
    let drop = |way: &Value| {
        way["to_depth"].as_i64().unwrap_or_else(|| depth(&way["to"])) - depth(&way["from"])
    };
    let around: Vec<&Value> = list(dungeon, "ways")
        .iter()
        .filter(|way| way["from"] == places[0]["id"] || way["to"] == places[0]["id"])
        .collect();
    let faces: Vec<Vec<u64>> = list(trick, "states")
        .iter()
        .map(|state| list(state, "on").iter().filter_map(Value::as_u64).collect())
        .collect();
    let corners = || places[0]["outline"][0].as_array().unwrap();
    let holds = match text(trick, "kind") {
        "wedge-room" => places.len() == 6 && flagged("secret") == 1,
        "room-maze" => places.len() >= 8 && places.iter().all(|room| size(room) == [2.0, 2.0]),
        "slanting-passage" => {
            corners().windows(2).any(|side| side[0][0] != side[1][0] && side[0][1] != side[1][1])
        }
        "natural-passage" => corners().len() > 10,
        "distortion" => {
            trick["seems"].as_f64() != Some(size(places[0]).into_iter().fold(0.0, f64::max) * 10.0)
                && trick["seems"].is_u64()
        }
        "dead-end" => around.len() == 1 && places[0]["kind"] == "passage",
        "false-door" | "false-stairs" => ways[0]["end"] == "false" && ways[0]["to"].is_null(),
        "one-way-door" => flagged("one_way") == 1,
        "stubborn-door" => ways[0]["kind"] == "door" && flagged("one_way") == 0,
        "fleeting-door" => flagged("varies") == 1 && trick["turns"] == "1d6" && faces.len() == 2,
        "fickle-door" => {
            flagged("secret") == 2
                && ways[0]["at"] == ways[1]["at"]
                && ways[0]["to"] != ways[1]["to"]
                && faces == [[1, 3, 5], [2, 4, 6]]
        }
        "random-stairs" => {
            trick["roll"] == "stairs"
                && drop(ways[0]) < 0
                && drop(ways[1]) > 0
                && flagged("varies") == 2
        }
        "shifting-wall" => {
            let all_passage = around.iter().all(|way| {
                [&way["from"], &way["to"]].iter().all(|end| place(end)["kind"] == "passage")
            });
            around.len() == 4
                && all_passage
                && flagged("varies") == 4
                && faces == [[1], [2], [3], [4]]
                && list(trick, "states").iter().all(|state| list(state, "opens").len() == 3)
        }
        "nexus" => {
            let plain_round = |room: &&Value| {
                room["level"] == trick["level"]
                    && room["shape"] == "round"
                    && room["id"] != places[0]["id"]
            };
            let passages = around.iter().filter(|way| way["varies"] == false).count();
            passages == 4
                && places.len() == 5
                && flagged("varies") == 16
                && trick["turns"] == "1d6"
                && list(dungeon, "places").iter().filter(is_room).any(|room| plain_round(&room))
        }
        "pit" => size(places[0]) == [1.0, 1.0] && flagged("secret") == places.len() - 1,
        "trapdoor" => {
            places[0]["kind"] != "passage" && drop(ways[0]) >= 0 && ways[0]["kind"] == "trapdoor"
        }
        "slide" => flagged("one_way") == 1 && drop(ways[0]) > 0,
        "gentle-slope" => drop(ways[0]) == 1,
        "doubling-stairs" => [0, 2, -2].contains(&drop(ways[0])) || ways[0]["to"] == "surface",
        "trap-stairs" => drop(ways[0]) >= 2 && flagged("one_way") == 1,
        "transporter" => flagged("one_way") == 0 && size(places[0]) == [3.0, 3.0],
        "transporter-passage" => {
            [[1.0, 5.0], [5.0, 1.0]].contains(&size(places[0]))
                && size(places[0]) == size(places[1])
                && flagged("forced") == 1
        }
        "touch-teleporter" => {
            place(&ways[0]["to"])["level"] == trick["level"] && flagged("one_way") == 1
        }
        "sinking-room" => drop(ways[0]) == 1 && trick["turns"] == "1d4+1",
        "false-sinking-room" => {
            size(places[0]) == [3.0, 3.0] && around.len() == 1 && trick["turns"] == "1d4+1"
        }
        "illusion-room" | "mind-control-room" | "geas-room" => {
            !text(trick, "description").is_empty() && around.len() > 1
        }
        "bolthole" => {
            flagged("secret") == 2
                && ways[2]["kind"] == "stairs"
                && places[0]["creatures"][0]["count"] == 1
        }
        other => panic!("{other}"),
    };
    assert!(holds && places[0]["key"].is_string(), "{trick}");
}

#[test]
fn all_thirty_come_up_and_each_is_what_it_says() {
    let mut kinds = BTreeSet::new();
    for (_, dungeon) in DUNGEONS.iter() {
        for trick in list(dungeon, "tricks") {
            hold_to_its_rule(dungeon, trick);
            kinds.insert(text(trick, "kind"));
        }
    }
    assert_eq!(kinds.len(), 30, "{kinds:?}");
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/tricks.md")).unwrap();
    assert!(kinds.iter().all(|kind| manual.contains(&format!("pictures/tricks/{kind}.png"))));
}

#[test]
fn each_has_a_line_in_the_legend_and_an_entry_in_the_key() {
    let (dungeon, data) = &DUNGEONS[0];
    let plain = |text: &str| text.to_lowercase().replace('-', " ");
    let key = plain(&dungeon.to_markdown().unwrap());
    for level in dungeon.levels() {
        let map = plain(&dungeon.map(level, Style::Blueprint).unwrap());
        let entries = key
            .split(&format!("\n## level {level}:"))
            .nth(1)
            .unwrap()
            .split("\n## ")
            .next()
            .unwrap();
        for name in list(data, "tricks")
            .iter()
            .filter(|trick| trick["level"] == level)
            .map(|trick| plain(text(trick, "kind")))
        {
            assert!(
                map.contains(&format!(">{name}</text>"))
                    && entries.contains(&format!("*trick:* **{name}**")),
                "{name} on {level}"
            );
        }
    }
}

#[test]
fn they_grow_nastier_with_depth() {
    let nasty = |depths: &[&str]| {
        let tricks = DUNGEONS
            .iter()
            .flat_map(|(_, dungeon)| list(dungeon, "tricks"))
            .filter(|trick| depths.contains(&text(trick, "level")));
        tricks
            .filter(|trick| {
                ["trap-stairs", "sinking-room", "mind-control-room", "geas-room"]
                    .contains(&text(trick, "kind"))
            })
            .count()
    };
    assert!(nasty(&["10", "11", "12", "13"]) > 2 * nasty(&["1", "2", "3", "4"]));
}

#[test]
fn a_pack_sets_how_often_they_come() {
    let kinds = |options: Underworld| -> BTreeSet<String> {
        list(&json(&options.generate().unwrap()), "tricks")
            .iter()
            .map(|trick| text(trick, "kind").into())
            .collect()
    };
    let options = || Underworld::new("often").levels(8);
    let no_pits = Pack::new(
        "mine",
        [(
            "mine.md".into(),
            "## Tricks\n| Trick | Weight |\n|-|-|\n| pit | 0 |\n| shifting-wall | 9000 |".into(),
        )],
    )
    .unwrap();
    let usual = kinds(options());
    let mine = kinds(options().pack(no_pits));
    assert!(
        usual.contains("pit")
            && !mine.contains("pit")
            && mine.contains("shifting-wall")
            && mine.len() > 8,
        "{mine:?}"
    );
    assert!(kinds(options().set("tricks", "0")).is_empty());
}

#[test]
fn the_six_special_areas_come_up_with_few_ways_in() {
    let mut seen = BTreeSet::new();
    for (_, dungeon) in DUNGEONS.iter() {
        for first in list(dungeon, "places").iter().filter(|place| place["custom"].is_string()) {
            let within = |id: &Value| {
                ["level", "district"]
                    .iter()
                    .all(|field| find(dungeon, "places", id)[field] == first[field])
            };
            let open = list(dungeon, "ways").iter().filter(|way| {
                way["at"].is_array() && way["to"].is_string() && way["secret"] == false
            });
            assert!(
                open.filter(|way| within(&way["from"]) != within(&way["to"])).count() <= 3,
                "{}",
                first["id"]
            );
            seen.insert(text(first, "district"));
        }
    }
    assert_eq!(seen, ["arena", "bowling", "fungus", "lake", "museum", "necropolis"].into());
}

#[test]
fn the_sample_level_has_its_parts_and_leads_down() {
    let made = Underworld::new("sample").sample().levels(4).generate().unwrap();
    let dungeon = json(&made);
    assert_eq!(made.check(), []);
    let tricks: Vec<&Value> =
        list(&dungeon, "tricks").iter().filter(|trick| trick["level"] == "1").collect();
    tricks
        .iter()
        .filter(|trick| trick["kind"] != "trapdoor")
        .for_each(|trick| hold_to_its_rule(&dungeon, trick));
    let marked = |key: &str| find(&dungeon, "places", &format!("1-{key}").into());
    for (key, kind) in [
        ("A", "room-maze"),
        ("C", "slide"),
        ("D", "gentle-slope"),
        ("E", "transporter"),
        ("F", "transporter-passage"),
        ("G", "shifting-wall"),
        ("H", "fickle-door"),
        ("I", "pit"),
        ("J", "bolthole"),
    ] {
        assert!(
            tricks
                .iter()
                .any(|trick| trick["kind"] == kind
                    && list(trick, "places").contains(&marked(key)["id"])),
            "{key}"
        );
    }
    let met = |key: &str| {
        (
            text(&marked(key)["creatures"][0], "name"),
            list(&marked(key)["creatures"][0], "hit_points").len(),
        )
    };
    assert_eq!([met("A"), met("B")], [("ogres", 4), ("basilisks", 1)]);
    assert!(matches!(met("I"), ("trolls", 1 | 2)));
    assert!(
        marked("A")["treasure"]["gold"] == 2000
            && marked("A")["treasure"]["magic"][0]["kind"] == "potion"
    );
    assert!(
        list(&dungeon, "ways")
            .iter()
            .filter(|way| text(way, "from").starts_with("1-"))
            .all(|way| way["end"] != "unbuilt")
    );

    // Without the wedge room's secret door, nothing past it can be reached.
    let mut sealed = dungeon.clone();
    let secret = &tricks.iter().find(|trick| trick["kind"] == "wedge-room").unwrap()["ways"][0];
    sealed["ways"]
        .as_array_mut()
        .unwrap()
        .retain(|way| way["id"] != *secret && way["to"] != "surface");
    sealed["tricks"] = Value::Array(Vec::new());
    let faults = Dungeon::from_json(&sealed.to_string()).unwrap().check();
    assert!("ABCDEFGHIJ".chars().all(|key| faults[0].places().contains(&format!("1-{key}"))));
}
