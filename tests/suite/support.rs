use std::path::Path;

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use undercroft::{Dungeon, Underworld};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1974),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    }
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
    let mut names: Vec<String> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
