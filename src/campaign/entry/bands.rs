//! Reads typed creatures: "3 orcs, asleep by the fire, and an ogre", or a line of the key.

use super::numbers::{Count, parts_thousands, whole};
use crate::campaign::entry::lines::items;
use crate::dungeon::{Creature, Fate};
use crate::error::{Error, Result};
use crate::tables::{Beast, Tables};

pub const BOSS: &str = "(the boss)";
/// What the key adds to a band by itself.
const REMARKS: [&str; 2] =
    ["(deadly for this depth)", "Not all fit here: the rest are within call."];
const FIGURES: [&str; 5] = ["hd", "ac", "cr", "mv", "move"];
/// Words that tell of what creatures are doing or where they are, and so are no part of a name.
const ACTIVITIES: [&str; 32] = [
    "asleep", "awake", "alert", "dead", "drunk", "hidden", "chained", "armed", "wounded", "at",
    "in", "on", "by", "with", "under", "behind", "round", "around", "near", "who", "that", "is",
    "are", "has", "have", "all", "each", "feet", "ft", "little", "bit", "up",
];

#[derive(Default)]
pub struct TypedBand {
    pub count: Option<Count>,
    pub name: String,
    pub doing: String,
    /// A stat line that is not the bestiary's.
    pub stats: String,
    pub hit_points: Vec<u32>,
    pub is_boss: bool,
    pub fate: Option<Fate>,
}

impl TypedBand {
    fn has_figures(&self) -> bool {
        !self.stats.is_empty() || !self.hit_points.is_empty()
    }

    /// Takes in a clause that is not the start of another band.
    fn go_on(&mut self, Clause { joint, words }: Clause) {
        let hit_points =
            words.strip_prefix("hp ").or((!self.hit_points.is_empty()).then_some(words));
        let part = match hit_points.and_then(whole) {
            Some(points) => return self.hit_points.push(points),
            None if self.has_figures() || is_a_figure(words) => &mut self.stats,
            None if joint == AND && self.doing.is_empty() => &mut self.name,
            None => &mut self.doing,
        };
        if !part.is_empty() {
            *part += joint;
        }
        *part += words;
    }
}

/// Some words, and what joins them to those before.
#[derive(Clone, Copy)]
struct Clause<'a> {
    joint: &'a str,
    words: &'a str,
}

const AND: &str = " and ";
const JOINTS: [&str; 7] = [", and ", ", ", "; ", ". ", AND, ",", ";"];

/// Cuts a line at its stops, but not inside brackets.
fn clauses(line: &str) -> Vec<Clause<'_>> {
    let mut all = Vec::new();
    let mut joint = "";
    let mut start = 0;
    let mut depth = 0_u32;
    for (at, letter) in line.char_indices() {
        depth =
            depth.saturating_add(u32::from(letter == '(')).saturating_sub(u32::from(letter == ')'));
        let is_in_a_number = letter == ',' && parts_thousands(line, at);
        let next = JOINTS.iter().find(|joint| line[at..].starts_with(**joint));
        if let Some(next) = next.filter(|_| at >= start && depth == 0 && !is_in_a_number) {
            all.push(Clause { joint, words: line[start..at].trim() });
            joint = next;
            start = at + next.len();
        }
    }
    all.push(Clause { joint, words: line[start..].trim().trim_end_matches('.') });
    all.retain(|clause| !clause.words.is_empty());
    all
}

fn is_a_figure(words: &str) -> bool {
    let (label, figure) = words.split_once([' ', ':']).unwrap_or_default();
    FIGURES.contains(&label.to_lowercase().as_str())
        && figure.trim().starts_with(|letter: char| letter.is_ascii_digit())
}

fn is_an_activity(words: &str) -> bool {
    let words = words.to_lowercase();
    let first = words.split(' ').next().unwrap_or_default();
    let is_a_participle = first.len() > 5 && first.ends_with("ing") && !first.ends_with("ling");
    ACTIVITIES.contains(&first)
        || is_a_participle
        || words.starts_with("of th")
        || words.starts_with("of wh")
}

pub fn looks_plural(name: &str) -> bool {
    name.ends_with('s') && !["ss", "us", "is"].iter().any(|ending| name.ends_with(ending))
}

pub struct BandReader<'a> {
    pub tables: &'a Tables,
    /// Those that are in the place now, whose names are known even if the bestiary lacks them.
    pub present: &'a [Creature],
}

impl BandReader<'_> {
    pub fn read(&self, text: &str) -> Result<Vec<TypedBand>> {
        let mut bands: Vec<TypedBand> = Vec::new();
        for line in items(text) {
            let line = self.without_what_the_key_adds(line);
            // A name may have a comma or an "and" in it.
            let whole_line = self.head(line.trim().trim_end_matches('.'));
            if self.knows(&whole_line.name) && whole_line.doing.is_empty() {
                bands.push(whole_line);
                continue;
            }
            let first = bands.len();
            for clause in clauses(&line) {
                let head = self.head(clause.words);
                match bands[first..].last_mut() {
                    Some(last) if !self.is_another(&head, clause, last)? => last.go_on(clause),
                    _ => bands.push(head),
                }
            }
        }
        Ok(bands)
    }

    fn knows(&self, name: &str) -> bool {
        Beast::named(self.tables, name).is_known()
            || self.present.iter().any(|band| band.answers_to(name, self.tables))
    }

    fn without_what_the_key_adds(&self, line: &str) -> String {
        let mut line = line.trim_start_matches("Creatures:").trim().to_owned();
        for remark in REMARKS {
            line = line.replace(&format!(" {remark}"), "");
        }
        let blocks = self.tables.bestiary.all();
        for stats in blocks
            .filter(|_| line.contains(". "))
            .map(|block| Beast::of(self.tables, block).stat_line())
            .collect::<Vec<_>>()
        {
            line = line
                .replace(&format!(". {stats}; hp "), ". hp ")
                .replace(&format!(". {stats}."), ".");
        }
        line
    }

    /// Reads some words as the start of a band.
    fn head(&self, words: &str) -> TypedBand {
        let mut band = TypedBand { is_boss: words.contains(BOSS), ..TypedBand::default() };
        let words = words.replace(BOSS, "");
        let mut words = words.trim();
        if let Some((before, fate)) = words.rsplit_once(": ")
            && let Some(fate) = Fate::named(fate.trim_end_matches(" with"))
        {
            band.fate = Some(fate);
            words = before.trim();
        }
        if let Some((count, rest)) = Count::at_the_start_of(words).filter(|_| !self.knows(words)) {
            band.count = Some(count);
            words = rest;
        }
        if !self.knows(words) {
            words = Self::take_ending(&mut band, words);
        }
        let (name, doing) = self.name_and_doing(words);
        band.name = name.into();
        band.doing.insert_str(0, doing);
        band
    }

    /// Takes in a count or figures that follow a name, as in "orcs x3" or "2 mudlarks (HD 2, AC
    /// 7)". Gives the rest.
    fn take_ending<'w>(band: &mut TypedBand, words: &'w str) -> &'w str {
        let bracketed = words.strip_suffix(')').and_then(|words| words.rsplit_once('('));
        let multiplied = || words.rsplit_once(" x").or_else(|| words.rsplit_once('×'));
        let Some((before, ending)) = bracketed.or_else(multiplied) else { return words };
        match Count::read(ending) {
            Some(count) if band.count.is_none() => band.count = Some(count),
            _ if bracketed.is_some()
                && (is_a_figure(ending) || ending.starts_with("hp ") || is_an_activity(ending)) =>
            {
                clauses(ending).into_iter().for_each(|clause| band.go_on(clause));
            }
            _ => return words,
        }
        before.trim()
    }

    /// "Orcs asleep by the fire" has a doing; "orc archers" has none.
    fn name_and_doing<'w>(&self, words: &'w str) -> (&'w str, &'w str) {
        let cuts = words
            .match_indices(' ')
            .map(|(at, _)| (words[..at].trim_end_matches(':'), words[at..].trim()));
        let ends_the_name = |(name, rest): &(&str, &str)| match self.knows(name) {
            true => is_an_activity(rest) || looks_plural(name) && !rest.starts_with("of "),
            false => looks_plural(name) && is_an_activity(rest),
        };
        cuts.filter(|_| !self.knows(words)).find(ends_the_name).unwrap_or((words, ""))
    }

    /// Whether a clause starts a band of its own, or goes on telling of the last.
    fn is_another(&self, head: &TypedBand, clause: Clause, last: &TypedBand) -> Result<bool> {
        let follows_a_name = last.doing.is_empty() && !last.has_figures();
        let is_a_figure_count =
            matches!(head.count, Some(Count::Figure(_) | Count::Range(..) | Count::Dice(_)));
        if self.knows(&head.name) {
            return Ok(follows_a_name || is_a_figure_count || head.doing.is_empty());
        }
        if head.name.is_empty()
            || is_an_activity(&head.name)
            || is_a_figure(clause.words)
            || clause.words.starts_with("hp ")
        {
            return Ok(false);
        }
        match head.count {
            Some(_) if follows_a_name => Ok(true),
            Some(_) if is_a_figure_count && clause.joint == ". " => Ok(true),
            Some(_) if is_a_figure_count && !last.has_figures() => Err(Error::new(
                format!(
                    "is \"{}\" more creatures, or part of what the {} are doing?",
                    clause.words, last.name
                ),
                "put each band on a line of its own, and what they are doing under Doing",
            )),
            Some(_) => Ok(false),
            None => {
                let is_a_name = head.name.starts_with(char::is_uppercase)
                    || looks_plural(&head.name) && !head.name.contains(' ');
                Ok(follows_a_name && is_a_name && [", ", ",", "; ", ";"].contains(&clause.joint))
            }
        }
    }
}
