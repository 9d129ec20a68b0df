use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::{Event, Parser, Tag};
use serde_json::Value;
use undercroft::{Crawl, Dungeon, Underworld};

use crate::support::*;

const AWKWARD: [&str; 6] = [
    "CON",
    "../a/b\\c: \"d\"?",
    "<img src=x>[[1d6]] @UUID[x]",
    "=HYPERLINK(1);-2",
    "Ζεύς Жуть Việt",
    "%% #tag [x](y) .",
];

fn saved(dungeon: &Dungeon) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    dungeon.save_new(folder.path().join("d")).unwrap();
    folder
}

fn awkward() -> Dungeon {
    let mut dungeon = small("awkward").name("aux").generate().unwrap();
    for (name, key) in AWKWARD.iter().zip(1..) {
        dungeon.act(&format!("set 1-{key} name: {name}")).unwrap();
        dungeon.act(&format!("set 1-{key} description: {name}")).unwrap();
    }
    dungeon
}

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn all_files(folder: &Path) -> Vec<PathBuf> {
    let inside = |path: PathBuf| if path.is_dir() { all_files(&path) } else { vec![path] };
    folder.read_dir().unwrap().flat_map(|entry| inside(entry.unwrap().path())).collect()
}

#[test]
fn a_book_has_a_bookmark_for_each_entry_and_says_what_it_cannot_print() {
    let folder = saved(&awkward());
    let at = folder.path();
    for (paper, size) in [("a4", "595.28 841.89"), ("letter", "612 792")] {
        assert_eq!(run(at, &format!("export d --format pdf --paper {paper} -o b.pdf")).err, "");
        let pdf = String::from_utf8_lossy(&fs::read(at.join("b.pdf")).unwrap()).into_owned();
        let keyed = list(&json(&awkward()), "places")
            .iter()
            .filter(|place| place["key"].is_string())
            .count();
        assert!(
            pdf.starts_with("%PDF") && pdf.contains(size) && pdf.matches("/Title").count() > keyed
        );
        assert!(pdf.matches("/Link").count() > 3 * keyed);
    }
    done(at, "do d set 1-1 name: 地下");
    assert!(run(at, "export d --format pdf -o b.pdf").err.contains("lack 2 letters (下 地)"));
    refused(at, "export d --format pdf", "cannot be shown");
    refused(at, "export d --format battle-map -o b.pdf", "one level");
}

#[test]
fn every_kind_of_dungeon_goes_to_every_destination_that_can_take_it() {
    let crawls =
        [Crawl::pointcrawl("1"), Crawl::depthcrawl("1")].map(|crawl| crawl.generate().unwrap());
    let blank = Underworld::new("1").levels(1).size(20, 20).blank().generate().unwrap();
    for dungeon in crawls.iter().chain([&blank]) {
        let folder = saved(dungeon);
        for (order, name) in [
            ("pdf", "a.pdf"),
            ("pdf --for players", "b.pdf"),
            ("csv", "a.csv"),
            ("obsidian", "a.zip"),
            ("foundry", "b.zip"),
        ] {
            done(folder.path(), &format!("export d --format {order} -o {name}"));
            assert!(fs::metadata(folder.path().join(name)).unwrap().len() > 40, "{order}");
        }
        refused(folder.path(), "export d --format battle-map -o c.pdf", "no floor");
    }
}

#[test]
fn a_universal_vtt_file_has_a_picture_of_just_its_size_which_gives_nothing_away() {
    let draw = |secrets: &str| {
        let mut dungeon = Underworld::new("1").levels(1).size(20, 20).blank().generate().unwrap();
        play(
            &mut dungeon,
            &format!(
                "draw 1 room 2,2 6,6; draw 1 room 6,2 9,6; draw 1 room 2,6 6,9; draw 1 door 3.5,6; draw 1 brazier 3,3{secrets}"
            ),
        );
        let folder = saved(&dungeon);
        done(folder.path(), "export d --format uvtt --feet 5 -o out");
        assert_eq!(
            files_in(&folder.path().join("out")),
            ["level-1.dd2vtt", "level-1.json", "level-1.png"]
        );
        (
            read(folder.path().join("out/level-1.dd2vtt")),
            read(folder.path().join("out/level-1.json")),
            fs::read(folder.path().join("out/level-1.png")).unwrap(),
        )
    };
    let (mut file, bare, png) = draw("");
    assert!(draw("; draw 1 secret door 6,3.5; draw 1 pit 4.5,4.5; draw 1 transporter 7.5,4.5; set 1-1 creatures: 2 orcs; label 1 4,4 Here; put 1-1").0 == file);
    assert!(BASE64_STANDARD.decode(text(&file, "image")).unwrap() == png);
    assert_eq!([&png[16..20], &png[20..24]], [4400_u32.to_be_bytes(); 2]);
    file.as_object_mut().unwrap().remove("image");
    assert_eq!(file, bare);
    assert_eq!(
        (&file["resolution"]["map_size"]["x"], list(&file, "lights").len()),
        (&44.into(), 1)
    );
    assert_eq!(file["portals"][0]["position"].to_string(), r#"{"x":9.0,"y":14.0}"#);
}

#[test]
fn a_foundry_module_names_nothing_that_it_lacks_and_has_every_kind_of_door() {
    let mut dungeon =
        Underworld::new("1").levels(2).size(20, 20).blank().name(AWKWARD[2]).generate().unwrap();
    play(
        &mut dungeon,
        "draw 1 room 2,2 6,9; draw 1 room 6,2 12,9; draw 1 secret door 6,2.5; draw 1 locked door 6,4.5; draw 1 one way door 5.9,6.5",
    );
    play(
        &mut dungeon,
        &format!(
            "draw 1 stairs 3.5,3.5; draw 1 slide 12.5,4.5; stock 1; set 1-1 description: {}",
            AWKWARD[2]
        ),
    );
    let folder = saved(&dungeon);
    done(folder.path(), "export d --format foundry -o keep");
    assert_eq!(read(folder.path().join("keep/module.json"))["id"], "keep");
    let all = read(folder.path().join("keep/dungeon.json"));
    let whole = all.to_string();
    let ids: Vec<&str> = whole.split("\"_id\":\"").skip(1).map(|rest| &rest[..16]).collect();
    assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len());
    for lead in [
        "\"entryId\":\"",
        "\"pageId\":\"",
        "\"folder\":\"",
        "\"documentId\":\"",
        "Scene.",
        ".Region.",
        "JournalEntry.",
        "JournalEntryPage.",
        "RollTable.",
    ] {
        let named: Vec<&str> = whole.split(lead).skip(1).map(|rest| &rest[..16]).collect();
        assert!(!named.is_empty() && named.iter().all(|id| ids.contains(id)), "{lead}");
    }
    let pages = all["JournalEntry"][1]["pages"].to_string();
    assert!(!pages.contains("<img") && !pages.contains("[[") && !pages.contains("@UUID[x"));

    let scene = &all["Scene"][0];
    assert!(
        folder
            .path()
            .join(text(&scene["background"], "src").strip_prefix("modules/").unwrap())
            .is_file()
    );
    let doors: BTreeSet<String> = list(scene, "walls")
        .iter()
        .map(|wall| format!("{}{}{}", wall["door"], wall["ds"], wall["sight"]))
        .collect();
    assert_eq!(doors, ["000", "0020", "1020", "1220", "2020"].map(String::from).into());
    let check = list(scene, "walls").iter().find(|wall| wall["dir"] != 0).unwrap();
    let [ax, ay, bx, by] = [0, 1, 2, 3].map(|at| check["c"][at].as_i64().unwrap());
    let east_is_left = (bx - ax) * (750 - ay) - (by - ay) * (900 - ax) < 0;
    assert_eq!(check["dir"], if east_is_left { 1 } else { 2 });
    let teleports = |scene: &Value| {
        list(scene, "regions")
            .iter()
            .flat_map(|region| list(region, "behaviors"))
            .map(|deed| deed["system"]["choice"] == true)
            .collect::<Vec<_>>()
    };
    assert_eq!([teleports(scene), teleports(&all["Scene"][1])], [vec![true, false], vec![true]]);
    let squares: BTreeSet<String> =
        list(scene, "regions").iter().map(|region| region["shapes"].to_string()).collect();
    assert_eq!(squares.len(), 3);
}

#[test]
fn notes_link_to_each_other_and_are_named_safely() {
    let folder = saved(&awkward());
    done(folder.path(), "export d --format obsidian -o vault");
    let files = all_files(&folder.path().join("vault"));
    let mut links = 0;
    for note in files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "md")) {
        let name = note.file_stem().unwrap().to_str().unwrap();
        assert!(
            !name.contains(|letter| "\\/:*?\"<>|#^[]%.".contains(letter))
                && !["aux", "con"].contains(&name.to_lowercase().as_str()),
            "{name}"
        );
        let text = fs::read_to_string(note).unwrap();
        let (front, body) = text.strip_prefix("---\n").unwrap().split_once("\n---\n").unwrap();
        assert_eq!(serde_saphyr::from_str::<Value>(front).unwrap()["dungeon"], "aux");
        for event in Parser::new(body) {
            assert!(!matches!(event, Event::Html(_) | Event::InlineHtml(_)), "{name}");
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                assert!(
                    note.with_file_name(dest_url.replace("%20", " ")).is_file(),
                    "{name}: {dest_url}"
                );
                links += 1;
            }
        }
    }
    assert!(links > 3 * files.len());
}

#[test]
fn exporting_notes_again_spares_those_that_the_referee_changed() {
    let mut dungeon = small("1").generate().unwrap();
    play(
        &mut dungeon,
        "set 1-1 name: One; set 1-2 name: Two; set 1-3 name: Three; set 1-4 name: Four",
    );
    let folder = saved(&dungeon);
    let at = folder.path();
    let note = |name: &str| folder.path().join(format!("vault/Level 1/{name}.md"));
    done(at, "export d --format obsidian -o vault");
    ["1-1 One", "1-2 Two", "Mine"].iter().for_each(|name| fs::write(note(name), "my own").unwrap());
    assert_eq!(run(at, "export d --format obsidian -o vault").err, "");
    ["set 1-1 gold: 77", "set 1-2 name: Second", "set 1-3 name: Third", "set 1-4 gold: 88"]
        .iter()
        .for_each(|action| drop(done(at, &format!("do d {action}"))));
    let warnings = run(at, "export d --format obsidian -o vault").err;
    assert!(warnings.contains("1-1 One.md") && warnings.contains("1-2 Two.md"), "{warnings}");
    small("2").generate().unwrap().save_new(at.join("other")).unwrap();
    refused(at, "export other --format obsidian -o vault", "another dungeon");
    fs::remove_file(at.join("vault/.undercroft.json")).unwrap();
    done(at, "export d --format obsidian -o vault");
    let says = |name: &str, words: &str| {
        fs::read_to_string(note(name)).is_ok_and(|text| text.contains(words))
    };
    assert!(["1-1 One", "1-2 Two", "Mine"].iter().all(|name| says(name, "my own")));
    assert!(
        says("1-1 One (new)", "77 gp")
            && says("1-4 Four", "88 gp")
            && says("1-3 Third", "Third")
            && !note("1-3 Three").exists()
    );
}

#[test]
fn no_cell_of_the_spreadsheet_can_run() {
    let sheet = done(saved(&awkward()).path(), "export d --format csv");
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(sheet.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((&rows[3][2], &rows[4][2]), ("'=HYPERLINK(1);'-2", AWKWARD[4]));
    assert!(rows.iter().flatten().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])));
}

#[test]
fn an_export_that_fails_leaves_nothing() {
    let folder = saved(&small("1").generate().unwrap());
    let at = folder.path();
    refused(at, "export d --format png --width 30000 -o deep/maps", "too large");
    assert_eq!(files_in(at), ["d"]);
    fs::create_dir_all(at.join("maps/level-2.svg")).unwrap();
    refused(at, "export d --format svg -o maps", "something else");
    assert_eq!(files_in(&at.join("maps")), ["level-2.svg"]);
}

#[test]
fn words_that_look_like_markup_stay_words_in_a_vault_a_diagram_and_a_proposal() {
    let list = "## Creature list 1\n\n| d2 | Creature |\n|-|-|\n| 1-2 | %%odd things |\n\n\
                ## Lists by depth\n\n| Depth | Lists |\n|-|-|\n| 1+ | 1 |\n";
    let pack = undercroft::Pack::new("mine", [("mine.md".into(), list.into())]).unwrap();
    let mut dungeon = small("1").pack(pack).generate().unwrap();
    play(&mut dungeon, "label 1 5,5 see url(#x); level 1 name: a\u{ffff}b");
    let folder = saved(&dungeon);
    done(folder.path(), "export d --format obsidian -o vault");
    let note = fs::read_to_string(folder.path().join("vault/Level 1/Level 1.md")).unwrap();
    assert!(note.contains("\\%\\%odd") && !note.contains("%%"));
    roxmltree::Document::parse(&done(folder.path(), "export d --format drawio --level 1")).unwrap();
    done(folder.path(), "do d revamp 1 --preview p.html");
    assert_eq!(
        fs::read_to_string(folder.path().join("p.html")).unwrap().matches("see url(#x)").count(),
        2
    );
}
