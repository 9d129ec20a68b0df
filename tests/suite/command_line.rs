use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{done, files_in, program, refused, run};

const NEW: &str = "new underworld d.undercroft --seed 7 --levels 2 --size 24x24";

fn with_a_dungeon() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), NEW);
    folder
}

#[test]
fn one_command_makes_the_dungeon_and_its_page() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        done(folder.path(), "new underworld my.undercroft --page")
            .contains("6 levels, 1 offshoot and")
    );
    assert_eq!(files_in(folder.path()), ["my.html", "my.undercroft"]);
    assert_eq!(
        fs::read_to_string(folder.path().join("my.html")).unwrap(),
        done(folder.path(), "export my.undercroft --format html")
    );
    assert_eq!(
        serde_json::from_str::<Value>(&done(folder.path(), "check my.undercroft --json")).unwrap(),
        serde_json::json!({"faults": []})
    );
}

#[test]
fn threads_change_no_byte() {
    let exports = |threads: &str| {
        let folder = tempfile::tempdir().unwrap();
        let lines = [
            "new underworld d --seed same --levels 5",
            "export d --format json",
            "export d --format svg --level 4",
            "export d --format html",
        ];
        lines.map(|line| {
            program(folder.path())
                .env("RAYON_NUM_THREADS", threads)
                .args(line.split(' '))
                .unwrap()
                .stdout
        })
    };
    assert!(exports("1") == exports("5"));
}

#[test]
fn json_goes_out_and_comes_back_whole() {
    let folder = with_a_dungeon();
    let here = folder.path();
    done(here, "export d.undercroft --format json -o d.json");
    let json = fs::read_to_string(here.join("d.json")).unwrap();
    fs::write(here.join("windows.json"), format!("\u{feff}{}", json.replace('\n', "\r\n")))
        .unwrap();
    done(here, "import windows.json copy.undercroft");
    assert!(done(here, "export copy.undercroft --format json") == json);
    refused(here, "import d.json copy.undercroft", "already exists");

    fs::write(here.join("cut.json"), &json.as_bytes()[..2000]).unwrap();
    refused(here, "import cut.json copy.undercroft --force", "cut short");
    assert!(done(here, "export copy.undercroft --format json") == json);

    let mut broken: Value = serde_json::from_str(&json).unwrap();
    broken["ways"].as_array_mut().unwrap().retain(|way| way["from"] != "surface");
    fs::write(here.join("broken.json"), broken.to_string()).unwrap();
    assert!(run(here, "import broken.json b.undercroft").err.starts_with("warning"));
    let check = run(here, "check b.undercroft --json");
    assert_eq!(
        (check.code, &serde_json::from_str::<Value>(&check.out).unwrap()["faults"][0]["code"]),
        (1, &"unreachable".into())
    );
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = with_a_dungeon();
    let here = folder.path();
    let before = fs::read(folder.path().join("d.undercroft")).unwrap();
    refused(here, "new underworld d.undercroft", "already exists");
    refused(here, "new underworld d.undercroft --force --set party=0", "party cannot be");
    refused(here, "export d.undercroft --format json -o ./d.undercroft", "is a dungeon");
    fs::write(here.join("e.html"), "my notes").unwrap();
    refused(here, "new underworld e.undercroft --page", "e.html already exists");
    assert!(fs::read(here.join("d.undercroft")).unwrap() == before);
    assert_eq!(files_in(here), ["d.undercroft", "e.html"]);
    done(here, &format!("{NEW} --force --name Another"));
    assert!(done(here, "show d.undercroft").starts_with("Another\n"));
}

#[test]
fn bad_files_and_folders_get_a_cause_and_a_hint() {
    let folder = with_a_dungeon();
    let here = folder.path();
    let dungeon = fs::read(here.join("d.undercroft")).unwrap();
    // SQLite keeps the user's version at byte 60 and the application's id at byte 68.
    let patched = |at: usize| [&dungeon[..at], &[0, 0, 0, 9], &dungeon[at + 4..]].concat();
    for (name, bytes) in [
        ("newer", patched(60)),
        ("foreign", patched(68)),
        ("cut", dungeon[..9000].to_vec()),
        ("empty", vec![]),
        ("words", "words ".repeat(99).into()),
    ] {
        fs::write(here.join(name), bytes).unwrap();
    }
    let before = files_in(here);
    for (line, cause) in [
        ("show newer", "newer Undercroft, in format 9"),
        ("show foreign", "not an Undercroft dungeon"),
        ("check words", "not an Undercroft dungeon"),
        ("export empty --format json", "not an Undercroft dungeon"),
        ("show cut", "is damaged"),
        ("show absent", "no such file"),
        ("show .", "."),
        ("import words w.undercroft", "not an Undercroft dungeon"),
        ("import d.undercroft w.undercroft", "a dungeon file already"),
        ("new underworld absent/n.undercroft", "folder does not exist"),
        ("new underworld words/n.undercroft", "cannot write"),
        ("new underworld n.undercroft --levels 444", "cannot be 444 levels of 41x55"),
        ("new underworld n.undercroft --pack absent.md", "no pack"),
        ("export d.undercroft --format html -o absent/d.html", "folder does not exist"),
        ("export d.undercroft --format svg --level 3", "no level \"3\""),
        ("export d.undercroft --format svg", "a file for each level"),
        ("export d.undercroft --format png --level 1", "cannot be shown here"),
        ("export d.undercroft --format png --level 1 --width 29999 -o m.png", "too large"),
        ("show d.undercroft 2-999", "no room \"999\""),
        ("roll 2d", "cannot be read"),
    ] {
        refused(here, line, cause);
    }
    for line in [
        "new underworld n --size 19x40",
        "new underworld n --size big",
        "new underworld n --levels 0",
        "new underworld n --set party",
        "stock --depth 0 --rooms 3",
        "export d.undercroft --format gif",
    ] {
        let run = run(here, line);
        assert!(
            run.code == 2 && run.err.starts_with("error: invalid value"),
            "{line}: {}",
            run.err
        );
    }
    assert_eq!(files_in(here), before);
}

#[test]
fn pictures_go_to_a_folder_or_a_file() {
    let folder = with_a_dungeon();
    let here = folder.path();
    done(here, "export d.undercroft --format svg -o maps");
    assert_eq!(files_in(&here.join("maps")), ["level-1.svg", "level-2.svg", "section.svg"]);
    assert!(
        fs::read_to_string(here.join("maps/level-2.svg")).unwrap()
            == done(here, "export d.undercroft --format svg --level 2")
    );
    done(here, "export d.undercroft --format png --level 1 --width 300 -o map.png");
    let png = fs::read(here.join("map.png")).unwrap();
    assert_eq!((&png[1..4], &png[16..20]), (&b"PNG"[..], &300_u32.to_be_bytes()[..]));
}

#[test]
fn a_room_has_a_card() {
    let folder = with_a_dungeon();
    let card = done(folder.path(), "show d.undercroft 2-3");
    assert!(card.starts_with("3. ") && card.contains("Exits:"), "{card}");
    assert_eq!(
        done(folder.path(), "show d.undercroft 3"),
        done(folder.path(), "show d.undercroft 1-3")
    );
    assert_eq!(
        serde_json::from_str::<Value>(&done(folder.path(), "show d.undercroft 2-3 --json"))
            .unwrap()["id"],
        "2-3"
    );
}

#[test]
fn dice_are_rolled_and_charted() {
    assert_eq!(done(Path::new("."), "roll 2d1 + depth --depth 5"), "7  (2d1+depth: rolled 1, 1)\n");
    insta::assert_snapshot!(done(Path::new("."), "odds 2d3"));
}

#[test]
fn a_shell_gets_its_completions_and_a_manual_page() {
    let folder = tempfile::tempdir().unwrap();
    assert!(done(folder.path(), "completions bash").contains("--as-level"));
    let page = done(folder.path(), "manual");
    assert!(
        page.contains(".TH undercroft 1")
            && page.contains("UNDERCROFT NEW UNDERWORLD")
            && page.contains("as\\-level")
    );
}

#[test]
fn a_flag_never_becomes_the_referees_words_and_a_source_is_never_replaced() {
    let folder = with_a_dungeon();
    refused(folder.path(), "do d.undercroft rename Foo --apply", "does not go with rename");
    refused(folder.path(), "do d.undercroft note 1-1: hello --build", "does not go with note");
    done(folder.path(), "export d.undercroft --format json -o d.json");
    refused(folder.path(), "import d.json d.json --force", "over the source");
}

#[test]
fn what_is_called_a_zip_is_one() {
    let folder = with_a_dungeon();
    done(folder.path(), "export d.undercroft --format markdown -o key.zip");
    assert!(fs::read(folder.path().join("key.zip")).unwrap().starts_with(b"PK"));
}
