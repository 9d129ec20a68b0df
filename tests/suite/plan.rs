//! The plan that the dice make, and its staying true as the dungeon changes.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::Value;
use undercroft::{Crawl, Dungeon, Pack, Underworld};

use crate::plan_support::{
    PLANNED, assert_is_true_to_itself, assert_keeps_its_promises, key_of, links_of_kind,
};
use crate::support::{self, cannot, cases, find, is_room, list, play, text};

fn rooms_on<'a>(all: &'a Value, level: &'a str) -> impl Iterator<Item = &'a Value> + Clone {
    list(all, "places").iter().filter(is_room).filter(move |room| room["level"] == level)
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn a_new_dungeon_keeps_the_promises_of_its_plan(seed: u16, levels in 1..4_u32) {
        let dungeon = Underworld::new(&seed.to_string()).levels(levels).generate().unwrap();
        prop_assert!(dungeon.check().is_empty());
        assert_is_true_to_itself(&dungeon, "when new");
        assert_keeps_its_promises(&support::json(&dungeon), "when new");
    }

    #[test]
    fn the_plan_stays_true_through_any_changes(
        seed: u16,
        changes in prop::collection::vec((0..14_usize, 0..999_usize), 10),
    ) {
        let mut dungeon = Underworld::new(&seed.to_string()).levels(2).size(32, 32).generate().unwrap();
        for (kind, pick) in changes {
            let all = support::json(&dungeon);
            // The ends of links are what a change can break.
            let ends = list(&all, "links").iter().flat_map(|link| [text(link, "from"), text(link, "to")]);
            let ends: Vec<&str> = ends.filter(|end| *end != "surface").collect();
            let room = ends.get(pick % ends.len().max(1)).copied().unwrap_or("1-1");
            let level = pick % 2 + 1;
            let action = match kind {
                0..=2 => format!("erase @{room}"),
                3 | 4 => format!("reroll @{room}"),
                5 => format!("set @{room} creatures: 2 orcs"),
                6 => format!("lock @{room}"),
                7 => format!("move @{room} 1,0"),
                8 => format!("roll {level}"),
                9 => format!("revamp {level} all apply"),
                10 => "extend".into(),
                11 => format!("faction f{} remove", pick % 5 + 1),
                12 => format!("thing @{room} 1 remove"),
                _ => format!("unlink l{}", pick % 40),
            };
            if dungeon.act(&action).is_ok() {
                assert_is_true_to_itself(&dungeon, &action);
                prop_assert!(dungeon.check().iter().all(|fault| fault.code() != "no-opener"), "{action}");
            }
        }
    }
}

#[test]
fn thirteen_levels_have_small_casts_grow_richer_and_do_not_repeat_themselves() {
    let dungeon = Underworld::new("long stair").levels(13).generate().unwrap();
    let all = support::json(&dungeon);
    assert_keeps_its_promises(&all, "thirteen levels");
    let mut worths = Vec::new();
    for level in (1..=13).map(|depth| depth.to_string()) {
        let rooms = rooms_on(&all, &level);
        let bands = rooms.clone().flat_map(|room| list(room, "creatures"));
        let kinds: BTreeSet<&str> = bands.clone().map(|band| text(band, "name")).collect();
        let factions: BTreeSet<&str> = bands.filter_map(|band| band["faction"].as_str()).collect();
        assert!((5..=14).contains(&kinds.len()), "level {level}: {kinds:?}");
        assert!((2..=4).contains(&factions.len()), "level {level}: {factions:?}");
        let has_a_thing =
            |room: &&Value| list(room, "things").iter().any(|it| it["acts"][0].is_object());
        assert!(rooms.clone().filter(has_a_thing).count() * 3 > rooms.clone().count(), "{level}");
        let jewels = rooms.flat_map(|room| list(&room["treasure"], "jewellery"));
        worths.push(jewels.map(|jewel| jewel["value"].as_u64().unwrap()).sum::<u64>());
    }
    // One lucky hoard can outweigh a level, so they are compared three at a time.
    let worths: Vec<u64> = worths.windows(3).map(|three| three.iter().sum()).collect();
    assert!(worths.iter().zip(&worths[3..]).all(|(upper, lower)| upper < lower), "{worths:?}");

    let repeated =
        |texts: Vec<&str>| 100 - texts.iter().collect::<BTreeSet<_>>().len() * 100 / texts.len();
    let rooms: Vec<&Value> = list(&all, "places").iter().filter(is_room).collect();
    let things = rooms.iter().flat_map(|room| list(room, "things"));
    let results = things.flat_map(|thing| list(thing, "acts")).map(|act| text(act, "result"));
    assert!(repeated(rooms.iter().map(|room| text(room, "name")).collect()) <= 10);
    assert!(repeated(results.collect()) <= 10);
    assert!(repeated(list(&all, "links").iter().map(|link| text(link, "text")).collect()) <= 10);
}

#[test]
fn each_link_is_told_at_both_ends_with_the_others_number() {
    let all = support::json(&PLANNED);
    let key = PLANNED.key().unwrap();
    let entry = |id: &Value| {
        let entry = key.iter().find(|entry| entry.place() == id);
        entry.into_iter().flat_map(|entry| entry.notes()).map(|(_, it)| it).collect::<String>()
    };
    let names = |entry: &str, id: &Value| {
        let place = find(&all, "places", id);
        let noun = if is_room(&place) { "room" } else { "passage" };
        entry.contains(&format!("{noun} {}", text(place, "key")))
    };
    for link in list(&all, "links").iter().filter(|link| link["kind"] != "rumour") {
        let [from, to] = [&link["from"], &link["to"]].map(entry);
        assert!(from.contains(text(link, "text")), "{link}: {from}");
        assert!(names(&from, &link["to"]) && names(&to, &link["from"]), "{link}: {from}\n{to}");
    }
    let kinds: BTreeSet<&str> = list(&all, "links").iter().map(|it| text(it, "kind")).collect();
    assert!(kinds.len() >= 10, "{kinds:?}");
}

#[test]
fn directions_to_another_level_take_a_capital_only_at_the_start_of_a_sentence() {
    let all = support::json(&PLANNED);
    let told = list(&all, "links").iter().map(|link| text(link, "text"));
    let to_other_levels: Vec<&str> = told.filter(|it| it.contains(", on level ")).collect();
    assert!(!to_other_levels.is_empty());
    for told in to_other_levels {
        let words: Vec<&str> = told.split(' ').collect();
        let is_wrong = |pair: &[&str]| {
            pair[0].ends_with(char::is_lowercase) && ["In", "The", "Behind"].contains(&pair[1])
        };
        assert!(!words.windows(2).any(is_wrong), "{told}");
    }
}

#[test]
fn every_export_carries_the_plan() {
    let all = support::json(&PLANNED);
    let leader = text(&list(&all, "factions")[1]["leader"], "name");
    let hook = all["story"]["hooks"][0].as_str().unwrap();
    let plain_words = |text: &str| text.replace(|it: char| !it.is_ascii_alphanumeric(), "");
    for format in ["markdown", "html", "csv", "obsidian", "foundry"] {
        let export = plain_words(&support::exported(&PLANNED, format));
        for words in [leader, hook, "What is going on", "Read first"] {
            assert!(export.contains(&plain_words(words)), "{format}: {words}");
        }
    }
}

#[test]
fn with_house_off_there_is_no_plan() {
    let mut dungeon = support::small("1").set("house", "off").generate().unwrap();
    let all = support::json(&dungeon);
    assert!(list(&all, "factions").is_empty() && list(&all, "links").is_empty());
    assert!(all["goal"].is_null() && !dungeon.to_json().contains("\"things\""));
    cannot(&mut dungeon, "plan", "house=off");
}

#[test]
fn a_goal_stays_when_the_dungeon_grows_and_points_to_the_next() {
    let mut dungeon = PLANNED.clone();
    let first = support::json(&dungeon)["goal"].clone();
    assert!(play(&mut dungeon, "extend").contains("The goal is now in 4-"));
    let all = support::json(&dungeon);
    assert_eq!(all["story"]["first_goal"], first);
    let points_on =
        |link: &Value| link["from"] == first["place"] && link["to"] == all["goal"]["place"];
    assert!(links_of_kind(&all, "clue").any(points_on));
    assert_keeps_its_promises(&all, "extended");
}

#[test]
fn a_clue_whose_room_is_erased_is_laid_elsewhere_and_the_referee_is_told() {
    let mut dungeon = PLANNED.clone();
    let all = support::json(&dungeon);
    let clue = links_of_kind(&all, "clue").find(|link| link["concern"] == "prize").unwrap();
    let said = play(&mut dungeon, &format!("erase @{}", text(clue, "from")));
    assert!(said.contains("A clue is moved to"), "{said}");
    let after = support::json(&dungeon);
    assert!(
        links_of_kind(&after, "clue")
            .any(|it| it["source"] == clue["source"] && it["to"] == clue["to"])
    );
}

#[test]
fn directions_follow_a_level_that_is_turned_about() {
    let mut dungeon = PLANNED.clone();
    let before = support::json(&dungeon);
    let points = |link: &&Value| {
        text(link, "template").contains("{way}") && text(link, "from").starts_with("1-")
    };
    let link = list(&before, "links").iter().find(points).unwrap();
    assert!(play(&mut dungeon, "revamp 1 reverse apply").contains("are put right"));
    let swapped = text(link, "text").split(' ').zip(text(link, "template").split(' '));
    let old = swapped.into_iter().find(|(_, slot)| slot.contains("{way}")).unwrap().0;
    let new = text(find(&support::json(&dungeon), "links", &link["id"]), "text").to_owned();
    assert!(!new.split(' ').any(|word| word == old), "{old}: {new}");
}

#[test]
fn a_dungeon_of_format_1_is_left_alone_until_a_plan_is_asked_for() {
    let mut dungeon = Dungeon::from_json(include_str!("../formats/1/underworld.json")).unwrap();
    play(&mut dungeon, "extend");
    let before = support::json(&dungeon);
    assert!(list(&before, "factions").is_empty() && before["goal"].is_null());
    play(&mut dungeon, "plan");
    let after = support::json(&dungeon);
    assert!(!list(&after, "factions").is_empty() && after["goal"].is_object());
    assert_eq!(after["history"], before["history"]);
    for old in list(&before, "places") {
        let new = find(&after, "places", &old["id"]);
        for field in ["name", "description"].into_iter().filter(|it| !old[it].is_null()) {
            assert_eq!(new[field], old[field]);
        }
        let is_spared =
            ["entered", "notes", "edited", "locked"].iter().any(|it| !old[it].is_null());
        assert!(!is_spared || new == old, "{old}\n{new}");
    }
    assert_is_true_to_itself(&dungeon, "planned late");
    cannot(&mut dungeon, "plan", "has a plan already");
}

#[test]
fn a_referees_own_creatures_and_kits_are_in_the_cast() {
    let tables = "## Monsters\n\n| d4 | Creature |\n|---|---|\n| 1 | 1d6 mudlarks |\n\
        | 2 | 1d6 eelmen |\n| 3 | 1d6 lamplighters |\n| 4 | 1d4 bog hounds |\n\n\
        ## Faction: eel kings\n\n| Part | Words |\n|---|---|\n| name | the Eel Kings |\n\
        | creature | any |\n| leader | Slither |\n";
    let pack = Pack::new("mine", [("mine.md".to_owned(), tables.to_owned())]).unwrap();
    let dungeon = Underworld::new("3").levels(3).pack(pack).generate().unwrap();
    let all = support::json(&dungeon);
    let bands = rooms_on(&all, "1").flat_map(|room| list(room, "creatures"));
    let united: BTreeSet<&str> =
        bands.filter(|band| band["faction"].is_string()).map(|band| text(band, "name")).collect();
    assert!(united.len() >= 2, "{united:?}");
    assert!(united.is_subset(&["mudlarks", "eelmen", "lamplighters", "bog hounds"].into()));
    assert!(key_of(&dungeon).contains("The Eel Kings"));
}

#[test]
fn a_whole_pointcrawl_of_our_themes_has_a_cast_and_gobbos_has_none() {
    let whole = |theme: &str| {
        let pack = Pack::built_in(theme).unwrap();
        let mut dungeon = Crawl::pointcrawl("4").pack(pack).rooms(15).generate().unwrap();
        play(&mut dungeon, "unroll");
        dungeon
    };
    assert!(list(&support::json(&whole("gobbos")), "links").is_empty());
    for theme in ["wilds", "sky", "sea"] {
        let mut dungeon = whole(theme);
        let all = support::json(&dungeon);
        assert!(list(&all, "factions").len() >= 2, "{theme}");
        let clues: BTreeSet<&str> =
            links_of_kind(&all, "clue").map(|it| text(it, "from")).collect();
        assert_eq!(clues.len(), 3, "{theme}");
        assert!(links_of_kind(&all, "clue").all(|link| link["to"] == all["goal"]["place"]));
        let faction = &list(&all, "factions")[0];
        assert!(key_of(&dungeon).contains(text(&faction["leader"], "name")));
        assert!(!key_of(&dungeon).contains('{'));

        let seat = text(find(&all, "places", &faction["leader"]["place"]), "key");
        let said = play(&mut dungeon, &format!("remove {seat}"));
        assert!(said.contains("are gone"), "{said}");
        Dungeon::from_json(&dungeon.to_json()).unwrap();
    }
}
