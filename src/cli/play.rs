//! `undercroft play`

use std::path::PathBuf;

use clap::Args;

use super::prompt::Prompt;
use super::refuse;
use super::{act, complain, report, say, say_json, show};
use crate::campaign::{Campaign, Verb, verbs};
use crate::dice::Given;
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::store::Open;

const OWN: &str = "  undo, redo                Take back the last action, or do it again
  show [PLACE]              This place's card, or another's
  map                       Every place, in a list
  log [N]                   The last ten actions, or N of them, with their rolls
  dice mine|auto            Ask me for each roll, or stop asking
  help, quit

An exit's letter alone takes that exit. To use a roll of your own, add it to the action: event=12.
Tab completes a word, and the up arrow brings back an earlier line. Everything is saved as it happens.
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
        let mut open = Open::new(&self.file)?;
        let mut prompt = Prompt::new(open.log(50)?.0.into_iter().map(|entry| entry.action))?;
        if !self.json {
            say(&format!(
                "{}Type help for all that you can do, and quit to stop.\n",
                wrapped("", &open.campaign.model().name)
            ))?;
            say(&(report::card(&open.campaign, false)? + &report::next(&open.campaign)?))?;
        }
        let mut refused = 0;
        while let Some(line) = prompt.read("> ", completions(&open)?)? {
            if ["quit", "exit", "q"].contains(&line.to_lowercase().as_str()) {
                break;
            }
            if !prompt.is_a_terminal() && !self.json && !line.is_empty() {
                say(&format!("\n{}", wrapped("> ", &line)))?;
            }
            if let Err(error) =
                open.catch_up().and_then(|()| self.obey(&mut open, &mut prompt, &line))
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

    fn obey(&mut self, open: &mut Open, prompt: &mut Prompt, line: &str) -> Result<()> {
        let (verb, words) =
            line.split_once(' ').map_or((line, ""), |(verb, words)| (verb, words.trim()));
        let shown = match (verb.to_lowercase().as_str(), words) {
            (remark, _) if remark.starts_with('#') => return Ok(()),
            ("", _) if !prompt.is_a_terminal() => return Ok(()),
            ("", _) => String::new(),
            ("undo", "") => return act::step(open, false, self.json),
            ("redo", "") => return act::step(open, true, self.json),
            ("help" | "?", _) => act::actions_of(open.campaign.model().procedure) + OWN,
            ("show" | "look", "") => report::card(&open.campaign, false)?,
            ("show" | "look", place) => show::place(&open.campaign, place, false)?,
            ("map", "") => show::overview(&open.campaign)?,
            ("log", count) => open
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
            _ if Campaign::is_a_proposal(line) => return act::rehearse(open, line, &[], self.json),
            (letter, _) => {
                let is_an_exit = letter.len() == 1 && letter.starts_with(char::is_alphanumeric);
                let line = if is_an_exit { format!("go {line}") } else { line.into() };
                let given = if self.ask {
                    Self::ask_for_rolls(open, prompt, &line)?
                } else {
                    Some(Vec::new())
                };
                let Some(given) = given else { return say("Nothing was done.\n") };
                let outcome = open.act(&line, &given)?;
                return act::tell(
                    &open.campaign,
                    &outcome.entry,
                    open.version().revision,
                    &outcome.warnings_and_faults(),
                    self.json,
                );
            }
        };
        if self.json {
            return say_json(&serde_json::json!({ "text": shown, "next": open.campaign.moves()? }));
        }
        say(&(shown + &report::next(&open.campaign)?))
    }

    /// Rehearses the action again and again, each time asking for the first roll that the referee
    /// has not made.
    fn ask_for_rolls(
        open: &mut Open,
        prompt: &mut Prompt,
        line: &str,
    ) -> Result<Option<Vec<Given>>> {
        let (mut given, mut settled) = (Vec::new(), 0);
        loop {
            let rolls = open.rehearse(line, &given, |_, outcome| outcome.entry.rolls.clone())?;
            let Some((at, roll)) = rolls
                .iter()
                .enumerate()
                .skip(settled)
                .find(|(_, roll)| !roll.given && !roll.secret)
            else {
                return Ok(Some(given));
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
            let tried = roll.map(|roll| [&given[..], &[roll]].concat());
            match tried.and_then(|tried| open.rehearse(line, &tried, |_, _| ()).map(|()| tried)) {
                Ok(tried) => (given, settled) = (tried, at + 1),
                Err(error) if prompt.is_a_terminal() => {
                    complain("error", &format!("{error}; {}", error.hint()))
                }
                Err(error) => return Err(error),
            }
        }
    }
}

/// Whole lines that Tab may complete to.
fn completions(open: &Open) -> Result<Vec<String>> {
    let mut lines: Vec<String> =
        open.campaign.moves()?.into_iter().map(|next| next.action).collect();
    lines.extend(
        verbs(open.campaign.model().procedure).map(Verb::word).chain(OWN_WORDS).map(String::from),
    );
    let rows = open.campaign.rows_to_pick()?;
    lines.extend(
        rows.iter().filter_map(|action| Some(format!("note {}: ", action.strip_prefix("pick ")?))),
    );
    lines.extend(
        open.campaign
            .model()
            .places
            .iter()
            .rev()
            .take(200)
            .filter_map(|place| Some(format!("show {}", place.name.as_ref()?))),
    );
    lines.extend(rows);
    Ok(lines)
}
