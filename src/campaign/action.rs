//! An action: reading its words, and handing it to the procedure that knows its verb.

use super::lookups::Lookups;
use super::{below, contents, entry, notes, verbs};
use crate::dice::{Cup, Given};
use crate::dungeon::{Edit, Procedure, Told};
use crate::error::{Error, Result};
use crate::play::crawl::Play;
use crate::words::in_lines;
use crate::{play::depthcrawl, play::pointcrawl};

/// The verbs whose words are the referee's own, and are kept as they are.
const PROSE: [&str; 6] = ["note", "set", "rename", "label", "level", "add"];
/// Of those, the ones whose words may be several lines.
const IN_LINES: [&str; 3] = ["note", "set", "level"];

/// A verb, and the words after it.
pub struct Action {
    pub verb: String,
    words: String,
}

impl Action {
    /// Any word like `event=12` is a roll from the referee's own dice, and joins those that are
    /// `given`.
    pub fn read(line: &str, given: &[Given]) -> Result<(Self, Vec<Given>)> {
        let mut words = line.split_whitespace();
        let verb = words.next().unwrap_or_default().to_lowercase();
        let (rolls, words): (Vec<&str>, Vec<&str>) = words.partition(|word| {
            verb != "party"
                && !PROSE.contains(&verb.as_str())
                && (word.contains('=') || *word == "--rolled")
        });
        let rolls = rolls
            .iter()
            .filter(|word| **word != "--rolled")
            .map(|roll| roll.trim_start_matches("--rolled=").parse());
        let given = rolls.chain(given.iter().cloned().map(Ok)).collect::<Result<_>>()?;
        let words = match verb.as_str() {
            verb if IN_LINES.contains(&verb) => {
                in_lines(line.trim().split_once(char::is_whitespace).unwrap_or_default().1)
            }
            verb if PROSE.contains(&verb) => words.join(" "),
            _ => words.join(" ").replace('"', ""),
        };
        Ok((Self { verb, words }, given))
    }

    pub fn apply(
        &self,
        edit: &mut Edit,
        lookups: &mut Lookups,
        given: &[Given],
    ) -> Result<(Told, Cup)> {
        let (verb, words) = (self.verb.as_str(), self.words.as_str());
        let unknown = match verbs(edit.procedure).find(|known| known.word() == verb) {
            Some(_) if verb == "pack" => {
                Error::new("a pack cannot be brought in here", "use the Tables page")
                    .when_typed("use the app's Tables page, or `undercroft do`")
            }
            Some(known) => Error::new(
                format!("\"{self}\" cannot be read"),
                format!("write it like: {}", known.usage),
            ),
            None if ["undo", "redo", "show", "log"].contains(&verb) => Error::new(
                format!("{verb} is not done as an action"),
                "use its button, or click the place on the map",
            )
            .when_typed(format!(
                "it is a command of its own; write it like: undercroft {verb} FILE"
            )),
            None if ["dice", "help"].contains(&verb) => Error::new(
                format!("{verb} is not an action"),
                "the actions are listed under this box",
            )
            .when_typed(
                "it works only in `undercroft play FILE`; `undercroft help do` lists the actions",
            ),
            None => Error::cannot(format!("there is no action \"{self}\"")),
        };

        if !edit.is_a_crawl() && !["note", "set", "rename", "forget"].contains(&verb) {
            return below::act(edit, lookups, verb, words, given)?.ok_or(unknown);
        }
        let rules = edit.is_a_crawl().then(|| lookups.crawl_rules(edit)).transpose()?;
        let told = match (verb, rules) {
            ("note", _) => notes::write(edit, rules, words)?,
            ("set", _) => entry::set(edit, lookups, words)?,
            ("rename", _) => contents::rename(edit, words)?,
            ("forget", _) => notes::forget(edit, rules, words)?,
            (_, None) => return Err(unknown),
            (_, Some(rules)) => {
                let (seed, procedure) = (edit.seed.clone(), edit.procedure);
                let mut play = Play::new(edit, rules, &seed, given);
                let is_known = match (verb, procedure) {
                    ("link", _) => play.link(words).map(|()| true)?,
                    ("unlink", _) => play.unlink(words).map(|()| true)?,
                    ("remove", _) => play.remove(words).map(|()| true)?,
                    ("add", Procedure::Pointcrawl) => {
                        play.add(words, pointcrawl::fill).map(|()| true)?
                    }
                    ("add", _) => play.add(words, depthcrawl::fill).map(|()| true)?,
                    ("put", _) => play.put(words).map(|()| true)?,
                    (_, Procedure::Pointcrawl) => pointcrawl::act(&mut play, verb, words)?,
                    _ => depthcrawl::act(&mut play, verb, words)?,
                };
                return is_known.then(|| play.finish()).ok_or(unknown);
            }
        };
        Ok((Told { referee: vec![told], players: Vec::new() }, Cup::new(given)))
    }
}

impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(format!("{} {}", self.verb, self.words).trim_end())
    }
}
