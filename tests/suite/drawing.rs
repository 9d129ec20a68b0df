use proptest::prelude::*;
use serde_json::Value;
use undercroft::{Crawl, Dungeon, DungeonFile, Underworld};

use crate::support::*;

fn paper() -> Dungeon {
    Underworld::new("paper").levels(2).size(30, 30).blank().generate().unwrap()
}

fn drawn(actions: &str) -> Dungeon {
    let mut dungeon = paper();
    play(&mut dungeon, actions);
    dungeon
}

const TWO_ROOMS: &str = "draw 1 room 2,2 6,6; draw 1 room 12,2 16,6; draw 1 passage 4.5,3.5 13.5,3.5; draw 1 stairs 2.5,5.5 to surface";

fn place(dungeon: &Dungeon, id: &str) -> Value {
    find(&json(dungeon), "places", &id.into()).clone()
}

fn kinds_of_way(dungeon: &Dungeon, id: &str) -> Vec<String> {
    let all = json(dungeon);
    let ways = list(&all, "ways").iter().filter(|way| way["from"] == id || way["to"] == id);
    let mut kinds: Vec<String> = ways
        .map(|way| {
            format!("{}{}", if way["secret"] == true { "secret " } else { "" }, text(way, "kind"))
        })
        .collect();
    kinds.sort();
    kinds
}

fn grave_faults(dungeon: &Dungeon) -> Vec<String> {
    let grave = ["overlap", "off-sheet", "loose-end", "not-in-wall"];
    dungeon
        .check()
        .iter()
        .filter(|fault| grave.contains(&fault.code()))
        .map(|fault| fault.message().into())
        .collect()
}

#[test]
fn a_passage_gives_each_room_a_door_and_the_party_can_walk_it() {
    let mut dungeon = drawn(TWO_ROOMS);
    assert_eq!(dungeon.check(), []);
    assert_eq!(kinds_of_way(&dungeon, "1-1"), ["door", "stairs"]);
    play(&mut dungeon, "draw 1 opening 6,3.5; draw 1 opening 12,3.5");
    quietly(&mut dungeon, "go A; go east; go east");
    assert_eq!(here(&dungeon)["id"], "1-2");
    play(&mut dungeon, "draw 1 secret door 12,3.5");
    assert_eq!(kinds_of_way(&dungeon, "1-2"), ["secret door"]);
    cannot(&mut dungeon, "erase 1-2", "the party is in");
}

#[test]
fn a_missing_route_is_only_a_warning_and_join_mends_it() {
    let mut dungeon = drawn(&format!("{TWO_ROOMS}; draw 1 round 20,20 3; draw 1 cave 3,15 10,24"));
    assert!(dungeon.check().iter().any(|fault| fault.code() == "unreachable"));
    play(&mut dungeon, "join 1");
    assert_eq!(dungeon.check(), []);
}

#[test]
fn a_room_keeps_its_id_notes_and_door_when_it_is_moved_resized_and_divided() {
    let mut dungeon = drawn(TWO_ROOMS);
    play(
        &mut dungeon,
        "note 1-2: the idol; set 1-2 creatures: 3 orcs and an ogre; draw 1 locked door 12,3.5",
    );
    let untouched = place(&dungeon, "1-1");
    for action in ["move 1-2 4,0", "move 1-2 -6,0", "resize 1-2 9,1 20,8", "divide 1 17,1 17,8"] {
        play(&mut dungeon, action);
        assert_eq!(dungeon.check(), [], "{action}");
        let room = place(&dungeon, "1-2");
        assert!(room["notes"][0] == "the idol" && room["creatures"][0]["count"] == 3, "{action}");
        assert!(list(&json(&dungeon), "ways").iter().any(|way| way["locked"] == true), "{action}");
    }
    assert_eq!(kinds_of_way(&dungeon, "1-3"), ["door"]);
    assert_eq!(place(&dungeon, "1-1"), untouched);
    cannot(&mut dungeon, "move 1-2 -6,0", "is in the way");
    cannot(&mut dungeon, "draw 1 room 3,3 5,5", "is there already");
    cannot(&mut dungeon, "draw 1 room 25,25 35,35", "runs off the sheet");
}

#[test]
fn every_kind_of_way_joins_two_levels_and_is_erased_at_both_ends() {
    for kind in [
        "stairs",
        "spiral",
        "shaft",
        "chimney",
        "tunnel",
        "trapdoor",
        "gentle slope",
        "transporter",
    ] {
        let mut dungeon = drawn(&format!("{TWO_ROOMS}; draw 2 room 11,1 18,8"));
        let before = json(&dungeon);
        play(&mut dungeon, &format!("draw 1 {kind} 14.5,4.5"));
        assert_eq!(dungeon.check(), [], "{kind}");
        play(&mut dungeon, "erase 1 14.5,4.5");
        let after = json(&dungeon);
        assert_eq!(
            [&after["places"], &after["ways"], &after["tricks"]],
            [&before["places"], &before["ways"], &before["tricks"]],
            "{kind}"
        );
    }
}

const TRICKS: [(&str, &str); 30] = [
    ("wedge-room", "22.5,22.5"),
    ("room-maze", "22.5,22.5"),
    ("nexus", "22.5,22.5"),
    ("bolthole", "22.5,22.5"),
    ("slanting-passage", "7.5,3.5"),
    ("distortion", "9.5,7.5"),
    ("natural-passage", "7.5,3.5"),
    ("dead-end", "9.5,11.5"),
    ("false-door", "14.5,2"),
    ("one-way-door", "12.1,3.5"),
    ("stubborn-door", "12,3.5"),
    ("fleeting-door", "12,3.5"),
    ("fickle-door", "14,6"),
    ("shifting-wall", "9.5,3.5"),
    ("pit", "7.5,3.5"),
    ("trapdoor", "14.5,4.5"),
    ("slide", "14.5,4.5"),
    ("gentle-slope", "9.5,12.5"),
    ("random-stairs", "14.5,4.5"),
    ("false-stairs", "16.5,4.5"),
    ("doubling-stairs", "14.5,4.5"),
    ("trap-stairs", "14.5,4.5"),
    ("transporter", "14.5,4.5"),
    ("transporter-passage", "9.5,8.5 4.5,14.5"),
    ("touch-teleporter", "14.5,4.5 4.5,4.5"),
    ("sinking-room", "14.5,4.5"),
    ("false-sinking-room", "14.5,4.5"),
    ("illusion-room", "14.5,4.5"),
    ("mind-control-room", "14.5,4.5"),
    ("geas-room", "14.5,4.5"),
];

#[test]
fn every_trick_can_be_placed_played_and_erased() {
    let start = drawn(&format!(
        "{TWO_ROOMS}; draw 1 passage 9.5,0.5 9.5,11.5; draw 1 passage 1.5,14.5 8.5,14.5"
    ));
    for (kind, at) in TRICKS {
        let mut dungeon = start.clone();
        play(&mut dungeon, &format!("draw 1 {kind} {at}; join 1; stock 1"));
        let trick = json(&dungeon)["tricks"][0].clone();
        assert_eq!(trick["kind"], kind);
        assert_eq!(grave_faults(&dungeon), [""; 0], "{kind}");
        assert!(dungeon.to_html(Default::default()).is_ok());
        let host = trick["places"][0].as_str().unwrap();
        play(&mut dungeon, &format!("put {host}; search; put outside; erase {host}"));
        assert!(
            list(&json(&dungeon), "tricks").is_empty() && grave_faults(&dungeon).is_empty(),
            "{kind}"
        );
    }
}

#[test]
fn the_dice_leave_alone_what_the_referee_has_settled() {
    let mut dungeon = drawn(&format!("{TWO_ROOMS}; set 1-2 creatures: 1 ogre; lock 1-2"));
    let kept = place(&dungeon, "1-2");
    for district in
        ["crypts", "caverns", "warren", "temple", "labyrinth", "rotunda", "halls", "cells"]
    {
        let mut dungeon = dungeon.clone();
        play(&mut dungeon, &format!("fill 1 {district} 2,9 29,29"));
        let all = json(&dungeon);
        assert!(
            list(&all, "places")
                .iter()
                .filter(is_room)
                .filter(|room| room["district"] == district)
                .count()
                > 0,
            "{district}"
        );
        assert_eq!(dungeon.check(), [], "{district}");
    }
    play(&mut dungeon, "stock 1; roll 1");
    assert!(list(&json(&dungeon), "places").iter().filter(is_room).count() > 10);
    assert_eq!((place(&dungeon, "1-2"), dungeon.check()), (kept, vec![]));
}

#[test]
fn after_a_renumbering_the_key_names_the_rooms_and_no_id_has_changed() {
    let mut dungeon = drawn(
        "draw 1 room 20,20 24,24; draw 1 room 2,2 6,6; draw 1 stairs 2.5,2.5 to surface; renumber 1",
    );
    assert_eq!([&place(&dungeon, "1-1")["key"], &place(&dungeon, "1-2")["key"]], ["2", "1"]);
    play(&mut dungeon, "note 1-1: by key; note @1-1: by id; put 1-1");
    assert_eq!(
        [&here(&dungeon)["notes"][0], &place(&dungeon, "1-1")["notes"][0]],
        ["by key", "by id"]
    );
}

#[test]
fn stairs_wait_for_a_level_that_is_removed_and_are_taken_up_by_the_next() {
    let mut dungeon = drawn(&format!("{TWO_ROOMS}; draw 1 stairs 14.5,4.5; level 2 remove"));
    assert!(list(&json(&dungeon), "ways").iter().any(|way| way["end"] == "unbuilt"));
    cannot(&mut dungeon, "level 1 remove", "must keep one level");
    play(
        &mut dungeon,
        "level add; draw 2 room 3,3 8,8; join 2; level 2 name: <The> \"Pits\"; label 2 9,9 a < b & c=1",
    );
    assert_eq!((kinds_of_way(&dungeon, "2-1"), dungeon.check()), (vec!["stairs".into()], vec![]));
    let map = dungeon.map("2", Default::default()).unwrap();
    assert!(
        roxmltree::Document::parse(&map)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("a < b & c=1"))
    );
}

#[test]
fn what_is_drawn_by_hand_outlasts_a_roll() {
    let mut dungeon = drawn(&format!("{TWO_ROOMS}; draw 1 altar 14,4"));
    let kept = ["1-1", "1-2"].map(|id| place(&dungeon, id));
    assert!(play(&mut dungeon, "roll 1").contains("2 rooms are as before"));
    assert_eq!(["1-1", "1-2"].map(|id| place(&dungeon, id)), kept);
}

#[test]
fn stairs_in_the_middle_of_a_room_are_seen_to_go_the_way_that_they_do() {
    let mut dungeon = drawn("draw 1 room 3,3 9,8; draw 1 stairs 5.5,3.5; put 1-1");
    assert!(told_players(&dungeon).contains("stairs down"));
    play(&mut dungeon, "put 2-1");
    assert!(told_players(&dungeon).contains("stairs up"));
}

#[test]
fn erasing_leaves_a_corridor_as_open_and_as_plain_as_it_was() {
    let dungeon = drawn(&format!(
        "{TWO_ROOMS}; draw 1 door 8,3.5; draw 1 pit 10.5,3.5; erase 1 8,3.5; erase 1 10.5,3.5"
    ));
    assert_eq!(dungeon.check(), []);
    assert_eq!(
        list(&json(&dungeon), "places").iter().filter(|place| place["key"].is_string()).count(),
        2
    );
}

#[test]
fn a_passage_stays_straight_behind_a_round_room_and_furniture_moves_alone() {
    let mut dungeon = drawn(
        "draw 1 room 3,3 9,8; draw 1 round 19,5 3; draw 1 passage 8.5,4.5 18.5,4.5; move 1-2 2,0",
    );
    let outline = place(&dungeon, "1-p1")["outline"].clone();
    let corners = outline[0].as_array().unwrap();
    assert!(
        corners.iter().all(|corner| (4.0..=5.0).contains(&corner[1].as_f64().unwrap())),
        "{outline}"
    );
    assert_eq!(kinds_of_way(&dungeon, "1-2"), ["door"]);
    assert_eq!(play(&mut dungeon, "draw 1 chest 5,5; move 1-1 1,0 5,5"), "Moved the chest.");
    assert!(play(&mut dungeon, "move 1-2 0,12").contains("A new passage joins it"));
    cannot(&mut dungeon, "draw 1 double door 9,4.5", "twenty feet");
}

#[test]
fn blank_paper_can_be_shown_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new underworld d.undercroft --blank --page");
    for format in ["markdown", "svg", "png", "mermaid", "canvas", "json"] {
        done(folder.path(), &format!("export d.undercroft --format {format} -o out-{format}"));
    }
    assert!(
        run(folder.path(), "do d.undercroft draw 1 room 2,2 5,5").err.contains("cannot be reached")
    );
    refused(folder.path(), "do d.undercroft go A", "");
}

#[test]
fn a_crawl_takes_new_places_and_lines_and_gives_them_up() {
    for crawl in [Crawl::pointcrawl("1"), Crawl::depthcrawl("1")] {
        let mut dungeon = crawl.generate().unwrap();
        assert!(play(&mut dungeon, "add Old Well").starts_with("Added 2 (Old Well)"));
        play(&mut dungeon, "add from 2; set 3 name: Cistern; link 1 to cistern; remove 2; go 3");
        assert_eq!(here(&dungeon)["name"], "Cistern");
        cannot(&mut dungeon, "remove 3", "the party is there");
        assert!(play(&mut dungeon, "unlink 1").contains("stranded"));
        cannot(&mut dungeon, "unlink 1", "no line");
        assert!(Dungeon::from_json(&dungeon.to_json()).unwrap().graph(Default::default()).is_ok());
    }
}

fn stroke() -> impl Strategy<Value = String> {
    let level = || prop::sample::select(vec!["1", "1", "1", "2"]);
    let corner = || (0..24, 0..24).prop_map(|(x, y)| format!("{x},{y}"));
    let square = || (0..24, 0..24).prop_map(|(x, y)| format!("{x}.5,{y}.5"));
    let area = || {
        (0..20, 0..20, 1..9, 1..9)
            .prop_map(|(x, y, wide, tall)| format!("{x},{y} {},{}", x + wide, y + tall))
    };
    let side = || (0..24, 0..24).prop_map(|(x, y)| format!("{x},{y}.5"));
    let room = || (level(), 1..14).prop_map(|(level, key)| format!("{level}-{key}"));
    let word = |words: &'static str| prop::sample::select(words.split(' ').collect::<Vec<_>>());
    let trick = prop::sample::select(TRICKS.map(|(kind, _)| kind).to_vec());
    prop_oneof![
        4 => (level(), word("room room cave water"), area()).prop_map(|(level, kind, area)| format!("draw {level} {kind} {area}")),
        2 => (level(), word("round polygon"), corner(), 1..5).prop_map(|(level, kind, at, radius)| format!("draw {level} {kind} {at} {radius}{}", if kind == "round" { "" } else { " 7" })),
        1 => (level(), corner(), corner(), corner(), corner()).prop_map(|(level, a, b, c, d)| format!("draw {level} room {a} {b} {c} {d}")),
        5 => (level(), square(), square(), word("1 1 2 0.5")).prop_map(|(level, a, b, width)| format!("draw {level} passage {a} {b} {width}")),
        4 => (level(), word("door secret-door double-door portcullis opening wall"), side()).prop_map(|(level, kind, at)| format!("draw {level} {kind} {at}")),
        2 => (level(), word("stairs spiral shaft altar"), square(), word("up down 1 surface")).prop_map(|(level, kind, at, to)| format!("draw {level} {kind} {at} to {to}")),
        5 => (level(), trick, square()).prop_map(|(level, kind, at)| format!("draw {level} {kind} {at}")),
        4 => (room(), -3..4, -3..4).prop_map(|(room, x, y)| format!("move {room} {x},{y}")),
        2 => (room(), area()).prop_map(|(room, area)| format!("resize {room} {area}")),
        3 => (level(), word("divide erase"), area()).prop_map(|(level, verb, area)| format!("{verb} {level} {area}")),
        2 => (level(), square()).prop_map(|(level, at)| format!("erase {level} {at}")),
        2 => (word("erase lock put put"), room()).prop_map(|(verb, room)| format!("{verb} {room}")),
        3 => word("A B C").prop_map(|exit| format!("go {exit}")),
        2 => (level(), word("roll stock join renumber")).prop_map(|(level, verb)| format!("{verb} {level}")),
        1 => (level(), word("crypts caverns warren"), corner(), corner()).prop_map(|(level, kind, a, b)| format!("fill {level} {kind} {a} {b}")),
        1 => word("add 2-remove").prop_map(|deed| format!("level {}", deed.replace('-', " "))),
    ]
}

fn crawl_edit() -> impl Strategy<Value = String> {
    let forms = vec![
        "add",
        "add Hall from #",
        "remove #",
        "link # to @",
        "unlink # to @",
        "unlink #",
        "go A",
        "go B",
        "go #",
        "back",
        "deeper",
        "put #",
        "unroll",
        "reroll detail",
        "reroll event",
    ];
    (prop::sample::select(forms), 1..8_u8, 1..8_u8)
        .prop_map(|(form, a, b)| form.replace('#', &a.to_string()).replace('@', &b.to_string()))
}

/// After each action the dungeon must be whole and have no grave fault;
/// and undoing them all must give back the start.
fn survives(start: &Dungeon, actions: &[String]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("d");
    start.save_new(&path).unwrap();
    let mut file = DungeonFile::open(&path).unwrap();
    let mut mirror = start.clone();
    let mut done = Vec::new();
    for action in actions {
        let said = mirror.act(action);
        assert!(
            !said.as_ref().is_err_and(|error| error.to_string().contains("names the")),
            "{done:?} {action}: {said:?}"
        );
        if said.is_ok() {
            file.act(action).unwrap();
            done.push(action);
            assert_eq!(grave_faults(&mirror), [""; 0], "{done:?}");
        }
    }
    assert!(
        Dungeon::from_json(&mirror.to_json()).unwrap() == Dungeon::open(&path).unwrap(),
        "{done:?}"
    );
    assert!(mirror.to_html(Default::default()).is_ok());
    done.iter().for_each(|_| drop(file.undo().unwrap()));
    assert!(Dungeon::open(&path).unwrap() == *start, "{done:?}");
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn no_run_of_strokes_overlaps_places_or_loosens_a_way(seed in 0..99_u8, actions in prop::collection::vec(stroke(), 60)) {
        let options = small(&seed.to_string());
        survives(&if seed % 2 == 0 { options.blank() } else { options }.generate().unwrap(), &actions);
    }

    #[test]
    fn no_run_of_edits_breaks_a_crawl(seed in 0..99_u8, actions in prop::collection::vec(crawl_edit(), 40)) {
        let kind = if seed % 2 == 0 { Crawl::pointcrawl } else { Crawl::depthcrawl };
        survives(&kind(&seed.to_string()).generate().unwrap(), &actions);
    }
}

#[test]
fn a_sheet_is_not_cut_short_of_its_working_edge() {
    let mut dungeon = small("3").generate().unwrap();
    play(&mut dungeon, "construct 1");
    let size = &json(&dungeon)["levels"][0]["size"];
    play(&mut dungeon, &format!("erase 1 0,0 {},{}", size[0], size[1]));
    cannot(&mut dungeon, "level 1 size 20x20", "too small");
    let mut all = json(&dungeon);
    all["levels"][0]["working_edge"][1] = serde_json::json!([200, 200]);
    assert!(Dungeon::from_json(&all.to_string()).unwrap_err().to_string().contains("working edge"));
}

#[test]
fn a_level_that_is_rolled_again_has_other_creatures_in_its_rooms() {
    let mut dungeon = paper();
    let mut lairs = || {
        play(&mut dungeon, "roll 1");
        let all = json(&dungeon);
        let rooms = list(&all, "places")
            .iter()
            .filter(is_room)
            .filter(|room| !list(room, "creatures").is_empty());
        rooms
            .map(|room| (room["key"].clone(), room["creatures"][0]["name"].clone()))
            .collect::<Vec<_>>()
    };
    let first = lairs();
    let second = lairs();
    assert!(
        first.len() > 3
            && first.iter().filter(|lair| second.contains(lair)).count() * 2 < first.len()
    );
}

#[test]
fn a_transporter_passage_to_another_level_is_refused() {
    let mut dungeon = drawn(&format!(
        "{TWO_ROOMS}; draw 1 passage 4.5,5.5 4.5,20.5; draw 2 passage 4.5,5.5 4.5,20.5"
    ));
    cannot(&mut dungeon, "draw 1 transporter-passage 9.5,3.5 to 2 4.5,15.5", "its own level");
}

#[test]
fn stocking_a_new_room_leaves_the_old_empty_ones_empty() {
    let mut dungeon = undercroft::Underworld::new("2").levels(1).generate().unwrap();
    play(&mut dungeon, "draw 1 room 10,10 14,14");
    let said = play(&mut dungeon, "stock 1");
    assert!(said.starts_with("Stocked 1 empty room:"), "{said}");
}
