//! A line as an action, and an action as a line.

use super::list::verbs;
use super::verb::{Takes, Typed, line};
use super::{crawl, entry, expedition, party, pencil, plan, renewal};
use crate::action::Action;
use crate::campaign::Campaign;
use crate::dice::Given;
use crate::dungeon::Model;
use crate::error::{Error, ErrorKind, Result};
use crate::words::{in_lines, on_one_line};

/// Some actions to be done as one, with any rolls from the referee's own dice.
#[derive(Clone)]
pub struct Instruction {
    pub actions: Vec<Action>,
    pub given: Vec<Given>,
    /// For the log.
    pub words: String,
}

impl Instruction {
    /// Of actions that were never words.
    #[cfg(feature = "app")]
    pub fn of(model: &Model, actions: Vec<Action>) -> Self {
        let words: Vec<String> = actions.iter().map(|action| spelled(model, action)).collect();
        Self { actions, given: Vec::new(), words: words.join("; ") }
    }

    /// Names are looked up in the dungeon as it stands.
    pub fn read(campaign: &Campaign, typed: &str) -> Result<Self> {
        Self::read_bare(campaign, typed.trim()).map_err(|error| with_suggestions(campaign, error))
    }

    fn read_bare(campaign: &Campaign, typed: &str) -> Result<Self> {
        let (word, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
        let word = word.to_lowercase();
        let verb =
            verbs(campaign.model().procedure).find(|verb| verb.words.contains(&word.as_str()));
        let verb = verb.ok_or_else(|| unknown(&word, rest))?;
        let (words, given) = match verb.takes {
            Takes::Words => without_rolls(rest)?,
            Takes::Line => (on_one_line(rest), Vec::new()),
            Takes::Lines => (in_lines(rest), Vec::new()),
            Takes::Path => (rest.trim().into(), Vec::new()),
        };
        let action =
            (verb.read)(&Typed { campaign, verb: &word, words: &words, usage: verb.forms[0].0 })?;
        Ok(Self { actions: vec![action], given, words: line([word, words]) })
    }

    /// Whether it only says what it would do.
    pub fn is_a_proposal(&self) -> bool {
        self.actions.iter().any(Action::is_a_proposal)
    }
}

fn without_rolls(words: &str) -> Result<(String, Vec<Given>)> {
    let words = words.split_whitespace().filter(|word| *word != "--rolled");
    let (rolls, words): (Vec<&str>, Vec<&str>) = words.partition(|word| word.contains('='));
    let rolls = rolls.iter().map(|roll| roll.trim_start_matches("--rolled=").parse());
    Ok((words.join(" ").replace('"', ""), rolls.collect::<Result<_>>()?))
}

fn unknown(word: &str, rest: &str) -> Error {
    match word {
        "undo" | "redo" | "show" | "log" => Error::of(
            ErrorKind::NotAnAction { word: word.into() },
            format!("{word} is not done as an action"),
        ),
        "dice" | "help" => {
            Error::of(ErrorKind::OnlyAtThePrompt, format!("{word} is not an action"))
        }
        _ => Error::cannot(format!("there is no action \"{}\"", line([word, &on_one_line(rest)]))),
    }
}

/// Words that would be read as this action, in the dungeon as it stands.
pub fn spelled(model: &Model, action: &Action) -> String {
    match action {
        Action::Party(action) => party::spelled(model, action),
        Action::Expedition(action) => expedition::spelled(model, action),
        Action::Dealing(action) => super::dealing::spelled(model, action),
        Action::Pass(action) => super::dealing::pass_spelled(action),
        Action::Pointcrawl(action) => crawl::spelled_in_a_pointcrawl(model, action),
        Action::Depthcrawl(action) => crawl::spelled_in_a_depthcrawl(model, action),
        Action::Crawl(action) => crawl::spelled(model, action),
        Action::Entry(action) => entry::spelled(model, action),
        Action::Plan(action) => plan::spelled(model, action),
        Action::Growth(action) => renewal::growth_spelled(action),
        Action::Revamp(action) => renewal::revamp_spelled(action),
        Action::Level(action) => pencil::level_spelled(action),
        Action::Pencil(action) => pencil::spelled(model, action),
        Action::Game { name } => format!("rules {name}"),
        Action::Pack(source) => format!("pack {source}"),
    }
}

/// If the remedy is to do something else, says what could be typed.
pub fn with_suggestions(campaign: &Campaign, error: Error) -> Error {
    if *error.kind() != ErrorKind::NotNow {
        return error;
    }
    let model = campaign.model();
    let moves = campaign.moves().unwrap_or_default();
    let moves: Vec<String> = moves.iter().map(|next| spelled(model, &next.action)).collect();
    let words: Vec<&str> = verbs(model.procedure).map(|verb| verb.words[0]).collect();
    error.suggesting(&moves, &words)
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::generate::Underworld;
    use crate::session::Crawl;

    /// Each line is read, written and read again; and so is its action as JSON.
    fn assert_is_read_back(model: Model, lines: &str) {
        let campaign = Campaign::new(model);
        for typed in lines.split(';') {
            let actions = Instruction::read(&campaign, typed).unwrap().actions;
            let words = Instruction::of(campaign.model(), actions.clone()).words;
            assert_eq!(Instruction::read(&campaign, &words).unwrap().actions, actions, "{words}");
            let json = serde_json::to_string(&actions).unwrap();
            assert_eq!(serde_json::from_str::<Vec<Action>>(&json).unwrap(), actions, "{json}");
        }
    }

    #[test]
    fn an_action_is_written_in_words_that_are_read_as_the_same() {
        let (underworld, _) = Underworld::new("1").levels(1).size(24, 24).build(&|| ()).unwrap();
        assert_is_read_back(
            underworld,
            "go a build; go north; go 1-3; flee; flee up; force; listen A; wait 2; kill 2 orcs \
             fled; take 5 sp and gem worth 10 and jet ring; party size 3 no elf laden; put out; \
             record 1-1 2 1 cleared 2 looted 3; revamp 1 all apply; extend 2; between 1; lock \
             1-2; note 1-2: a: b; set 1-2 gold: 5; rename A b; draw 1 polygon 5,5 2.5 6; draw 1 \
             secret door 3.25,4; draw 1 spiral 2,2 to 1 9,9; draw 1 distortion 4,4 90; draw 1 \
             altar 4,4 90; draw 1 water 1,1 3,3; label 1 2,2 Here; label 1 move 2,2 3,3; move 1-2 \
             -1,0 4,4; erase 1-2; erase 1 2,2; fill 1 caves 1,1 9,9; level add 20x30; level 1 \
             name: Top; plan; plan 1; faction f1 want: Peace; faction add 1-2: The Rats; faction \
             f1 holds 1-2; faction none holds 1-2; faction f1 remove; link l1: Words; link 1-1 \
             1-2 echo: Words; link outside 1-2: Talk; unlink l1; thing 1-1 add: bell; thing 1-1 1 \
             or-do: ring it; thing 1-1 1 remove; use 1 2; hurt 2 3; hurt 2 1 -4; morale; \
             alarm; alarm now; alarm off; drop food; examine 1; errand f1; errand f1 done; \
             promise a goat; promise 1 kept; carry a ladle; carry 1 gone; ended 1: In tears; \
             standing f1 -2; pass 2 weeks strike 1 2 again 3 apply",
        );
        assert_is_read_back(
            Crawl::pointcrawl("1").start().unwrap().0.into_model(),
            "go a; go 1; pick lock; force A; budget off; unroll 9; clear gobbos in 1; add Well \
             from 1; link 1 to out one way; pick contents 3 in 1; reroll exits; forget contents 3",
        );
        assert_is_read_back(
            Crawl::depthcrawl("1").start().unwrap().0.into_model(),
            "deeper carelessly; go 1 out careful; attention off; clear 3 rats; leave by the \
             hatch; enter the hatch 3; note event 1: Damp",
        );
    }
}
