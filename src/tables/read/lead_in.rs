//! What stands before a table: its heading, its caption, and the sentence that names its die.

use super::titles::title;
use crate::dice::Dice;
use crate::tables::phrases::{PastEnd, dice_in};
use crate::tables::read::titles::is_title;

/// Of the lines before a table, those that are looked at.
const NEAR: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct LeadIn {
    /// The Markdown heading that it comes under, or else the file's name.
    pub heading: String,
    pub has_heading: bool,
    /// The heading is that of a whole page, which may have many tables under it.
    pub is_a_title: bool,
    /// No table comes between that heading and this one.
    pub is_first: bool,
    /// Since the heading or the last table, without markup; and whether each is all bold.
    pub lines: Vec<(String, bool)>,
    /// Obsidian's `^id`.
    pub id: Option<String>,
    /// A die that was stated earlier for several tables; and that of the last under its heading.
    pub shared_die: Option<Dice>,
    pub last_die: Option<Dice>,
}

impl LeadIn {
    fn near(&self) -> impl Iterator<Item = &(String, bool)> {
        self.lines.iter().rev().take(NEAR)
    }

    /// The nearest line that names it.
    /// With whether it outranks a heading or a header, by being bold or having a die.
    pub fn caption(&self) -> Option<(String, bool)> {
        // "d100 – Encounter" is the header of the columns, if there is a title over it.
        let is_a_header =
            |line: &str| line.split_once(" – ").is_some_and(|it| super::cells::is_a_die(it.0));
        let is_under_a_title = self.near().nth(1).is_some_and(|(line, _)| is_title(line));
        let has_a_header =
            is_under_a_title && self.near().next().is_some_and(|it| is_a_header(&it.0));
        let titles = self
            .near()
            .skip(usize::from(has_a_header))
            .filter(|(line, _)| is_title(line))
            .map(|(line, is_bold)| (title(line), *is_bold));
        let is_generic = |name: &str| name.is_empty() || super::cells::is_generic(name);
        let mut named = titles.filter(|((name, _), _)| !is_generic(name));
        named.next().map(|((name, die), is_bold)| (name, is_bold || die.is_some()))
    }

    /// Dice that a caption or the heading gives, which are taken whatever the rows say.
    pub fn stated_die(&self) -> Option<Dice> {
        let mut titles =
            self.near().filter(|(line, _)| is_title(line)).map(|(line, _)| title(line));
        let from_caption = titles.find(|(name, die)| {
            die.is_some() || !name.is_empty() && !super::cells::is_generic(name)
        });
        let is_under_the_heading = self.is_first && (self.has_heading || from_caption.is_none());
        from_caption
            .and_then(|(_, die)| die)
            .or_else(|| title(&self.heading).1.filter(|_| is_under_the_heading))
    }

    /// Dice in the prose, nearest first; each with whether its sentence says to roll it.
    pub fn mentioned_dice(&self) -> Vec<(Dice, bool)> {
        let since_title = self
            .near()
            .position(|(line, _)| {
                is_title(line) && !self.has_heading && !super::cells::is_generic(line)
            })
            .map_or(NEAR, |at| at + 1);
        let lines =
            self.near().take(since_title.max(2)).filter(|(line, _)| PastEnd::read(line).is_none());
        let in_line = |(distance, (line, _)): (usize, &(String, bool))| {
            let said_to_roll = |at: usize| {
                let before =
                    line[..at].rsplit(['.', ';']).next().unwrap_or_default().to_lowercase();
                distance < 3
                    && (line.len() < 40 && super::cells::is_generic(&title(line).0)
                        || before
                            .split(' ')
                            .rev()
                            .take(5)
                            .any(|word| word.starts_with("roll") || word.starts_with("würf")))
            };
            dice_in(line)
                .into_iter()
                .rev()
                .map(|(at, dice)| (dice, said_to_roll(at.start)))
                .collect::<Vec<_>>()
        };
        lines.enumerate().flat_map(in_line).collect()
    }

    /// Whichever it states or says to roll.
    pub fn own_die(&self) -> Option<Dice> {
        let is_rolled = |(dice, is_rolled): (Dice, bool)| is_rolled.then_some(dice);
        self.stated_die().or_else(|| self.mentioned_dice().into_iter().find_map(is_rolled))
    }

    /// As in "Roll 2d6 on each of these tables", here or earlier.
    pub fn die_for_several(&self) -> Option<Dice> {
        let is_for_several = |line: &str| {
            let line = line.to_lowercase();
            ["tables", "each", "both", "either"].iter().any(|word| line.contains(word))
        };
        let mut lines = self.near().map(|(line, _)| line).filter(|line| is_for_several(line));
        let own = lines.find_map(|line| dice_in(line).pop()).map(|(_, dice)| dice);
        own.or_else(|| self.shared_die.clone())
    }

    /// Those that were stated before another table, and may be for this one too.
    pub fn earlier_dice(&self) -> impl Iterator<Item = Dice> {
        self.last_die.iter().chain(&self.shared_die).cloned()
    }

    pub fn past_end(&self) -> Option<PastEnd> {
        self.near().find_map(|(line, _)| PastEnd::read(line))
    }

    /// Whether its heading or one of its lines has these words, in any letter case.
    pub fn says(&self, words: &[&str]) -> bool {
        let lines =
            self.near().take(2).map(|(line, _)| line).chain(self.is_first.then_some(&self.heading));
        lines
            .map(|line| line.to_lowercase())
            .any(|line| words.iter().any(|words| line.contains(words)))
    }
}
