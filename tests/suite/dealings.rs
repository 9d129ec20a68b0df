//! In play: wounds and morale, alarms and chases, grudges, and what the party knows.

use serde_json::Value;
use undercroft::{Dungeon, Export, Underworld};

use crate::support::{
    cannot, exported, find, json, list, play, quietly, sample, text, told_players,
};

/// With the party in a lair of three or more of a faction, and no chief. Gives that faction's id.
pub fn in_a_guardroom() -> (Dungeon, Value, String) {
    let mut dungeon = Underworld::new("2").theme("underworld").levels(2).generate().unwrap();
    let all = json(&dungeon);
    let suits = |place: &&Value| {
        matches!(list(place, "creatures"), [band] if band["faction"].is_string()
            && band["called"].is_null()
            && band["count"].as_u64() >= Some(3)
            && ["goblins", "kobolds", "orcs", "bandits", "hobgoblins", "gnolls"].contains(&text(band, "name")))
    };
    let room = list(&all, "places").iter().find(suits).unwrap().clone();
    play(&mut dungeon, &format!("put @{}", text(&room, "id")));
    let faction = text(&room["creatures"][0], "faction").into();
    (dungeon, room, faction)
}

pub fn faction(dungeon: &Dungeon, id: &str) -> Value {
    find(&json(dungeon), "factions", &id.into()).clone()
}

fn affairs(dungeon: &Dungeon) -> Value {
    json(dungeon)["expedition"]["affairs"].clone()
}

#[test]
fn hit_points_are_ticked_off_and_morale_falls_due_at_the_first_death() {
    let (mut dungeon, room, id) = in_a_guardroom();
    let points = room["creatures"][0]["hit_points"][1].as_u64().unwrap();
    play(&mut dungeon, &format!("hurt 2 {}", points - 1));
    assert!(!dungeon.moves().unwrap().contains(&"morale".into()));
    let said = play(&mut dungeon, "hurt 2 1 alarm=6");
    assert!(said.contains("slain") && said.contains("Morale is due"), "{said}");
    assert_eq!(faction(&dungeon, &id)["memory"]["standing"], -1);
    assert!(dungeon.clone().act("morale morale=7").unwrap().contains("holds"));
    let said = play(&mut dungeon, "morale morale=8");
    assert!(said.contains("fled") && said.contains("The runners will bring"), "{said}");
    cannot(&mut dungeon, "hurt 1 1", "no such creatures");
}

#[test]
fn an_alarm_empties_the_neighbours_room_and_their_dead_come_off_its_roster() {
    let (mut dungeon, _, _) = in_a_guardroom();
    assert!(play(&mut dungeon, "alarm").contains("minute"));
    let home = affairs(&dungeon)["sorties"][0]["from"].clone();
    assert_eq!(find(&json(&dungeon), "places", &home)["out"], true);
    let mut called_off = dungeon.clone();
    play(&mut called_off, "alarm off");
    assert!(find(&json(&called_off), "places", &home)["out"].is_null());

    assert!(quietly(&mut dungeon, "rest 3").contains("have come"));
    play(&mut dungeon, "slain alarm=6");
    let home = find(&json(&dungeon), "places", &home).clone();
    assert!(home["fates"].as_object().unwrap().values().all(|fate| fate == "slain"));
}

#[test]
fn a_reaction_allows_for_the_partys_standing() {
    let reaction = |standing: i32| {
        let (mut dungeon, _, id) = in_a_guardroom();
        play(&mut dungeon, &format!("standing {id} {standing}; alarm; alarm now reaction=7"));
        affairs(&dungeon)["encounter"]["reaction"].clone()
    };
    assert_eq!([-2, 0, 2].map(reaction), ["hostile", "unsure", "friendly"]);
}

#[test]
fn a_dead_leader_has_a_successor_until_the_faction_breaks_and_wanders_no_more() {
    let (mut dungeon, _, id) = in_a_guardroom();
    play(&mut dungeon, "put outside");
    let first = faction(&dungeon, &id);
    let mut said = Vec::new();
    while faction(&dungeon, &id)["memory"]["is_broken"] != true {
        let seat =
            find(&json(&dungeon), "places", &faction(&dungeon, &id)["leader"]["place"]).clone();
        let room = format!("{}-{}", text(&seat, "level"), text(&seat, "key"));
        said.push(play(&mut dungeon, &format!("record {room} cleared {room}")));
    }
    assert!(said[0].contains(&format!("{} leads", text(&first["second"], "name"))), "{said:?}");
    let all = json(&dungeon);
    let wanderers = list(&all, "levels").iter().flat_map(|level| list(level, "wanderers"));
    assert!(wanderers.into_iter().all(|bands| bands[0]["faction"] != *id));
    assert!(play(&mut dungeon, "pass 3 apply").contains("killed their leader"));
    assert!(faction(&dungeon, &id).is_null() && dungeon.check().is_empty());
}

#[test]
fn a_chase_ends_at_a_door_or_for_bait_or_when_the_party_stands() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "go A; go 12");
    play(&mut dungeon, "rest wanderer=6 list=1 creature=1 surprise=6 surprise=6 distance=6");
    assert!(quietly(&mut dungeon.clone(), "flee pursuit=6").contains("give up"));
    assert!(quietly(&mut dungeon, "flee pursuit=1").contains("The chase goes on"));
    assert!(told_players(&dungeon).contains("keep coming"));
    assert!(play(&mut dungeon.clone(), "drop treasure bait=1").contains("stop for the treasure"));
    assert!(play(&mut dungeon, "drop food bait=10").contains("straight past"));
    assert!(quietly(&mut dungeon, "search").contains("Caught by"));
    assert!(!list(&json(&dungeon)["expedition"], "met").is_empty());
}

#[test]
fn the_journal_has_what_they_learned_and_owe_and_no_secret() {
    let (mut dungeon, _, id) = in_a_guardroom();
    play(&mut dungeon, "errand; promise a goat by Friday");
    let all = json(&dungeon);
    let clue = list(&all, "links").iter().find(|link| link["kind"] == "clue").unwrap();
    let things = list(find(&all, "places", &clue["from"]), "things");
    let thing = things.iter().position(|thing| thing["of"]["link"] == clue["id"]).unwrap();
    play(&mut dungeon, &format!("put @{}; examine {}; put outside", text(clue, "from"), thing + 1));

    let theirs = dungeon.export(&Export::new("recap").set("for", "players")).unwrap();
    let theirs = String::from_utf8_lossy(theirs.files().next().unwrap().1).replace('\\', "");
    let name = text(&faction(&dungeon, &id), "name").to_owned();
    for known in [text(clue, "text"), "goat by Friday", &format!("errand for {name}"), "Last time"]
    {
        assert!(theirs.contains(known), "{known}: {theirs}");
    }
    assert!(
        !theirs.contains("Standing") && !theirs.contains("1-") && !theirs.contains("2-"),
        "{theirs}"
    );
    assert!(exported(&dungeon, "recap").contains("### Standing"));
    play(&mut dungeon, &format!("errand {id} done; promise 1 kept"));
    assert_eq!(faction(&dungeon, &id)["memory"]["standing"], 3);
    assert!(play(&mut dungeon, "pass 1 apply").contains("because the party did their errand"));
}

#[test]
fn a_party_that_walks_towards_an_alarm_meets_it_on_the_way() {
    let (mut dungeon, room, _) = in_a_guardroom();
    play(&mut dungeon, "alarm; friendly");
    let home = affairs(&dungeon)["sorties"][0]["from"].clone();
    let exits = dungeon.moves().unwrap().into_iter().filter(|next| next.starts_with("go "));
    let walks = exits.map(|exit| quietly(&mut dungeon.clone(), &format!("{exit} door=1")));
    let met = walks.filter(|said| said.contains("have come")).count();
    assert_eq!(met, 1, "from {home} to {}", room["id"]);
}

#[test]
fn wanderers_are_the_very_creatures_of_the_room_that_is_named() {
    let (mut dungeon, _, _) = in_a_guardroom();
    play(&mut dungeon, "friendly");
    let mut from_a_room = 0;
    for face in 1..=6 {
        let mut own = dungeon.clone();
        let said = play(&mut own, &format!("rest wanderer=6 creature={face}"));
        let all = json(&own);
        for band in list(&all["expedition"], "met").iter().filter(|it| it["home"].is_string()) {
            let home = find(&all, "places", &band["home"]);
            let theirs = list(home, "creatures").iter().find(|it| it["name"] == band["name"]);
            assert!(list(theirs.unwrap(), "hit_points").starts_with(list(band, "hit_points")));
            assert!(said.contains(&format!("They are from 1-{}", text(home, "key"))), "{said}");
            from_a_room += 1;
        }
    }
    assert!(from_a_room > 0);
}

#[test]
fn what_they_carry_is_in_the_open_threads_until_it_is_gone() {
    let (mut dungeon, _, _) = in_a_guardroom();
    play(&mut dungeon, "carry the yellow leaf; carry a ladle");
    let recap = exported(&dungeon, "recap");
    assert!(recap.contains("### Carried\n\n- The yellow leaf.\n- A ladle."), "{recap}");
    assert!(recap.contains("came away with the yellow leaf"), "{recap}");
    play(&mut dungeon, "carry 1 gone");
    assert_eq!(affairs(&dungeon)["carried"], serde_json::json!(["a ladle"]));
    for wrong in ["carry 2 gone", "carry 0 gone"] {
        cannot(&mut dungeon, wrong, "no such thing");
    }
}

#[test]
fn a_solved_plot_leaves_the_key_and_can_be_taken_up_again() {
    let mut dungeon = Underworld::new("2").levels(1).generate().unwrap();
    let before = exported(&dungeon, "markdown");
    let going_on = ["If nobody acts", "Stake:"];
    play(&mut dungeon, "ended 1: They blew the whistle.");
    let after = exported(&dungeon, "markdown");
    assert!(after.contains("**Solved.** They blew the whistle."));
    assert!(going_on.iter().all(|words| before.contains(words) && !after.contains(words)));
    play(&mut dungeon, "ended 1:");
    assert!(exported(&dungeon, "markdown") == before);
    cannot(&mut dungeon, "ended 9: Somehow.", "nothing to solve");
}

#[test]
fn a_ruling_on_surprise_is_for_the_referee_alone() {
    let (mut dungeon, _, _) = in_a_guardroom();
    play(&mut dungeon, "friendly; rules cairn");
    assert!(play(&mut dungeon, "rest wanderer=1 creature=1").contains("DEX save"));
    assert!(told_players(&dungeon).contains("You meet") && !told_players(&dungeon).contains("DEX"));
}

#[test]
fn friends_are_still_there_when_the_party_comes_back() {
    let (mut dungeon, room, _) = in_a_guardroom();
    play(&mut dungeon, "friendly");
    let band = &room["creatures"][0];
    let exits = dungeon.moves().unwrap().into_iter().filter(|next| next.starts_with("go "));
    let mut returns = exits.filter_map(|exit| {
        let mut own = dungeon.clone();
        quietly(&mut own, &format!("{exit} door=1"));
        own.act("back door=1 wanderer=1").ok()
    });
    let still_here = format!("Still here, and friendly: {} {}", band["count"], text(band, "name"));
    assert!(returns.any(|said| said.contains(&still_here)));
}

#[test]
fn blood_ends_every_friendship_and_no_courtesy_mends_it_that_day() {
    let (mut dungeon, room, id) = in_a_guardroom();
    let first = room["id"].clone();
    play(&mut dungeon, "friendly");
    assert_eq!(faction(&dungeon, &id)["memory"]["standing"], 1);
    let all = json(&dungeon);
    let is_theirs = |it: &&Value| it["creatures"][0]["faction"] == *id && it["id"] != first;
    let other = list(&all, "places").iter().find(is_theirs).unwrap();

    let said = play(&mut dungeon, &format!("put @{}; hurt 1 99 alarm=6", text(other, "id")));
    assert!(said.contains("are friends no longer"), "{said}");
    assert!(find(&json(&dungeon), "places", &first)["fates"].is_null());
    play(&mut dungeon, &format!("put @{}; friendly", text(&room, "id")));
    assert_eq!(faction(&dungeon, &id)["memory"]["standing"], -1);
}

#[test]
fn the_dead_are_counted_once_however_often_they_are_named() {
    let (mut dungeon, room, id) = in_a_guardroom();
    let band = &room["creatures"][0];
    play(&mut dungeon, &format!("slain alarm=6; clear {}", text(band, "name")));
    assert_eq!(faction(&dungeon, &id)["memory"]["unanswered"]["slain"], band["count"]);
}

#[test]
fn those_who_came_at_an_alarm_can_be_dealt_with_after_their_faction_is_removed() {
    let (mut dungeon, _, id) = in_a_guardroom();
    play(&mut dungeon, &format!("alarm; alarm now; faction {id} remove"));
    assert!(play(&mut dungeon, "slain").contains("slain"));
}

#[test]
fn one_who_runs_does_not_empty_the_lair_that_they_came_from() {
    let (mut dungeon, _, _) = in_a_guardroom();
    play(&mut dungeon, "alarm");
    let home = affairs(&dungeon)["sorties"][0]["from"].clone();
    play(&mut dungeon, "alarm now");
    let name = text(&json(&dungeon)["expedition"]["met"][0], "name").to_owned();
    play(&mut dungeon, &format!("fled 1 {name}"));
    let home = find(&json(&dungeon), "places", &home).clone();
    assert!(home["fates"].is_null() && home["losses"][0]["count"] == 1, "{home}");
}

#[test]
fn the_noise_of_a_fight_with_wanderers_does_not_bring_their_own_room() {
    let (mut dungeon, _, id) = in_a_guardroom();
    let faces = list(&json(&dungeon)["levels"][0], "wanderers").to_vec();
    let face = 1 + faces.iter().position(|bands| bands[0]["faction"] == *id).unwrap();
    play(&mut dungeon, &format!("rest wanderer=6 creature={face}"));
    let home = json(&dungeon)["expedition"]["met"][0]["home"].clone();
    assert!(home.is_string());
    while play(&mut dungeon, "alarm").contains("minute") {}
    assert!(list(&affairs(&dungeon), "sorties").iter().all(|sortie| sortie["from"] != home));
}

#[test]
fn strays_are_friends_no_longer_once_one_of_them_is_killed() {
    let (mut dungeon, _, _) = in_a_guardroom();
    let all = json(&dungeon);
    let suits = |room: &&Value| matches!(list(room, "creatures"), [band] if band["faction"].is_null() && band["count"] != 1);
    let room = list(&all, "places").iter().find(suits).unwrap();
    play(&mut dungeon, &format!("put @{}; friendly; slain 1", text(room, "id")));
    assert!(find(&json(&dungeon), "places", &room["id"])["fates"].is_null());
}

#[test]
fn a_bulletin_tells_of_an_errand_that_has_lapsed() {
    let mut dungeon = crate::plan_support::PLANNED.clone();
    let all = json(&dungeon);
    let is_a_want = |link: &&Value| link["kind"] == "captive" && link["faction"].is_string();
    let want = list(&all, "links").iter().find(is_a_want).unwrap();
    let captors = text(find(&all, "places", &want["to"]), "held_by");
    play(&mut dungeon, &format!("errand {}", text(want, "faction")));
    while faction(&dungeon, captors)["memory"]["is_broken"] != true {
        let seat = faction(&dungeon, captors)["leader"]["place"].clone();
        let seat = find(&all, "places", &seat);
        let room = format!("{}-{}", text(seat, "level"), text(seat, "key"));
        play(&mut dungeon, &format!("record {room} cleared {room}"));
    }
    assert!(play(&mut dungeon, "pass 1 apply").contains("has lapsed"));
}
