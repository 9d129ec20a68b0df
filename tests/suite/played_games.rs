//! Whole games, word for word, so that a change to the code shows as a change to what is told.

use std::fmt::Write;

use undercroft::{Crawl, Dice, Dungeon, DungeonFile, Stream, Underworld};

use crate::support::{self, list, text};

const UNDERWORLD_EXTRAS: &str = "back; leave; flee; listen; spike; search; solved; climb; touch; \
    fled; take gems; take 10 gp; rest 2; go north; go 12; party oil 1 elf; note Damp.";
const POINTCRAWL_EXTRAS: &str =
    "back; stay; search; fled; leave; reroll contents; go 1; note Damp.";
const DEPTHCRAWL_EXTRAS: &str =
    "deeper; deeper; encounter; clear; reroll detail; leave; note Damp.";

/// Takes offered moves by chance, and now and then tries one of the `extras`.
fn transcript(start: &Dungeon, extras: &str, length: usize) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.undercroft");
    start.save_new(&path).unwrap();
    let mut file = DungeonFile::open(&path).unwrap();
    let mut stream = Stream::new(start.name(), "choices");
    let mut pick = |count: usize| {
        let die: Dice = format!("1d{count}").parse().unwrap();
        die.roll(&mut stream, 0).total() as usize - 1
    };
    let extras: Vec<String> = extras.split("; ").map(String::from).collect();
    let mut results = Vec::new();
    let mut last = String::new();
    let all = support::json(start);
    let tricks = list(&all, "tricks").iter().flat_map(|trick| list(trick, "places"));
    let jumps: Vec<String> = tricks.map(|id| format!("put @{}", id.as_str().unwrap())).collect();
    for step in 1..=length {
        let mut moves = file.moves().unwrap();
        let is_dull = |action: &String| {
            ["search", "rest", &last].contains(&action.as_str()) || action.ends_with("build")
        };
        moves.retain(|action| !is_dull(action));
        let choices = match pick(4) {
            // Left to itself, a party seldom gets far from its stairs.
            _ if step % 8 == 0 && !jumps.is_empty() => &jumps,
            1.. if !moves.is_empty() => &moves,
            _ => &extras,
        };
        last = choices[pick(choices.len())].clone();
        results.push((last.clone(), file.act(&last)));
    }

    let end = support::json(&Dungeon::open(&path).unwrap());
    let mut log = list(&end, "log").iter().skip(list(&support::json(start), "log").len());
    let mut transcript = String::new();
    for (action, result) in results {
        writeln!(transcript, "> {action}").unwrap();
        match result {
            Ok(referee) => {
                let players = text(log.next().unwrap(), "players");
                writeln!(transcript, "  referee: {referee}\n  players: {players}").unwrap();
            }
            Err(error) => writeln!(transcript, "  refused: {error}").unwrap(),
        }
    }
    transcript.replace(" \n", "\n")
}

#[test]
fn underworlds() {
    let sample = transcript(&support::sample(), UNDERWORLD_EXTRAS, 120);
    insta::assert_snapshot!("sample", sample);
    for seed in ["2", "3"] {
        let recipe = Underworld::new(seed).levels(2).size(28, 28).set("plan", "off");
        let dungeon = recipe.generate().unwrap();
        let game = transcript(&dungeon, UNDERWORLD_EXTRAS, 90);
        insta::assert_snapshot!(format!("underworld_{seed}"), game);
    }
}

#[test]
fn crawls() {
    for seed in ["1", "2"] {
        let pointcrawl = Crawl::pointcrawl(seed).rooms(15).generate().unwrap();
        let game = transcript(&pointcrawl, POINTCRAWL_EXTRAS, 40);
        insta::assert_snapshot!(format!("pointcrawl_{seed}"), game);

        let depthcrawl = Crawl::depthcrawl(seed).generate().unwrap();
        let game = transcript(&depthcrawl, DEPTHCRAWL_EXTRAS, 30);
        insta::assert_snapshot!(format!("depthcrawl_{seed}"), game);
    }
}
