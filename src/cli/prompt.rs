//! Reading lines, with history and completion at a terminal.

use std::io::IsTerminal;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::cli::terminal::say;
use crate::error::{Error, Result};

pub struct Prompt(Editor<Lines, DefaultHistory>);

/// The lines that what is typed may be the start of.
struct Lines(Vec<String>);

impl Completer for Lines {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..at];
        let start = typed.rfind(' ').map_or(0, |space| space + 1);
        let fits = self
            .0
            .iter()
            .filter(|whole| whole.get(..at).is_some_and(|head| head.eq_ignore_ascii_case(typed)));
        // The verb and the table are offered a word at a time, and a name whole.
        let one_word = typed.matches(' ').count()
            < if typed.starts_with("enter") || typed.starts_with("show") { 1 } else { 2 };
        let rest = |whole: &String| {
            whole[start..]
                .split_inclusive(|letter| one_word && letter == ' ')
                .next()
                .map(String::from)
        };
        let mut words: Vec<String> = fits.filter_map(rest).collect();
        words.sort_by(|a, b| a.trim_end().cmp(b.trim_end()).then(b.len().cmp(&a.len())));
        words.dedup_by(|a, b| a.trim_end() == b.trim_end());
        Ok((start, words))
    }
}

impl rustyline::hint::Hinter for Lines {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Lines {}
impl rustyline::validate::Validator for Lines {}
impl rustyline::Helper for Lines {}

fn failed(cause: ReadlineError) -> Error {
    Error::new(format!("cannot read the line: {cause}"), "give one action to a line, as UTF-8 text")
}

impl Prompt {
    pub fn new(earlier: impl Iterator<Item = String>) -> Result<Self> {
        let mut editor =
            Editor::with_config(Config::builder().completion_type(CompletionType::List).build())
                .map_err(failed)?;
        for line in earlier {
            editor.add_history_entry(line).map_err(failed)?;
        }
        Ok(Self(editor))
    }

    pub fn is_a_terminal(&self) -> bool {
        std::io::stdin().is_terminal()
    }

    /// None at the end of the input, or on Ctrl-C.
    /// A line that has no `completions` is an answer, and is not kept.
    pub fn read(&mut self, prompt: &str, completions: Vec<String>) -> Result<Option<String>> {
        let is_an_action = !completions.is_empty();
        if is_an_action && self.is_a_terminal() {
            say("\n")?;
        }
        self.0.set_helper(Some(Lines(completions)));
        match self.0.readline(if self.is_a_terminal() { prompt } else { "" }) {
            Ok(line) => {
                if is_an_action {
                    self.0.add_history_entry(&line).map_err(failed)?;
                }
                Ok(Some(line.trim_start_matches('\u{feff}').trim().into()))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(cause) => Err(failed(cause)),
        }
    }
}
