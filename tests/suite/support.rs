use std::path::Path;

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use undercroft::{Dungeon, Export, Underworld};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1974),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    }
}

/// As `seeded`, with as many cases as FUZZ asks for.
pub fn cases(usual: u32) -> Config {
    seeded(std::env::var("FUZZ").ok().and_then(|cases| cases.parse().ok()).unwrap_or(usual))
}

pub fn json(dungeon: &Dungeon) -> Value {
    serde_json::from_str(&dungeon.to_json()).unwrap()
}

pub fn small(seed: &str) -> Underworld {
    Underworld::new(seed).levels(2).size(24, 24)
}

pub fn list<'a>(value: &'a Value, field: &str) -> &'a [Value] {
    value[field].as_array().map_or(&[], Vec::as_slice)
}

pub fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap_or_default()
}

/// The record with an id; null if there is none.
pub fn find<'a>(dungeon: &'a Value, records: &str, id: &Value) -> &'a Value {
    list(dungeon, records).iter().find(|record| record["id"] == *id).unwrap_or(&Value::Null)
}

pub fn is_room(place: &&Value) -> bool {
    ["room", "cavern"].contains(&text(place, "kind"))
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    command.current_dir(folder);
    command
}

pub fn run_words(folder: &Path, words: &[&str]) -> Run {
    let output = program(folder).args(words).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, err }
}

pub fn run(folder: &Path, line: &str) -> Run {
    run_words(folder, &line.split(' ').collect::<Vec<_>>())
}

/// What a command prints, when it must succeed.
#[track_caller]
pub fn done(folder: &Path, line: &str) -> String {
    let run = run(folder, line);
    assert_eq!(run.code, 0, "{line}: {}", run.err);
    run.out
}

/// A command must be refused with one message that holds `cause`, and one hint.
#[track_caller]
pub fn refused(folder: &Path, line: &str, cause: &str) {
    let Run { code, err, .. } = run(folder, line);
    let lines: Vec<&str> = err.lines().collect();
    let is_clear = matches!(lines[..], [error, hint] if error.starts_with("error: ") && error.contains(cause) && hint.starts_with("hint: "));
    assert!(code == 1 && is_clear, "{line}: exit {code}, {err}");
}

pub fn files_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Does some actions, each of which must succeed, and gives what the last one said.
#[track_caller]
pub fn play(dungeon: &mut Dungeon, actions: &str) -> String {
    let mut said = String::new();
    for action in actions.split("; ") {
        said = dungeon.act(action).unwrap_or_else(|error| panic!("{action}: {error}"));
    }
    said
}

/// An action must be refused for `cause`, with a hint, and change nothing.
#[track_caller]
pub fn cannot(dungeon: &mut Dungeon, action: &str, cause: &str) -> String {
    let before = dungeon.clone();
    let error = dungeon.act(action).unwrap_err();
    assert!(error.to_string().contains(cause) && !error.hint().is_empty(), "{action}: {error}");
    assert!(*dungeon == before, "{action} changed something");
    error.hint().into()
}

/// The party's place.
pub fn here(dungeon: &Dungeon) -> Value {
    let all = json(dungeon);
    find(&all, "places", &all["party"]["place"]).clone()
}

/// The ways that start at the party's place, by their letters.
pub fn ways_from_here(dungeon: &Dungeon) -> Vec<Value> {
    let all = json(dungeon);
    let mut ways: Vec<Value> = list(&all, "ways")
        .iter()
        .filter(|way| way["from"] == all["party"]["place"])
        .cloned()
        .collect();
    ways.sort_by_key(|way| text(way, "letter").to_owned());
    ways
}

/// The dice and total of each roll of a name in the last action.
pub fn rolls(dungeon: &Dungeon, name: &str) -> Vec<(String, i64)> {
    let all = json(dungeon);
    let rolls =
        list(list(&all, "log").last().unwrap(), "rolls").iter().filter(|roll| roll["name"] == name);
    rolls.map(|roll| (text(roll, "dice").into(), roll["total"].as_i64().unwrap())).collect()
}

/// As `play`, with nothing wandering.
#[track_caller]
pub fn quietly(dungeon: &mut Dungeon, actions: &str) -> String {
    let actions: Vec<String> = actions
        .split("; ")
        .map(|action| {
            action.to_owned()
                + &" wanderer=1".repeat(if action.starts_with("party") { 0 } else { 30 })
        })
        .collect();
    play(dungeon, &actions.join("; "))
}

/// With no plan, so that a test of a rule knows what is in each room however the kits change.
pub fn sample() -> Dungeon {
    Underworld::new("1").levels(3).sample().set("plan", "off").generate().unwrap()
}

/// What the players were told of the last action.
pub fn told_players(dungeon: &Dungeon) -> String {
    text(list(&json(dungeon), "log").last().unwrap(), "players").into()
}

fn all_files_of(dungeon: &Dungeon, export: &Export) -> String {
    let exported = dungeon.export(export).unwrap();
    exported.files().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect()
}

/// All the files of an export, run together.
pub fn exported(dungeon: &Dungeon, format: &str) -> String {
    all_files_of(dungeon, &Export::new(format))
}

pub fn exported_for_players(dungeon: &Dungeon) -> String {
    all_files_of(dungeon, &Export::new("json").set("for", "players"))
}

/// All that the key says of a place.
pub fn entry_text(dungeon: &Dungeon, id: &str) -> String {
    let entry = dungeon.key().unwrap().into_iter().find(|entry| entry.place() == id).unwrap();
    entry.notes().fold(entry.seen().into(), |all, (_, note)| all + "\n" + note)
}
