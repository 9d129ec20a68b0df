//! Hand-made dungeons, each broken in one way.

use serde_json::{Value, json};
use undercroft::{Dungeon, Style};

fn room(id: &str, level: &str, [x, y, right, down]: [i32; 4]) -> Value {
    json!({"id": id, "level": level, "kind": "room", "key": id, "outline": [[[x, y], [right, y], [right, down], [x, down]]]})
}

/// Three rooms in a row, and a trapdoor from the last to a fourth.
fn sound() -> Value {
    json!({
        "format": 1, "procedure": "underworld", "name": "Test", "seed": "1", "party": {"place": "surface"},
        "levels": [{"id": "1", "depth": 1, "size": [20, 20]}, {"id": "2", "depth": 2, "size": [20, 20], "origin": [3, 0]}],
        "places": [
            {"id": "surface", "kind": "surface"},
            room("a", "1", [0, 0, 4, 4]), room("b", "1", [4, 0, 8, 4]), room("c", "1", [8, 0, 12, 4]), room("d", "2", [5, 0, 9, 4]),
        ],
        "ways": [
            {"id": "in", "from": "surface", "to": "a", "kind": "stairs", "to_point": [1, 1]},
            {"id": "ab", "from": "a", "to": "b", "kind": "door", "at": [[4, 1], [4, 2]]},
            {"id": "bc", "from": "b", "to": "c", "kind": "door", "at": [[8, 1], [8, 2]]},
            {"id": "cd", "from": "c", "to": "d", "kind": "trapdoor", "from_point": [10, 2], "to_point": [7, 2]},
        ],
    })
}

/// Each fault as its code and its places.
fn faults(change: impl FnOnce(&mut Value)) -> Vec<String> {
    let mut dungeon = sound();
    change(&mut dungeon);
    let faults = Dungeon::from_json(&dungeon.to_string()).unwrap().check();
    assert!(
        faults
            .iter()
            .all(|fault| fault.places().iter().all(|place| fault.message().contains(place)))
    );
    faults.iter().map(|fault| format!("{} {}", fault.code(), fault.places().join(" "))).collect()
}

fn add(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

#[test]
fn faults_of_drawing() {
    assert_eq!(faults(|_| ()), [""; 0]);
    assert_eq!(faults(|d| d["places"][4] = room("d", "2", [5, 0, 21, 4])), ["off-sheet d"]);
    assert_eq!(
        faults(|d| d["places"][3] = room("c", "1", [7, 0, 12, 4])),
        ["overlap b c", "not-in-wall c"]
    );
    assert_eq!(faults(|d| d["ways"][1]["at"] = json!([[2, 0], [3, 0]])), ["not-in-wall b"]);
    assert_eq!(faults(|d| d["places"][2]["key"] = "a".into()), ["same-key a b"]);
    assert_eq!(faults(|d| d["ways"][0]["to_point"] = json!([15, 15])), ["loose-end a"]);
    assert_eq!(faults(|d| d["levels"][1]["origin"] = json!([0, 0])), ["out-of-line c d"]);
}

#[test]
fn faults_of_getting_about() {
    assert_eq!(faults(|d| add(&mut d["places"], room("e", "1", [0, 9, 4, 12]))), ["unreachable e"]);
    assert_eq!(faults(|d| d["ways"][3]["one_way"] = true.into()), ["no-way-out d"]);
    assert_eq!(faults(|d| d["ways"][3]["varies"] = true.into()), ["shut-in d"]);
    assert_eq!(faults(|d| d["ways"][2]["secret"] = true.into()), [""; 0]);
    let trap = |d: &mut Value| {
        d["ways"][2]["one_way"] = true.into();
        add(
            &mut d["ways"],
            json!({"id": "cb", "from": "c", "to": "b", "kind": "door", "secret": true, "at": [[8, 3], [8, 4]]}),
        );
    };
    assert_eq!(faults(trap), ["secret-way-out c", "secret-way-out d"]);
}

#[test]
fn the_audit_walks_the_states_of_tricks() {
    // The door from b to c is there only in the states given.
    let with = |places: Value, more: Value| {
        faults(|d| {
            d["ways"][2]["varies"] = true.into();
            let mut trick = json!({"id": "t", "kind": "fleeting-door", "level": "1", "places": places, "ways": ["bc"]});
            trick.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
            d["tricks"] = json!([trick]);
        })
    };
    let own = json!(["c", "d"]);
    let states = json!([{"name": "gone"}, {"name": "there", "on": [7], "opens": ["bc"]}]);
    assert_eq!(with(own.clone(), json!({"states": states, "turns": "1d6"})), [""; 0]);
    assert_eq!(with(json!(["c"]), json!({"states": states, "turns": "1d6"})), ["shut-in d"]);
    assert_eq!(with(own.clone(), json!({"states": states})), ["unreachable c", "unreachable d"]);
    assert_eq!(
        with(own, json!({"states": states, "roll": "door"})),
        ["unreachable c", "unreachable d"]
    );

    // A room that drops the party in, and whose only door never opens again.
    let oubliette = |d: &mut Value| {
        d["ways"][3]["one_way"] = true.into();
        add(
            &mut d["ways"],
            json!({"id": "up", "from": "d", "to": "a", "kind": "stairs", "varies": true, "one_way": true, "from_point": [6, 1], "to_point": [2, 2]}),
        );
        d["tricks"] = json!([{"id": "t", "kind": "random-stairs", "level": "2", "places": ["d"], "ways": ["up"], "roll": "stairs", "states": [{"name": "odd", "on": [1, 3, 5]}]}]);
    };
    assert_eq!(faults(oubliette), ["no-way-out d"]);

    // Whoever comes to b is sent back to a, and so never gets past it.
    let forced = json!({"id": "ba", "from": "b", "to": "a", "kind": "transporter", "one_way": true, "forced": true, "from_point": [6, 2], "to_point": [2, 2]});
    assert_eq!(faults(|d| add(&mut d["ways"], forced)), ["unreachable c", "unreachable d"]);
}

#[test]
fn json_that_cannot_be_a_dungeon_is_refused() {
    for (pointer, value, cause) in [
        ("/format", json!(3), "newer Undercroft"),
        ("/ways/1/to", json!("z"), "ab names the place \"z\""),
        ("/ways/1/to", json!(null), "neither a \"to\" nor an \"end\""),
        ("/ways/1/at", json!([[4, 1]]), "points in \"at\""),
        ("/ways/1/kind", json!("wormhole"), "wormhole"),
        ("/places/2/id", json!("a"), "two places have the id \"a\""),
        ("/places/2/level", json!("9"), "b names the level \"9\""),
        ("/places/2/outline", json!([]), "b has no outline"),
        ("/places/2/outline/0/0", json!([1e30, 0]), "far off any sheet"),
        ("/places/0/kind", json!("room"), "exactly one place"),
        ("/levels/0/size", json!([100_000, 100_000]), "squares a side"),
        ("/levels/0/depth", json!(0), "a depth from 1"),
        ("/party", json!({"place": "surface", "morale": 3}), "morale"),
    ] {
        let mut dungeon = sound();
        *dungeon.pointer_mut(pointer).unwrap() = value;
        let error = Dungeon::from_json(&dungeon.to_string()).unwrap_err().to_string();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn a_bare_hand_made_dungeon_can_be_drawn_and_keyed() {
    let dungeon = Dungeon::from_json(&sound().to_string()).unwrap();
    assert!(
        dungeon
            .to_markdown()
            .unwrap()
            .contains("**West** door to b. **Trapdoor** down to level 2, room d.")
    );
    assert_eq!(dungeon.to_html(Style::Ink).unwrap().matches("class=\"place\"").count(), 4);
}
