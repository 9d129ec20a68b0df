//! The manual's commands and packs, run as they are printed.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TextMergeStream};

use crate::support::run_words;

/// The text of each fenced block in a language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = fs::read_to_string(format!("{}/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let events: Vec<Event> = TextMergeStream::new(Parser::new(&page)).collect();
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(own))), Event::Text(text)]
            if **own == *language =>
        {
            Some(text.to_string())
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

#[test]
fn every_command_in_the_manual_runs_without_complaint() {
    let folder = tempfile::tempdir().unwrap();
    let files =
        blocks("docs/packs.md", "text").into_iter().chain(blocks("docs/packs.md", "markdown"));
    for (name, text) in ["post.txt", "mine.md", "orchard.md"].into_iter().zip(files) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::write(folder.path().join("beasts.md"), blocks("docs/games.md", "markdown").concat())
        .unwrap();
    let script =
        "commands editing crawls drawing expeditions packs themes games living exports/print exports/tabletops exports/foundry exports/obsidian"
            .split(' ')
            .map(|page| blocks(&format!("docs/{page}.md"), "sh").concat())
            .collect::<Vec<_>>()
            .concat();
    assert!(script.lines().count() > 10);
    for line in script.lines() {
        let words: Vec<&str> = line.split('#').next().unwrap().split_whitespace().skip(1).collect();
        let run = run_words(folder.path(), &words);
        // Nearly every level has a hidden room, of which a tabletop's picture must warn.
        let is_due = |said: &&str| line.contains("uvtt") && said.contains("hidden room");
        let complaints = run.err.lines().filter(|said| !is_due(said)).count();
        assert_eq!((run.code, complaints), (0, 0), "{line}: {}", run.err);
    }
}
