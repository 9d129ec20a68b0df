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
    cells.extend(
        PLAN.map(|row| [0, 0].into_iter().chain(row.split(' ').enumerate().map(bits)).collect()),
    );
    (2..5).for_each(|row| cells[row][6..9].fill(2 | 1 << 6));
    cells[2][4] |= i32::from(b'a') << 24;
    let hidden = [
        "Locked Iron Chest",
        "--",
        "30 cp, 1,200 gp, 2 pp, 2 x onyx (50 gp), an agate cup (25 gp), Wand of Fear (rare, dmg 210), a cheese",
    ];
    let lair = json!({ "detail": { "monster": ["Dao (cr 11, mm 143) and 2 x Harpy (cr 1, mm 181); easy, 7600 xp"], "hidden_treasure": hidden } });
    let contents = json!({ "inhabited": "3 x Goblin", "detail": { "room_features": "A dry\n  well", "monster": ["3 x Goblin", "--", "Treasure: 9 ep"] } });
    let doors = json!({ "west": [{ "row": 1, "col": 7, "type": "locked", "desc": "Iron door", "trap": "A needle" }],
"east": [{ "row": 0, "col": 3, "desc": "Secret Trapped Stone Door", "secret": "A bookcase pivots", "trap": "Acid" }] });
    json!({
        "cells": cells, "cell_bit": {}, "details": { "special": null }, "settings": { "name": "The Well House", "bleed": "2" },
        "rooms": [null, { "id": 1, "contents": lair }, { "id": 2, "contents": contents, "doors": doors }],
        "stairs": [{ "row": 0, "col": 0, "dir": "east", "key": "up" }, { "row": 4, "col": 3, "dir": "east", "key": "down" }],
        "corridor_features": { "a": { "detail": "A cold draught", "marks": [{ "row": 2, "col": 4 }] } },
        "wandering_monsters": { "1": "2 x Gargoyle, searching for a thief", "2": "Orc (cr 1/2, mm 246) and 3 x Boggle (cr 1/8, vgm 128); easy, 175 xp, lost and desperate" },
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
        ["secret", "locked"]
            .into_iter()
            .find(|flag| way[flag] == true)
            .unwrap_or(text(way, "kind"))
            .to_owned()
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
    assert_eq!(
        (&room["description"], &room["creatures"][0]["count"]),
        (&json!("A dry well."), &json!(3))
    );
    assert_eq!(
        [&room["treasure"]["gold"], &room["treasure"]["silver"], &room["notes"]],
        [&json!(4), &json!(5), &Value::Null]
    );
    let lair = find(&all, "places", &"1-1".into());
    let hoard = json!({
        "silver": 3, "gold": 1220, "gems": [50, 50], "jewellery": [{ "name": "an agate cup", "value": 25 }],
        "magic": [{ "kind": "other", "name": "Wand of Fear", "power": "rare, dmg 210" }], "concealment": "Locked Iron Chest.",
    });
    assert_eq!(
        (&lair["treasure"], &lair["notes"]),
        (&hoard, &json!(["With the treasure: a cheese."]))
    );
    let key = Dungeon::from_json(&all.to_string()).unwrap().to_markdown().unwrap();
    for words in [
        "**2 Harpies**. CR 1, MM 181.",
        "Iron door. Trap: A needle",
        "| 1 | gargoyles, searching for a thief | 2 |",
    ] {
        assert!(key.contains(words), "{words}: {key}");
    }
}

#[test]
fn a_corridor_feature_is_in_the_square_that_bears_its_letter() {
    let all = imported(&donjon().to_string());
    let marked =
        list(&all, "places").iter().find(|place| place["notes"][0] == "A cold draught").unwrap();
    let secret = list(&all, "ways").iter().find(|way| way["secret"] == true).unwrap();
    let mut corners = marked["outline"][0].as_array().unwrap().iter();
    // The secret door stands in the far side of the next square.
    assert_eq!(marked["kind"], "passage");
    assert!(corners.any(|corner| corner[0] == secret["at"][0][0].as_i64().unwrap() - 1
        && corner[1] == secret["at"][0][1]));
}

#[test]
fn donjons_wanderers_are_met_and_its_traps_are_kept_from_the_players() {
    let mut dungeon = Dungeon::from_json(&imported(&donjon().to_string()).to_string()).unwrap();
    let said = play(&mut dungeon, "put 1-1; rest wanderer=6 creature=2");
    assert!(said.contains("Wandering: 1 orc and 3 Boggles (HD 1"), "{said}");
    quietly(&mut dungeon, "search search=1");
    let told = told_players(&dungeon);
    assert!(
        told.contains("A bookcase pivots") && !told.contains("Trap") && !told.contains("Acid"),
        "{told}"
    );
}

#[test]
fn watabous_door_with_keyholes_is_locked_however_its_numbers_are_written() {
    let mut page = one_page();
    page["doors"][1]["type"] = 5.into();
    assert!(!ways(&imported(&page.to_string())).contains(&"locked".into()));
    page["notes"][0]["text"] = "A bell hides a key.".into();
    let gate = json!({ "text": "A gate with a keyhole to the east.", "ref": "1", "pos": { "x": 0.5, "y": -2 } });
    page["notes"].as_array_mut().unwrap().push(gate);
    let all = imported(&page.to_string());
    assert!(
        ways(&all).contains(&"locked".into()) && all.to_string().contains("Its key is in room 7.")
    );
    assert_eq!(imported(&page.to_string().replace(":5,", ":5.0,").replace(":3,", ":3.0,")), all);
}

#[test]
fn a_file_of_another_kind_is_told_for_what_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let vtt = br#"{"format":0.3,"line_of_sight":[],"portals":[]}"#;
    for (bytes, kind) in
        [(&vtt[..], "Universal VTT"), (b"PK\x03\x04\x14\0\xff", "a zip"), (b"\x89PNG\r\n", "a PNG")]
    {
        std::fs::write(folder.path().join("map"), bytes).unwrap();
        refused(folder.path(), "import map d", kind);
        assert!(run(folder.path(), "import map d").err.contains("what can be imported is"));
    }
}

#[test]
fn a_flowcharts_labels_lose_their_html() {
    let all = imported(
        "graph TD\n1(\"<b>Porch</b>\") --- 2[\"Salt &amp; Tar Store\"]\n2 --- 3[\"<b>?</b>\"]\n",
    );
    let names: Vec<&str> =
        list(&all, "places").iter().filter(is_room).map(|room| text(room, "name")).collect();
    assert_eq!(names, ["Porch", "Salt & Tar Store"]);
    assert!(list(&all, "ways").iter().any(|way| way["end"] == "unexplored"));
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
    let at = folder.path();
    let open = || Dungeon::open(folder.path().join("d")).unwrap();
    std::fs::write(at.join("vault.json"), one_page().to_string()).unwrap();
    done(at, "new underworld d --seed 1 --levels 1 --size 24x24");
    let before = open();
    done(at, "import vault.json d --as-level");
    assert_eq!((open().levels().count(), open().check()), (2, vec![]));
    done(at, "undo d");
    assert!(open() == before);

    let page = one_page().to_string();
    let cells = donjon().to_string();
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

#[test]
fn a_flowchart_keeps_a_figure_in_a_name_and_takes_a_spaced_list_of_rooms() {
    let all = imported("graph TD\na[Porch] --- b[10-foot pit] --- c[Den]\nclass b, c cave\n");
    let names: Vec<&str> =
        list(&all, "places").iter().filter(is_room).map(|room| text(room, "name")).collect();
    assert_eq!(names, ["Porch", "10-foot pit", "Den"]);
}
