//! The dice spare what the referee made; and the pencil takes nothing that it was not aimed at.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::{Value, json};
use undercroft::{Dungeon, Underworld};

use crate::support::{self, cannot, cases, find, is_room, list, play, text};

static FORTY_TWO: LazyLock<Dungeon> =
    LazyLock::new(|| Underworld::new("42").levels(3).generate().unwrap());

fn place(all: &Value, id: &str) -> Value {
    find(all, "places", &id.into()).clone()
}

fn ways_of<'a>(all: &'a Value, id: &'a str) -> impl Iterator<Item = &'a Value> {
    list(all, "ways").iter().filter(move |way| way["from"] == id || way["to"] == id)
}

/// Each door and stair of a place, as it is seen from there.
fn doors(all: &Value, id: &str) -> BTreeSet<String> {
    let door = |way: &Value| match way["at"].is_null() {
        true => {
            json!([way[if way["from"] == id { "from_point" } else { "to_point" }], way["secret"]])
                .to_string()
        }
        false => json!([way["at"], way["kind"], way["secret"], way["locked"], way["one_way"]])
            .to_string(),
    };
    ways_of(all, id).map(door).collect()
}

/// West, north, east and south.
fn sides(place: &Value) -> [f64; 4] {
    let along = |axis: usize| {
        place["outline"][0]
            .as_array()
            .unwrap()
            .iter()
            .map(move |corner| corner[axis].as_f64().unwrap())
    };
    [
        along(0).fold(f64::MAX, f64::min),
        along(1).fold(f64::MAX, f64::min),
        along(0).fold(0.0, f64::max),
        along(1).fold(0.0, f64::max),
    ]
}

fn resized(room: &Value, [west, north, east, south]: [f64; 4]) -> String {
    format!("resize @{} {west},{north} {east},{south}", text(room, "id"))
}

/// One of the things that a referee may do to a room.
fn handiwork(room: &Value, kind: usize) -> String {
    let id = text(room, "id");
    let level = text(room, "level");
    let [west, north, east, south] = sides(room);
    let x = ((west + east) / 2.0).floor();
    let y = ((north + south) / 2.0).floor();
    match kind {
        0 => format!("lock @{id}"),
        1 => format!("note @{id}: mine"),
        2 => format!("set @{id} description: My own words."),
        3 => format!("set @{id} creatures:"),
        4 => format!("draw {level} pit {x}.5,{y}.5"),
        5 => format!("draw {level} statue {x}.5,{y}.5"),
        6 => format!("divide {level} {x},{north} {x},{south}"),
        7 => resized(room, [west, north, east - 1.0, south]),
        _ => format!("move @{id} 1,0"),
    }
}

const DICE: [&str; 14] = [
    "roll 1",
    "roll 1",
    "roll 2",
    "stock 1",
    "join 1",
    "fill 1 warren 1,1 29,29",
    "extend",
    "offshoot 1",
    "between 1",
    "construct 1",
    "revamp 1 edge apply",
    "revamp 1 passages rooms restock apply",
    "revamp 2 all apply",
    "finish 1",
];

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn no_roll_of_the_dice_changes_what_the_referee_made(
        seed: u16,
        marks in prop::collection::vec((0..99_usize, 0..9_usize), 8),
        rolls in prop::collection::vec(prop::sample::select(&DICE[..]), 4),
    ) {
        let mut dungeon = Underworld::new(&seed.to_string()).levels(2).size(30, 30).generate().unwrap();
        let start = support::json(&dungeon);
        let rooms: Vec<&Value> = list(&start, "places").iter().filter(is_room).filter(|room| room["level"] == "1").collect();
        let marked = marks.iter().map(|(room, kind)| (rooms[room % rooms.len()], *kind));
        // A mark at the middle of a ring lands in the room within it.
        let lands = |(room, kind): &(&Value, usize)| {
            let old = place(&support::json(&dungeon), text(room, "id"));
            dungeon.act(&handiwork(room, *kind)).is_ok() && place(&support::json(&dungeon), text(room, "id")) != old
        };
        let made: Vec<(&Value, usize)> = marked.filter(lands).collect();
        for roll in rolls {
            let before = support::json(&dungeon);
            let was_sound = dungeon.check().is_empty();
            if let Err(error) = dungeon.act(roll) {
                // Sparing is no excuse for giving up.
                prop_assert!(!error.to_string().contains("which is yours"), "{roll}: {error}");
                continue;
            }
            let after = support::json(&dungeon);
            let is_cut_off = dungeon.check().iter().any(|fault| fault.code() == "unreachable");
            prop_assert!(!(was_sound && is_cut_off), "{roll}: {:?}", dungeon.check());
            for (room, kind) in &made {
                let id = text(room, "id");
                let old = place(&before, id);
                let new = place(&after, id);
                let has_words = *kind < 4;
                let words = ["name", "description", "notes", "creatures", "treasure"];
                let is_a_blank_to_fill = roll == "stock 1" && [1, 2].contains(kind) && old["treasure"].is_null() && list(&old, "creatures").is_empty();
                let kept = if !has_words { &[][..] } else if is_a_blank_to_fill { &words[..3] } else { &words };
                for field in kept.iter().chain(&["outline", "walls"]) {
                    prop_assert_eq!(&new[field], &old[field], "{} changed the {} of {}", roll, field, id);
                }
                let tricks = |all: &Value| list(all, "tricks").iter().filter(|trick| list(trick, "places").contains(&id.into())).count();
                prop_assert!(list(&old, "features").iter().all(|feature| list(&new, "features").contains(feature)), "{roll}: {id}");
                prop_assert!(tricks(&after) >= tricks(&before), "{roll}: {id}");
                let old_doors = doors(&before, id);
                let new_doors = doors(&after, id);
                prop_assert!(old_doors.is_subset(&new_doors), "{roll} changed a door of {id}");
                prop_assert!(old_doors == new_doors || !has_words || *kind > 0 && !was_sound, "{roll} cut a door in {id}");
            }
        }
    }
}

#[test]
fn a_locked_room_keeps_its_secret_door_through_a_roll_and_is_not_erased() {
    let mut dungeon = FORTY_TWO.clone();
    let start = support::json(&dungeon);
    let mut rooms = list(&start, "places").iter().filter(is_room).map(|room| text(room, "id"));
    let id = rooms.find(|id| ways_of(&start, id).any(|way| way["secret"] == true)).unwrap();
    play(&mut dungeon, &format!("lock {id}"));
    let before = support::json(&dungeon);
    let [west, north, east, south] = sides(&place(&before, id));
    cannot(&mut dungeon, &format!("erase {id}"), "is locked");
    cannot(
        &mut dungeon,
        &format!("erase 1 {},{}", (west + east) / 2.0, (north + south) / 2.0),
        "is locked",
    );
    play(&mut dungeon, "roll 1");
    let after = support::json(&dungeon);
    // A clue that lies in it stays too, though what it led to may be gone.
    let untied = |all: &Value| {
        let mut room = place(all, id);
        let things = room.get_mut("things").and_then(Value::as_array_mut);
        things.into_iter().flatten().for_each(|thing| thing["of"] = Value::Null);
        room
    };
    assert_eq!(
        (doors(&after, id), untied(&after), dungeon.check()),
        (doors(&before, id), untied(&before), vec![])
    );
}

/// Does each of some strokes to each room of a level, by itself.
/// `check` has the room before, the dungeon after, and what was said.
fn with_each_room(
    strokes: impl Fn(&Value) -> Vec<String>,
    check: impl Fn(&Value, &Dungeon, &str),
) -> usize {
    let start = support::json(&FORTY_TWO);
    let mut done = 0;
    for room in list(&start, "places").iter().filter(is_room).filter(|room| room["level"] == "1") {
        for stroke in strokes(room) {
            let mut dungeon = FORTY_TWO.clone();
            match dungeon.act(&stroke) {
                Ok(said) => check(room, &dungeon, &format!("{stroke}: {said}")),
                Err(error) => {
                    assert!(!error.to_string().contains("cannot be drawn"), "{stroke}: {error}")
                }
            }
            done += usize::from(dungeon != *FORTY_TWO);
        }
    }
    done
}

#[test]
fn a_room_that_is_moved_keeps_its_secret_doors_secret_and_its_stairs_in_line() {
    let start = support::json(&FORTY_TWO);
    let secrecy = |all: &Value, id: &str| {
        ways_of(all, id)
            .filter(|way| way["at"].is_array())
            .map(|way| way["secret"] == true)
            .collect::<Vec<_>>()
    };
    let is_of_interest =
        |id: &str| ways_of(&start, id).any(|way| way["secret"] == true || way["at"].is_null());
    let moves = |room: &Value| {
        let steps = ["1,0", "-1,0", "0,1", "0,-1", "2,2", "-3,0", "-2,-2", "2,0", "0,2", "0,-2"]
            .into_iter()
            .filter(|_| is_of_interest(text(room, "id")));
        steps.map(|by| format!("move @{} {by}", text(room, "id"))).collect()
    };
    let done = with_each_room(moves, |room, dungeon, said| {
        let before = secrecy(&start, text(room, "id"));
        let after = secrecy(&support::json(dungeon), text(room, "id"));
        assert!(before.contains(&false) || !after.contains(&false), "{said}");
        assert!(
            !before.contains(&true) || after.contains(&true) || said.contains("a secret door"),
            "{said}"
        );
        assert!(dungeon.check().iter().all(|fault| fault.code() != "out-of-line"), "{said}");
    });
    assert!(done > 15, "{done}");
}

#[test]
fn any_room_can_be_resized_by_a_square_and_says_what_it_loses() {
    let resizings = |room: &Value| {
        let turn = text(room, "key").parse::<usize>().unwrap();
        let moved = |(side, by): (usize, f64)| {
            let mut sides = sides(room);
            sides[side] += by;
            resized(room, sides)
        };
        // Two of the eight for each room, and all for one that was refused.
        let all = (0..8).map(|way| (way % 4, if way < 4 { 1.0 } else { -1.0 })).enumerate();
        all.filter(|(way, _)| way % 4 == turn % 4 || room["id"] == "1-27")
            .map(|(_, way)| moved(way))
            .collect()
    };
    let done = with_each_room(resizings, |room, dungeon, said| {
        let now = place(&support::json(dungeon), text(room, "id"));
        assert!(
            list(&now, "features").len() == list(room, "features").len()
                || said.contains("no room left for"),
            "{said}"
        );
    });
    assert!(done > 100, "{done}");
}

#[test]
fn fill_takes_the_size_that_it_asks_for() {
    let districts = "warren temple crypts labyrinth caverns rotunda halls cells museum lake fungus bowling arena necropolis";
    for (district, seed) in
        districts.split(' ').flat_map(|district| (0..6).map(move |seed| (district, seed)))
    {
        let mut dungeon =
            Underworld::new(&seed.to_string()).levels(1).size(40, 40).blank().generate().unwrap();
        let hint = cannot(&mut dungeon, &format!("fill 1 {district} 1,1 6,6"), "no room there");
        let mut size: Vec<u32> = hint.split(' ').filter_map(|word| word.parse().ok()).collect();
        size.rotate_left(seed % 2);
        let east = 6 + size[0];
        let south = 6 + size[1];
        if seed >= 2 {
            play(&mut dungeon, &format!("draw 1 room 2,6 6,{south}; draw 1 room 6,2 {east},6"));
        }
        play(&mut dungeon, &format!("fill 1 {district} 6,6 {east},{south}"));
    }
}

fn paper(strokes: &str) -> Dungeon {
    let mut dungeon = Underworld::new("1").levels(1).size(30, 30).blank().generate().unwrap();
    play(&mut dungeon, strokes);
    dungeon
}

#[test]
fn a_level_is_built_under_one_that_has_no_way_down() {
    let rooms = "draw 1 room 2,2 6,6; draw 1 room 12,2 16,6; draw 1 passage 4.5,3.5 13.5,3.5";
    let mut dungeon = paper(&format!("{rooms}; draw 1 stairs 2.5,5.5 to surface"));
    assert!(play(&mut dungeon, "extend").contains("stairs are cut in 1-2"));
    assert_eq!((dungeon.levels().count(), dungeon.check()), (2, vec![]));
    assert!(play(&mut paper(rooms), "extend").contains("Built level 2"));
    assert!(play(&mut paper("level 1 name: Blank"), "extend").contains("draw a way down yourself"));
}

#[test]
fn a_spiral_stair_that_is_moved_lines_up_or_else_winds() {
    let start = paper(
        "level add; draw 1 room 4,4 8,8; draw 2 room 3,3 12,12; draw 1 spiral 5.5,5.5; draw 1 stairs 7.5,7.5 to surface",
    );
    for (by, is_straight) in [("3,2", true), ("15,0", false)] {
        let mut dungeon = start.clone();
        let said = play(&mut dungeon, &format!("move 1-1 {by}"));
        let is_a_spiral =
            list(&support::json(&dungeon), "ways").iter().any(|way| way["spiral"] == true);
        assert_eq!(
            (is_a_spiral, said.contains("winds"), dungeon.check()),
            (is_straight, !is_straight, vec![])
        );
    }
}

#[test]
fn a_label_is_moved() {
    let dungeon = paper("label 1 5,5 The Old Mine; label 1 move 5.5,5 8.5,9");
    assert_eq!(
        support::json(&dungeon)["levels"][0]["labels"],
        json!([{ "at": [8, 9], "text": "The Old Mine" }])
    );
}

#[test]
fn a_paper_game_may_go_back_through_a_room_and_finds_no_secret_that_it_need_not() {
    let rooms =
        "draw 1 room 2,2 6,6; draw 1 room 6,2 10,6; draw 1 room 2,6 10,9; draw 1 room 10,2 14,6";
    let doors =
        "draw 1 secret door 6,3.5; draw 1 door 3.5,6; draw 1 door 8.5,6; draw 1 secret door 10,3.5";
    let mut dungeon = paper(&format!("{rooms}; {doors}; draw 1 stairs 2.5,2.5 to surface"));
    let found = |dungeon: &Dungeon| {
        list(&support::json(dungeon), "ways").iter().filter(|way| way["found"] == true).count()
    };
    assert!(!play(&mut dungeon, "record 1 2 3 1").contains("passed through"));
    assert_eq!((found(&dungeon), &place(&support::json(&dungeon), "1-1")["used"]), (0, &json!(2)));
    assert!(play(&mut dungeon, "record 2 4").contains("Only a secret way leads to 1-4"));
    assert_eq!(found(&dungeon), 1);

    let mut dungeon = paper(&format!("{rooms}; {doors}; draw 1 stairs 2.5,2.5 to surface"));
    assert!(
        play(&mut dungeon, "record 1 2").contains("passed through 1-3") && found(&dungeon) == 0
    );
}

#[test]
fn a_revamp_that_does_nothing_says_so() {
    let mut dungeon = paper("draw 1 room 2,2 12,8; note 1-1: mine");
    assert!(play(&mut dungeon, "revamp 1").starts_with("Level 1 is as it was."));
}
