//! What Foundry, Roll20 and the other importers are known to need of our files.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};
use undercroft::Underworld;

use crate::served::App;
use crate::support::*;

fn as_a_roll_table(table: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.md"), table).unwrap();
    serde_json::from_str(&done(folder.path(), "table export a.md --format foundry")).unwrap()
}

/// The die, and each row's span and text.
fn read_back(table: &Value) -> (String, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), table.to_string()).unwrap();
    let all: Value =
        serde_json::from_str(&done(folder.path(), "table list a.json --json")).unwrap();
    let rows =
        list(&all[0], "rows").iter().map(|row| json!([row["low"], row["high"], row["text"]]));
    (text(&all[0], "die").into(), rows.collect())
}

#[test]
fn a_table_that_starts_at_nought_can_be_drawn_from_and_comes_back_as_it_was() {
    let table =
        as_a_roll_table("## T (1d4-1)\n| 1d4-1 | Result |\n|-|-|\n| 0-1 | a |\n| 2-3 | b |");
    assert_eq!(
        [&table["results"][0]["range"], &table["results"][1]["range"]],
        [&json!([-1, 1]), &json!([2, 3])]
    );
    assert_eq!(read_back(&table).1, [json!([0, 1, "a"]), json!([2, 3, "b"])]);
}

#[test]
fn dice_are_written_and_read_as_foundry_means_them() {
    for (ours, theirs) in [
        ("d66", "(1d6*10+1d6)"),
        ("d66+100", "(1d6*10+1d6)+100"),
        ("1d6x6", "1d6*6"),
        ("2d6!", "2d6x10=6"),
        ("4d6kh3", "4d6kh3"),
    ] {
        let table = as_a_roll_table(&format!("## T (d2)\n1. [[{ours}]] rats\n2. b"));
        assert_eq!(table["results"][0]["text"], format!("[[{theirs}]] rats"));
        let dice: undercroft::Dice = ours.parse().unwrap();
        assert_eq!(read_back(&table).1[0][2], format!("[[{dice}]] rats"));
    }
    let die_of = |formula: &str, ranges: [[i32; 2]; 2]| {
        let results = ranges.map(|range| json!({ "text": "a", "range": range }));
        read_back(&json!({ "name": "T", "formula": formula, "results": results })).0
    };
    assert_eq!(die_of("1d66", [[1, 30], [31, 66]]), "1d66");
    assert_eq!(die_of("1d66", [[11, 36], [41, 66]]), "d66");
    assert_eq!(die_of("1d6x6", [[1, 5], [6, 36]]), "1d6!");
}

#[test]
fn an_inline_roll_is_its_dice_whatever_its_command_and_label() {
    for roll in
        ["[[/r 2d6 #how many]]{2d6 rats}", "[[/gmroll 2d6]] rats", "[[/br 2d6 # x]]{2d6} rats"]
    {
        let results =
            [json!({ "text": roll, "range": [1, 1] }), json!({ "text": "b", "range": [2, 2] })];
        let (_, rows) = read_back(&json!({ "name": "T", "formula": "1d2", "results": results }));
        assert_eq!(rows[0][2], "[[2d6]] rats", "{roll}");
    }
}

fn with_a_hidden_room() -> tempfile::TempDir {
    let mut dungeon = Underworld::new("1").levels(1).size(20, 20).blank().generate().unwrap();
    play(&mut dungeon, "draw 1 room 2,2 6,6; draw 1 room 6,2 9,6; draw 1 secret door 6,3.5");
    play(&mut dungeon, "draw 1 stairs 1.5,3.5 to surface; draw 1 pillar 4,4");
    let folder = tempfile::tempdir().unwrap();
    dungeon.save_new(folder.path().join("d")).unwrap();
    folder
}

#[test]
fn a_modules_manifest_is_verified_and_is_no_older_than_its_documents() {
    let folder = with_a_hidden_room();
    done(folder.path(), "export d --format foundry -o keep");
    let read = |name: &str| -> Value {
        serde_json::from_slice(&fs::read(folder.path().join("keep").join(name)).unwrap()).unwrap()
    };
    let scene = &read("dungeon.json")["Scene"][0];
    let compatibility = json!({ "minimum": scene["_stats"]["coreVersion"], "verified": "13" });
    assert_eq!(read("module.json")["compatibility"], compatibility);
    assert!(scene.get("thumb").is_none());
}

#[test]
fn pillars_block_sight_and_a_hidden_room_in_a_picture_is_warned_of() {
    let folder = with_a_hidden_room();
    let at = folder.path();
    for order in ["uvtt -o table", "battle-map -o map.pdf"] {
        let warning = run(at, &format!("export d --format {order}")).err;
        assert!(warning.contains("1 hidden room (1-2)"), "{order}: {warning}");
    }
    assert_eq!(run(at, "export d --format battle-map --room 1-1 -o room.pdf").err, "");
    let file: Value =
        serde_json::from_slice(&fs::read(at.join("table/level-1.json")).unwrap()).unwrap();
    let is_the_pillar = |line: &Value| {
        let is_near = |point: &Value| {
            ["x", "y"].iter().all(|it| (point[it].as_f64().unwrap() - 5.0).abs() < 0.5)
        };
        line.as_array().unwrap().iter().all(is_near)
    };
    assert!(list(&file, "line_of_sight").iter().any(is_the_pillar));
    assert_eq!(file["objects_line_of_sight"], json!([]));
}

#[test]
fn no_two_downloads_have_one_name() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new underworld d --levels 2 --size 20x20 --blank");
    let app = App::serve(folder.path());
    let formats =
        "png svg uvtt foundry obsidian mermaid drawio excalidraw tldraw canvas".split(' ');
    let name_of =
        |format| app.header(&format!("/d/d/export?format={format}"), "content-disposition");
    assert_eq!(formats.map(name_of).collect::<BTreeSet<_>>().len(), 10);
}
