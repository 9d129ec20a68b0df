//! Bestiaries as they are kept, and dungeons that are stocked from them.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;
use undercroft::{Dungeon, Pack, Underworld};

use crate::support::{done, exported, json, list, refused, text};

/// Each holds a mudlark of danger 1 and a bell ogre of danger 4.
const FORMS: &[(&str, &str)] = &[
    (
        "a.md",
        "| Monster | AC | MV | HD |\n|-|-|-|-|\n| Mudlark | 8 | 90 | 1 |\n| Bell ogre | 5 | 90 | 4+1* |",
    ),
    ("a.csv", "Name,Armour Class,Hit Dice\nMudlark,8,1\nBell ogre,5,4\n"),
    ("a.txt", "Mudlark: AC 12, HD 1, ML 7\nBell ogre: AC 15, HD 4+1, ML 10\n"),
    ("a.txt", "Mudlark\nArmor Class: 12\nHit Dice: 1\n\nBell ogre\nArmor Class: 15\nHit Dice: 4\n"),
    (
        "a.md",
        "## Mudlark\n4 HP, 8 STR, 12 DEX, 8 WIL\n\n## Bell ogre\n7 HP, 16 STR, 8 DEX, 6 WIL\n",
    ),
    (
        "a.md",
        "## Kinds\n\n| | Mudlark kinds | Bell ogre kinds |\n|-|-|-|\n| Armor Class: | 12 | 15 |\n| Hit Dice: | 1 | 4 |\n",
    ),
    (
        "a.md",
        "1. 2d4 **Mudlarks** - 4 HP, 8 STR, 12 DEX, 8 WIL\n2. **Bell ogre** - 7 HP, 16 STR, 8 DEX, 6 WIL\n",
    ),
    (
        "a.md",
        "# Mudlark\n- **Armor Class:** 12\n- **Hit Points:** 26 (4d8+8)\n\n|STAT|SCORE|MOD|\n|-|-|-|\n\
         | STR | 8 | -1 |\n| DEX | 15 | +2 |\n| CON | 10 | +0 |\n\n- **CR** 1 (XP 200)\n\n\
         # Bell ogre\n**Armor Class** 15\n\n**Hit Points** 85\n\n**Challenge** 4 (1,100 XP)\n",
    ),
    (
        "a.json",
        r#"[{"name": "Mudlark", "ac": 12, "hd": "1"}, {"name": "Bell ogre", "ac": 15, "hd": 4}]"#,
    ),
    ("a.yaml", "mudlark:\n  ac: 12\n  hit_dice: 1\nbell_ogre:\n  ac: 15\n  hit_dice: 4+1\n"),
    ("a.txt", "Mudlark: HP 4; AC 7[12]; CL/XP 1/15\nBell ogre: HP 20; AC 4[15]; CL/XP 4/120\n"),
    ("a.yaml", "```yaml\nmudlark:\n  ac: 12\n  hd: 1\nbell ogre:\n  ac: 15\n  hd: 4\n```\n"),
];

fn dangers(folder: &std::path::Path, source: &str) -> Vec<(String, f64)> {
    let all: Vec<Value> =
        serde_json::from_str(&done(folder, &format!("table creatures {source} --json"))).unwrap();
    let entry = |it: &Value| (text(it, "name").to_lowercase(), it["danger"].as_f64().unwrap());
    all.iter().map(entry).collect()
}

fn stocked(source: &str) -> Dungeon {
    let pack = Pack::new("mine", [("mine.md".into(), source.into())]).unwrap();
    Underworld::new("1").levels(3).pack(pack).generate().unwrap()
}

fn bands_on(all: &Value, level: &str) -> Vec<Value> {
    let places = list(all, "places").iter().filter(|place| place["level"] == level);
    places.flat_map(|place| list(place, "creatures")).cloned().collect()
}

fn names_on(all: &Value, level: &str) -> BTreeSet<String> {
    bands_on(all, level).iter().map(|band| text(band, "name").to_owned()).collect()
}

#[test]
fn every_form_gives_its_creatures_with_their_danger() {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in FORMS {
        fs::write(folder.path().join(name), source).unwrap();
        let mut found = dangers(folder.path(), name);
        found.sort_by(|a, b| a.1.total_cmp(&b.1));
        let is_right = matches!(&found[..], [(small, 1.0), (large, 4.0)]
            if small.starts_with("mudlark") && large.starts_with("bell ogre"));
        assert!(is_right, "{source}: {found:?}");
    }
}

#[test]
fn a_folder_of_notes_is_a_bestiary() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("notes")).unwrap();
    for (name, dice) in [("Bell ogre", "4+1"), ("Mudlark", "1-1")] {
        let note = format!("---\ntags: [monster]\nac: 12\nhd: {dice}\n---\n\nIt is damp.\n");
        fs::write(folder.path().join(format!("notes/{name}.md")), note).unwrap();
    }
    assert_eq!(
        dangers(folder.path(), "notes"),
        [("bell ogre".into(), 4.0), ("mudlark".into(), 0.5)]
    );
}

#[test]
fn twelve_creatures_stock_a_dungeon_by_their_danger_with_factions_of_those_that_talk() {
    let kinds = ["goblin", "rat", "knight", "spider"];
    let line =
        |dice: u32, kind: &str| format!("Grade {dice} {kind}: AC 1{dice}, HD {dice}, ML 7\n");
    let source: String =
        [1, 2, 4, 9].iter().flat_map(|dice| kinds.map(|kind| line(*dice, kind))).collect();
    let dungeon = stocked(&source);
    let all = json(&dungeon);
    assert!(dungeon.check().is_empty());
    let mean_grade = |level: &str| {
        let bands = bands_on(&all, level);
        let grade = |band: &Value| text(band, "name")[6..7].parse::<f64>().unwrap();
        bands.iter().map(grade).sum::<f64>() / bands.len() as f64
    };
    assert!(mean_grade("1") < 2.0 && mean_grade("3") > 2.0);
    for level in ["1", "2", "3"] {
        assert!(names_on(&all, level).iter().all(|name| name.starts_with("Grade")));
    }
    assert!(list(&all, "factions").len() >= 6);
    for faction in list(&all, "factions") {
        assert!(!["rats of", "spiders of"].iter().any(|it| text(faction, "name").contains(it)));
    }
    assert!(exported(&dungeon, "markdown").contains("AC 12, HD 2, ML 7"));
}

#[test]
fn a_bestiary_of_beasts_alone_still_has_factions() {
    let source: String =
        (1..=12).map(|at| format!("Grade {at} ant: AC 12, HD {}\n", at % 3 + 1)).collect();
    assert!(list(&json(&stocked(&source)), "factions").len() >= 6);
}

#[test]
fn a_smaller_bestiary_joins_our_cast() {
    let all = json(&stocked(FORMS[2].1));
    let names: BTreeSet<String> =
        ["1", "2", "3"].iter().flat_map(|it| names_on(&all, it)).collect();
    assert!(names.contains("Mudlark") && names.len() > 10, "{names:?}");
}

#[test]
fn a_table_or_a_column_for_each_level_stocks_that_level_and_is_seldom_deadly() {
    let kinds = [["wicklings", "mudlarks"], ["bell ogres", "peat hags"], ["eels", "whales"]];
    let table = |(at, [a, b]): (usize, [&str; 2])| {
        format!("## Encounters, level {}\n1. {a}\n2. {b}\n\n", at + 1)
    };
    let row = |at: usize| format!("| {} | {} |\n", at + 1, kinds.map(|it| it[at]).join(" | "));
    let columns = "## Encounters\n| d2 | Level 1 | Level 2 | Level 3 |\n|-|-|-|-|\n";
    for source in
        [kinds.into_iter().enumerate().map(table).collect(), columns.to_owned() + &row(0) + &row(1)]
    {
        let all = json(&stocked(&source));
        for (level, own) in ["1", "2", "3"].into_iter().zip(kinds) {
            assert_eq!(names_on(&all, level), own.map(String::from).into(), "{source}");
            assert!(
                bands_on(&all, level).iter().filter(|band| band["deadly"] == true).count() <= 1
            );
        }
    }
}

#[test]
fn a_short_list_brings_no_faction_twice() {
    let lists = "## Lists by depth\n| Depth | Lists |\n|-|-|\n| 1+ | 1 |\n\n";
    let all = json(&stocked(&format!("{lists}## Creature list 1\n1. orcs\n2. kobolds\n")));
    let names: BTreeSet<&str> = list(&all, "factions").iter().map(|it| text(it, "name")).collect();
    assert_eq!(names.len(), list(&all, "factions").len());
}

#[test]
fn a_row_names_one_kind_of_creature_however_it_is_written() {
    let source = "## Monsters\n| d3 | Monster |\n|-|-|\n| 1 | Goblin (4d4) |\n\
        | 2 | Rat, Giant (3d6) |\n| 3 | Bell ogre, Peat hag |\n";
    let all = json(&stocked(source));
    let names: BTreeSet<String> =
        ["1", "2", "3"].iter().flat_map(|it| names_on(&all, it)).collect();
    assert_eq!(names, ["Bell ogre", "Peat hag", "giant rats", "goblins"].map(String::from).into());
}

#[test]
fn moods_and_matrices_are_not_taken_for_monsters() {
    let moods = "## Encounters (d3)\n1. Hostile\n2. Wary\n3. Friendly\n";
    let matrix = "| | Monster List | |\n|-|-|-|\n| Dungeon Level | 1 | 2 |\n| 1 | 1—15 | 16—20 |\n";
    for source in [moods, matrix] {
        let names = names_on(&json(&stocked(source)), "1");
        assert!(names.len() > 4 && !names.contains("Wary"), "{names:?}");
    }
}

#[test]
fn a_bestiary_past_the_limit_or_with_no_creature_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let rows: String = (0..20_001).map(|number| format!("Eel {number},8,1\n")).collect();
    fs::write(folder.path().join("vast.csv"), format!("Name,AC,HD\n{rows}")).unwrap();
    refused(folder.path(), "table creatures vast.csv", "20,000");
    fs::write(folder.path().join("pets.md"), "## Pets (d2)\n1. cat\n2. dog\n").unwrap();
    refused(folder.path(), "table creatures pets.md", "no creatures");
}
