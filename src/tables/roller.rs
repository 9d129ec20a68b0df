//! Rolls on tables, and fills in the calls and counts in their rows.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::{Call, Drawn, Effect, Manner, Past, Row, Table, Tables, plain};
use crate::dice::{Cup, Dice, RollRemark, Stream};
use crate::error::{Error, Result};
use crate::words::{capitalised, grouped};

const MOST_NESTING: usize = 30;
const MOST_CALLS: usize = 1_000;
const MOST_TEXT: usize = 20_000;

/// A deck's order, where it was cut, and how many cards are dealt.
type Deck = (Vec<usize>, (usize, usize));

/// Rolls for one level. A table with no die is dealt like a deck, so that no row comes twice until
/// all have come.
pub struct Roller<'a> {
    pub tables: &'a Tables,
    pub stream: Stream,
    pub depth: i64,
    /// In play, it records each roll, and takes the referee's own.
    pub cup: Option<Cup>,
    /// Sets where the decks are cut.
    pub cut: i64,
    /// Sets a second stocking of the same rooms apart from the first.
    pub round: String,
    seed: &'a str,
    decks: BTreeMap<(&'a str, usize), Deck>,
    /// The rows that it has drawn, by table.
    spent: BTreeSet<(&'a str, usize)>,
}

impl<'a> Roller<'a> {
    pub fn new(tables: &'a Tables, seed: &'a str, purpose: &str, depth: i64) -> Self {
        Self {
            tables,
            stream: Stream::new(seed, purpose),
            depth,
            cup: None,
            cut: depth,
            round: String::new(),
            seed,
            decks: BTreeMap::new(),
            spent: BTreeSet::new(),
        }
    }

    /// Moves to the stream for another purpose, with the decks as they lie.
    pub fn turn_to(&mut self, purpose: &str) {
        self.stream = Stream::new(self.seed, &format!("{}{purpose}", self.round));
    }

    /// That for which the creatures and treasure of its depth are meant.
    pub fn party_level(&self) -> i64 {
        self.tables.party_level(self.depth)
    }

    pub fn dice(&mut self, dice: &Dice) -> i64 {
        dice.roll(&mut self.stream, self.depth).total()
    }

    /// A roll that has a name.
    pub fn throw(&mut self, name: &str, dice: &Dice) -> Result<i64> {
        match &mut self.cup {
            Some(cup) if dice.is_random() => cup.throw(name, dice, &mut self.stream, self.depth),
            _ => Ok(self.dice(dice)),
        }
    }

    pub fn row(&mut self, table: &'a Table) -> Result<&'a Row> {
        if table.die.is_some() {
            return Ok(self.draw_afresh(table, None, false)?.rows[0]);
        }
        let (order, next) =
            self.decks.entry((&table.name, table.rows.len())).or_insert_with(|| {
                let order = deck(self.seed, table);
                // Every level has the same deck, cut at the golden section, so that neighbours deal
                // from different parts.
                let cut = (self.cut.rem_euclid(1000) as usize * 618 % 1000) * order.len() / 1000;
                (order, (cut, 0))
            });
        // Any of the next few may come, so that two levels do not deal in the same order.
        let start = next.0;
        let dealt = next.1 % order.len();
        let count = order.len();
        order.swap(
            (start + dealt) % count,
            (start + dealt + self.stream.index((count - dealt).min(count / 5 + 1))) % count,
        );
        next.1 += 1;
        Ok(&table.rows[order[(start + dealt) % count]])
    }

    /// The row at a position in the dungeon's one deck of a table, so that no two positions match
    /// until it runs out.
    pub fn row_at(&mut self, table: &'a Table, position: i64) -> Result<&'a Row> {
        if table.die.is_some() {
            return self.row(table);
        }
        Ok(&table.rows
            [deck(self.seed, table)[position.rem_euclid(table.rows.len() as i64) as usize]])
    }

    /// A table's rows, in the order of the dungeon's one deck of it.
    pub fn deck_of(&self, table: &'a Table) -> impl Iterator<Item = &'a Row> + use<'a> {
        deck(self.seed, table).into_iter().map(|at| &table.rows[at])
    }

    /// The row that a table of lore has for the whole dungeon.
    pub fn lore_in(&self, table: &'a Table) -> Result<&'a Row> {
        Roller::new(self.tables, self.seed, &plain(&table.name), 0).row(table)
    }

    /// The text of a row from the table of that name, filled in.
    pub fn text(&mut self, name: &str) -> Result<String> {
        let text = self.result(self.tables.get(name)?)?;
        self.fill(&text)
    }

    /// The same, as a sentence.
    pub fn sentence(&mut self, name: &str) -> Result<String> {
        self.text(name).map(|text| capitalised(&text))
    }

    /// Rolls each `[[call]]` and each count, such as the dice in "1d6 arrows".
    pub fn fill(&mut self, text: &str) -> Result<String> {
        let mut filled = String::new();
        self.fill_into(&mut filled, text, &mut Vec::new(), &mut 0)?;
        Ok(match self.tables.for_depth(&filled, self.depth) {
            Cow::Owned(with_figures) => with_figures,
            Cow::Borrowed(_) => filled,
        })
    }

    /// The same, for text that is not from a pack, and so calls nothing.
    pub fn fill_counts(&mut self, text: &str) -> Result<String> {
        let mut filled = String::new();
        self.count_into(&mut filled, text).map(|()| filled)
    }

    fn fill_into(
        &mut self,
        filled: &mut String,
        text: &str,
        trail: &mut Vec<&'a str>,
        made: &mut usize,
    ) -> Result<()> {
        let mut rest = text;
        for Call { before, table: name, shown, after } in Call::all_in(text) {
            self.count_into(filled, before)?;
            rest = after;
            *made += 1;
            if self.tables.called(name).is_none() {
                let dice = name.parse::<Dice>().ok().filter(|_| *made <= MOST_CALLS);
                let count = dice.map(|dice| self.throw("count", &dice)).transpose()?.map(grouped);
                if count.is_none() {
                    self.remark(RollRemark::NoTableCalled(name.into()));
                }
                filled.push_str(count.as_deref().unwrap_or(shown));
                continue;
            }
            let table = self.table(name)?;
            if trail.len() >= MOST_NESTING || *made > MOST_CALLS || filled.len() > MOST_TEXT {
                return Err(runaway(table, trail));
            }
            trail.push(&table.name);
            let start = filled.len();
            if let Some(chosen) = self.tables.lore.get(&plain(name)) {
                filled.push_str(chosen);
            } else if plain(name).starts_with("lore:") {
                // Lore is the same wherever in the dungeon it is called.
                let mut lore = Roller::new(self.tables, self.seed, &plain(name), 0);
                let text = lore.result(table)?;
                lore.fill_into(filled, &text, trail, made)?;
            } else {
                let text = self.result(table)?;
                self.fill_into(filled, &text, trail, made)?;
            }
            if [". ", "! ", "? "].iter().any(|stop| filled[..start].ends_with(stop)) {
                let sentence = capitalised(&filled.split_off(start));
                filled.push_str(&sentence);
            }
            trail.pop();
        }
        self.count_into(filled, rest)
    }

    /// The text of all that one roll on a table brings up, not yet filled in.
    fn result(&mut self, table: &'a Table) -> Result<Cow<'a, str>> {
        if table.die.is_none()
            && table.manner == Manner::One
            && table.rows.iter().all(|row| row.again.is_none())
        {
            return Ok(self.row(table)?.text().into());
        }
        let drawn = self.draw_afresh(table, None, false)?;
        Ok(drawn.joined(drawn.between(), Row::text).into())
    }

    /// A roll, or a `total` looked up, in which no unique row comes that this roller has drawn
    /// before.
    pub fn draw_afresh(
        &mut self,
        table: &'a Table,
        total: Option<i64>,
        all_are_unique: bool,
    ) -> Result<Drawn<'a>> {
        let mut spent = std::mem::take(&mut self.spent);
        let is_unique = |row: &Row| all_are_unique || row.effects.contains(&Effect::Unique);
        let past = Past {
            has_come: &|row| spent.contains(&(table.name.as_str(), row.index)),
            is_unique: &is_unique,
        };
        let drawn = match total {
            Some(total) => {
                self.read_total(table, &table.roll_name(), &table.dice(), total, past)?
            }
            None => self.draw(table, &table.roll_name(), &table.dice(), past)?,
        };
        spent.extend(drawn.rows.iter().map(|row| (table.name.as_str(), row.index)));
        self.spent = spent;
        Ok(drawn)
    }

    /// Dice that stand before a word are a count.
    /// Those in brackets, or of damage, or to be rolled, are for the referee.
    fn count_into(&mut self, filled: &mut String, text: &str) -> Result<()> {
        if !text.bytes().any(|byte| byte.is_ascii_digit()) {
            filled.push_str(text);
            return Ok(());
        }
        let mut words: Vec<&str> = text.split_inclusive(' ').collect();
        let is_among = |word: Option<&&str>, some: &[&str]| {
            word.is_some_and(|word| {
                some.iter().any(|own| {
                    own.eq_ignore_ascii_case(
                        word.trim_matches(|letter: char| !letter.is_alphabetic()),
                    )
                })
            })
        };
        let mut at = 0;
        let mut in_brackets = filled.rfind('(') > filled.rfind(')');
        while let Some(word) = words.get(at) {
            let maybe = word
                .trim_start_matches(['d', 'D'])
                .starts_with(|letter: char| letter.is_ascii_digit())
                && !in_brackets;
            // "1d6 x 10 " is one count.
            let count = [3, 1].into_iter().filter(|_| maybe).find_map(|length| {
                let dice = words.get(at..at + length)?.concat();
                Some((
                    dice.ends_with(' ').then(|| dice.parse().ok())?.filter(Dice::is_random)?,
                    length,
                ))
            });
            let is_for_later = |length: usize| {
                // "A bone d20" is a thing.
                let is_bare = !word.starts_with(|letter: char| letter.is_ascii_digit())
                    && at > 0
                    && !words[at - 1].ends_with(", ");
                is_bare && !is_among(words.get(at - 1), &["and", "with", "of", "for", "are", "by"])
                    || is_among(
                        words.get(at.wrapping_sub(1)),
                        &["roll", "rolls", "rolling", "a", "on", "in"],
                    )
                    || words[at + length..]
                        .iter()
                        .take(2)
                        .any(|next| is_among(Some(next), &["damage", "dmg", "hp", "str"]))
            };
            if let Some((dice, length)) = count.filter(|(_, length)| !is_for_later(*length)) {
                let total = self.throw("count", &dice)?;
                filled.push_str(&format!("{} ", grouped(total)));
                at += length;
                let spans = ["rounds", "turns", "minutes", "hours", "days", "weeks"];
                if total == 1 && is_among(words.get(at), &spans) {
                    let (span, rest) = words[at].rsplit_once('s').unwrap_or((words[at], ""));
                    words[at] = rest;
                    filled.push_str(span);
                }
                // The name of what is counted ends where the words go on to say more of it.
                let goes_on = [
                    "in", "on", "of", "with", "and", "or", "can", "are", "is", "that", "who", "at",
                    "by", "from", "to",
                ];
                let counted: String = words[at..]
                    .iter()
                    .take(2)
                    .take_while(|word| !is_among(Some(word), &goes_on))
                    .copied()
                    .collect();
                if let Some(roll) = self.cup.as_mut().and_then(|cup| cup.thrown.last_mut()) {
                    roll.of =
                        counted.split([',', '.', ';']).next().unwrap_or_default().trim().into();
                }
            } else {
                in_brackets = word
                    .rfind(['(', ')'])
                    .map_or(in_brackets, |last| word[last..].starts_with('('));
                filled.push_str(word);
                at += 1;
            }
        }
        Ok(())
    }
}

/// The order of a table's rows, which is the same all through a dungeon.
fn deck(seed: &str, table: &Table) -> Vec<usize> {
    Stream::new(seed, &format!("deck/{}", plain(&table.name))).shuffled(0..table.rows.len())
}

fn runaway(table: &Table, trail: &[&str]) -> Error {
    match trail.iter().rposition(|name| *name == table.name) {
        Some(start) => {
            let cause = format!(
                "it never stops calling itself: {} → {}",
                trail[start..].join(" → "),
                table.name
            );
            table.error(table.line, cause, "give one of these tables more rows that call nothing")
        }
        None => {
            let hint = format!(
                "one result may make {MOST_CALLS} calls, {MOST_NESTING} deep, for {MOST_TEXT} \
                 letters"
            );
            table.error(table.line, "the calls that lead here make too much text", hint)
        }
    }
}
