//! A referee's own files, played as they are.

use std::fs;

use serde_json::json;
use undercroft::Dungeon;

use crate::support::{done, here, json, list, play, refused, rolls, run, run_words, text};

fn numbered(count: u32, row: impl Fn(u32) -> String) -> String {
    (1..=count).map(|key| format!("{key}. {}\n", row(key))).collect()
}

fn blog_post() -> String {
    let event = |key| match key {
        3 => "Something stirs. Roll an encounter, which is hostile.".into(),
        4 => "Roll two encounters; they are fighting.".into(),
        5 => "No encounter, only birdsong.".into(),
        key => format!("Omen {key}"),
    };
    format!(
        "The Long Wood\nPosted 3 May\n\nI ran this for 4 players. Each took 1d6 damage.\n\nEncounters\n1. Roll a location and a detail.\n2. Roll an event.\n3. Draw a line.\n\n\
         Locations (roll d20+ Depth)\n{}\nSome words between.\n\nDetails\n(roll d20 + depth)\n{}\nEvents (roll d20)\n\n{}\nEncounters (roll d20+Depth)\n{}\n2 comments\n",
        numbered(30, |key| format!("Glade {key} - Trees stand\nround it.")),
        numbered(25, |key| format!("Mossy {key}")),
        numbered(20, event),
        numbered(24, |key| format!("Beast {key}")),
    )
}

#[test]
fn a_blog_post_plays_as_a_depth_crawl() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("post.txt"), blog_post()).unwrap();
    let made = run(folder.path(), "new depthcrawl d --pack post.txt --rolled event=5");
    assert_eq!(made.err, "");
    for taken in [
        "Locations: \"Locations\" (post.txt, line 12; 1d20+depth, 30 rows)",
        "1d20+depth, 25 rows",
        "1d20+depth, 24 rows",
        "Rows with no effect: 1-2, 5-20",
    ] {
        assert!(
            made.out.split_whitespace().collect::<Vec<_>>().join(" ").contains(taken),
            "{taken}: {}",
            made.out
        );
    }
    let mut dungeon = Dungeon::open(folder.path().join("d")).unwrap();
    assert_eq!(here(&dungeon)["encounters"], json!([]));
    play(
        &mut dungeon,
        "deeper location=20 detail=3 event=3 encounter=7; stay event=4 encounter=1 encounter=2",
    );
    let place = here(&dungeon);
    assert_eq!((&place["name"], &place["details"]), (&json!("Glade 21"), &json!(["Mossy 4"])));
    assert!(dungeon.to_markdown().unwrap().contains("Trees stand round it."));
    assert!(!crate::support::exported_for_players(&dungeon).contains("Trees stand"));
    assert_eq!(place["encounters"], json!(["Beast 8", "Beast 2", "Beast 3"]));
}

#[test]
fn two_tab_separated_tables_play_as_a_pointcrawl() {
    let folder = tempfile::tempdir().unwrap();
    let page = "How many doors?\n\n2d6\tNumber of Exits\n2-6\tA 10 foot wide corridor\n7-11\tTwo doors and one hatch\n12\tDead end\n\nThen this.\n\nRoom Contents\n2d6\tResult\n2-6\tSigns of the boss\n7-11\t1d6 Newts and 1 Newt King, 1 Pit Trap\n12\t1 Boss Toad";
    fs::write(folder.path().join("post.txt"), page).unwrap();
    assert_eq!(
        run(folder.path(), "new pointcrawl d --pack post.txt --set locks=off --rolled exits=3").err,
        "warning: no bestiary has \"Newts\", so it has no stat line\n"
    );
    let mut dungeon = Dungeon::open(folder.path().join("d")).unwrap();
    assert!(play(&mut dungeon, "go A contents=8 count=4 exits=8").contains("Hazard"));
    let room = here(&dungeon);
    assert_eq!(
        list(&room, "creatures").iter().map(|band| text(band, "name")).collect::<Vec<_>>(),
        ["Newts", "Newt King"]
    );
    assert!(
        play(&mut dungeon, "go C contents=12 exits=12")
            .contains("This is the boss: Boss Toad. No exits")
    );
}

#[test]
fn a_doubtful_name_is_pointed_out_and_can_be_assigned() {
    let folder = tempfile::tempdir().unwrap();
    let page = format!(
        "## Forest encounters\n{}\n## Things that happen\n{}",
        numbered(24, |key| format!("Elk {key}")),
        numbered(20, |key| format!("Sign {key}"))
    );
    fs::write(folder.path().join("mine.md"), page).unwrap();
    let made = run(folder.path(), "new depthcrawl d --pack night-floors --pack mine.md");
    assert!(
        made.err.contains("\"Forest encounters\" was taken for the Encounters")
            && made.err.contains("nothing rolls on \"Things that happen\""),
        "{}",
        made.err
    );
    assert!(
        made.out.contains("use-events=") && made.out.contains("depth is added"),
        "{}",
        made.out
    );
    refused(
        folder.path(),
        "new depthcrawl e --pack mine.md --set use-events=Omens",
        "which no pack has",
    );

    let words = [
        "new",
        "depthcrawl",
        "e",
        "--pack",
        "night-floors",
        "--pack",
        "mine.md",
        "--set",
        "use-events=things that happen",
        "--set",
        "keep-effects=events",
        "--rolled",
        "event=1",
    ];
    assert!(
        run_words(folder.path(), &words)
            .out
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .contains("Rows with no effect: 1-2, 14.")
    );
    let mut dungeon = Dungeon::open(folder.path().join("e")).unwrap();
    assert!(
        play(&mut dungeon, "deeper location=1 detail=1 event=8 encounter=20")
            .contains("Event: Sign 8. Encounter: Elk 21. It lives here")
    );
    assert_eq!(rolls(&dungeon, "encounter")[0].0, "1d20+1");
}

#[test]
fn my_monsters_go_with_the_usual_treasure() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("mine")).unwrap();
    fs::write(folder.path().join("mine/Level 1 monsters.csv"), "Monster\n1d4 geese\n1d4 geese")
        .unwrap();
    fs::write(folder.path().join("mine/deep.txt"), "Monsters, level 2\n1. swans\n2. swans")
        .unwrap();
    assert!(
        done(folder.path(), "stock --depth 1 --rooms 3 --pack mine").contains("deepest is used")
    );
    let key: serde_json::Value = serde_json::from_str(&done(
        folder.path(),
        "stock --depth 2 --rooms 90 --seed 1 --pack mine --json",
    ))
    .unwrap();
    let met: Vec<_> = list(&key, "rooms").iter().flat_map(|room| list(room, "creatures")).collect();
    assert!(
        met.len() > 9
            && met
                .iter()
                .all(|band| band["name"] == if band["list"] == 1 { "geese" } else { "swans" })
    );
    assert!(list(&key, "rooms").iter().any(|room| room["treasure"]["silver"].as_u64() > Some(0)));
}

#[test]
fn a_dungeon_keeps_its_copy_of_a_pack_until_a_newer_is_brought_in() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str| {
        fs::write(folder.path().join("mine.md"), format!("## Locations\n1. {name}\n2. {name}"))
            .unwrap()
    };
    save("Barn");
    done(folder.path(), "new depthcrawl d --pack mine.md");
    refused(folder.path(), "do d pack mine.md", "already");
    save("Mill");
    assert!(done(folder.path(), "do d deeper").contains("Location: Barn"));
    let before = json(&Dungeon::open(folder.path().join("d")).unwrap());
    done(folder.path(), "do d pack mine.md");
    assert!(done(folder.path(), "do d deeper --dry-run").contains("Location: Mill"));
    done(folder.path(), "undo d");
    fs::write(folder.path().join("mine.md"), "## Locations\n1. [[Locations]]\n2. [[Locations]]")
        .unwrap();
    refused(folder.path(), "do d pack mine.md", "Locations → Locations");
    assert!(json(&Dungeon::open(folder.path().join("d")).unwrap()) == before);
}
