//! Creatures and treasure as the party comes on them, flight, and the recap of it all.

use serde_json::json;
use undercroft::{Crawl, Dungeon};

use crate::support::{self, cannot, done, here, list, play, quietly, sample, text, told_players};

fn recap(dungeon: &Dungeon, reader: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    dungeon.save_new(folder.path().join("d")).unwrap();
    done(folder.path(), &format!("export d --format recap --for {reader}"))
}

#[test]
fn wanderers_stop_a_party_on_its_way_out() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "go; go 12");
    let mut stops = 0;
    for spent in (0..480).step_by(20) {
        let mut all = support::json(&dungeon);
        all["expedition"]["spent"] = json!(spent);
        let mut leaving = Dungeon::from_json(&all.to_string()).unwrap();
        let said = play(&mut leaving, "leave wanderer=6");
        assert_eq!(said.contains("Wandering"), here(&leaving)["id"] != "surface", "{said}");
        stops += usize::from(said.contains("They get no further"));
    }
    assert!(stops > 0);
}

#[test]
fn below_the_slide_they_flee_blindly() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "put 1-C; go up");
    let foot = here(&dungeon);
    cannot(&mut dungeon, "leave", "no route");
    assert!(quietly(&mut dungeon, "flee").contains("run blindly"));
    assert_ne!(here(&dungeon)["id"], foot["id"]);
    assert!(recap(&dungeon, "players").contains("in flight"));
}

#[test]
fn part_of_a_band_is_slain_and_the_rest_stay() {
    let mut dungeon = sample();
    play(&mut dungeon, "put 1-12; set 1-12 creatures: 5 orcs, 2 kobolds");
    let stocked = here(&dungeon)["creatures"].clone();
    cannot(&mut dungeon, "slain 2", "2 of which");
    cannot(&mut dungeon, "slain 0 orcs", "0 of 5 orcs");
    assert_eq!(play(&mut dungeon.clone(), "slain 6 orcs"), "5 orcs: slain. Morale is due.");
    assert_eq!(play(&mut dungeon, "slain 2 orcs"), "2 orcs: slain. Morale is due.");
    assert_eq!(play(&mut dungeon, "clear 1 orc fled"), "1 orc: fled.");
    assert!(dungeon.to_markdown().unwrap().contains("**2 orcs** (and 2 more slain, 1 more fled)"));
    assert!(quietly(&mut dungeon, "go north; back").contains("Meeting: 2 orcs and 2 kobolds"));
    assert_eq!(play(&mut dungeon, "slain"), "2 orcs and 2 kobolds: slain.");
    assert_eq!(here(&dungeon)["creatures"], stocked);

    play(&mut dungeon, "party size 3; rest wanderer=6 list=1 creature=4 count=3");
    assert_eq!(play(&mut dungeon, "slain 1"), "1 orc: slain.");
    assert_eq!(play(&mut dungeon, "fled"), "2 orcs: fled.");

    let mut crawl = Crawl::pointcrawl("1").generate().unwrap();
    play(&mut crawl, "set 1 creatures: 4 Gobbos");
    assert_eq!(play(&mut crawl, "slain 3 gobbos"), "3 Gobbos: slain.");
    assert_eq!(play(&mut crawl, "fled"), "1 Gobbo: fled.");
}

#[test]
fn just_what_is_asked_for_is_taken() {
    let mut start = sample();
    play(
        &mut start,
        "put 1-12; set 1-12 silver: 1,200; set 1-12 gold: 40; set 1-12 gems: 10 50 500",
    );
    play(&mut start, "set 1-12 jewellery: Jet ring (300 gp)\nGold and silver ring (70 gp)");
    for (words, taken) in [
        ("gems 2", "2 gems: 60 gp"),
        ("2 gems", "2 gems: 60 gp"),
        ("4 gems", "3 gems: 560 gp"),
        ("10 gp 15 gp", "25 gp: 25 gp"),
        ("gems 10 gold", "10 gp and 3 gems: 570 gp"),
        ("gems 1 gold 10", "10 gp and 1 gem: 20 gp"),
        ("1,000 sp, gems", "1,000 sp and 3 gems: 660 gp"),
        ("gem worth 500 gp", "1 gem: 500 gp"),
        ("gold and silver ring", "Gold and silver ring: 70 gp"),
        ("jet and 5 gp", "5 gp and Jet ring: 305 gp"),
    ] {
        let said = play(&mut start.clone(), &format!("take {words}"));
        assert!(said.starts_with(&format!("They take {taken} in all")), "{words}: {said}");
    }
    for (words, cause) in [
        ("30 gp 30 gp", "not that much"),
        ("gem worth 20", "not that much"),
        ("ring", "could be"),
        ("7", "no part"),
    ] {
        cannot(&mut start, &format!("take {words}"), cause);
    }
    let rest =
        play(&mut start, "take gem worth 50; take gold and silver ring; take gems and jewellery");
    assert!(rest.starts_with("They take 2 gems and Jet ring: 810 gp"), "{rest}");
}

#[test]
fn a_recap_has_every_room_of_the_route_known_or_not() {
    let mut dungeon = sample();
    let walk = "go; go 12; go 17; slain; go 12; leave";
    quietly(&mut dungeon, walk);
    quietly(&mut dungeon, &walk.replace("slain; ", ""));
    let referees = recap(&dungeon, "referee");
    let rooms: Vec<&str> = referees
        .split(" → ")
        .filter_map(|step| step.strip_prefix("1-")?.split(' ').next())
        .collect();
    assert_eq!(rooms, ["12", "17", "12"]);
    assert_eq!(recap(&dungeon, "players").matches("room 1 (").count(), 2);

    let mut crawl = Crawl::depthcrawl("1").generate().unwrap();
    play(&mut crawl, "deeper event=1; back event=1; deeper event=1");
    assert!(recap(&crawl, "players").contains("→ back to 1 ("));
}

#[test]
fn a_lit_flask_is_kept_for_the_next_descent() {
    let mut dungeon = sample();
    quietly(&mut dungeon, "party oil 2; go; leave; go");
    let party = &support::json(&dungeon)["expedition"];
    assert_eq!((&party["oil"], &party["light"]), (&json!(1), &json!(24)));
    assert!(!told_players(&dungeon).contains("lantern"));
}

#[test]
fn every_exit_to_the_last_room_is_said_to_hide_the_boss() {
    let mut checked = 0;
    for seed in 0..12 {
        let mut crawl = Crawl::pointcrawl(&seed.to_string()).rooms(3).generate().unwrap();
        if crawl.act("go A").is_err() || !here(&crawl)["boss"].is_null() {
            continue;
        }
        let key = crawl.to_markdown().unwrap();
        let mut beyond: Vec<&str> =
            key.split("(Beyond: ").skip(1).filter_map(|rest| rest.split(".)").next()).collect();
        beyond.dedup();
        play(&mut crawl, "unroll");
        let all = support::json(&crawl);
        let boss = text(list(&all, "places").last().unwrap(), "boss");
        assert!(beyond.len() == 1 && beyond[0].contains(boss), "{beyond:?}, {boss}");
        checked += 1;
    }
    assert!(checked > 3);
}

#[test]
fn the_dice_put_nothing_in_a_pointcrawls_entrance() {
    let mut crawl = Crawl::pointcrawl("1").generate().unwrap();
    cannot(&mut crawl, "reroll contents in 1", "the entrance has no contents");
    assert!(play(&mut crawl, "reroll room in 1").starts_with("It is now 1"));
}
