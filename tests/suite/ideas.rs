//! A level's governing idea, which is drawn across its districts and told in its key.

use std::collections::BTreeSet;

use serde_json::Value;
use undercroft::{Pack, Underworld};

use crate::plan_support::key_of;
use crate::support::{self, is_room, list, text};

/// Each with what it leaves on the floor.
const IDEAS: [(&str, &str); 12] = [
    ("flood", "current"),
    ("chasm", "rift"),
    ("siege", "props"),
    ("growth", "growth"),
    ("fire", "embers"),
    ("ice", "ice"),
    ("drift", "drift"),
    ("bore", "slime"),
    ("collapse", "scree"),
    ("web", "silk"),
    ("wall", "masonry"),
    ("rails", "track"),
];

fn with_idea(idea: &str) -> Underworld {
    let table = format!(
        "## Level theme\n\n| Name | Description | Plot | Idea |\n|---|---|---|---|\n\
         | The Test | It is damp. | flood | {idea} |\n"
    );
    let pack = Pack::new("idea", [("idea.md".into(), table)]).unwrap();
    Underworld::new(idea).levels(1).pack(pack)
}

#[test]
fn each_idea_crosses_districts_cuts_new_ways_and_is_told() {
    for (idea, kind) in IDEAS {
        let dungeon = with_idea(idea).generate().unwrap();
        let all = support::json(&dungeon);
        let is_crossed =
            |place: &&Value| list(place, "features").iter().any(|it| it["kind"] == kind);
        let (rooms, passages): (Vec<&Value>, Vec<&Value>) =
            list(&all, "places").iter().filter(is_crossed).partition(is_room);
        let districts: BTreeSet<&str> = rooms.iter().map(|it| text(it, "district_name")).collect();
        assert!(districts.len() > 1, "{idea}");
        let leads_through = |passage: &&Value| {
            let is_its = |way: &&Value| way["from"] == passage["id"] || way["to"] == passage["id"];
            list(&all, "ways").iter().filter(is_its).count() > 1
        };
        assert!(passages.iter().any(leads_through), "{idea}");
        let key = key_of(&dungeon);
        assert!(key.contains("**The Black Race**") && key.contains("It crosses room"), "{idea}");
        let is_told = |room: &&&Value| list(room, "things").iter().any(|it| it["name"] == "");
        assert!(rooms.iter().filter(is_told).count() > 1, "{idea}");
    }
}

#[test]
fn an_idea_that_cannot_be_drawn_is_named() {
    let error = with_idea("custard").generate().err().unwrap().to_string();
    assert!(error.contains("cannot draw the idea \"custard\""), "{error}");
}

#[test]
fn no_plan_of_a_district_is_on_more_than_two_levels_in_six() {
    let all = support::json(&Underworld::new("rota").theme("underworld").generate().unwrap());
    for role in ["maze heart", "temple chapel", "cell"] {
        let places = list(&all, "places").iter().filter(|place| place["role"] == role);
        let levels: BTreeSet<u32> =
            places.filter_map(|it| text(it, "level").parse().ok()).collect();
        assert!(levels.len() <= 2, "{role} is on {levels:?}");
    }
}

#[test]
fn buildings_have_been_altered_and_the_key_says_so() {
    let all = support::json(&Underworld::new("altered").generate().unwrap());
    let with = |kind: &'static str| {
        let has = move |it: &&Value| list(it, "features").iter().any(|it| it["kind"] == kind);
        list(&all, "places").iter().filter(has)
    };
    assert!(with("barricade").count() >= 3 && with("brickwork").count() >= 2);
    for room in with("barricade") {
        assert!(list(room, "things").iter().any(|thing| thing["name"] == "barricade"));
        assert!(room["held_by"].is_string());
    }
    let tells = |room: &Value, word: &str| {
        list(room, "things")
            .iter()
            .any(|it| it["seen"].as_str().is_some_and(|it| it.contains(word)))
    };
    assert!(with("brickwork").all(|room| tells(room, "corner")));
    assert!(with("rockfall").any(|room| room["kind"] == "room" && tells(room, "cave")));
}

#[test]
fn an_altar_that_has_the_room_is_raised_and_flanked() {
    let table = "## Rooms: warren room\n\n| Room | Furniture | Description |\n|---|---|---|\n\
                 | Chantry | altar | An altar. |\n";
    let pack = Pack::new("altars", [("altars.md".into(), table.into())]).unwrap();
    let all = support::json(&Underworld::new("altars").levels(2).pack(pack).generate().unwrap());
    let is_composed = |room: &&Value| {
        let count =
            |kind: &str| list(room, "features").iter().filter(|it| it["kind"] == kind).count();
        room["name"] == "Chantry" && count("dais") == 1 && count("brazier") >= 2
    };
    assert!(list(&all, "places").iter().any(|room| is_composed(&room)));
}
