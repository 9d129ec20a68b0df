//! The story that is read to the players before the next game.

use undercroft::Dungeon;

use crate::dealings::{faction, in_a_guardroom};
use crate::support::{exported, find, json, list, play, quietly, sample, text};

fn paragraphs(dungeon: &Dungeon) -> Vec<String> {
    let recap = exported(dungeon, "recap").replace('\\', "");
    recap.lines().filter_map(|line| line.strip_prefix("> ")).map(str::to_owned).collect()
}

#[test]
fn creatures_are_told_as_they_were_seen_and_blow_after_blow_is_one_fight() {
    let (mut dungeon, room, id) = in_a_guardroom();
    let place = text(&room, "id");
    let ways = list(&json(&dungeon), "ways").to_vec();
    let is_open = |way: &&serde_json::Value| way["secret"] != true && way["locked"] != true;
    let way = ways.iter().filter(is_open).find(|way| way["to"] == place).unwrap();
    play(&mut dungeon, &format!("put outside; put @{}", text(way, "from")));
    quietly(&mut dungeon, &format!("go {} door=1 trap=6", text(way, "id")));
    play(&mut dungeon, "hurt 1 99 alarm=6; hurt 1 99; slain; put outside");

    let story = paragraphs(&dungeon);
    let band = &room["creatures"][0];

    let name = text(&faction(&dungeon, &id), "name").to_owned();
    assert_eq!(story[0], format!("Last time, you came to blows with {name}."));
    for told in [text(&band["look"], "many"), text(band, "doing"), &name] {
        assert!(story[1].contains(told), "{told}: {story:?}");
    }
    assert!(
        !story[1].contains("of them fell")
            && !story[1].contains("none of them")
            && !story[1].contains(char::is_numeric),
        "{story:?}"
    );
}

#[test]
fn it_remembers_that_they_were_friends_and_what_is_still_owed() {
    let (mut dungeon, room, id) = in_a_guardroom();
    let own = faction(&dungeon, &id);
    let name = text(&own, "name");
    play(&mut dungeon, "friendly; errand; promise a goat by Friday; put outside");
    let story = paragraphs(&dungeon);
    assert_eq!(story[0], format!("Last time, you struck a bargain with {name}."));
    assert!(story[2].contains(text(&own, "want")) && story[2].contains("a goat by Friday"));

    play(&mut dungeon, &format!("put @{}; slain alarm=6; put outside", text(&room, "id")));
    let story = paragraphs(&dungeon);
    assert_eq!(story[0], format!("Last time, fair words with {name} gave way to steel."));
    assert!(!story[2].contains(text(&own, "want")) && !story[2].contains("a goat by Friday"));
    assert!(story[2].contains(name), "{story:?}");
}

#[test]
fn a_leaders_death_leads_and_a_promise_to_those_who_have_gone_is_void() {
    let (mut dungeon, _, id) = in_a_guardroom();
    play(&mut dungeon, "promise a goat by Friday; put outside");
    let mut headline = "you brought down the leader of";
    while faction(&dungeon, &id)["memory"]["is_broken"] != true {
        let leader = faction(&dungeon, &id)["leader"].clone();
        let seat = find(&json(&dungeon), "places", &leader["place"]).clone();
        let room = format!("{}-{}", text(&seat, "level"), text(&seat, "key"));
        play(&mut dungeon, &format!("record {room} cleared {room}"));
        let story = paragraphs(&dungeon);
        assert!(story[0].contains(headline), "{story:?}");
        headline = "lost another leader";
        assert!(story[1].contains(text(&leader, "name")), "{story:?}");
    }
    assert!(play(&mut dungeon, "pass 3 apply").contains("undertook for them is void"));
    assert!(!paragraphs(&dungeon).concat().contains("goat"));
    assert!(exported(&dungeon, "recap").contains("A goat by Friday. (They have gone"));
}

#[test]
fn a_chase_is_told_once_with_its_end() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "go A; go 12");
    play(&mut dungeon, "rest wanderer=6 list=1 creature=1 surprise=6 surprise=6 distance=6");
    quietly(&mut dungeon, "flee pursuit=1");
    play(&mut dungeon, "drop treasure bait=1");
    quietly(&mut dungeon, "flee");
    let story = paragraphs(&dungeon);
    assert!(story[0].contains("hunted"), "{story:?}");
    assert_eq!(story[1].matches(" ran.").count(), 1, "{story:?}");
    assert!(story[1].contains("threw down treasure"), "{story:?}");
}

#[test]
fn meddling_with_the_cause_of_the_plot_is_the_great_moment() {
    let (mut dungeon, _, _) = in_a_guardroom();
    let plot = json(&dungeon)["levels"][0]["plan"]["plot"].clone();
    let (heart, thing) = (text(&plot, "heart"), text(&plot, "thing"));
    play(&mut dungeon, &format!("slain alarm=6; put @{heart}; use {thing}; put outside"));
    let story = paragraphs(&dungeon);
    assert_eq!(story[0], format!("Last time, it all came down to the {thing}."));
}
