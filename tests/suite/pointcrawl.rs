//! The pointcrawl, row by row and ruling by ruling.

use proptest::prelude::*;
use serde_json::{Value, json};
use undercroft::{Crawl, Dungeon, Pack};

use crate::support::{
    cannot, done, find, here, is_room, json, list, play, refused, rolls, seeded, text,
    ways_from_here,
};

fn as_written(seed: &str) -> Dungeon {
    Crawl::pointcrawl(seed).set("house", "off").rolled("exits", 7).generate().unwrap()
}

fn rooms(all: &Value) -> Vec<&Value> {
    list(all, "places").iter().filter(is_room).collect()
}

/// A room with three exits, of which A is locked and has its key as the roll `key` says.
fn locked(key: i64) -> Dungeon {
    let crawl = Crawl::pointcrawl("lock")
        .rolled("exits", 7)
        .rolled("lock", 1)
        .rolled("lock", 2)
        .rolled("lock", 2);
    crawl.rolled("key", key).generate().unwrap()
}

#[test]
fn every_row_of_the_exits() {
    for house in ["on", "off"] {
        for (roll, exits) in (2..=12).zip([1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 0]) {
            let start = Crawl::pointcrawl("exits").set("house", house).rolled("exits", 2);
            let mut dungeon = start.generate().unwrap();
            play(&mut dungeon, &format!("go A exits={roll}"));
            let ways = ways_from_here(&dungeon);
            let letters: String = ways.iter().map(|way| text(way, "letter")).collect();
            assert_eq!(letters, "ABCD"[..exits], "{roll} with house={house}");
            assert!(ways.iter().all(|way| way["to"].is_null()
                && way["end"] == "unexplored"
                && !text(way, "clue").is_empty()));
            assert_eq!(
                (&here(&dungeon)["key"], &json(&dungeon)["party"]["turn"]),
                (&json!("2"), &json!(1))
            );
        }
    }
}

#[test]
fn every_row_of_the_contents() {
    let [gobbos, shaman, dogs, archers] =
        ["Gobbos", "Gobbo Bone Shaman", "Gobbo Dogs", "Gobbo Archers"];
    let table: [&[(&str, &str)]; 11] = [
        &[],
        &[("1d6", gobbos), ("1", shaman)],
        &[("1d6", gobbos), ("1", shaman), ("1d4", dogs)],
        &[("1d6", gobbos), ("1", shaman), ("1d4", dogs)],
        &[("1d4", gobbos), ("1d4", archers)],
        &[("1d4", gobbos), ("1d4", archers), ("1d4", dogs)],
        &[("1d6", gobbos), ("1", "Gobbo Warchief")],
        &[("1d8", gobbos), ("1", "Gobbo Warchief"), ("1d4", archers)],
        &[("1", "Gobbo Warmonger"), ("1d6", gobbos)],
        &[("1", "Gobbo Warmonger"), ("1d4", gobbos), ("1d4", archers)],
        &[("1", "Gobbo GrandGobbo"), ("2d4", gobbos)],
    ];
    for (house, (roll, row)) in
        ["on", "off"].into_iter().flat_map(|house| (2..=12).zip(table).map(move |row| (house, row)))
    {
        let mut dungeon = Crawl::pointcrawl("contents")
            .set("house", house)
            .rolled("exits", 2)
            .generate()
            .unwrap();
        play(&mut dungeon, &format!("go A contents={roll} count=3 count=3 count=3"));
        let room = here(&dungeon);
        let met: Vec<_> = list(&room, "creatures")
            .iter()
            .map(|band| (band["count"].as_u64().unwrap(), text(band, "name")))
            .collect();
        let wanted: Vec<_> =
            row.iter().map(|(dice, name)| (if *dice == "1" { 1 } else { 3 }, *name)).collect();
        assert_eq!(met, wanted, "{roll}");
        let dice: Vec<String> =
            rolls(&dungeon, "count").into_iter().map(|(dice, _)| dice).collect();
        assert_eq!(
            dice,
            row.iter().map(|(dice, _)| *dice).filter(|dice| *dice != "1").collect::<Vec<_>>()
        );
        let hazards =
            list(&room, "findings").iter().filter(|finding| finding["topic"] == "hazard").count();
        assert_eq!(
            (hazards, room["boss"].is_string()),
            (usize::from(roll == 5), roll == 12),
            "{roll}"
        );
        assert!(room["treasure"].is_null());
    }
}

#[test]
fn an_entrance_with_no_exits_is_rolled_again_only_by_our_ruling() {
    let start = Crawl::pointcrawl("1").rolled("exits", 12).rolled("exits", 4);
    assert_eq!(ways_from_here(&start.generate().unwrap()).len(), 2);
    let bare = start.set("house", "off").generate().unwrap();
    assert_eq!((ways_from_here(&bare).len(), list(&here(&bare), "creatures").len()), (0, 0));
}

#[test]
fn a_clue_is_true_unless_the_referee_rolls() {
    let mut dungeon =
        Crawl::pointcrawl("clue").rolled("exits", 2).rolled("behind", 8).generate().unwrap();
    assert!(play(&mut dungeon.clone(), "go A contents=2").contains("clue misled"));
    assert!(!play(&mut dungeon, "go A").contains("misled"));
    assert_eq!(
        (rolls(&dungeon, "contents"), &here(&dungeon)["creatures"][1]["name"]),
        (vec![("2d6".into(), 8)], &json!("Gobbo Warchief"))
    );
}

#[test]
fn only_the_first_grandgobbo_is_the_boss_and_rooms_keep_their_state() {
    let mut dungeon = as_written("boss");
    play(&mut dungeon, "go A contents=12 exits=7; clear gobbos fled");
    let before = here(&dungeon);
    assert_eq!(before["fates"], json!({ "Gobbos": "fled" }));
    play(&mut dungeon, "go A contents=12");
    assert!(here(&dungeon)["boss"].is_null() && list(&here(&dungeon), "creatures").len() == 2);
    assert!(play(&mut dungeon, "go 1").contains("passing through 2"));
    play(&mut dungeon, "go A");
    assert_eq!((here(&dungeon), &json(&dungeon)["party"]["turn"]), (before, &json!(5)));
    assert!(play(&mut dungeon, "slain").contains("the boss"));
    cannot(&mut dungeon, "clear", "no creatures left");
}

#[test]
fn a_lock_opens_to_picking_force_or_its_key() {
    let mut dungeon = locked(1);
    assert!(cannot(&mut dungeon, "go A", "exit A is locked").contains("force A"));
    cannot(&mut dungeon, "pick B", "not locked");
    for (actions, turns, said) in [
        ("pick A; go A", 2, "into 2"),
        ("force A", 1, "noisy"),
        ("take; go A", 1, "They open exit A with"),
    ] {
        let mut dungeon = dungeon.clone();
        assert!(play(&mut dungeon, actions).contains(said), "{actions}");
        assert_eq!(
            (&here(&dungeon)["key"], &json(&dungeon)["party"]["turn"]),
            (&json!("2"), &json!(turns))
        );
    }
    let mut behind = locked(3);
    cannot(&mut behind, "take", "nothing here");
    assert!(play(&mut behind, "go C; take; back; go A").contains("They open exit A with"));
}

#[test]
fn never_every_way_on_is_locked_and_none_without_our_rulings() {
    let start =
        (0..4).fold(Crawl::pointcrawl("1").rolled("exits", 9), |crawl, _| crawl.rolled("lock", 1));
    let locks = |crawl: Crawl| {
        ways_from_here(&crawl.generate().unwrap())
            .iter()
            .filter(|way| way["locked"] == true)
            .count()
    };
    assert_eq!(
        [
            locks(start.clone()),
            locks(start.clone().set("house", "off")),
            locks(start.set("locks", "off"))
        ],
        [3, 0, 0]
    );
}

#[test]
fn a_loop_joins_two_open_exits() {
    let start = Crawl::pointcrawl("loop").set("house", "off").rolled("exits", 7);
    let walk = "go A exits=2 loop=2; go A exits=4 loop=2; go A loop=1 joins=2";
    let mut dungeon = start.clone().set("loops", "on").generate().unwrap();
    assert!(play(&mut dungeon, walk).contains("comes out at exit C of 1"));
    assert_eq!(rooms(&json(&dungeon)).len(), 3);
    assert!(play(&mut dungeon, "go C").contains("to 3"));
    assert!(play(&mut start.generate().unwrap(), walk).contains("into 4"));
}

#[test]
fn a_budget_says_when_it_moves_a_roll() {
    let mut dungeon =
        Crawl::pointcrawl("1").rooms(4).set("locks", "off").rolled("exits", 2).generate().unwrap();
    assert!(play(&mut dungeon, "go A exits=12 contents=2").contains("raised from 0 to 1"));
    assert!(play(&mut dungeon, "go A exits=10 contents=2").contains("lowered from 4 to 1"));
    let last = play(&mut dungeon, "go A");
    assert!(
        last.contains("This is the boss")
            && last.contains("closed, at 4 rooms")
            && !last.contains("misled"),
        "{last}"
    );
    cannot(&mut dungeon, "unroll 9", "has closed");
}

#[test]
fn a_result_is_rolled_again_or_picked() {
    let mut dungeon = as_written("again");
    play(
        &mut dungeon,
        "go A contents=5 exits=9; pick hazard 2; reroll exits exits=2; pick contents empty",
    );
    let room = here(&dungeon);
    assert_eq!(
        (
            list(&room, "creatures").len(),
            list(&room, "findings").len(),
            ways_from_here(&dungeon).len()
        ),
        (0, 3, 1)
    );
    cannot(&mut dungeon, "reroll exits in 1", "leads somewhere already");
    cannot(&mut dungeon, "pick contents 13", "has no row");
    cannot(&mut dungeon, "go A exits=13", "cannot show 13");
    assert!(cannot(&mut dungeon, "deeper", "no action").contains("go A, back"));
}

#[test]
fn a_flowchart_is_a_ready_made_dungeon() {
    let folder = tempfile::tempdir().unwrap();
    let chart = "# My lair\n\n```mermaid\nflowchart TD\n  %% rooms\n  b(\"2: The #quot;Pit#quot;<br/>3 Gobbos\") ---|locked| c{{Boss hall}}\n  \
        a[1. Gate] --- b & d; d -.- c\n  c -- a chute --> a\n  d --- x[ ]:::ghost\n  classDef ghost display: none;\n```\nMore prose.";
    std::fs::write(folder.path().join("lair.md"), chart).unwrap();
    done(folder.path(), "import lair.md lair.undercroft --seed 1");
    let mut dungeon = Dungeon::open(folder.path().join("lair.undercroft")).unwrap();
    let all = json(&dungeon);
    let key = |way: &Value, end: &str| {
        find(&all, "places", &way[end])["key"].as_str().unwrap_or("?").to_owned()
    };
    let flags = |way: &Value| {
        ["one_way", "secret", "locked"]
            .into_iter()
            .filter(|flag| way[flag] == true)
            .collect::<String>()
    };
    let mut ways: Vec<String> = list(&all, "ways")
        .iter()
        .map(|way| format!("{}-{} {}", key(way, "from"), key(way, "to"), flags(way)))
        .collect();
    ways.sort();
    assert_eq!(ways, ["1-2 ", "1-3 ", "2-4 locked", "3-4 secret", "3-? ", "4-1 one_way", "?-1 "]);
    assert!(play(&mut dungeon, "go 2").contains("2 (The \"Pit\"). In it: 3 Gobbos"));
    cannot(&mut dungeon, "go 3", "no open route");
    play(&mut dungeon, "back; go 3");
    cannot(&mut dungeon, "go 4", "has not found");
    assert!(play(&mut dungeon, "search; go 4").contains("Boss hall"));

    // An arrow that would trap the party goes both ways, and a link to a subgraph is one to its
    // first room.
    let chart = "graph TD\nA[Gate] -.- V[Vault]\nA -->|trapped| B[Hall]\nB --- L2\nsubgraph L2[Below]\nC[Crypt]\nend";
    std::fs::write(folder.path().join("mixed.mmd"), chart).unwrap();
    done(folder.path(), "import mixed.mmd mixed");
    assert!(
        done(folder.path(), "do mixed go A").contains("Next: go A | back")
            && done(folder.path(), "do mixed go A").contains("(Crypt)")
    );
    assert!(!done(folder.path(), "export mixed --format json --for players").contains("trapped"));

    std::fs::write(folder.path().join("bad.mmd"), "graph LR\n a --- b\n b -> c").unwrap();
    refused(
        folder.path(),
        "import bad.mmd bad.undercroft",
        "line 3: \"b -> c\" is not a room or a link",
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_budget_closes_at_exactly_that_many_rooms_with_one_boss(
        seed: u16, budget in 2..40_u32, walked in 0..6, theme in prop::sample::select(&["gobbos", "wilds", "sky", "sea"][..]),
    ) {
        let mut dungeon = Crawl::pointcrawl(&seed.to_string()).pack(Pack::built_in(theme).unwrap()).rooms(budget).generate().unwrap();
        (0..walked).for_each(|_| drop(dungeon.act("go B")));
        let party = json(&dungeon)["party"].clone();
        let _ = dungeon.act("unroll");
        let all = json(&dungeon);
        prop_assert_eq!((rooms(&all).len(), &all["party"]), (budget as usize, &party));
        prop_assert_eq!(rooms(&all).iter().filter(|room| room["boss"].is_string()).count(), 1);
        prop_assert!(list(&all, "ways").iter().all(|way| way["to"].is_string()) && dungeon.check().is_empty());
        for way in list(&all, "ways").iter().filter(|way| way["locked"] == true) {
            let opens_on_it = |other: &&Value| other["from"] == way["from"] && other["to"] == way["lock"]["lies"] && other["locked"] == false;
            prop_assert!(way["lock"]["lies"] == way["from"] || list(&all, "ways").iter().any(|other| opens_on_it(&other)));
        }
    }
}

fn with_contents(table: &str) -> Dungeon {
    let pack =
        Pack::new("mine", [("mine.md".into(), format!("## Room contents\n\n{table}"))]).unwrap();
    let mut dungeon = Crawl::pointcrawl("1")
        .pack(pack)
        .set("house", "off")
        .rolled("exits", 7)
        .generate()
        .unwrap();
    play(&mut dungeon, "go A");
    dungeon
}

#[test]
fn a_card_leaves_out_a_row_only_if_its_creatures_are_all_that_it_says() {
    let card = |row: &str| {
        with_contents(&format!("| d2 | Contents |\n|-|-|\n| 1-2 | {row} |")).to_markdown().unwrap()
    };
    assert!(card("3 orcs, 5 gp").contains("*Contents:* 3 orcs, 5 gp"));
    assert!(card("3 orcs (asleep)").contains("*Contents:* 3 orcs (asleep)"));
    assert!(!card("3 orcs and 2 wolves").contains("*Contents:* 3 orcs"));
}

#[test]
fn contents_that_have_a_chance_each_come_by_it() {
    let dungeon = with_contents(
        "| Contents | Chance |\n|-|-|\n| 2 rats | 100% |\n| 3 bats | 100% |\n| 1 dragon | 1% |",
    );
    let names: Vec<Value> =
        list(&here(&dungeon), "creatures").iter().map(|band| band["name"].clone()).collect();
    assert_eq!(names, ["rats", "bats"]);
}

#[test]
fn a_name_is_not_taken_for_the_words_of_an_action() {
    let mut dungeon = as_written("1");
    play(
        &mut dungeon,
        "go A; set creatures: 2 withered monks, 1 ogre; slain withered monks; dealt with ogre",
    );
    assert_eq!(here(&dungeon)["fates"], json!({ "withered monks": "slain", "ogre": "cleared" }));
    assert!(!play(&mut dungeon, "add Stone way from 1; link Stone way").contains(", one way"));
}

#[test]
fn a_party_that_is_put_in_a_room_can_go_back_from_it() {
    let mut dungeon = as_written("1");
    play(&mut dungeon, "add Cellar; put 2; back");
    assert_eq!(here(&dungeon)["key"], "1");
}

#[test]
fn a_flowchart_goes_on_after_a_semicolon_and_a_boss_is_not_his_dinner() {
    let folder = tempfile::tempdir().unwrap();
    let chart = "graph LR; a[Gate]---b[Den<br>1 ogre boss]; style a fill:#f00;stroke-width:2px; subgraph x[A &amp; B]; b---c[Larder<br>the boss's dinner]; end";
    std::fs::write(folder.path().join("c.mmd"), chart).unwrap();
    done(folder.path(), "import c.mmd d");
    let all = json(&Dungeon::open(folder.path().join("d")).unwrap());
    let rooms: Vec<_> =
        rooms(&all).iter().map(|room| (text(room, "name"), !room["boss"].is_null())).collect();
    assert_eq!(rooms, [("Gate", false), ("Den", true), ("Larder", false)]);
}

#[test]
fn a_recap_names_one_creature_as_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut dungeon = as_written("1");
    play(&mut dungeon, "go A; set creatures: 1 Gobbos");
    dungeon.save_new(folder.path().join("d")).unwrap();
    assert!(done(folder.path(), "export d --format recap").contains(": 1 Gobbo."));
}
