//! What holds of both crawls:
//! random play, the prompt, the drawn graph, the diagrams, and what players are given.

use std::collections::BTreeMap;
use std::path::Path;

use proptest::prelude::*;
use serde_json::{Value, json};
use undercroft::{Crawl, Dungeon, DungeonFile, Pack, Style};

use crate::support::{done, json, list, play, program, refused, run, seeded, text};

const THEMES: [&str; 8] = [
    "gobbos",
    "wilds",
    "sky",
    "sea",
    "plain-pointcrawl",
    "cellarage",
    "night-floors",
    "plain-depthcrawl",
];
const OTHERS: [&str; 30] = [
    "reroll event",
    "reroll location",
    "reroll detail",
    "reroll encounter",
    "reroll contents",
    "reroll exits",
    "reroll room",
    "pick event 20",
    "pick event 11",
    "pick encounter 3",
    "pick contents 12",
    "pick hazard 1",
    "link 1",
    "link 3 one way",
    "link out",
    "put 2",
    "put outside",
    "go 1",
    "go 3",
    "go Q",
    "note x",
    "note 2: y",
    "note event 3: z",
    "forget",
    "forget event 3",
    "budget 12",
    "unroll",
    "search",
    "encounter",
    "clear",
];
const FORMATS: [&str; 9] =
    ["svg", "html", "markdown", "json", "mermaid", "drawio", "excalidraw", "tldraw", "canvas"];

fn themed(theme: &str, seed: &str) -> Crawl {
    let is_points = THEMES[..5].contains(&theme);
    if is_points { Crawl::pointcrawl(seed) } else { Crawl::depthcrawl(seed) }
        .pack(Pack::built_in(theme).unwrap())
}

fn exports(folder: &Path, dungeon: &Dungeon, options: &str) -> Vec<String> {
    let _ = std::fs::remove_file(folder.join("x"));
    dungeon.save_new(folder.join("x")).unwrap();
    FORMATS
        .iter()
        .map(|format| done(folder, format!("export x --format {format} {options}").trim()))
        .collect()
}

/// Each place's box, by its number, from the canvas.
fn boxes(canvas: &str) -> BTreeMap<u32, [i64; 4]> {
    let canvas: Value = serde_json::from_str(canvas).unwrap();
    let place = |node: &Value| {
        let number = text(node, "text").trim_start_matches("**").split(':').next()?.parse().ok()?;
        Some((number, ["x", "y", "width", "height"].map(|field| node[field].as_i64().unwrap())))
    };
    list(&canvas, "nodes").iter().filter_map(place).collect()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn random_play_always_has_a_move_and_undoes_to_the_start(
        seed: u16, theme in prop::sample::select(&THEMES[..]), picks in prop::collection::vec(any::<u16>(), 40),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("d");
        let start = themed(theme, &seed.to_string()).generate().unwrap();
        start.save_new(&path).unwrap();
        let mut file = DungeonFile::open(&path).unwrap();
        let mut in_memory = start.clone();
        let mut done = 0;
        for pick in picks.into_iter().map(usize::from) {
            let moves = file.moves().unwrap();
            prop_assert!(!moves.is_empty());
            let is_offered = pick % 3 > 0;
            let action = if is_offered { &moves[pick / 3 % moves.len()] } else { OTHERS[pick / 3 % OTHERS.len()] };
            let said = file.act(action).map_err(|error| error.to_string());
            prop_assert!(said.is_ok() || !is_offered, "{action} was offered: {said:?}");
            prop_assert_eq!(&said, &in_memory.act(action).map_err(|error| error.to_string()));
            done += usize::from(said.is_ok());
        }
        prop_assert!(Dungeon::open(&path).unwrap() == in_memory && Dungeon::from_json(&in_memory.to_json()).unwrap() == in_memory);
        roxmltree::Document::parse(&in_memory.graph(Style::Ink).unwrap()).unwrap();
        prop_assert!(in_memory.to_html(Style::Ink).is_ok());
        let mut file = DungeonFile::open(&path).unwrap();
        (0..done).for_each(|_| drop(file.undo().unwrap()));
        prop_assert!(file.undo().is_err() && Dungeon::open(&path).unwrap().to_json() == start.to_json());
        (0..done).for_each(|_| drop(file.redo().unwrap()));
        prop_assert!(Dungeon::open(&path).unwrap() == in_memory);
    }
}

#[test]
fn a_new_place_never_swaps_old_ones_or_lies_over_one() {
    let folder = tempfile::tempdir().unwrap();
    for (theme, across, along) in [("wilds", 1, 0), ("night-floors", 0, 1)] {
        let path = folder.path().join(theme);
        themed(theme, "7").generate().unwrap().save_new(&path).unwrap();
        let mut file = DungeonFile::open(&path).unwrap();
        let mut before = BTreeMap::<u32, [i64; 4]>::new();
        for step in 0.. {
            let mut moves = file.moves().unwrap();
            moves.retain(|next| {
                next != "leave" && !next.ends_with("out") && (next != "meander" || step % 5 == 0)
            });
            file.act(&moves[step * step / 3 % moves.len()]).unwrap();
            if file.moves().unwrap()[0].starts_with("enter") {
                file.undo().unwrap();
            }
            if step % 8 > 0 {
                continue;
            }
            let now = boxes(&done(folder.path(), &format!("export {theme} --format canvas")));
            for (a, b) in
                now.keys().flat_map(|a| now.keys().filter(move |b| a < *b).map(move |b| (a, b)))
            {
                assert!(
                    (0..2).any(|axis| (now[a][axis] - now[b][axis]).abs() >= now[a][axis + 2]),
                    "{a} lies over {b}"
                );
                if let Some((old_a, old_b)) = before.get(a).zip(before.get(b)) {
                    let axis = if old_a[along] == old_b[along] { across } else { along };
                    assert_eq!(
                        old_a[axis].cmp(&old_b[axis]),
                        now[a][axis].cmp(&now[b][axis]),
                        "{a} and {b} were swapped"
                    );
                }
            }
            before = now;
            if before.len() >= 60 {
                break;
            }
            assert!(step < 600, "{theme} stalled at {} places", before.len());
        }
    }
}

#[test]
fn players_are_given_the_same_whatever_they_have_not_seen() {
    let folder = tempfile::tempdir().unwrap();
    let mut lost = themed("night-floors", "1").entrance("lift").depth(2).generate().unwrap();
    let mut deeper = lost.clone();
    play(
        &mut lost,
        "meander drift=1 location=9 detail=9 event=11 encounter=1; note secret; stay event=19 layers=2",
    );
    play(
        &mut deeper,
        "meander drift=4 location=6 detail=6 event=11 encounter=9; note hidden; stay event=19 layers=9",
    );
    let given = exports(folder.path(), &lost, "--for players");
    assert!(given == exports(folder.path(), &deeper, "--for players"));
    assert!(
        given[0].contains("Depth unknown")
            && given[0].contains("Layer 2")
            && given[0].contains("Phone Booth")
    );

    let mut open = themed("gobbos", "1").set("locks", "off").rolled("exits", 9).generate().unwrap();
    play(&mut open, "go B exits=7");
    let mut whole = open.clone();
    play(&mut whole, "unroll 30");
    play(&mut open, "budget 40");
    assert!(
        exports(folder.path(), &open, "--for players")
            == exports(folder.path(), &whole, "--for players")
    );
    refused(folder.path(), "export x --format svg --for players --level 1", "not in levels");
}

#[test]
fn names_stay_text_in_every_diagram() {
    let folder = tempfile::tempdir().unwrap();
    let name = "end \"<b>\" [x] & Пещера direction LR";
    let pack = format!("## Locations\n| Location |\n|-|\n| {name} |");
    let mut dungeon = Crawl::depthcrawl("1")
        .name(name)
        .pack(Pack::new("p", [("p.md".into(), pack)]).unwrap())
        .generate()
        .unwrap();
    play(&mut dungeon, "deeper event=17; link 1 one way");
    let [svg, html, _, _, mermaid, drawio, excalidraw, tldraw, canvas] =
        &exports(folder.path(), &dungeon, "")[..]
    else {
        panic!()
    };
    assert!(
        roxmltree::Document::parse(svg)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some(name))
            && !html.contains("\"<b>")
    );
    assert!(
        mermaid.contains("End #34;#60;b#62;#34; #91;x#93; #38; Пещера direction#32;LR")
            && mermaid.contains("r1 -->|\"B\"| r0")
    );
    let drawio = roxmltree::Document::parse(drawio).unwrap();
    let cells: Vec<_> = drawio.descendants().filter(|node| node.has_tag_name("mxCell")).collect();
    assert!(cells.iter().any(|cell| {
        cell.attribute("value")
            .is_some_and(|label| label.contains("&quot;&lt;b&gt;&quot; [x] &amp; Пещера"))
    }));
    let ends = cells
        .iter()
        .flat_map(|cell| [cell.attribute("source"), cell.attribute("target")])
        .flatten();
    assert_eq!(
        ends.filter(|end| cells.iter().any(|cell| cell.attribute("id") == Some(end))).count(),
        6
    );
    let [excalidraw, tldraw, canvas] =
        [excalidraw, tldraw, canvas].map(|json| serde_json::from_str::<Value>(json).unwrap());
    assert_eq!(
        list(&excalidraw, "elements")
            .iter()
            .filter(|one| text(one, "originalText").contains(&name[1..]))
            .count(),
        3
    );
    assert_eq!(
        list(&tldraw, "records").iter().filter(|one| one["typeName"] == "binding").count(),
        6
    );
    assert!(
        list(&canvas, "nodes")
            .iter()
            .any(|node| text(node, "text").contains(r#""\<b\>" \[x\] \& Пещера"#))
    );
}

#[test]
fn a_levels_diagram_has_each_room_where_the_map_has_it() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new underworld d --levels 2 --seed 5");
    let all = json(&Dungeon::open(folder.path().join("d")).unwrap());
    let boxes = boxes(&done(folder.path(), "export d --format canvas --level 1"));
    let rooms: Vec<&Value> = list(&all, "places")
        .iter()
        .filter(|place| place["level"] == "1" && place["kind"] != "passage")
        .collect();
    assert_eq!(boxes.len(), rooms.len());
    let xs = |room: &Value| {
        room["outline"][0]
            .as_array()
            .unwrap()
            .iter()
            .map(|point| point[0].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    for (a, b) in rooms
        .iter()
        .zip(&rooms[1..])
        .filter(|(a, b)| xs(a).iter().all(|x| xs(b).iter().all(|other| x < other)))
    {
        let [a, b] = [a, b].map(|room| boxes[&text(room, "key").parse().unwrap()]);
        assert!(a[0] + a[2] / 2 < b[0] + b[2] / 2);
    }
    refused(folder.path(), "export d --format mermaid", "a file for each level");
    assert!(done(folder.path(), "export d --format tldraw -o out").contains("2 files"));
}

#[test]
fn do_reports_its_rolls_and_an_earlier_visit_can_be_shown() {
    let folder = tempfile::tempdir().unwrap();
    done(
        folder.path(),
        "new depthcrawl d --pack night-floors --seed 1 --entrance bookshop --rolled event=2",
    );
    let action = "do d deeper --rolled location=9 --rolled event=1 --rolled drift=2 --json";
    let [rehearsed, report] = [&format!("{action} --dry-run"), action]
        .map(|line| serde_json::from_str::<Value>(&done(folder.path(), line)).unwrap());
    assert_eq!(
        (&rehearsed["revision"], &report["revision"], &rehearsed["rolls"]),
        (&json!(0), &json!(1), &report["rolls"])
    );
    assert_eq!(
        report["rolls"][0],
        json!({ "name": "location", "dice": "1d20+1", "total": 10, "given": true })
    );
    assert!(
        text(&report, "players").contains("Courtyard")
            && report["warnings"][0].as_str().unwrap().contains("drift=2 was not needed")
    );
    refused(folder.path(), "do d stay --rolled event=21", "cannot show 21");
    assert_eq!(run(folder.path(), "do d stay --rolled event").code, 2);
    done(folder.path(), "do d put outside");
    done(folder.path(), "do d enter lift --rolled event=2");
    assert!(
        done(folder.path(), "show d --visit 1").contains("Courtyard")
            && !done(folder.path(), "show d").contains("Courtyard")
    );
    assert!(done(folder.path(), "export d --visit 1 --format mermaid").contains("Courtyard"));
    refused(folder.path(), "show d --visit 3", "no visit 3");
    assert!(done(folder.path(), "log d").contains("location 1d20+1 = 10, yours"));
}

#[test]
fn play_takes_a_line_each_and_can_ask_for_the_rolls() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new depthcrawl d --pack night-floors --seed 1 --rolled event=2");
    let lines =
        "dance\r\ndice mine\ndeeper\n9\n\n7\n\n4\ndice auto\nstay event=1\nundo\nquit\nstay\n";
    let output = program(folder.path()).args(["play", "d"]).write_stdin(lines).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        output.status.code() == Some(1)
            && err.contains("no action \"dance\"")
            && err.contains("1 line was refused"),
        "{err}"
    );
    assert_eq!(out.matches("Next: deeper").count(), 6);
    let all = json(&Dungeon::open(folder.path().join("d")).unwrap());
    let given: Vec<bool> =
        list(&all["log"][1], "rolls").iter().map(|roll| roll["given"] == true).collect();
    assert_eq!((list(&all, "log").len(), given), (2, vec![true, false, true, false, true]));
    assert_eq!(
        (&all["places"][2]["name"], &all["places"][2]["encounters"][1]),
        (&json!("Courtyard"), &json!("The Dog"))
    );
}

#[test]
fn two_programs_may_play_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("d");
    Crawl::depthcrawl("1").generate().unwrap().save_new(&path).unwrap();
    let mut both = [(); 2].map(|()| DungeonFile::open(&path).unwrap());
    (0..6).for_each(|turn| drop(both[turn % 2].act("deeper").unwrap()));
    assert_eq!(both[0].undo().unwrap(), "deeper");
    assert_eq!(list(&json(&Dungeon::open(&path).unwrap()), "places").len(), 7);
}

#[test]
fn the_built_in_packs_have_no_flaw() {
    let folder = tempfile::tempdir().unwrap();
    for (at, theme) in THEMES.iter().enumerate() {
        let kind = if at < 5 { "pointcrawl" } else { "depthcrawl" };
        let made = run(folder.path(), &format!("new {kind} {theme} --pack {theme}"));
        assert_eq!((made.code, made.err.as_str()), (0, ""), "{theme}");
    }
    refused(folder.path(), "new pointcrawl x --pack night-floors", "is for a depthcrawl");
}
