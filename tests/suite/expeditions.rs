//! Running an Underworld: the clock, meetings, treasure, the players' view, and games on paper.

use proptest::prelude::*;
use serde_json::{Value, json};
use undercroft::{Dungeon, DungeonFile, Underworld};

use crate::support::{
    cannot, done, find, here, json, list, play, quietly, refused, rolls, sample, seeded,
    told_players,
};

const TO_THE_CROSSINGS: &str = "go; go 12; go 17; go 16; go 15; search search=1; go south";

/// Goes on until the party has been in a place, whatever stops it on the way.
#[track_caller]
fn reach(dungeon: &mut Dungeon, id: &str) {
    let visits = |dungeon: &Dungeon| find(&json(dungeon), "places", &id.into())["used"].clone();
    let before = visits(dungeon);
    let is_there = (0..20).any(|_| {
        quietly(dungeon, &format!("go {id} trap=6 wall=1 wall=1"));
        visits(dungeon) != before
    });
    assert!(is_there, "{id}");
}

#[test]
fn the_sample_level_is_played_from_its_stairs_to_every_lettered_place() {
    let mut start = sample();
    quietly(&mut start, "go");
    cannot(&mut start, "go 1-B", "knows no route");
    quietly(&mut start, TO_THE_CROSSINGS.trim_start_matches("go; "));
    for (letter, by) in [
        ("A", "4 5 6 9 8 7 10 11"),
        ("B", ""),
        ("C", ""),
        ("D", ""),
        ("E", ""),
        ("F", ""),
        ("G", ""),
        ("H", "p41 19"),
        ("J", "p41"),
    ] {
        let mut dungeon = start.clone();
        by.split_whitespace()
            .chain([letter])
            .for_each(|place| reach(&mut dungeon, &format!("1-{place}")));
    }
    reach(&mut start, "1-p41");
    quietly(&mut start, "go 1-p66 trap=1 fall=6; search search=2; go south; go 1-I");
    assert_eq!(here(&start)["creatures"][0]["name"], "trolls");
}

#[test]
fn the_clock_follows_from_the_distance() {
    // In 480ths of a turn.
    let time = |gear: &str, verb: &str| {
        let mut dungeon = sample();
        quietly(&mut dungeon, &format!("party {gear}; go; {verb} 12"));
        let all = json(&dungeon);
        all["party"]["turn"].as_u64().unwrap() * 480 + all["expedition"]["spent"].as_u64().unwrap()
    };
    // The flight, of 20 feet, is walked; then 80 feet or so, with 10 for each of three thresholds.
    let walked = time("no laden", "go") - 40;
    assert!((140..=220).contains(&walked), "{walked}");
    assert_eq!(
        (time("laden", "go"), time("no laden", "flee")),
        (2 * (walked + 40), 40 + walked / 2)
    );
}

#[test]
fn light_burns_down_and_rest_falls_due() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "party torches 1 oil 1; go");
    assert!(
        quietly(&mut dungeon, "search; search; search; search; search")
            .contains("due a turn's rest")
    );
    assert!(quietly(&mut dungeon, "rest 19").contains("A torch is lit; torches left: 0"));
    assert!(quietly(&mut dungeon, "rest 9").contains("rests for 6 turns. They have no light left"));
    let sketches = json(&dungeon)["sketches"].clone();
    quietly(&mut dungeon, "go 12");
    assert_eq!(json(&dungeon)["sketches"], sketches);
}

#[test]
fn a_meeting_has_its_number_distance_surprise_and_reaction() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "party size 3; go");
    let said = play(
        &mut dungeon,
        "rest wanderer=6 list=1 creature=4 count=3 surprise=2 surprise=3 distance=2 reaction=5",
    );
    assert!(
        said.contains("3 orcs") && said.contains("at 20 feet, hostile. The party is surprised"),
        "{said}"
    );
    assert_eq!(rolls(&dungeon, "distance"), [("1d3×10".into(), 20)]);
    assert!(!told_players(&dungeon).contains("hostile") && !told_players(&dungeon).contains("hp"));
    assert_eq!(play(&mut dungeon, "fled"), "3 orcs: fled.");
    let said = play(&mut dungeon, "rest wanderer=6 surprise=3 surprise=3 distance=8 reaction=9");
    assert!(said.contains("at 80 feet, friendly. Nobody"), "{said}");
    assert!(!play(&mut dungeon, "rest wanderer=5").contains("Wandering"));
}

#[test]
fn keen_ears_hear_more_but_never_the_undead() {
    let mut dungeon = sample();
    let heard =
        |dungeon: &mut Dungeon, action: &str| quietly(dungeon, action).contains("they hear");
    quietly(&mut dungeon, "put 1-9");
    assert!(
        heard(&mut dungeon, "listen north listen=1")
            && !heard(&mut dungeon, "listen north listen=2")
    );
    assert!(heard(&mut dungeon, "party dwarf; listen north listen=2"));
    assert_eq!(find(&json(&dungeon), "places", &"1-17".into())["creatures"][0]["name"], "ghouls");
    assert!(!heard(&mut dungeon, "put 1-12; listen south-west listen=1"));
}

#[test]
fn treasure_is_taken_in_part_and_stays_as_stocked() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "put 1-A");
    let stocked = here(&dungeon);
    play(&mut dungeon, "friendly; take 1,500 gp");
    cannot(&mut dungeon, "take 600 gp", "not that much");
    assert!(play(&mut dungeon, "take").contains("500 gp"));
    assert!(told_players(&dungeon).contains("something curious (potion)"));
    cannot(&mut dungeon, "take", "no treasure");
    let now = here(&dungeon);
    assert_eq!(
        (&now["treasure"], &now["creatures"]),
        (&stocked["treasure"], &stocked["creatures"])
    );
    assert_eq!(now["fates"], json!({"ogres": "friendly"}));
}

#[test]
fn an_unbuilt_way_is_built_and_taken_in_one_action() {
    let mut dungeon =
        Underworld::new("1").levels(1).sample().set("plan", "off").generate().unwrap();
    quietly(&mut dungeon, "put 1-18");
    assert!(cannot(&mut dungeon, "go down", "not built yet").contains("build"));
    quietly(&mut dungeon, "go down build");
    assert!(here(&dungeon)["level"] == "2" && dungeon.check().is_empty());
    assert_eq!(list(&json(&dungeon), "log").len(), 2);
}

#[test]
fn a_game_on_paper_is_recorded_with_no_rolls_and_has_a_recap() {
    let mut dungeon = sample();
    let folder = tempfile::tempdir().unwrap();
    cannot(&mut dungeon, "record 1-12 99", "no room \"99\"");
    play(&mut dungeon, "record 1-12 17 16 cleared 17 looted 17");
    let all = json(&dungeon);
    let room = find(&all, "places", &"1-17".into());
    assert!(
        room["looted"] == true
            && room["fates"]["ghouls"] == "cleared"
            && all["log"][0]["rolls"].is_null()
    );
    assert_eq!(find(&all, "places", &"1-p1".into())["used"], 1);
    dungeon.save_new(folder.path().join("d")).unwrap();
    let [referee, players] = ["referee", "players"]
        .map(|whom| done(folder.path(), &format!("export d --format recap --for {whom}")));
    assert!(
        referee.contains("1-17")
            && referee.contains("carried out 60 gp")
            && referee.contains("ghouls"),
        "{referee}"
    );
    assert!(
        !players.contains("1-17") && players.contains("room 2") && players.contains("500 sp"),
        "{players}"
    );
    refused(folder.path(), "export d --format recap --expedition 2", "no such expedition");
}

/// Moves every point, renames every id and key, and changes all that a party at the crossings
/// cannot have seen.
fn disguised(dungeon: &Dungeon) -> Dungeon {
    fn shift(value: &mut Value) {
        match value.as_array_mut().map(Vec::as_mut_slice) {
            Some([x, y]) if x.is_number() => {
                (*x, *y) = (json!(x.as_f64().unwrap() + 3.0), json!(y.as_f64().unwrap() + 2.0))
            }
            parts => parts.into_iter().flatten().for_each(shift),
        }
    }
    let mut all = json(dungeon);
    all["levels"][0]["size"] = json!([60, 70]);
    let mut secret = find(&all, "ways", &"w1-20".into()).clone();
    secret["id"] = json!("extra");
    secret["from"] = json!("1-12");
    secret["to"] = json!("1-13");
    secret["at"] =
        list(&all, "ways").iter().find(|way| way["from"] == "1-12" && way["to"] == "1-13").unwrap()
            ["at"]
            .clone();
    all["ways"].as_array_mut().unwrap().insert(0, secret);
    for place in
        all["places"].as_array_mut().unwrap().iter_mut().filter(|place| place["level"] == "1")
    {
        place["key"] = json!(place["key"].as_str().map(|key| format!("9{key}")));
        place["name"] = json!("Other");
        place["notes"] = json!(["A secret"]);
        if place["id"] == "1-13" {
            place["creatures"] = json!([]);
            place["treasure"] = Value::Null;
            place["description"] = json!("Unseen");
        }
        ["outline", "walls", "centre"]
            .iter()
            .for_each(|field| place.get_mut(field).into_iter().for_each(shift));
        for feature in place["features"].as_array_mut().unwrap() {
            ["at", "outline"]
                .iter()
                .for_each(|field| feature.get_mut(field).into_iter().for_each(shift));
        }
    }
    for way in all["ways"].as_array_mut().unwrap() {
        for (end, fields) in [("from", &["at", "from_point"][..]), ("to", &["to_point"])] {
            if way[end].as_str().is_some_and(|id| id.starts_with("1-")) {
                fields.iter().for_each(|field| way.get_mut(field).into_iter().for_each(shift));
            }
        }
    }
    all["levels"][0]["depth"] = json!(7);
    Dungeon::from_json(&all.to_string().replace("\"1-", "\"z-")).unwrap()
}

#[test]
fn what_the_party_has_not_seen_changes_no_byte_of_the_players_output() {
    let folder = tempfile::tempdir().unwrap();
    let outputs = [("a", sample()), ("b", disguised(&sample()))].map(|(file, mut dungeon)| {
        let walk = "go; go south; go south; go south; go south-west surprise=3 surprise=3 distance=2; slain; take; go south; go south-east; search search=1; go south";
        let told: Vec<String> = walk.split("; ").map(|action| (quietly(&mut dungeon, action), told_players(&dungeon)).1).collect();
        dungeon.save_new(folder.path().join(file)).unwrap();
        let export = |format| done(folder.path(), &format!("export {file} --for players --format {format}"));
        (told, ["svg", "html", "markdown", "json", "recap"].map(export))
    });
    assert_eq!(outputs[0].0, outputs[1].0);
    assert!(outputs[0].1 == outputs[1].1);
    assert!(outputs[0].1[2].contains("A huge numeral"));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn random_play_always_has_a_move_and_undoes_to_the_start(seed: u16, picks in prop::collection::vec(any::<u16>(), 90)) {
        let options = Underworld::new(&seed.to_string()).levels(3);
        let start = if seed % 3 == 0 { options.sample() } else { options.size(30, 30) }.generate().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("d");
        start.save_new(&path).unwrap();
        let mut file = DungeonFile::open(&path).unwrap();
        let mut count = 0;
        let hosts: Vec<String> = list(&json(&start), "tricks").iter().map(|trick| format!("put {}", trick["places"][0].as_str().unwrap())).collect();
        for pick in picks.into_iter().map(usize::from) {
            let moves = file.moves().unwrap();
            let others = ["back", "leave", "flee", "listen", "spike", "climb", "solved", &hosts[pick / 7 % hosts.len()]];
            if pick % 7 == 0 {
                count += usize::from(file.act(others[pick / 7 % others.len()]).is_ok());
            } else {
                let next = &moves[pick / 7 % moves.len()];
                file.act(next).map_err(|error| TestCaseError::fail(format!("{next}: {error}")))?;
                count += 1;
            }
        }
        let played = Dungeon::open(&path).unwrap();
        prop_assert!(played.check().is_empty() && Dungeon::from_json(&played.to_json()).unwrap() == played);
        (0..count).for_each(|_| drop(file.undo().unwrap()));
        prop_assert!(Dungeon::open(&path).unwrap() == start);
    }
}

#[test]
fn a_fooled_party_goes_by_the_winds_that_it_was_told() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "put 1-p61; go east");
    assert!(told_players(&dungeon).ends_with("You see: door west."));
    quietly(&mut dungeon, "go w; go west; solved");
    let all = json(&dungeon);
    let numbers: Vec<_> =
        list(&all, "sketches").iter().filter_map(|sketch| sketch["number"].as_u64()).collect();
    assert_eq!(numbers, [1, 3, 2]);
    quietly(&mut dungeon, "put 1-p54; go south; go south");
    assert!(
        here(&dungeon)["level"] == "2"
            && told_players(&dungeon).ends_with("passage north, passage south.")
    );
    quietly(&mut dungeon, "put 1-C; go up");
    cannot(&mut dungeon, "back", "cannot be taken back");
}

#[test]
fn the_referee_rewrites_a_room_and_rolls_it_again() {
    let mut dungeon = sample();
    let room = |dungeon: &Dungeon| find(&json(dungeon), "places", &"1-A".into()).clone();
    let before = room(&dungeon);
    play(
        &mut dungeon,
        "set 1-A name: x = \"y\"; set 1-A creatures: 4 ogres, an orc; set 1-A gems: 1,000 50; set 1-A jewellery: A torc, bent: 300 | A pin",
    );
    let after = room(&dungeon);
    assert_eq!(
        (&after["name"], &after["creatures"][0]),
        (&json!("x = \"y\""), &before["creatures"][0])
    );
    assert_eq!(
        (&after["creatures"][1]["name"], &after["treasure"]["gems"]),
        (&json!("orcs"), &json!([1000, 50]))
    );
    assert_eq!(
        after["treasure"]["jewellery"],
        json!([{"name": "A torc, bent", "value": 300}, {"name": "A pin", "value": 0}])
    );
    cannot(&mut dungeon, "set 1-A gold: lots", "not an amount");
    play(&mut dungeon, "lock 1-A");
    cannot(&mut dungeon, "reroll 1-A", "is locked");
    play(&mut dungeon, "unlock 1-A; reroll 1-A");
    assert!(
        room(&dungeon)["creatures"] != after["creatures"]
            && room(&dungeon)["name"] == after["name"]
    );
}

#[test]
fn a_count_is_of_the_thing_that_follows_it() {
    let mut dungeon = sample();
    play(
        &mut dungeon,
        "put 1-12; set gold: 900; set jewellery: a: 1 | b: 2 | c: 3; set creatures: 1,000 orcs",
    );
    cannot(&mut dungeon, "set gems: 100,50,100", "several");
    cannot(&mut dungeon, "set creatures: 1,500 orcs", "cannot be 1500 orcs");
    cannot(&mut dungeon, "take 50 coins", "no part");
    play(&mut dungeon, "take 1 jewellery and gold");
    let room = here(&dungeon);
    assert_eq!((list(&room["taken"], "jewellery").len(), &room["taken"]["gold"]), (1, &json!(900)));
    assert_eq!(room["creatures"][0]["count"], 1000);
}

#[test]
fn no_after_an_equals_sign_and_here_before_a_colon_are_understood() {
    let mut dungeon = sample();
    assert!(play(&mut dungeon, "party dwarf=no elf").contains("strong, with an elf."));
    assert!(play(&mut dungeon, "put 1-12; note here: wet").starts_with("Noted on 1-12"));
    assert_eq!(here(&dungeon)["notes"], json!(["wet"]));
    play(&mut dungeon, "forget here");
}

#[test]
fn a_diagram_shows_only_the_creatures_that_are_at_large() {
    let folder = tempfile::tempdir().unwrap();
    let mut dungeon = sample();
    play(&mut dungeon, "put 1-12; set creatures: 4 snarks; slain; set creatures: 3 boojums");
    dungeon.save_new(folder.path().join("d")).unwrap();
    let chart = done(folder.path(), "export d --format mermaid --level 1");
    assert!(chart.contains("3 boojums") && !chart.contains("snarks"));
}
