//! A file grows by about the size of a change.

use undercroft::{Crawl, Dungeon, DungeonFile, Underworld};

/// In megabytes. The file must hold what the same actions come to in memory, and undo to the start.
fn growth(start: &Dungeon, actions: &[String]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("d");
    start.save_new(&path).unwrap();
    let size = || path.metadata().unwrap().len() as f64 / 1e6;
    let before = size();
    let mut file = DungeonFile::open(&path).unwrap();
    let mut in_memory = start.clone();
    for action in actions {
        file.act(action).unwrap();
        in_memory.act(action).unwrap();
    }
    let growth = size() - before;
    println!("{}, {} times: {growth:.3} MB", &actions[0][..8], actions.len());
    assert!(Dungeon::open(&path).unwrap() == in_memory);
    actions.iter().for_each(|_| drop(file.undo().unwrap()));
    assert!(Dungeon::open(&path).unwrap() == *start);
    growth
}

#[test]
fn removing_one_room_of_five_hundred() {
    let mut crawl = Crawl::pointcrawl("1").rooms(500).generate().unwrap();
    crawl.act("unroll").unwrap();
    assert!(growth(&crawl, &["remove 2".into()]) < 0.1);
}

#[test]
fn five_revamps_of_one_level_in_twenty_six() {
    let dungeon = Underworld::new("1").levels(26).generate().unwrap();
    assert!(growth(&dungeon, &vec!["revamp 1 apply".into(); 5]) < 2.0);
}

#[test]
fn two_hundred_notes_on_a_room() {
    let dungeon = Underworld::new("1").levels(1).generate().unwrap();
    let note = |number| format!("note 1-1: {number} {}", "The well is poisoned. ".repeat(9));
    assert!(growth(&dungeon, &(0..200).map(note).collect::<Vec<_>>()) < 2.0);
}
