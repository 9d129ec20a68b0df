use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use undercroft::{Dice, Dungeon, DungeonFile, Stream};

use crate::support::*;

fn with_a_dungeon() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    small("1").generate().unwrap().save_new(folder.path().join("d")).unwrap();
    folder
}

/// It is given its lines from another thread, and its complaints are dropped.
fn playing(folder: &Path, lines: impl Iterator<Item = String> + Send + 'static) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    command
        .current_dir(folder)
        .args(["play", "d", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || lines.take_while(|line| writeln!(input, "{line}").is_ok()).count());
    child
}

fn acknowledgements(child: &mut Child) -> impl Iterator<Item = String> + use<> {
    BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map_while(Result::ok)
        .filter(|line| line.contains("\"revision\""))
}

fn actions(folder: &Path) -> Vec<String> {
    let dungeon = Dungeon::open(folder.join("d")).unwrap();
    let all = json(&dungeon);
    assert!(dungeon.check().is_empty() && all["actions"] == list(&all, "log").len());
    list(&all, "log").iter().map(|entry| text(entry, "action").into()).collect()
}

#[test]
fn a_process_that_is_killed_loses_no_action_that_it_acknowledged() {
    let mut folder = with_a_dungeon();
    let mut stream = Stream::new("kill", "when");
    let mut cut_off = 0;
    let mut roll = |dice: &str| dice.parse::<Dice>().unwrap().roll(&mut stream, 0).total() as usize;
    let kills = std::env::var("KILLS").map_or(20, |kills| kills.parse().unwrap());
    for round in 0..kills {
        if round % 50 == 49 {
            folder = with_a_dungeon();
        }
        let line = move |step: usize| match step % 3 {
            0 => format!("note 1-1: {round} {step}"),
            1 => "renumber 2".to_owned(),
            _ => format!("reroll 1-{}", 2 + step % 4),
        };
        let before = actions(folder.path()).len();
        let mut child = playing(folder.path(), (0..).map(line));
        let mut heard = acknowledgements(&mut child);
        let first = heard.by_ref().take(roll("1d4")).count();
        std::thread::sleep(Duration::from_micros(roll("1d4000") as u64));
        child.kill().and_then(|()| child.wait()).unwrap();
        cut_off += usize::from(folder.path().join("d-journal").exists());
        let acknowledged = first + heard.count();
        let saved = actions(folder.path()).split_off(before);
        assert!(
            acknowledged > 0 && (acknowledged..=acknowledged + 1).contains(&saved.len()),
            "round {round}"
        );
        assert_eq!(saved, (0..saved.len()).map(line).collect::<Vec<_>>());
    }
    println!("{cut_off} of {kills} kills came in the middle of a write");
    done(folder.path(), "undo d");
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_grow_refuses_the_action_and_keeps_the_rest() {
    let folder = with_a_dungeon();
    done(folder.path(), "do d note 1-1: first");
    let blocks = fs::metadata(folder.path().join("d")).unwrap().len() / 512 + 40;
    let script = format!(
        "trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" do d note 1-2: {}",
        "word ".repeat(900)
    );
    let attempt = || {
        Command::new("sh")
            .current_dir(&folder)
            .args(["-c", &script, env!("CARGO_BIN_EXE_undercroft")])
            .output()
            .unwrap()
    };
    let (kept, refusal) =
        (0..200).map(|kept| (kept, attempt())).find(|(_, run)| !run.status.success()).unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("was left as it was"), "{refusal:?}");
    assert_eq!(actions(folder.path()).len(), 1 + kept);
    done(folder.path(), "do d note 1-1: last");
}

#[test]
fn two_writers_at_once_lose_nothing() {
    let folder = with_a_dungeon();
    let mut writers = ["1-1", "1-2"].map(|room| {
        playing(folder.path(), (0..25).map(move |step| format!("note {room}: {step}")))
    });
    let counts =
        writers.each_mut().map(acknowledgements).map(|heard| std::thread::spawn(|| heard.count()));
    assert!(writers.iter_mut().all(|writer| writer.wait().unwrap().success()));
    assert_eq!(
        (counts.map(|count| count.join().unwrap()), actions(folder.path()).len()),
        ([25; 2], 50)
    );
    let all = json(&Dungeon::open(folder.path().join("d")).unwrap());
    assert_eq!(
        ["1-1", "1-2"].map(|room| list(find(&all, "places", &room.into()), "notes").len()),
        [25; 2]
    );
}

#[test]
fn a_damaged_file_is_named_as_such_is_harmed_no_further_and_can_be_restored() {
    let folder = with_a_dungeon();
    let at = folder.path();
    let path = folder.path().join("d");
    refused(at, "restore d", "no backup");
    done(at, "do d note 1-1: kept");
    let sound = Dungeon::open(&path).unwrap();
    let whole = fs::read(&path).unwrap();
    let zeroed =
        |from: usize, to: usize| [&whole[..from], &vec![0; to - from], &whole[to..]].concat();
    for bytes in [
        whole[..whole.len() / 2].to_vec(),
        whole[..50].to_vec(),
        Vec::new(),
        zeroed(0, 4096),
        zeroed(8192, 65536),
    ] {
        fs::write(&path, &bytes).unwrap();
        ["show d", "do d note 1-1: more", "undo d"]
            .iter()
            .for_each(|line| refused(at, line, "is damaged"));
        assert!(
            run(at, "show d").err.contains("undercroft restore d")
                && fs::read(&path).unwrap() == bytes
        );
    }
    assert!(done(at, "restore d").contains("1  just now, after 1 action"));
    refused(at, "restore d 2", "no backup 2");
    done(at, "restore d 1");
    refused(at, "restore d 1", "already exists");
    assert!(Dungeon::open(at.join("d-restored.undercroft")).unwrap() == sound);
    done(at, "undo d-restored.undercroft");
    done(at, "new depthcrawl d --force --name Another");
    done(at, "do d deeper");
    assert!(done(at, "restore d").lines().next().unwrap().ends_with("Another"));
}

#[test]
fn backups_are_made_each_half_hour_and_the_newest_twelve_are_kept() {
    let folder = with_a_dungeon();
    let backups = folder.path().join("undercroft-backups/d");
    for _ in 0..14 {
        (0..2).for_each(|_| {
            drop(
                DungeonFile::open(folder.path().join("d")).unwrap().act("note 1-1: again").unwrap(),
            )
        });
        for name in files_in(&backups) {
            let file = fs::File::options().write(true).open(backups.join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
        }
    }
    let listed = done(folder.path(), "restore d");
    assert!(
        files_in(&backups).len() == 12
            && listed.contains(" 1  60 minutes ago, after 27 actions")
            && listed.contains("12  60 minutes ago, after 5 "),
        "{listed}"
    );
}

#[test]
fn a_played_dungeon_is_backed_up_before_it_is_replaced() {
    let folder = with_a_dungeon();
    ["do d rename One", "do d rename Two", "new pointcrawl d --force", "restore d 1 -o back"]
        .into_iter()
        .for_each(|line| drop(done(folder.path(), line)));
    assert_eq!(Dungeon::open(folder.path().join("back")).unwrap().name(), "Two");
    fs::remove_dir_all(folder.path().join("undercroft-backups")).unwrap();
    fs::write(folder.path().join("undercroft-backups"), "").unwrap();
    refused(folder.path(), "new pointcrawl back --force", "no backup");
    assert_eq!(Dungeon::open(folder.path().join("back")).unwrap().name(), "Two");
}

#[cfg(unix)]
#[test]
fn a_zip_or_a_restored_file_with_no_room_is_refused_for_that_alone() {
    let folder = with_a_dungeon();
    done(folder.path(), "do d note 1-1: first");
    for line in ["export d --format svg -o m.zip", "restore d 1"] {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        let run = shell
            .current_dir(&folder)
            .args(["-c", &script, env!("CARGO_BIN_EXE_undercroft")])
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&run.stderr);
        assert!(
            said.starts_with("error: ")
                && said.lines().count() == 2
                && !said.contains("older backup"),
            "{said}"
        );
    }
    assert_eq!(files_in(folder.path()), ["d", "undercroft-backups"]);
}
