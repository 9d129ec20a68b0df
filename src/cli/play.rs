//! `undercroft play`

use std::path::PathBuf;

use clap::Args;

use super::prompt::Prompt;
use super::{act, refuse, report, show};
use crate::cli::terminal::{complain, say, say_json};
use crate::dice::Given;
use crate::dungeon::Direction;
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::store::{self, FileSession};
use crate::syntax::{Instruction, rows_to_pick, spelled, verbs};

const OWN: &str = "  undo, redo                Take back the last action, or do it again
  show [PLACE]              This place's card, or another's
  map                       Every place, in a list
  log [N]                   The last ten actions, or N of them, with their rolls
  dice mine|auto            Ask me for each roll, or stop asking
  help, quit

An exit's letter alone takes that exit. To use a roll of your own, add it to the action: event=12.
Tab completes a word, and the up arrow brings back an earlier line.
Everything is saved as it happens.
";
const OWN_WORDS: [&str; 10] =
    ["undo", "redo", "show", "map", "log", "dice mine", "dice auto", "help", "quit", "look"];

/// Play at a prompt, or a line each from a pipe
#[derive(Args)]
pub struct PlayCommand {
    /// A dungeon file
    file: PathBuf,
    /// Ask for each roll, for a referee who rolls their own dice
    #[arg(long)]
    ask: bool,
    /// Report each action as JSON
    #[arg(long)]
    json: bool,
}

impl PlayCommand {
    pub fn run(mut self) -> Result<()> {
        let mut session = store::session_with_packs(&self.file)?;
        let mut prompt = Prompt::new(session.log(50)?.0.into_iter().map(|entry| entry.action))?;
        if !self.json {
            say(&format!(
                "{}Type help for all that you can do, and quit to stop.\n",
                wrapped("", &session.campaign().model().name)
            ))?;
            say(&(report::card(session.campaign(), false)? + &report::next(session.campaign())?))?;
        }
        let mut refused = 0;
        while let Some(line) = prompt.read("> ", completions(&session)?)? {
            if ["quit", "exit", "q"].contains(&line.to_lowercase().as_str()) {
                break;
            }
            if !prompt.is_a_terminal() && !self.json && !line.is_empty() {
                say(&format!("\n{}", wrapped("> ", &line)))?;
            }
            if let Err(error) =
                session.catch_up().and_then(|()| self.obey(&mut session, &mut prompt, &line))
            {
                refuse(&error);
                refused += 1;
            }
        }
        match refused {
            1.. if !prompt.is_a_terminal() => {
                let lines = crate::words::counted(refused, "line was", "lines were");
                Err(Error::new(format!("{lines} refused"), "the others were done, and are saved"))
            }
            _ => Ok(()),
        }
    }

    fn obey(&mut self, session: &mut FileSession, prompt: &mut Prompt, line: &str) -> Result<()> {
        let (verb, words) =
            line.split_once(' ').map_or((line, ""), |(verb, words)| (verb, words.trim()));
        let shown = match (verb.to_lowercase().as_str(), words) {
            (remark, _) if remark.starts_with('#') => return Ok(()),
            ("", _) if !prompt.is_a_terminal() => return Ok(()),
            ("", _) => String::new(),
            ("undo", "") => return act::step(session, Direction::Backward, self.json),
            ("redo", "") => return act::step(session, Direction::Forward, self.json),
            ("help" | "?", _) => {
                act::forms_listed(
                    verbs(session.campaign().model().procedure).flat_map(|verb| verb.forms),
                ) + OWN
            }
            ("show" | "look", "") => report::card(session.campaign(), false)?,
            ("show" | "look", place) => show::place(session.campaign(), place, false)?,
            ("map", "") => show::overview(session.campaign())?,
            ("log", count) => session
                .log(count.parse().unwrap_or(10))
                .map(|(entries, before)| report::log(&entries, before))?,
            ("dice", "mine" | "auto") => {
                self.ask = words == "mine";
                if self.ask {
                    "You will be asked for each roll.\n"
                } else {
                    "The rolls will be made for you.\n"
                }
                .into()
            }

            (letter, _) => {
                let is_an_exit = letter.len() == 1 && letter.starts_with(char::is_alphanumeric);
                let line = if is_an_exit { format!("go {line}") } else { line.into() };
                let instruction = session.read(&line)?;
                let asked = if self.ask {
                    Self::ask_for_rolls(session, prompt, instruction)?
                } else {
                    Some(instruction)
                };
                match asked {
                    Some(instruction) => return act::act(session, &instruction, self.json),
                    None => "Nothing was done.\n".into(),
                }
            }
        };
        if self.json {
            return say_json(&serde_json::json!({
                "text": shown, "next": report::next_as_json(session.campaign())?
            }));
        }
        say(&(shown + &report::next(session.campaign())?))
    }

    /// Rehearses the action again and again, each time asking for the first roll that the referee
    /// has not made.
    fn ask_for_rolls(
        session: &mut FileSession,
        prompt: &mut Prompt,
        mut instruction: Instruction,
    ) -> Result<Option<Instruction>> {
        let mut settled = 0;
        loop {
            let rolls = session.rehearse(&instruction, |_| ())?.0.entry.rolls;
            let Some((at, roll)) = rolls
                .iter()
                .enumerate()
                .skip(settled)
                .find(|(_, roll)| !roll.given && !roll.secret)
            else {
                return Ok(Some(instruction));
            };
            let question = format!(
                "  {}, {}. What do the dice show? (Enter rolls for you; q stops) ",
                roll.purpose(),
                roll.dice
            );
            let answer = prompt.read(&question.replace(char::is_control, " "), Vec::new())?;
            let Some(answer) =
                answer.filter(|answer| !["q", "quit", "undo", "stop"].contains(&answer.as_str()))
            else {
                return Ok(None);
            };
            let roll = format!("{}={}", roll.name, if answer.is_empty() { "?" } else { &answer })
                .parse::<Given>();
            let tried = roll.map(|roll| Instruction {
                given: [&instruction.given[..], &[roll]].concat(),
                ..instruction.clone()
            });
            match tried.and_then(|tried| session.rehearse(&tried, |_| ()).map(|_| tried)) {
                Ok(tried) => {
                    instruction = tried;
                    settled = at + 1;
                }
                Err(error) if prompt.is_a_terminal() => {
                    complain("error", &format!("{error}; {}", error.hint()))
                }
                Err(error) => return Err(error),
            }
        }
    }
}

/// Whole lines that Tab may complete to.
fn completions(session: &FileSession) -> Result<Vec<String>> {
    let campaign = session.campaign();
    let model = campaign.model();
    let mut lines: Vec<String> =
        campaign.moves()?.iter().map(|next| spelled(model, &next.action)).collect();
    lines.extend(
        verbs(model.procedure).map(|verb| verb.words[0]).chain(OWN_WORDS).map(String::from),
    );
    let names = model.places.iter().rev().take(200).filter_map(|place| place.name.as_ref());
    lines.extend(names.map(|name| format!("show {name}")));
    lines.extend(rows_to_pick(campaign)?);
    Ok(lines)
}
