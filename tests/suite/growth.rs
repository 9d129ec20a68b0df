use proptest::prelude::*;
use serde_json::Value;
use undercroft::{Dungeon, Pack, Style, Underworld};

use crate::support::{done, find, json, list, refused, seeded, text};

/// All that was there is there still. A room may gain a stair, and an unbuilt way its far end.
#[track_caller]
fn keeps_what_was_there(before: &Value, after: &Value) {
    for place in list(before, "places") {
        let mut now = less_its_new_things(find(after, "places", &place["id"]), place);
        now["features"].as_array_mut().unwrap().truncate(list(place, "features").len());
        assert_eq!(&now, place);
    }
    for way in list(before, "ways") {
        let now = find(after, "ways", &way["id"]);
        assert!(
            now == way
                || (way["end"] == "unbuilt"
                    && ["from", "kind", "from_point", "at"]
                        .iter()
                        .all(|field| now[field] == way[field])),
            "{way}"
        );
    }
    assert!(
        list(before, "tricks").iter().all(|trick| find(after, "tricks", &trick["id"]) == trick)
    );
}

/// An old room may gain a clue to something new, or the opener of a new lock.
fn less_its_new_things(place: &Value, old: &Value) -> Value {
    let mut place = place.clone();
    match list(old, "things").len() {
        0 => drop(place.as_object_mut().unwrap().remove("things")),
        count => place["things"].as_array_mut().unwrap().truncate(count),
    }
    place
}

fn ids(dungeon: &Dungeon) -> Vec<&str> {
    dungeon.levels().collect()
}

#[test]
fn extending_changes_nothing_above_but_the_ways_that_waited() {
    let mut dungeon = Underworld::new("extend").levels(1).generate().unwrap();
    for depth in 2..=5 {
        let before = json(&dungeon);
        dungeon.act("extend").unwrap();
        let after = json(&dungeon);
        for (old, new) in list(&before, "places").iter().zip(list(&after, "places")) {
            // The goal's room points to the next goal.
            let is_the_goal = old["id"] == before["goal"]["place"];
            assert!(old == new || is_the_goal && *old == less_its_new_things(new, old), "{old}");
        }
        keeps_what_was_there(&before, &after);
        let waiting: Vec<&Value> =
            list(&after, "ways").iter().filter(|way| way["end"] == "unbuilt").collect();
        assert!(waiting.iter().all(|way| way["to_depth"].as_u64() > Some(depth)));
        assert!(waiting.iter().filter(|way| way["to_depth"] == depth + 1).count() >= 3);
    }
    assert_eq!((ids(&dungeon), dungeon.check()), (vec!["1", "2", "3", "4", "5"], vec![]));
}

#[test]
fn offshoots_and_levels_between_take_their_place_in_the_stack() {
    let offshoots = |levels| {
        list(
            &json(&Underworld::new("aside").levels(levels).size(30, 30).generate().unwrap()),
            "levels",
        )
        .iter()
        .filter(|level| level["offshoot"] == true)
        .count()
    };
    assert_eq!([offshoots(5), offshoots(6)], [0, 1]);

    let mut dungeon = Underworld::new("aside").levels(2).generate().unwrap();
    assert!(dungeon.act("offshoot 1").unwrap().contains("level 1a"));
    dungeon.act("between 1").unwrap();
    dungeon.act("extend").unwrap();
    assert_eq!(ids(&dungeon), ["1", "1a", "1b", "2", "3"]);
    let data = json(&dungeon);
    assert_eq!(
        list(&data, "levels")
            .iter()
            .map(|level| level["depth"].as_u64().unwrap())
            .collect::<Vec<_>>(),
        [1, 2, 1, 2, 3]
    );
    let level = |id: &Value| text(find(&data, "places", id), "level");
    for pair in [["1", "1b"], ["1b", "2"]] {
        assert!(
            list(&data, "ways")
                .iter()
                .filter(|way| [level(&way["from"]), level(&way["to"])] == pair)
                .count()
                >= 3
        );
    }
}

#[test]
fn a_level_is_left_under_construction_and_finished_later() {
    let mut dungeon = Underworld::new("works").levels(2).generate().unwrap();
    dungeon.act("construct 1").unwrap();
    let begun = json(&dungeon);
    let map = dungeon.map("1", Style::GraphPaper).unwrap();
    let faces: Vec<&Value> = list(&begun, "ways")
        .iter()
        .filter(|way| way["end"] == "unbuilt" && way["at"].is_array())
        .collect();
    assert!(
        begun["levels"][0]["under_construction"] == true && map.contains(">UNDER CONSTRUCTION<")
    );
    assert!(
        !faces.is_empty()
            && faces
                .iter()
                .all(|face| face["at"][0][0] == begun["levels"][0]["working_edge"][0][0])
    );

    dungeon.act("finish 1").unwrap();
    let finished = json(&dungeon);
    assert_eq!(finished["levels"][0]["under_construction"], false);
    assert!(faces.iter().all(|face| find(&finished, "ways", &face["id"])["to"].is_string()));
    assert!(list(&finished, "places").len() > list(&begun, "places").len() + 15);
}

/// A trick may stand on the first square beyond the working edge, where a way takes over an older
/// id.
#[test]
fn finishing_leaves_every_trick_its_ways() {
    for seed in 0..6 {
        let only_walls = Pack::new(
            "walls",
            [(
                "walls.md".into(),
                "## Tricks\n| Trick | Weight |\n|-|-|\n| shifting-wall | 9000 |".into(),
            )],
        )
        .unwrap();
        let mut dungeon =
            Underworld::new(&seed.to_string()).levels(1).pack(only_walls).generate().unwrap();
        dungeon.act("construct 1").unwrap();
        dungeon.act("finish 1").unwrap();
        assert_eq!(dungeon.check(), []);
    }
}

#[test]
fn undo_and_redo_go_through_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let state = || done(here, "export d --format json");
    done(here, "new underworld d --seed undo --levels 2 --size 30x30");
    let mut states = vec![state()];
    for action in ["extend", "between 1", "construct 2", "finish 2"] {
        done(here, &format!("do d {action}"));
        states.push(state());
    }
    assert_eq!(done(here, "log d").lines().filter(|line| !line.starts_with(' ')).count(), 4);
    for earlier in states.iter().rev().skip(1) {
        done(here, "undo d");
        assert!(state() == *earlier);
    }
    refused(here, "undo d", "nothing to undo");
    done(here, "do d offshoot 1 --dry-run");
    done(here, "redo d");
    assert!(state() == states[1]);

    // Done afresh, an action rolls the same; and what was left to redo is gone.
    let report: Value =
        serde_json::from_str(&done(here, "do d between 1 --json --rolled wall=3")).unwrap();
    assert!(
        state() == states[2] && report["revision"] == 10 && list(&report, "warnings").len() == 1,
        "{report}"
    );
    refused(here, "redo d", "nothing to redo");
    for (action, cause) in [
        ("dig", "no action"),
        ("extend x", "not a number"),
        ("extend 9999", "squares at most"),
        ("between 3", "no level below"),
        ("offshoot 9", "no level"),
        ("finish 1", "not under construction"),
    ] {
        refused(here, &format!("do d {action}"), cause);
    }
    assert!(state() == states[2]);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_run_of_growth_is_sound_and_keeps_what_was_there(seed in 0..1000_u32, side in 24..44_u32, steps in prop::collection::vec((0..5_usize, 0..9_usize), 5)) {
        let mut dungeon = Underworld::new(&seed.to_string()).levels(2).size(side, side).generate().unwrap();
        for (verb, level) in steps {
            let before = dungeon.clone();
            let level = ids(&dungeon)[level % ids(&dungeon).len()].to_owned();
            let action = ["extend 1".into(), format!("offshoot {level}"), format!("between {level}"), format!("construct {level}"), format!("finish {level}")];
            match dungeon.act(&action[verb]) {
                Ok(_) => keeps_what_was_there(&json(&before), &json(&dungeon)),
                Err(error) => prop_assert!(dungeon == before && error.to_string().starts_with("level "), "{}: {}", action[verb], error),
            }
            prop_assert_eq!(dungeon.check(), vec![]);
        }
        prop_assert!(Dungeon::from_json(&dungeon.to_json()).unwrap() == dungeon);
    }
}
