//! Keys, levers, passwords and sluices at the table; and what the players are told of a plan.

use serde_json::Value;
use undercroft::{Dungeon, DungeonFile, Underworld};

use crate::plan_support::{OPENERS, PLANNED, links_of_kind};
use crate::support::{self, cannot, find, is_room, list, play, quietly, text, told_players};

/// A dungeon that has a link of this kind, and that link.
fn with_a(kind: &str, fits: impl Fn(&Value, &Value) -> bool) -> (Dungeon, Value) {
    let found = (0..30).find_map(|seed| {
        let dungeon = Underworld::new(&seed.to_string()).levels(2).generate().unwrap();
        let all = support::json(&dungeon);
        let link = links_of_kind(&all, kind).find(|link| fits(&all, link)).cloned();
        link.map(|link| (dungeon, link))
    });
    found.unwrap_or_else(|| panic!("no {kind} in thirty dungeons"))
}

/// Puts the party where a link starts, and gives the action that works it.
fn go_to_work(dungeon: &mut Dungeon, link: &Value) -> String {
    play(dungeon, &format!("put @{}", text(link, "from")));
    let here = support::here(dungeon);
    let thing = list(&here, "things").iter().position(|thing| thing["of"]["link"] == link["id"]);
    format!("use {}", thing.unwrap() + 1)
}

#[test]
fn a_lock_yields_to_its_opener_with_no_roll() {
    for kind in OPENERS {
        let outer = |all: &Value, link: &Value| {
            let way = find(all, "ways", &link["way"]);
            way[if way["from"] == link["to"] { "to" } else { "from" }].clone()
        };
        let (mut dungeon, link) = with_a(kind, |all, link| {
            find(all, "ways", &link["way"])["locked"] == true
                && is_room(&find(all, "places", &outer(all, link)))
        });
        let to_the_door =
            format!("put @{}", outer(&support::json(&dungeon), &link).as_str().unwrap());
        let through = format!("go {}", text(&link, "way"));
        play(&mut dungeon, &to_the_door);
        cannot(&mut dungeon, &through, "forced");

        let work = go_to_work(&mut dungeon, &link);
        assert!(dungeon.moves().unwrap().iter().any(|next| next.starts_with("use ")), "{kind}");
        play(&mut dungeon, &format!("{work}; {to_the_door}"));
        quietly(&mut dungeon, &through);
        assert_eq!(support::here(&dungeon)["id"], link["to"], "{kind}");
        assert!(support::rolls(&dungeon, "force").is_empty());
    }
}

#[test]
fn a_sluice_drains_its_room_and_undo_fills_it_again() {
    let (mut dungeon, link) = with_a("sluice", |_, _| true);
    let work = go_to_work(&mut dungeon, &link);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("d.undercroft");
    dungeon.save_new(&path).unwrap();
    let is_wet = || {
        let all = support::json(&Dungeon::open(&path).unwrap());
        list(find(&all, "places", &link["to"]), "features").iter().any(|it| it["kind"] == "water")
    };
    let mut file = DungeonFile::open(&path).unwrap();
    assert!(file.act(&work).unwrap().contains("The water drains from"));
    assert!(!is_wet());
    file.undo().unwrap();
    assert!(is_wet());
}

#[test]
fn a_barred_door_opens_from_within_and_must_be_forced_from_without() {
    let barred = (0..30).find_map(|seed| {
        let dungeon = Underworld::new(&seed.to_string()).levels(1).generate().unwrap();
        let all = support::json(&dungeon);
        let is_between_rooms = |way: &&Value| is_room(&find(&all, "places", &way["to"]));
        let way =
            list(&all, "ways").iter().filter(|it| it["barred"] == true).find(is_between_rooms);
        way.cloned().map(|way| (dungeon, way))
    });
    let (mut dungeon, way) = barred.unwrap();
    let through = format!("go {}", text(&way, "id"));
    play(&mut dungeon, &format!("put @{}", text(&way, "to")));
    cannot(&mut dungeon, &through, "forced");
    play(&mut dungeon, &format!("put @{}", text(&way, "from")));
    quietly(&mut dungeon, &through);
    assert_eq!(support::here(&dungeon)["id"], way["to"]);
}

#[test]
fn wanderers_are_residents_on_errands_and_the_last_faces_are_omens() {
    let mut dungeon = PLANNED.clone();
    let all = support::json(&dungeon);
    let level = &all["levels"][0];
    let bands = list(level, "wanderers");
    assert!(bands.iter().filter(|bands| bands[0]["faction"].is_string()).count() * 2 > bands.len());
    play(&mut dungeon, &format!("put 1-1; rest wanderer=6 creature={}", bands.len() + 1));
    assert!(told_players(&dungeon).contains(level["plan"]["plot"]["omens"][0].as_str().unwrap()));
    play(&mut dungeon, "rest wanderer=6 creature=1");
    assert!(told_players(&dungeon).contains(text(&bands[0][0], "doing")));
}

#[test]
fn the_players_are_told_what_is_seen_from_the_door_and_no_more() {
    let mut dungeon = PLANNED.clone();
    let all = support::json(&dungeon);
    let rooms: Vec<&Value> =
        list(&all, "places").iter().filter(is_room).filter(|room| room["level"] == "1").collect();
    let mut told = String::new();
    for room in &rooms {
        play(&mut dungeon, &format!("put @{}", text(room, "id")));
        told += &told_players(&dungeon);
    }
    told += &support::exported_for_players(&dungeon);

    let things = || rooms.iter().flat_map(|room| list(room, "things"));
    let seen = things().map(|thing| text(thing, "seen")).filter(|seen| told.contains(seen));
    assert!(seen.count() * 10 > things().count() * 9);
    let factions = list(&all, "factions").iter();
    let secrets = (things().map(|thing| text(thing, "closer")))
        .chain(things().flat_map(|thing| list(thing, "acts")).map(|act| text(act, "result")))
        .chain(list(&all, "links").iter().map(|link| text(link, "text")))
        .chain(factions.flat_map(|it| [text(it, "name"), text(&it["leader"], "name")]));
    for secret in secrets.filter(|secret| !secret.is_empty()) {
        assert!(!told.contains(secret), "{secret}");
    }
}
