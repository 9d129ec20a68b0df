use serde_json::{Value, json};
use undercroft::Dungeon;

use crate::support::*;

fn one_page() -> Value {
    let rect = |x, y, w, h| json!({ "x": x, "y": y, "w": w, "h": h });
    let door = |x, y, across, down, kind| json!({ "x": x, "y": y, "dir": { "x": across, "y": down }, "type": kind });
    json!({
        "version": "1.2.4b", "title": "The Salt <Vault>", "story": "It was a salt store once.",
        "rects": [
            rect(0, 0, 1, 1), rect(-2, -4, 5, 4), rect(3, -2, 1, 1), { "x": 4, "y": -4, "w": 5, "h": 5, "rotunda": true },
            rect(-3, -2, 1, 1), rect(-6, -3, 3, 3), rect(-5, -4, 1, 1),
        ],
        "doors": [door(0, 0, 0, -1, 3), door(3, -2, 1, 0, 4), door(-3, -2, -1, 0, 6), door(-5, -4, 0, -1, 8)],
        "notes": [{ "text": "A cracked bell.", "ref": "7", "pos": { "x": 6.5, "y": -1.5 } }],
        "columns": [{ "x": -1, "y": -3 }, { "x": 2, "y": -3 }],
        "water": [{ "x": -2, "y": -1 }, { "x": -1, "y": -1 }, { "x": 40, "y": 40 }],
    })
}

const PLAN: [&str; 5] = [
    "SUU SU F DSR F F F . . .",
    ". . . . F F F DL F F",
    ". . . . F F F . F F",
    ". . . . . DPB . . . .",
    ". . . SDD SD F . . . .",
];

fn tsv() -> String {
    PLAN.map(|row| row.replace('.', "").replace(' ', "\t") + "\n").concat()
}

/// The same plan, two squares in from the edge of its cells.
fn donjon() -> Value {
    let bits = |(x, word): (usize, &str)| match word {
        "." => 0,
        "F" if x > 7 => 2 | 2 << 6,
        "DSR" => 4 | 0x10_0000,
        "DL" => 4 | 0x4_0000,
        "DPB" => 4 | 0x20_0000,
        _ => 4,
    };
    let mut cells = vec![vec![0; 12]; 2];
    cells.extend(PLAN.map(|row| [0, 0].into_iter().chain(row.split(' ').enumerate().map(bits)).collect()));
    (2..5).for_each(|row| cells[row][6..9].fill(2 | 1 << 6));
    let contents = json!({ "inhabited": "3 x Goblin", "detail": { "room_features": "A dry\n  well", "monster": ["3 x Goblin", "--", "Treasure: 9 ep"] } });
    let doors = json!({ "west": [{ "row": 1, "col": 7, "type": "locked", "desc": "Iron door", "trap": "A needle" }] });
    json!({
        "cells": cells, "cell_bit": {}, "details": { "special": null }, "settings": { "name": "The Well House", "bleed": "2" },
        "rooms": [null, { "id": 1 }, { "id": 2, "contents": contents, "doors": doors }],
        "stairs": [{ "row": 0, "col": 0, "dir": "east", "key": "up" }, { "row": 4, "col": 3, "dir": "east", "key": "down" }],
        "corridor_features": { "a": { "detail": "A cold draught", "marks": [{ "row": 0, "col": 2 }] } },
    })
}

fn imported(content: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.txt"), content).unwrap();
    done(folder.path(), "import map.txt d --seed 1");
    let dungeon = Dungeon::open(folder.path().join("d")).unwrap();
    assert_eq!(dungeon.check(), []);
    crate::support::json(&dungeon)
}

/// Each way that is more than an opening.
fn ways(dungeon: &Value) -> Vec<String> {
    let ways = list(dungeon, "ways").iter().filter(|way| way["kind"] != "opening");
    let named = |way: &Value| {
        ["secret", "locked"].into_iter().find(|flag| way[flag] == true).unwrap_or(text(way, "kind")).to_owned()
    };
    let mut ways: Vec<String> = ways.map(named).collect();
    ways.sort();
    ways
}

#[test]
fn a_one_page_dungeon_keeps_its_rooms_doors_stairs_columns_water_and_notes() {
    let all = imported(&one_page().to_string());
    assert_eq!([&all["name"], &all["history"]], ["The Salt <Vault>", "It was a salt store once."]);
    assert_eq!(ways(&all), ["portcullis", "secret", "stairs", "stairs"]);
    let round = find(&all, "places", &"1-7".into());
    assert_eq!([&round["shape"], &round["notes"][0]], ["round", "A cracked bell."]);
    let features: Vec<&str> = list(&all, "places")
        .iter()
        .filter(is_room)
        .flat_map(|room| list(room, "features"))
        .map(|feature| text(feature, "kind"))
        .collect();
    assert_eq!(features, ["pillar", "pillar", "water"]);
}

#[test]
fn donjons_json_keeps_its_numbers_creatures_and_words() {
    let all = imported(&donjon().to_string());
    assert_eq!(ways(&all), ["locked", "portcullis", "secret", "stairs", "stairs"]);
    let room = find(&all, "places", &"1-2".into());
    assert_eq!((&room["description"], &room["creatures"][0]["count"]), (&json!("A dry well."), &json!(3)));
    assert!(room["notes"].to_string().contains("Treasure: 9 ep"));
    assert!(["Iron door. Trap: A needle", "A cold draught"].iter().all(|words| all.to_string().contains(words)));
}

#[test]
fn donjons_tsv_reads_the_same_however_it_was_saved() {
    let clean = imported(&tsv());
    assert_eq!(ways(&clean), ["door", "portcullis", "secret", "stairs", "stairs"]);
    assert_eq!(list(&clean, "places").iter().filter(is_room).count(), 2);
    let trimmed: String = tsv().lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    for saved in [
        tsv().replace('\n', "\r\n"),
        format!("\u{feff}{}\n\n", tsv()),
        tsv().to_lowercase(),
        trimmed,
        tsv().replace('\n', "\n \n"),
        tsv().replace('F', "\"F\""),
    ] {
        assert_eq!(imported(&saved), clean);
    }
}

#[test]
fn a_map_becomes_a_level_that_is_joined_on_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let (at, open) = (folder.path(), || Dungeon::open(folder.path().join("d")).unwrap());
    std::fs::write(at.join("vault.json"), one_page().to_string()).unwrap();
    done(at, "new underworld d --seed 1 --levels 1 --size 24x24");
    let before = open();
    done(at, "import vault.json d --as-level");
    assert_eq!((open().levels().count(), open().check()), (2, vec![]));
    done(at, "undo d");
    assert!(open() == before);

    let (page, cells) = (one_page().to_string(), donjon().to_string());
    let vast = json!({ "rects": [{ "x": 0, "y": 0, "w": 60000, "h": 60000 }] }).to_string();
    let bad = [
        (&page[..page.len() / 2], "cut short"),
        (&cells[..cells.len() - 1], "cut short"),
        (&tsv()[..tsv().len() - 6], "cut short"),
        (&tsv().replace("DL", "Q"), "line 2"),
        (&page.replace("\"w\":5", "\"w\":-5"), "cannot be read"),
        (&vast, "too large"),
        ("{\"rects\":[]}", "no floor"),
        ("{\"name\":\"a parcel\"}", "not a"),
    ];
    for (content, cause) in bad {
        std::fs::write(at.join("bad"), content).unwrap();
        refused(at, "import bad d --as-level", cause);
        refused(at, "import bad other", cause);
    }
    assert!(open() == before && !at.join("other").exists());
}

proptest::proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_tampered_map_is_imported_or_refused(is_donjons: bool, changes in crate::formats::changes()) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("map"), crate::formats::tampered(&if is_donjons { donjon() } else { one_page() }, &changes)).unwrap();
        let run = run(folder.path(), "import map d");
        assert!(run.code == 0 || run.code == 1 && run.err.contains("hint: "), "{}", run.err);
        assert_eq!(Dungeon::open(folder.path().join("d")).is_ok(), run.code == 0);
    }
}
