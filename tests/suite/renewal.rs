//! Traffic, and revamping worn levels.

use proptest::prelude::*;
use serde_json::Value;
use undercroft::{Dungeon, Underworld};

use crate::support::{
    cannot, done, find, is_room, json, list, play, quietly, sample, seeded, text,
};

const METHODS: [&str; 6] = ["passages", "rooms", "edge", "restock", "reverse", "offshoot"];

/// With every room of its first level entered, cleared and looted.
fn worn(mut dungeon: Dungeon) -> Dungeon {
    let all = json(&dungeon);
    let rooms = list(&all, "places").iter().filter(is_room).filter(|room| room["level"] == "1");
    let rooms = rooms.map(|room| text(room, "id")).collect::<Vec<_>>().join(" ");
    play(&mut dungeon, &format!("record {rooms} cleared {rooms} looted {rooms}"));
    dungeon
}

#[test]
fn each_method_changes_a_worn_level_but_only_when_applied_and_never_the_partys_map() {
    let folder = tempfile::tempdir().unwrap();
    let start = worn(Underworld::new("worn").levels(2).generate().unwrap());
    start.save_new(folder.path().join("start")).unwrap();
    assert!(done(folder.path(), "traffic start").contains("It is worn"));
    let map =
        |file: &str| done(folder.path(), &format!("export {file} --for players --format json"));
    for method in METHODS {
        let mut dungeon = start.clone();
        let proposed = play(&mut dungeon, &format!("revamp 1 {method}"));
        assert!(dungeon == start && !proposed.contains("is as it was"), "{proposed}");
        assert_eq!(play(&mut dungeon, &format!("revamp 1 {method} apply")), proposed);
        assert!(
            ["places", "ways"]
                .iter()
                .any(|records| json(&dungeon)[records] != json(&start)[records]),
            "{method}"
        );
        assert_eq!(dungeon.check(), []);
        dungeon.save_new(folder.path().join(method)).unwrap();
        assert!(map(method) == map("start"), "{method}");
    }
}

#[test]
fn a_level_is_not_reversed_under_the_party_or_a_lock() {
    let mut dungeon = sample();
    play(&mut dungeon, "lock 1-3");
    cannot(&mut dungeon, "revamp 1 reverse", "is locked");
    play(&mut dungeon, "unlock 1-3; put 1-3");
    cannot(&mut dungeon, "revamp 1 reverse", "party is on it");
    cannot(&mut dungeon, "revamp 1 paint", "no way to revamp");
}

#[test]
fn the_forecast_has_the_first_rooms_found_and_the_secret_ones_missed() {
    let folder = tempfile::tempdir().unwrap();
    sample().save_new(folder.path().join("d")).unwrap();
    let report: Value =
        serde_json::from_str(&done(folder.path(), "traffic d --level 1 --json")).unwrap();
    let chance = |id: &str| find(&report[0], "rooms", &id.into())["forecast"].as_f64().unwrap();
    assert!(chance("1-12") > 0.9 && chance("1-I") < 0.1 && chance("1-25") > 0.02, "{report}");
}

#[test]
fn the_way_down_that_they_pass_most_comes_to_the_worst_creatures() {
    let recipe = Underworld::new("1").levels(1).sample();
    let mut planned = recipe.generate().unwrap();
    let said = play(&mut planned, "put 1-18; extend");
    let danger =
        Value::from(said.split("comes to danger, in ").nth(1).unwrap().split([' ', ';']).next());
    assert_eq!(find(&json(&planned), "places", &danger)["creatures"][0]["deadly"], true);

    let mut untrodden = recipe.set("plan", "off").generate().unwrap();
    let mut dungeon = untrodden.clone();
    play(&mut untrodden, "note 1-18: unvisited");
    assert!(!play(&mut untrodden, "extend").contains("danger"));
    let said = play(&mut dungeon, "put 1-18; extend");
    let danger = Value::from(said.split("comes to danger, in ").nth(1).unwrap().split(' ').next());
    let all = json(&dungeon);
    let stair = list(&all, "ways")
        .iter()
        .find(|way| way["from"] == "1-18" && way["spiral"] == true)
        .unwrap();
    let menace = |room: &Value| {
        list(room, "creatures")
            .iter()
            .flat_map(|band| list(band, "hit_points"))
            .filter_map(Value::as_u64)
            .sum::<u64>()
    };
    let rooms = || {
        list(&all, "places")
            .iter()
            .filter(is_room)
            .filter(|room| room["level"] == "2" && room["placed"] == false)
    };
    let worse = rooms().filter(|room| menace(room) > menace(find(&all, "places", &danger))).count();
    assert!(worse == 0 && dungeon.check().is_empty(), "{worse}");
    // If the stair comes down into a trick's room, which keeps its own stock, it is in the next.
    quietly(&mut dungeon, &format!("go {}", text(stair, "id")));
    let is_in_the_next = stair["to"] != danger;
    if is_in_the_next {
        quietly(&mut dungeon, &format!("go {}", danger.as_str().unwrap()));
    }
    assert_eq!(json(&dungeon)["expedition"]["rooms_mapped"], 2 + u32::from(is_in_the_next));
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn any_run_of_revamps_is_sound_and_keeps_what_the_referee_wrote(seed: u16, steps in prop::collection::vec((0..6_usize, 1..3_u32), 6)) {
        let mut dungeon = worn(Underworld::new(&seed.to_string()).levels(2).size(30, 30).generate().unwrap());
        play(&mut dungeon, "note 1-2: mine; note 1-5: mine too; note 2-1: and mine; lock 2-3");
        let start = json(&dungeon);
        for (method, level) in steps {
            if let Err(error) = dungeon.act(&format!("revamp {level} {} apply", METHODS[method])) {
                prop_assert!(error.to_string().contains("is locked"), "{error}");
            }
            prop_assert_eq!(dungeon.check(), []);
        }
        let end = json(&dungeon);
        for id in ["1-2", "1-5", "2-1", "2-3"].map(Value::from) {
            for field in ["notes", "key", "name", "description", "creatures", "treasure", "fates"] {
                prop_assert_eq!(&find(&end, "places", &id)[field], &find(&start, "places", &id)[field]);
            }
        }
        prop_assert_eq!(find(&end, "places", &"2-3".into()), find(&start, "places", &"2-3".into()));
        dungeon.act("put 1-2").unwrap();
    }
}

#[test]
fn a_revamp_cuts_off_no_more_of_a_level_that_has_a_room_cut_off_already() {
    let mut all = json(&Underworld::new("1").levels(2).set("plan", "off").generate().unwrap());
    all["ways"].as_array_mut().unwrap().retain(|way| way["from"] != "1-4" && way["to"] != "1-4");
    let mut dungeon = Dungeon::from_json(&all.to_string()).unwrap();
    let cut_off = |dungeon: &Dungeon| {
        dungeon.check().iter().flat_map(|fault| fault.places().to_vec()).collect::<Vec<_>>()
    };
    let before = cut_off(&dungeon);
    play(&mut dungeon, "revamp 1 passages rooms apply; revamp 1 passages rooms apply");
    assert!(!before.is_empty() && cut_off(&dungeon).iter().all(|id| before.contains(id)));
}
