//! A lair: one small level that is complete in itself.

use proptest::prelude::*;
use undercroft::{Dungeon, Export, Underworld};

use crate::plan_support::{OPENERS, assert_is_true_to_itself};
use crate::support::{self, cases, find, is_room, list, play, refused, text};

fn lair(seed: &str, rooms: u32) -> Dungeon {
    Underworld::new(seed).rooms(rooms).generate().unwrap()
}

fn pages(dungeon: &Dungeon, paper: &str) -> usize {
    let book = dungeon.export(&Export::new("pdf").set("paper", paper)).unwrap();
    let pdf = String::from_utf8_lossy(book.files().next().unwrap().1);
    pdf.matches("/MediaBox").count()
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn it_has_exactly_its_rooms_and_all_that_an_evening_needs(seed: u32, rooms in 5_u32..=30) {
        let dungeon = lair(&seed.to_string(), rooms);
        let all = support::json(&dungeon);
        let ways = list(&all, "ways");
        prop_assert!(dungeon.check().is_empty());
        assert_is_true_to_itself(&dungeon, "new");
        prop_assert_eq!(list(&all, "places").iter().filter(is_room).count(), rooms as usize);
        prop_assert!((1..=2).contains(&list(&all, "factions").len()));
        prop_assert!(ways.iter().all(|way| way["end"] != "unbuilt"));
        prop_assert!(ways.iter().any(|way| way["secret"] == true));
        let in_walls = ways.iter().filter(|way| way["at"].is_array() && way["to"].is_string());
        prop_assert!(in_walls.count() >= list(&all, "places").len() - 1, "no loop");
        let key = list(&all, "links").iter().find(|link| OPENERS.contains(&text(link, "kind")) && find(&all, "ways", &link["way"])["locked"] == true);
        prop_assert!(key.is_some());
        let plot = &all["levels"][0]["plan"]["plot"];
        prop_assert!(!text(plot, "hook").is_empty());
        prop_assert_eq!(&all["goal"]["place"], &plot["heart"]);
    }
}

#[test]
fn up_to_twelve_rooms_print_on_one_page() {
    for (seed, paper) in (0..6).zip(["a4", "letter"].into_iter().cycle()) {
        assert_eq!(pages(&lair(&seed.to_string(), 12), paper), 1, "seed {seed}");
    }
    assert!(pages(&lair("1", 30), "a4") > 1);
}

#[test]
fn it_grows_into_an_underworld_and_keeps_its_rooms() {
    for seed in ["1", "2", "3"] {
        let mut dungeon = lair(seed, 9);
        let before = support::json(&dungeon);
        play(&mut dungeon, "extend 2");
        let all = support::json(&dungeon);
        assert!(dungeon.check().is_empty());
        assert_is_true_to_itself(&dungeon, seed);
        assert_eq!(all["levels"][1]["size"], serde_json::json!([41, 55]));
        assert_eq!(find(&all, "places", &all["goal"]["place"])["level"], "3");
        assert_eq!(all["levels"][0]["plan"]["plot"], before["levels"][0]["plan"]["plot"]);
        assert!(
            list(&all, "levels")[1..]
                .iter()
                .all(|it| it["description"] != before["levels"][0]["description"])
        );
        for room in list(&before, "places").iter().filter(is_room) {
            let now = find(&all, "places", &room["id"]);
            assert_eq!([&now["name"], &now["creatures"]], [&room["name"], &room["creatures"]]);
        }
    }
}

#[test]
fn a_trick_room_does_not_leave_it_without_a_faction() {
    for seed in ["L1148", "L1486"] {
        assert_eq!(list(&support::json(&lair(seed, 7)), "factions").len(), 1);
    }
}

#[test]
fn its_ruler_can_be_chosen() {
    let dungeon =
        Underworld::new("1").rooms(8).set("ruler", "the Damp Cousins").generate().unwrap();
    assert_eq!(support::json(&dungeon)["factions"][0]["name"], "the Damp Cousins");
}

#[test]
fn it_is_made_with_any_choices() {
    let choices = [("caves", "none"), ("caves", "many"), ("tricks", "many"), ("house", "off")];
    for ((key, value), rooms) in choices.into_iter().flat_map(|it| [(it, 5), (it, 30)]) {
        let dungeon = Underworld::new("any").rooms(rooms).set(key, value).generate().unwrap();
        let all = support::json(&dungeon);
        assert_eq!(list(&all, "places").iter().filter(is_room).count(), rooms as usize);
    }
}

#[test]
fn too_few_rooms_or_too_many_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    refused(folder.path(), "new underworld d --rooms 4", "a lair cannot have 4 rooms");
    refused(folder.path(), "new underworld d --rooms 31", "a lair cannot have 31 rooms");
}

#[test]
fn it_opens_again_after_the_room_of_its_goal_is_erased() {
    let mut dungeon = lair("1", 8);
    let goal = text(&support::json(&dungeon)["goal"], "place").to_owned();
    play(&mut dungeon, &format!("erase @{goal}"));
    assert!(Dungeon::from_json(&support::json(&dungeon).to_string()).is_ok());
}
