//! What is stored: the samples of each released format, and JSON that has been tampered with.

use std::fs;
use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::{Value, json};
use undercroft::{Dungeon, DungeonFile, Style};

use crate::support::*;

const KINDS: [&str; 3] = ["underworld", "pointcrawl", "depthcrawl"];

fn stored_in(format: u32, name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/formats/{format}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn stored(name: &str) -> Vec<u8> {
    stored_in(1, name)
}

/// Whether all that `old` holds is in `new`, which may have more fields.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().all(|(field, old)| field == "format" || is_within(old, &new[field]))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn a_played_file_of_each_format_opens_whole_and_plays_on_as_its_json_does() {
    for (format, kind) in [1, 2].into_iter().flat_map(|format| KINDS.map(|kind| (format, kind))) {
        let stored = |name: &str| stored_in(format, name);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("d");
        let written = String::from_utf8(stored(&format!("{kind}.json"))).unwrap();
        fs::write(&path, stored(&format!("{kind}.undercroft"))).unwrap();
        let mut copy = Dungeon::from_json(&written).unwrap();
        assert!(
            Dungeon::open(&path).unwrap() == copy
                && is_within(
                    &serde_json::from_str(&written).unwrap(),
                    &crate::support::json(&copy)
                ),
            "{kind}"
        );
        let mut file = DungeonFile::open(&path).unwrap();
        assert!(
            fs::read(&path).unwrap() == stored(&format!("{kind}.undercroft")),
            "reading it has changed it"
        );
        for step in 0..12 {
            let moves = file.moves().unwrap();
            let next = &moves[step % moves.len()];
            assert_eq!(file.act(next).unwrap(), copy.act(next).unwrap(), "{kind}: {next}");
            copy = Dungeon::from_json(&copy.to_json()).unwrap();
        }
        assert!(Dungeon::open(&path).unwrap() == copy, "{kind}");
        if format == 1 {
            let backup = folder.path().join("undercroft-backups/d/format-1.undercroft");
            assert!(
                Dungeon::open(backup).unwrap() == Dungeon::from_json(&written).unwrap(),
                "{kind}"
            );
        }
    }
}

#[test]
fn a_file_of_format_1_that_cannot_be_backed_up_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("d"), stored("pointcrawl.undercroft")).unwrap();
    fs::write(folder.path().join("undercroft-backups"), "").unwrap();
    refused(folder.path(), "do d rename New", "no backup");
    done(folder.path(), "show d");
    assert!(fs::read(folder.path().join("d")).unwrap() == stored("pointcrawl.undercroft"));
}

#[test]
fn json_that_is_nested_without_end_is_refused() {
    for deep in [
        "[".repeat(1_000_000),
        format!("{{\"format\":1,\"settings\":{}", "{\"a\":".repeat(100_000)),
        format!("{{\"cells\":[[2]],\"rooms\":{}{}}}", "[".repeat(9_000), "]".repeat(9_000)),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("deep"), deep).unwrap();
        refused(folder.path(), "import deep d", "");
    }
}

#[test]
fn a_district_with_an_empty_name_can_be_drawn() {
    let mut all = crate::support::json(&small("1").generate().unwrap());
    all["places"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .skip(1)
        .for_each(|place| place["district_name"] = "".into());
    assert!(Dungeon::from_json(&all.to_string()).unwrap().map("1", Style::Ink).is_ok());
}

/// The path of every value in some JSON. Of a long list, only some are taken.
fn paths(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| paths(field, format!("{path}/{name}"), all))
        }
        Value::Array(items) => {
            let step =
                if items.first().is_some_and(Value::is_object) { 1 } else { items.len().max(1) };
            items
                .iter()
                .enumerate()
                .step_by(step)
                .for_each(|(at, item)| paths(item, format!("{path}/{at}"), all));
        }
        _ => {}
    }
    all.push(path);
}

/// Changes one value, or a few.
/// Each kind of field is as likely as any other, however many there are of it.
pub fn tampered(json: &Value, changes: &[[usize; 3]]) -> String {
    let mut all = Vec::new();
    let mut json = json.clone();
    paths(&json, String::new(), &mut all);
    all.sort_by_cached_key(|path| path.replace(char::is_numeric, ""));
    let kinds: Vec<&[String]> = all
        .chunk_by(|a, b| a.replace(char::is_numeric, "") == b.replace(char::is_numeric, ""))
        .collect();
    for [kind, which, how] in changes {
        let own = kinds[kind % kinds.len()];
        let twin = json.pointer(&own[(which / 7) % own.len()]).cloned().unwrap_or_default();
        let Some(value) = json.pointer_mut(&own[which % own.len()]) else { continue };
        let others = match &*value {
            Value::Number(_) => vec![
                json!(0),
                json!(-1),
                json!(255),
                json!(349),
                json!(9999),
                json!(32767),
                json!(i32::MAX),
                json!(i32::MIN),
                json!(u32::MAX),
                json!(u64::MAX),
            ],
            Value::String(_) => {
                vec![
                    json!(""),
                    json!("surface"),
                    json!("é<[[x]]"),
                    json!("99999999999d9"),
                    Value::Null,
                ]
            }
            Value::Bool(old) => vec![json!(!old)],
            Value::Array(old) => {
                vec![json!([]), json!(old[..old.len() / 2]), json!([&old[..], old].concat())]
            }
            _ => vec![Value::Null, json!({})],
        };
        *value = others.get(how % (others.len() + 2)).cloned().unwrap_or(twin);
    }
    json.to_string()
}

pub fn changes() -> impl Strategy<Value = Vec<[usize; 3]>> {
    prop::collection::vec([0..100_000_usize, 0..100_000, 0..100_000], 1..3)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn tampered_json_is_refused_or_else_can_be_drawn_and_played(kind in 0..3_usize, changes in changes()) {
        static SAMPLES: LazyLock<[Value; 3]> = LazyLock::new(|| KINDS.map(|kind| serde_json::from_slice(&stored(&format!("{kind}.json"))).unwrap()));
        match Dungeon::from_json(&tampered(&SAMPLES[kind], &changes)) {
            Err(error) => prop_assert!(!error.hint().is_empty()),
            Ok(mut dungeon) => {
                drop((dungeon.check(), dungeon.to_html(Style::Ink)));
                for action in ["go A", "search", "take", "back", "go B", "deeper", "stay", "solved", "erase 1-2", "leave", "enter"] {
                    drop(dungeon.act(action));
                }
                prop_assert!(Dungeon::from_json(&dungeon.to_json()).map_or(true, |again| again == dungeon));
            }
        }
    }
}
