//! The referee's own changes to factions, links and things.

use serde_json::Value;

use crate::plan_support::{PLANNED, assert_is_true_to_itself, key_of, links_of_kind};
use crate::support::{self, cannot, entry_text, find, is_room, list, play, text};

#[test]
fn a_faction_and_its_leader_are_renamed_wherever_they_are_spoken_of() {
    let mut dungeon = PLANNED.clone();
    let all = support::json(&dungeon);
    let faction = &list(&all, "factions")[1];
    let (name, leader) = (text(faction, "name"), text(&faction["leader"], "name"));
    play(&mut dungeon, &format!("faction {name} name: the Damp Cousins"));
    play(&mut dungeon, "faction damp leader: Aunt Mould; faction damp want: Dry socks.");
    let key = key_of(&dungeon);
    assert!(!key.to_lowercase().contains(&name.to_lowercase()) && !key.contains(leader));
    assert!(key.contains("The Damp Cousins") && key.contains("Aunt Mould"));
    assert!(entry_text(&dungeon, text(&faction["leader"], "place")).contains("Dry socks."));
    assert_is_true_to_itself(&dungeon, "renamed");
}

#[test]
fn a_faction_is_made_of_a_rooms_creatures_given_more_and_removed() {
    let mut dungeon = PLANNED.clone();
    let all = support::json(&dungeon);
    let is_a_strays = |room: &&Value| room["creatures"][0].is_object() && room["held_by"].is_null();
    let mut lairs = list(&all, "places").iter().filter(is_room).filter(is_a_strays);
    let [one, other] = [lairs.next(), lairs.next()].map(|room| text(room.unwrap(), "id"));
    play(&mut dungeon, &format!("faction add @{one}: the Tenants; faction tenants holds @{other}"));
    assert!(entry_text(&dungeon, other).contains("Lair of the Tenants"));
    play(&mut dungeon, "faction tenants remove");
    assert!(!key_of(&dungeon).contains("the Tenants"));
    assert!(find(&support::json(&dungeon), "places", &one.into())["creatures"][0].is_object());
    assert_is_true_to_itself(&dungeon, "removed");
    cannot(&mut dungeon, "faction tenants remove", "there is no faction");
}

#[test]
fn a_thing_is_added_written_in_and_removed() {
    let mut dungeon = PLANNED.clone();
    play(
        &mut dungeon,
        "thing 1-3 add: tin whistle; thing 1-3 whistle seen: A tin whistle lies here.",
    );
    play(&mut dungeon, "thing 1-3 whistle do: blow it; thing 1-3 whistle result: Rats: <b>all</b>");
    play(&mut dungeon, "thing 1-3 whistle secret: It was Nib's.");
    let entry = entry_text(&dungeon, "1-3");
    for words in ["A tin whistle lies here.", "Blow it: Rats: <b>all</b>", "It was Nib's."] {
        assert!(entry.contains(words), "{entry}");
    }
    assert!(!support::exported(&dungeon, "html").contains("<b>all"));
    assert!(play(&mut dungeon, "put 1-3; use tin whistle").contains("They blow it. Rats"));
    play(&mut dungeon, "thing 1-3 whistle remove");
    assert!(!entry_text(&dungeon, "1-3").contains("whistle"));
}

#[test]
fn the_words_of_a_link_that_the_referee_wrote_outlast_its_far_end() {
    let mut dungeon = PLANNED.clone();
    play(&mut dungeon, "link 1-3 1-9 errand: Fetch the {where} ladle");
    assert!(entry_text(&dungeon, "1-9").contains("room 3"));
    assert!(play(&mut dungeon, "erase 1-9").contains("is now a note on 1-3"));
    assert!(entry_text(&dungeon, "1-3").contains("Fetch the {where} ladle"));
}

#[test]
fn a_lock_whose_opener_the_referee_removes_is_no_fault() {
    let mut dungeon = PLANNED.clone();
    let all = support::json(&dungeon);
    let key = links_of_kind(&all, "key").next().unwrap();
    play(&mut dungeon, &format!("unlink {}", text(key, "id")));
    let after = support::json(&dungeon);
    assert!(list(&after, "links").iter().all(|link| link["way"] != key["way"]));
    assert!(find(&after, "ways", &key["way"])["locked"] == true && dungeon.check().is_empty());
}

#[test]
fn the_audit_finds_a_key_that_lies_behind_its_own_lock() {
    let mut all = support::json(&PLANNED);
    let links = all["links"].as_array_mut().unwrap();
    let key = links.iter_mut().find(|link| link["kind"] == "key").unwrap();
    key["from"] = key["to"].clone();
    let dungeon = undercroft::Dungeon::from_json(&all.to_string()).unwrap();
    assert!(dungeon.check().iter().any(|fault| fault.code() == "no-opener"));
}

#[test]
fn rooms_that_are_rolled_afresh_inherit_no_links() {
    let mut dungeon = undercroft::Underworld::new("5").levels(1).generate().unwrap();
    play(&mut dungeon, "roll 1");
    let all = support::json(&dungeon);
    for link in links_of_kind(&all, "echo").chain(links_of_kind(&all, "lost")) {
        let things = list(find(&all, "places", &link["from"]), "things");
        let has_its_thing = things.iter().any(|thing| thing["of"]["link"] == link["id"]);
        assert!(has_its_thing || link["faction"].is_string(), "{link}");
    }
    cannot(&mut dungeon, "roll 1 room 4", "roll");
    cannot(&mut dungeon, "erase 1-4 1-5", "one place");
}

#[test]
fn the_referees_rumour_outlasts_its_room() {
    let mut dungeon = PLANNED.clone();
    play(&mut dungeon, "link outside 1-9 rumour: The well sings at dusk.; erase 1-9");
    assert!(key_of(&dungeon).contains("The well sings at dusk."));
}
