//! What the app offers can be done, and what it says is in a referee's words.

use serde_json::{Value, json};
use undercroft::{Dice, Stream};

use crate::served::App;
use crate::support::{done, text};

/// What follows each of some marks in a text, as far as an end.
fn between<'a>(html: &'a str, start: &str, end: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(start)
        .skip(1)
        .filter_map(move |rest| rest.split(end).next())
        .collect::<Vec<_>>()
        .into_iter()
}

fn html_of(view: &Value) -> String {
    let parts = view["parts"].as_object().unwrap().iter().filter(|(name, _)| *name != "map");
    parts.map(|(_, part)| text(part, "html")).collect()
}

/// The action of each button that can be pressed.
fn offers(view: &Value) -> Vec<String> {
    let html = html_of(view);
    let buttons = between(&html, "data-do=\"", ">").filter(|tag| !tag.contains(" disabled"));
    let mut actions: Vec<String> = buttons
        .map(|tag| tag.split('"').next().unwrap().replace("&quot;", "\"").replace("&amp;", "&"))
        .collect();
    actions.sort();
    actions.dedup();
    actions
}

#[track_caller]
fn assert_is_plain(words: &str) {
    let is_an_id = |word: &str| {
        let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        let shape = word.replace(|letter: char| letter.is_ascii_digit(), "");
        word.ends_with(|letter: char| letter.is_ascii_digit())
            && word.len() > shape.len()
            && ["-p", "-r", "w", "w-", "w-r-", "t-"].contains(&shape.as_str())
    };
    assert!(
        !words.contains("--") && !words.contains('`') && !words.split(' ').any(is_an_id),
        "{words}"
    );
}

fn words_in(html: &str) -> String {
    between(html, ">", "<").collect::<Vec<_>>().join(" ")
}

/// Presses buttons by chance. `FUZZ` says how many.
fn wander(making: &str, modes: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), &format!("new {making}"));
    let app = App::serve(folder.path());
    let mut stream = Stream::new(making, "presses");
    let mut pick = |count: usize| {
        format!("1d{count}").parse::<Dice>().unwrap().roll(&mut stream, 0).total() as usize - 1
    };
    // With its stamp, the map is not drawn again for each look.
    let mut map = String::new();
    for _ in 0..std::env::var("FUZZ").map_or(60, |presses| presses.parse().unwrap()) {
        let sight =
            json!({ "mode": modes[pick(modes.len())], "number": (pick(2) == 0).then(|| pick(40)) });
        let view = app.post("/d/d/view", &json!({ "sight": sight, "stamps": { "map": map } }));
        map = view["parts"]["map"]["stamp"].as_str().map_or(map, String::from);
        assert_is_plain(&words_in(&html_of(&view)));
        let offers = offers(&view);
        let Some(action) = offers.get(pick(offers.len().max(1))) else { continue };
        let action: Value = serde_json::from_str(action).unwrap();
        let answer = app.press("d", &view, &json!({ "actions": [action] }));
        assert!(
            answer["said"].is_string(),
            "{making}: {action}: {} {}",
            answer["refused"],
            answer["error"]
        );
        assert_is_plain(&format!("{} {}", text(&answer, "said"), text(&answer, "warnings")));
    }
}

#[test]
fn no_button_fails_in_play() {
    wander("underworld d --sample --levels 1 --seed 1", &["play"]);
    wander("underworld d --levels 2 --size 24x24 --seed 2", &["play"]);
}

#[test]
fn no_button_fails_in_a_crawl() {
    wander("pointcrawl d --seed 1 --rooms 12", &["play", "play", "prepare"]);
    wander("depthcrawl d --seed 1", &["play", "play", "prepare"]);
}

#[test]
fn no_button_fails_while_preparing_or_drawing() {
    wander("underworld d --blank --levels 1 --size 30x30 --seed 1", &["prepare", "draw"]);
}

#[test]
fn every_export_that_is_offered_can_be_made() {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "new underworld fresh --levels 1 --size 20x20 --seed 1",
        "new underworld played --levels 1 --size 20x20 --seed 1",
        "do played go A",
        "new underworld blank --levels 1 --size 20x20 --blank",
        "new pointcrawl crawl --seed 1",
    ] {
        done(folder.path(), line);
    }
    let app = App::serve(folder.path());
    for file in ["fresh", "played", "blank", "crawl"] {
        let view = app.look(file, &json!({}));
        let buttons: Vec<&str> =
            between(text(&view["parts"]["exports"], "html"), "<button", ">").collect();
        assert!(buttons.len() >= 14);
        for (button, reader) in
            buttons.iter().flat_map(|button| [(button, "referee"), (button, "players")])
        {
            let format = between(button, "value=\"", "\"").next().unwrap();
            let answer = app.get(&format!("/d/{file}/export?format={format}&for={reader}"));
            let is_refused = answer.starts_with("{\"error\"");
            assert_eq!(
                is_refused,
                reader == "players" && button.contains("referees"),
                "{file}, {format}, {reader}: {answer:.200}"
            );
            assert_is_plain(if is_refused { &answer } else { "" });
        }
    }
}

#[test]
fn a_refusal_or_a_proposal_in_the_app_speaks_of_no_command_flag_or_id() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new underworld d --levels 1 --seed 42");
    let app = App::serve(folder.path());
    let view = app.look("d", &json!({}));
    for action in [
        "juggle",
        "help",
        "show",
        "pack x",
        "draw",
        "go 1-p9",
        "resize 1-p9 0,0 90,90",
        "between 1",
        "forget 1-1",
    ] {
        let refused = &app.act("d", &view, action)["refused"];
        assert_is_plain(&format!(
            "{} {}",
            refused["error"].as_str().unwrap(),
            text(refused, "hint")
        ));
    }
    let proposal = app.post(
        "/d/d/proposal",
        &json!({ "level": "1", "methods": ["passages", "rooms", "restock"] }),
    );
    assert_is_plain(&words_in(text(&proposal, "html")));
    let files = json!([["t", "Odd monsters (d2)\n1. rat\n2. bat\n\nSmells (d2)\n1. tar\n2. rot"]]);
    let tables = json!({ "paste": { "files": files }, "dungeon": "d", "keeps": true });
    assert_is_plain(&words_in(text(&app.post("/tables/preview", &tables), "html")));
    assert_is_plain(app.post("/tables/bring", &tables)["warnings"].as_str().unwrap());
    assert_is_plain(&words_in(&html_of(&app.look("d", &json!({ "mode": "play" })))));
}

#[test]
fn what_the_referee_types_in_a_field_is_never_read_as_an_action() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new pointcrawl d --seed 1");
    let app = App::serve(folder.path());
    let name = "Well from 1 event=3";
    let note = "1: \"go A\"; --rolled x=2";
    let actions = json!([
        { "kind": "crawl", "do": "add", "name": name },
        { "kind": "entry", "do": "note", "on": { "place": "1-2" }, "text": note },
    ]);
    let answer = app.press("d", &app.look("d", &json!({})), &json!({ "actions": actions }));
    assert!(answer["said"].is_string(), "{answer}");
    let all: Value = serde_json::from_str(&done(folder.path(), "export d --format json")).unwrap();
    assert_eq!(
        (&all["places"][2]["name"], &all["places"][2]["notes"]),
        (&json!(name), &json!([note]))
    );
}

#[test]
fn an_action_from_a_stale_or_broken_page_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new underworld d --levels 1 --size 24x24 --seed 1");
    done(folder.path(), "new pointcrawl crawl --seed 1");
    let app = App::serve(folder.path());
    let stroke = |stroke: Value| json!({ "kind": "pencil", "level": "1", "stroke": stroke });
    let actions = [
        json!({ "kind": "party", "do": "put", "place": "gone" }),
        json!({ "kind": "entry", "do": "set", "place": "gone", "field": "name", "text": "x" }),
        json!({ "kind": "expedition", "do": "go", "to": { "exit": { "wind": 99 } }, "build": false }),
        json!({ "kind": "expedition", "do": "record", "walk": ["gone"], "cleared": [], "looted": [] }),
        json!({ "kind": "pointcrawl", "do": "go", "to": { "way": "gone" } }),
        json!({ "kind": "crawl", "do": "redo", "topic": "event" }),
        json!({ "kind": "level", "do": "add", "size": [9000, 9000] }),
        json!({ "kind": "growth", "do": "extend", "levels": 0 }),
        stroke(json!({ "do": "room", "points": [] })),
        stroke(json!({ "do": "polygon", "at": [5, 5], "radius": 2, "sides": 0 })),
        stroke(json!({ "do": "move", "place": "surface", "by": [1, 0] })),
        stroke(json!({ "do": "furniture", "thing": "sign", "at": [5, 5] })),
    ];
    for (file, action) in actions.iter().flat_map(|action| [("d", action), ("crawl", action)]) {
        let seen = app.look(file, &json!({}));
        let answer = app.press(file, &seen, &json!({ "actions": [action] }));
        assert!(answer["refused"].is_object() && answer["version"] == seen["version"], "{action}");
    }
}
