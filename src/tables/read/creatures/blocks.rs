//! Stat blocks in a page: under a heading or a bare name, or a line each.

use super::field::Field;
use super::line::{may_have_stats, split_off_stats, start_of_stats};
use super::powers::Power;
use super::record::Record;
use super::sideways;
use crate::tables::read::inline::{cells, unmarked};
use crate::tables::read::lines::{heading, is_a_divider, is_a_rule, unbulleted};
use crate::tables::read::numbered::readings;
use crate::tables::read::titles::is_title;
use crate::tables::{StatBlock, counted};

/// Headings that are a part of a stat block.
const SECTIONS: [&str; 12] = [
    "actions",
    "reactions",
    "traits",
    "bonus actions",
    "legendary actions",
    "lair actions",
    "abilities",
    "special abilities",
    "description",
    "combat",
    "stats",
    "statistics",
];
const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];
/// A table with more rows than this is no part of a stat block.
const TALLEST: usize = 30;

struct Reader<'a> {
    file: &'a str,
    found: Vec<StatBlock>,
    open: Record,
    /// The lines that the open record would take out of the page.
    taken: Vec<usize>,
    spent: Vec<usize>,
    /// The last bare line that could be the next creature's name, with its line.
    title: Option<(String, usize)>,
    /// The last heading.
    heading: String,
}

/// Blanks the lines that they take, so that none is taken for a table. `stem` names a creature
/// that has nothing else to go by.
pub fn in_prose(file: &str, stem: &str, lines: &mut [&str]) -> Vec<StatBlock> {
    let mut reader = Reader {
        file,
        found: Vec::new(),
        open: Record { name: stem.into(), ..Record::default() },
        taken: Vec::new(),
        spent: Vec::new(),
        title: None,
        heading: stem.into(),
    };
    let mut at = 0;
    while at < lines.len() && reader.found.len() <= super::super::MOST_CREATURES {
        at += reader.read(&lines[at..], at);
    }
    reader.close();
    reader.spent.iter().for_each(|line| lines[*line] = "");
    reader.found
}

impl Reader<'_> {
    /// Gives how many lines it has dealt with.
    fn read(&mut self, lines: &[&str], at: usize) -> usize {
        let line = lines[0].trim_start_matches(['>', ' ']).trim();
        // Most of a long page is the rows of its tables, which are not worth a closer look.
        let is_a_plain_row = line.starts_with(|letter: char| letter.is_ascii_digit())
            && !(self.open.has_figures() || may_have_stats(line));
        if line.is_empty() || is_a_rule(line) || is_a_plain_row {
            return 1;
        }
        if line.starts_with('|') || lines.get(1).is_some_and(|next| is_a_divider(next)) {
            return self.table(lines, at);
        }
        let next = lines.get(1).copied().unwrap_or_default();
        let is_underlined = |length: &usize| *length == 2 && self.open.has_figures();
        if let Some((words, length)) = heading(&[line, next]).filter(|(_, it)| !is_underlined(it)) {
            if !SECTIONS.contains(&words.to_lowercase().as_str()) {
                self.close();
                self.open = Record { name: words.clone(), line: at + 1, ..Record::default() };
                self.heading = words;
                self.title = None;
            }
            return length;
        }
        self.prose(line, at);
        1
    }

    fn prose(&mut self, line: &str, at: usize) {
        let marked = unbulleted(line).unwrap_or(line);
        let words = unmarked(&marked.replace('\t', ": ").replace("::", ":"));
        let could_have_stats = may_have_stats(&words) || self.open.has_figures();
        let stats_at = could_have_stats.then(|| start_of_stats(&words)).flatten();
        let label = labelled(marked, &words);
        if let Some((name, stats)) = split_off_stats(&words).filter(|_| label.is_none()) {
            // A numbered one is a row of a table, and is read with that.
            if readings(line).is_empty() && !self.is_a_power(marked) {
                self.begin(counted(name).1, at);
                self.open.add_line(stats);
                self.taken.push(at);
            }
        } else if stats_at == Some(0) && !label.is_some_and(|it| is_one_field(it.0, it.2)) {
            let fields = super::line::fields_in(&words);
            fields.iter().take(1).for_each(|(field, _)| self.make_way_for(*field));
            self.open.add_line(&words);
            self.taken.push(at);
        } else if let Some((field, label, value)) = label {
            if field == Field::Name {
                self.begin(value, at);
            }
            self.make_way_for(field);
            self.open.add(field, label, value);
            self.taken.push(at);
        } else if SIZES.iter().any(|size| words.to_lowercase().starts_with(size))
            && words.contains(',')
            && words.len() < 80
        {
            self.open.add(Field::Kind, "", &words);
        } else if self.is_a_power(marked) {
            self.open.powers.extend(power_in(marked));
            self.taken.push(at);
        } else if words.starts_with(char::is_alphabetic)
            && unbulleted(line).is_none()
            && is_title(&words)
        {
            self.title = Some((words, at));
        } else {
            self.open.tell(&words);
            self.taken.extend(unbulleted(line).filter(|_| self.open.has_figures()).map(|_| at));
        }
    }

    fn is_a_power(&self, marked: &str) -> bool {
        self.open.has_figures()
            && power_in(marked).is_some_and(|it| start_of_stats(&it.text) != Some(0))
    }

    /// A figure that it has already is the next creature's; and the first follows its name.
    fn make_way_for(&mut self, field: Field) {
        let is_again = field.is_of_a_fight()
            && ![Field::Attack, Field::Damage, Field::Saves].contains(&field)
            && !self.open.get(field).is_empty();
        if is_again || !self.open.has_figures() {
            match self.title.take().filter(|(title, _)| !SECTIONS.contains(&&*title.to_lowercase()))
            {
                Some((title, line)) if is_again => self.begin(&title, line),
                Some((title, line)) if self.open.fields.iter().all(|it| it.0 != Field::Name) => {
                    self.open.name = title;
                    self.open.line = line + 1;
                    self.taken.push(line);
                }
                None if is_again => self.begin(&self.heading.clone(), self.open.line),
                _ => {}
            }
        }
    }

    fn begin(&mut self, name: &str, at: usize) {
        self.close();
        self.open = Record { name: name.into(), line: at + 1, ..Record::default() };
        self.title = None;
    }

    fn close(&mut self) {
        let record = std::mem::take(&mut self.open);
        let mut taken = std::mem::take(&mut self.taken);
        if record.is_a_creature() {
            self.spent.append(&mut taken);
            self.found.push(record.into_block(self.file));
        }
    }

    fn table(&mut self, lines: &[&str], at: usize) -> usize {
        let length = lines.iter().take_while(|line| line.contains('|')).count().max(1);
        let body = lines[..length].iter().map(|line| line.trim_start_matches(['>', ' ']));
        let body = body.filter(|line| !is_a_divider(line));
        // The first two rows tell, so that a long table is not read twice.
        let has_a_label =
            |row: &Vec<String>| row.iter().take(2).any(|it| Field::named(it).is_of_a_fight());
        let is_likely =
            length <= TALLEST && body.clone().take(3).map(cells).any(|row| has_a_label(&row));
        let rows: Vec<Vec<String>> = body.filter(|_| is_likely).map(cells).collect();
        for part in sideways::records_in(&rows).into_iter().flatten() {
            if !part.name.is_empty() {
                let is_whole = part.name.to_lowercase().contains(&self.heading.to_lowercase());
                let name =
                    if is_whole { part.name } else { format!("{}, {}", self.heading, part.name) };
                self.begin(&name, at);
            }
            part.fields.iter().take(1).for_each(|(field, ..)| self.make_way_for(*field));
            self.open.fields.extend(part.fields);
            self.taken.extend(at..at + length);
        }
        length
    }
}

/// "Hit Dice: 1/2 (1d4 hit points)" has what looks like a second label, and is one figure.
fn is_one_field(field: Field, value: &str) -> bool {
    let fields = super::line::fields_in(value);
    let is_a_remark = |other: Field| [Field::HitPoints, Field::Experience].contains(&other);
    field != Field::Armour && (!field.is_a_measure() || fields.iter().all(|it| is_a_remark(it.0)))
}

/// "Armor Class: 12", "**Speed** 30 ft." or "Hit Points 52".
fn labelled<'a>(marked: &str, words: &'a str) -> Option<(Field, &'a str, &'a str)> {
    let is_bold = marked.starts_with("**") || marked.starts_with("__");
    let cuts = words.match_indices([':', ' ']).map(|(at, _)| at).take(4);
    let found = cuts.filter_map(|cut| {
        let (label, rest) = words.split_at(cut);
        let value = rest.trim_start_matches([':', ' ']);
        let is_parted = rest.starts_with(':')
            || is_bold
                && marked[2..].starts_with(label)
                && marked[2 + cut..].starts_with(['*', '_'])
            || value.starts_with(char::is_numeric) && label.starts_with(char::is_uppercase);
        let field = Field::named(label);
        (is_parted && field.is_of_a_block() && !label.ends_with(':'))
            .then_some((field, label, value))
    });
    found.last()
}

/// "***Bite***. Melee attack" or "**Critical Damage**: It bites".
fn power_in(marked: &str) -> Option<Power> {
    let rest =
        marked.strip_prefix("**").or(marked.strip_prefix("__")).or(marked.strip_prefix("_**"))?;
    let (name, text) = rest.trim_start_matches(['*', '_']).split_once(['*', '_'])?;
    let text = unmarked(text.trim_start_matches(['*', '_']).trim_start_matches(['.', ':', ' ']));
    let name = name.trim_end_matches(['.', ':', ' ']).to_owned();
    (!text.is_empty() && name.len() < 60).then_some(Power { name, text })
}
