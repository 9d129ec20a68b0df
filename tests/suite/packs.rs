use serde_json::Value;
use undercroft::{Pack, Result};

use crate::support::{done, json, list, refused, run, small, text};

fn with(markdown: &str) -> Result<Value> {
    let pack = Pack::new("mine", [("mine.md".to_owned(), markdown.to_owned())])?;
    small("packs").pack(pack).generate().map(|dungeon| json(&dungeon))
}

fn named(rows: &str) -> String {
    text(&with(&format!("## Dungeon name\n\n{rows}")).unwrap(), "name").into()
}

#[test]
fn one_table_replaces_its_namesake_and_moves_no_wall() {
    let plain = json(&small("packs").theme("underworld").generate().unwrap());
    let mine = with("## creature LISTS 1\n| a |\n|-|\n| x |\n\n## Lists by depth\n| Depth | Lists |\n|-|-|\n| 1+ | 7 |\n\n## Creature list 7 (d2)\n| # | Name |\n|-|-|\n| 1-2 | 12 geese |").unwrap();
    let of = |dungeon: &Value, field: &str| -> Vec<Value> {
        list(dungeon, "places").iter().map(|place| place[field].clone()).collect()
    };
    assert_eq!(of(&plain, "outline"), of(&mine, "outline"));
    let met: Vec<Value> = of(&mine, "creatures")
        .iter()
        .map(|all| all[0].clone())
        .filter(|met| met["list"].is_u64())
        .collect();
    assert!(!met.is_empty() && met.iter().all(|met| met["name"] == "geese" && met["list"] == 7));
    assert_eq!(
        list(&mine, "packs").iter().map(|pack| text(pack, "name")).collect::<Vec<_>>(),
        ["underworld", "mine"]
    );
}

#[test]
fn a_bestiary_replaces_only_the_creatures_that_it_names() {
    let dungeon = with("## Bestiary\n| Creature | Hit points |\n|-|-|\n| Orcs | 99 |\n\n## Lists by depth\n| Depth | Lists |\n|-|-|\n| 1+ | 1 |\n\n## Creature list 1\n| C |\n|-|\n| orcs |\n| kobolds |").unwrap();
    let met = || {
        list(&dungeon, "places")
            .iter()
            .map(|place| &place["creatures"][0])
            .filter(|met| met["list"] == 1)
    };
    assert!(met().any(|met| met["name"] == "Orcs") && met().any(|met| met["name"] == "kobolds"));
    assert!(met().all(|met| if met["name"] == "Orcs" {
        met["hit_points"][0] == 99
    } else {
        met["hit_points"][0].as_u64().unwrap() <= 3
    }));
}

#[test]
fn rows_are_filled_in() {
    assert_eq!(
        named("| Name |\n|-|\n| [[A]] and [[a]]. [[A]] |\n\n## A\n| x |\n|-|\n| owl |"),
        "Owl and owl. Owl"
    );
    assert_eq!(named("| Name |\n|-|\n| 3d1 swords (2d1 damage) |"), "3 swords (2d1 damage)");
    assert_eq!(named("| Name |\n|-|\n| 1d1*10*2 **bold** \\| pipes |"), "20 bold | pipes");
    assert_eq!(named("| 1d1+99 | Name |\n|-|-|\n| 01-99 | Low |\n| 00 | Hundred |"), "Hundred");
    assert_eq!(named("| 1d1-3 | Name |\n|-|-|\n| -2 - -1 | Below |\n| 0 | Nought |"), "Below");
    assert_eq!(named("| 1d1+8 | Name |\n|-|-|\n| 1 | First |\n| 2 | Last |"), "Last");
    let lore = named("| Name |\n|-|\n| Of [[Lore: god]]/[[Lore: god]]/ |");
    assert!(
        matches!(lore[3..].split('/').collect::<Vec<_>>()[..], [first, second, ""] if first == second),
        "{lore}"
    );
}

#[test]
fn flaws_name_their_file_and_line() {
    for (markdown, cause) in [
        ("Just words.", "has no tables"),
        (
            "## Rumour\n| R |\n|-|\n| [[B]] |\n\n## B\n| R |\n|-|\n| [[Rumour]] [[Rumour]] |",
            "Rumour → B → Rumour",
        ),
        ("## Room has a creature\n| R |\n|-|\n| perhaps |", "\"perhaps\" means nothing here"),
        ("## Treasure by depth\n| Depth | Silver |\n|-|-|\n| 1+ | 1d6 |", "no Gold chance column"),
        (
            "## Treasure by depth\n| Depth | Silver | Gold chance |\n|-|-|-|\n| 1+ | 1d6 | 500% |",
            "Gold chance cannot be 500",
        ),
        (
            "## Rooms: hidden room\n| Room | Furniture |\n|-|-|\n| Den | piano |",
            "no symbol for \"piano\"",
        ),
        ("---\nsettings:\n  party: many\n---\n", "party cannot be \"many\""),
        ("---\nsettings:\n  partee: 3\n---\n", "no setting \"partee\""),
        ("---\nprocedure: pointcrawl\n---\n## A\n| R |\n|-|\n| a |", "is for a pointcrawl"),
        ("---\nextends: other\n---\n## A\n| R |\n|-|\n| a |", "extends \"other\""),
        ("---\nsettings: [\n---\n", "front matter cannot be read"),
    ] {
        let error = with(markdown).unwrap_err().to_string();
        assert!(error.contains(cause), "{markdown}: {error}");
    }
}

#[test]
fn a_pack_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let clean = "---\nextends: underworld\nsettings:\n  party: 7\n---\n## Container\n\n| d2 | Result |\n|---|---|\n| 1-2 | in a café’s till |\n";
    let key = |bytes: &[u8]| {
        std::fs::write(folder.path().join("mine.md"), bytes).unwrap();
        done(folder.path(), "stock --depth 1 --rooms 30 --seed 1 --pack mine.md")
    };
    let expected = key(clean.as_bytes());
    assert!(expected.contains("party of 7") && expected.contains("café’s"));
    let wide: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).as_bytes(),
        clean.replace('\n', "\r").as_bytes(),
        clean.replace("1-2", "1\u{a0}–\u{a0}2").as_bytes(),
        &wide,
    ] {
        assert_eq!(key(saved), expected);
    }
    std::fs::write(folder.path().join("old.md"), b"## Container\n| R |\n|-|\n| caf\xe9 |").unwrap();
    refused(folder.path(), "stock --depth 1 --rooms 3 --pack old.md", "not UTF-8");
}

#[test]
fn doubts_are_warned_of_and_the_built_in_pack_has_none() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("mine")).unwrap();
    std::fs::write(
        folder.path().join("mine/a.md"),
        "## Container\n| d4 | R |\n|-|-|\n| 1-3 | a |\n| 3-4 | b |\n| 5 | c |\n\n## Rumur\n| R |\n|-|\n| a |",
    )
    .unwrap();
    let warnings = run(folder.path(), "stock --depth 1 --rooms 3 --pack mine").err;
    for doubt in [
        "line 5 (Container): its roll of 3 is also on line 4",
        "line 6 (Container): 1d4 cannot bring up",
        "nothing rolls on \"Rumur\"",
    ] {
        assert!(warnings.contains(doubt), "{warnings}");
    }
    assert_eq!(run(folder.path(), "stock --depth 1 --rooms 3 --pack underworld").err, "");
}

#[test]
fn an_entrance_is_rolled_at_the_depth_that_it_leads_to() {
    let table = "## Entrance: stairs\n\n| Depth | Result | Description |\n|-|-|-|\n| 1 | a top hatch | x |\n| 2+ | a deep shaft | y |\n";
    let all = with(table).unwrap();
    let to_level_1 = list(&all, "ways")
        .iter()
        .filter(|way| way["from"] == "surface" && text(way, "to").starts_with("1-"));
    let names: Vec<&str> = to_level_1.map(|way| text(way, "leads")).collect();
    assert!(names.contains(&"a top hatch") && !names.contains(&"a deep shaft"), "{names:?}");
}

#[test]
fn stairs_are_not_furniture() {
    let table = "## Rooms: warren room\n\n| Room | Furniture | Description |\n|-|-|-|\n| Landing | stairs | Bare. |\n";
    assert!(with(table).unwrap_err().to_string().contains("no symbol for \"stairs\""));
}

#[test]
fn a_boltholes_dweller_may_be_a_call() {
    let text = "## Bolthole dweller\n\n| Depth | Creature |\n|-|-|\n| 1+ | [[Villains]] |\n\n## Villains\n\n1. snark\n2. snark\n";
    let pack = Pack::new("mine", [("mine.md".into(), text.into())]).unwrap();
    let mut dungeon = small("1").blank().pack(pack).generate().unwrap();
    crate::support::play(&mut dungeon, "draw 1 bolthole 10,10; stock 1");
    let all = json(&dungeon);
    assert!(list(&all, "places").iter().any(|place| place["creatures"][0]["name"] == "snark"));
}
