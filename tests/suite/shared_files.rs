//! One dungeon file in several hands:
//! the app, the command line, a sync tool, and a write that was cut off.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rusqlite::Connection;
use serde_json::{Value, json};
use undercroft::{Dungeon, DungeonFile};

use crate::served::App;
use crate::support::{done, list, run, small, text};

const FILE: &str = "vault.undercroft";

fn with_a_dungeon() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    small("1").name("Vault").generate().unwrap().save_new(folder.path().join(FILE)).unwrap();
    folder
}

/// The actions in a file, which must be whole.
fn actions_in(path: &Path) -> Vec<String> {
    let verdict: String = Connection::open(path)
        .unwrap()
        .pragma_query_value(None, "integrity_check", |row| row.get(0))
        .unwrap();
    let dungeon = Dungeon::open(path).unwrap();
    let all = crate::support::json(&dungeon);
    assert!(
        verdict == "ok" && dungeon.check().is_empty() && all["actions"] == list(&all, "log").len(),
        "{verdict}"
    );
    list(&all, "log").iter().map(|entry| text(entry, "action").into()).collect()
}

/// Asks for each thing that has the app reach the file, again and again.
fn bustle(app: &App, is_over: &AtomicBool) {
    for path in [
        "/",
        "/tables",
        "/d/#/",
        "/d/#/thumbnail",
        "/d/#/export?format=json",
        "/d/#/players/view",
        "copy",
        "backup",
    ]
    .iter()
    .cycle()
    {
        match *path {
            _ if is_over.load(Ordering::Relaxed) => return,
            "copy" | "backup" => {
                let wish = if *path == "copy" { "duplicate" } else { "recover" };
                let copy = app.manage(&json!({ "wish": wish, "file": FILE, "number": 1 }));
                app.manage(&json!({ "wish": "delete", "file": copy }));
            }
            path => assert!(!app.get(&path.replace('#', FILE)).starts_with("{\"error\""), "{path}"),
        }
    }
}

/// In each round the app digs levels, and the command line acts while it does.
/// `ROUNDS=200` is the long form.
#[test]
fn the_app_and_the_command_line_write_at_once_and_every_acknowledged_action_is_kept() {
    let rounds: usize = std::env::var("ROUNDS").map_or(8, |rounds| rounds.parse().unwrap());
    let mut refusals = 0;
    for batch in (0..rounds).collect::<Vec<_>>().chunks(8) {
        let folder = with_a_dungeon();
        let mut acknowledged = vec!["rename Vault".to_owned()];
        done(folder.path(), &format!("do {FILE} rename Vault"));
        let app = App::serve(folder.path());
        let is_over = AtomicBool::new(false);
        std::thread::scope(|threads| {
            threads.spawn(|| bustle(&app, &is_over));
            let rounds = threads.spawn(|| {
                for round in batch {
                    let seen = app.look(FILE, &json!({}));
                    let ours = ["extend 2", &format!("note 1-1: app {round}")];
                    let press = json!({ "actions": [
                        { "kind": "growth", "do": "extend", "levels": 2 },
                        { "kind": "entry", "do": "note", "on": { "place": "1-1" },
                          "text": format!("app {round}") },
                    ] });
                    let theirs = format!("rename Line {round}");
                    let (answer, command) = std::thread::scope(|both| {
                        let answer = both.spawn(|| app.press(FILE, &seen, &press));
                        std::thread::sleep(Duration::from_millis(*round as u64 % 8 * 6));
                        let command = run(folder.path(), &format!("do {FILE} {theirs}"));
                        (answer.join().unwrap(), command)
                    });
                    assert_eq!(command.code, 0, "{}", command.err);
                    acknowledged.push(theirs);
                    match answer["said"].is_string() {
                        true => acknowledged.push(ours.join("; ")),
                        false => assert!(
                            text(&answer["refused"], "error").contains("changed elsewhere"),
                            "{answer}"
                        ),
                    }
                    refusals += usize::from(answer["refused"].is_object());
                }
            });
            let outcome = rounds.join();
            is_over.store(true, Ordering::Relaxed);
            outcome.unwrap();
        });
        let mut saved = actions_in(&folder.path().join(FILE));
        saved.sort();
        acknowledged.sort();
        assert_eq!(saved, acknowledged);
    }
    println!(
        "{rounds} rounds; in {refusals} the command line came first, and the app's action was refused"
    );
}

/// Two copies of one dungeon, each changed once.
fn parted_copies() -> tempfile::TempDir {
    let folder = with_a_dungeon();
    fs::copy(folder.path().join(FILE), folder.path().join("other")).unwrap();
    done(folder.path(), &format!("do {FILE} note 1-1: here"));
    done(folder.path(), "do other extend");
    folder
}

#[test]
fn a_copy_of_the_same_revision_that_is_written_over_an_open_file_is_gone_on_from() {
    let overwrite = |from: &Path, to: &Path| fs::write(to, fs::read(from).unwrap()).unwrap();
    let rename = |from: &Path, to: &Path| fs::rename(from, to).unwrap();
    for sync in [overwrite, rename] {
        let folder = parted_copies();
        let path = folder.path().join(FILE);
        let mut file = DungeonFile::open(&path).unwrap();
        let app = App::serve(folder.path());
        let seen = app.look(FILE, &json!({}));
        sync(&folder.path().join("other"), &path);

        let answer = app.act(FILE, &seen, "erase 1-2");
        assert!(text(&answer["refused"], "error").contains("changed elsewhere"), "{answer}");
        assert!(app.act(FILE, &answer, "note 3-1: from the app")["said"].is_string());
        file.act("note 3-2: from the library").unwrap();
        assert_eq!(
            actions_in(&path),
            ["extend", "note 3-1: from the app", "note 3-2: from the library"]
        );
    }
}

/// Leaves at `to` what a process leaves that is killed while it rewrites the dungeon at `from`.
fn cut_off(from: &Path, to: &Path) {
    let journal = |path: &Path| format!("{}-journal", path.display());
    let writer = Connection::open(from).unwrap();
    writer.execute_batch("PRAGMA cache_size = 1; BEGIN; UPDATE records SET json = 'torn'").unwrap();
    writer.cache_flush().unwrap();
    let [file, journal_bytes] = [fs::read(from).unwrap(), fs::read(journal(from)).unwrap()];
    drop(writer);
    fs::write(to, file).and_then(|()| fs::write(journal(to), journal_bytes)).unwrap();
}

#[test]
fn a_file_that_is_moved_is_not_parted_from_its_journal() {
    let folder = with_a_dungeon();
    let at = folder.path();
    done(at, &format!("do {FILE} note 1-1: kept"));
    let app = App::serve(at);
    cut_off(&at.join(FILE), &at.join(FILE));
    let trashed = app.manage(&json!({ "wish": "delete", "file": FILE }));
    let in_the_trash = at.join("undercroft-trash").join(&trashed);
    assert_eq!(actions_in(&in_the_trash), ["note 1-1: kept"]);
    cut_off(&in_the_trash, &in_the_trash);
    let restored = app.manage(&json!({ "wish": "restore", "file": trashed }));
    assert_eq!(actions_in(&at.join(&restored)), ["note 1-1: kept"]);
    cut_off(&at.join(&restored), &at.join(&restored));
    let renamed = app.manage(&json!({ "wish": "rename", "file": restored, "name": "Cellar" }));
    assert_eq!(actions_in(&at.join(renamed)), ["note 1-1: kept", "rename Cellar"]);
}

#[test]
fn a_file_that_takes_a_name_gets_no_earlier_files_journal() {
    let folder = with_a_dungeon();
    let at = folder.path();
    done(at, &format!("do {FILE} note 1-1: kept"));
    done(at, "new pointcrawl stranger --seed 2");
    let haunt = |name: &str| {
        cut_off(&at.join("stranger"), &at.join(name));
        fs::remove_file(at.join(name)).unwrap();
    };
    let kept = |name: &str| assert_eq!(actions_in(&at.join(name))[0], "note 1-1: kept", "{name}");
    haunt("back");
    done(at, &format!("restore {FILE} 1 -o back"));
    kept("back");
    cut_off(&at.join("stranger"), &at.join("forced"));
    done(at, "new underworld forced --force --levels 1 --size 20x20");
    assert!(actions_in(&at.join("forced")).is_empty());

    let app = App::serve(at);
    ["vault-copy", "vault-restored", "upload", "cellar"]
        .iter()
        .for_each(|stem| haunt(&format!("{stem}.undercroft")));
    kept(&app.manage(&json!({ "wish": "duplicate", "file": FILE })));
    kept(&app.manage(&json!({ "wish": "recover", "file": FILE, "number": 1 })));
    let uploaded: Value =
        app.upload("/import?name=upload.undercroft", &fs::read(at.join(FILE)).unwrap());
    kept(text(&uploaded, "go").split('/').nth(2).unwrap());
    let trashed = app.manage(&json!({ "wish": "delete", "file": FILE }));
    haunt(FILE);
    let restored = app.manage(&json!({ "wish": "restore", "file": trashed }));
    kept(&restored);
    kept(&app.manage(&json!({ "wish": "rename", "file": restored, "name": "Cellar" })));
}
