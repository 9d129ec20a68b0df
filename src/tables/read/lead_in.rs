//! What stands before a table: its heading, its caption, and the sentence that names its die.

use crate::dice::Dice;
use crate::tables::phrases::{PastEnd, dice_in};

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
}

/// A heading or header, less its die: "Events (roll d20)" is Events.
pub fn title(text: &str) -> (String, Option<Dice>) {
    // Of "d6/d12", the larger reaches every row.
    let found = dice_in(text).into_iter().reduce(|(first, small), (second, large)| {
        let is_a_choice = text
            .get(first.end..second.start)
            .is_some_and(|between| ["/", "or"].contains(&between.trim()))
            && large.range(0).1 > small.range(0).1;
        if is_a_choice { (first.start..second.end, large) } else { (first, small) }
    });
    let (before, after) =
        found.as_ref().map_or((text, ""), |(at, _)| (&text[..at.start], &text[at.end..]));
    let is_mark = |letter: char| !letter.is_alphanumeric() && !"?!'’\"".contains(letter);
    let mut name = if found.is_some() {
        before.trim_end_matches(is_mark)
    } else {
        before.trim_end_matches([':', ' '])
    };
    for word in ["a", "an", "on", "roll", "rolled", "dice", "die", "würfle"]
        .into_iter()
        .filter(|_| found.is_some())
    {
        let (head, last) = name.rsplit_once(|letter: char| is_mark(letter)).unwrap_or(("", name));
        if last.eq_ignore_ascii_case(word) {
            name = head.trim_end_matches(is_mark);
        }
    }
    if name.is_empty() {
        name = after.trim_matches(is_mark);
        name = ["for ", "on the ", "on "]
            .iter()
            .find_map(|word| name.strip_prefix(word))
            .unwrap_or(name);
    }
    // "Table 3: Weather"
    let numbered = name.strip_prefix("Table").map(|rest| {
        rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || " .".contains(letter))
    });
    let name =
        numbered.and_then(|rest| rest.strip_prefix([':', '-', '–', '—'])).map_or(name, str::trim);
    (name.into(), found.map(|(_, dice)| dice))
}

/// Whether a line could be a heading, for want of any mark of one.
pub fn is_title(line: &str) -> bool {
    if line.len() > 100 || line.starts_with("- ") || line.starts_with("* ") {
        return false;
    }
    let (name, die) = title(line);
    let is_a_sentence = line.ends_with(['.', ',', ';', '!'])
        && !(die.is_some() && line.contains('('))
        || line.contains(". ") && die.is_none() && line.split(' ').count() > 4;
    let is_an_order = ["roll ", "then ", "each ", "when ", "if ", "use "]
        .iter()
        .any(|word| name.to_lowercase().starts_with(word))
        || die.is_some()
            && ["table", "below", "following"].iter().any(|word| name.contains(word))
            && name.starts_with(char::is_lowercase);
    !is_a_sentence
        && !is_an_order
        && name.split(' ').count() <= 7
        && !name.starts_with(char::is_lowercase)
        || die.is_some() && !is_a_sentence && !is_an_order && name.split(' ').count() <= 2
}

impl LeadIn {
    fn near(&self) -> impl Iterator<Item = &(String, bool)> {
        self.lines.iter().rev().take(NEAR)
    }

    /// The nearest line that names it.
    /// With whether it outranks a heading or a header, by being bold or having a die.
    pub fn caption(&self) -> Option<(String, bool)> {
        let titles = self
            .near()
            .filter(|(line, _)| is_title(line))
            .map(|(line, is_bold)| (title(line), *is_bold));
        let is_generic = |name: &str| name.is_empty() || super::grid::is_generic(name);
        let mut named = titles.filter(|((name, _), _)| !is_generic(name));
        named.next().map(|((name, die), is_bold)| (name, is_bold || die.is_some()))
    }

    /// Dice that a caption or the heading gives, which are taken whatever the rows say.
    pub fn stated_die(&self) -> Option<Dice> {
        let mut titles =
            self.near().filter(|(line, _)| is_title(line)).map(|(line, _)| title(line));
        let from_caption = titles.find(|(name, die)| {
            die.is_some() || !name.is_empty() && !super::grid::is_generic(name)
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
                is_title(line) && !self.has_heading && !super::grid::is_generic(line)
            })
            .map_or(NEAR, |at| at + 1);
        let lines =
            self.near().take(since_title.max(2)).filter(|(line, _)| PastEnd::read(line).is_none());
        let in_line = |(distance, (line, _)): (usize, &(String, bool))| {
            let said_to_roll = |at: usize| {
                let before =
                    line[..at].rsplit(['.', ';']).next().unwrap_or_default().to_lowercase();
                distance < 3
                    && (line.len() < 40 && super::grid::is_generic(&title(line).0)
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
