//! What a reader has gathered of one creature, and the stat block that it comes to.

use super::field::Field;
use super::figures::{self, PUNY};
use super::line;
use super::powers::Power;
use crate::tables::bestiary::{Danger, Figures, Scale, StatBlock, Stats};
use crate::words::{bare, plural, singular};

/// In Cairn, a creature's danger is its hit protection less this.
const CAIRNS_BASE: f64 = 3.0;
const POINTS_TO_A_DIE: f64 = 4.5;
const LONGEST_NAME: usize = 80;
const LONGEST_ABOUT: usize = 240;

#[derive(Clone, Default)]
pub struct Record {
    pub name: String,
    pub line: usize,
    /// Each with its label as it is to be shown, and its value.
    pub fields: Vec<(Field, String, String)>,
    /// Stat lines that came whole, and are shown as they are.
    pub written: Vec<String>,
    /// What was read in those.
    pub in_lines: Vec<(Field, String)>,
    pub powers: Vec<Power>,
    pub about: String,
    pub is_a_row: bool,
}

/// "Giant Rat", for "Rat, Giant".
pub fn inverted(name: &str) -> Option<String> {
    let mut parts: Vec<&str> = name.rsplit(", ").collect();
    parts.dedup();
    let is_brief =
        |part: &&str| part.split(' ').count() <= 2 && part.starts_with(char::is_alphabetic);
    ((2..=3).contains(&parts.len()) && parts.iter().all(is_brief)).then(|| parts.join(" "))
}

impl Record {
    pub fn add(&mut self, field: Field, label: &str, value: &str) {
        let value = value.trim().trim_end_matches([',', ';']);
        // A spreadsheet may save 7 as 7.0.
        let value =
            value.strip_suffix(".0").filter(|it| it.parse::<i64>().is_ok()).unwrap_or(value);
        match field {
            _ if ["", "-", "–", "—", "n/a"].contains(&value) => {}
            Field::Name if self.name.is_empty() => self.name = value.into(),
            Field::Name => {}
            Field::Line => self.add_line(value),
            Field::About => self.tell(value),
            _ => self.fields.push((field, label.trim_end_matches([':', ' ']).into(), value.into())),
        }
    }

    pub fn add_line(&mut self, stats: &str) {
        self.in_lines.extend(line::fields_in(stats));
        self.written.push(stats.trim_end_matches(['.', ',', ';', ' ']).into());
    }

    pub fn tell(&mut self, prose: &str) {
        if self.about.is_empty() {
            self.about = prose.into();
        }
    }

    fn all(&self) -> impl Iterator<Item = (Field, &str)> {
        let labelled = self.fields.iter().map(|(field, _, value)| (*field, value.as_str()));
        labelled.chain(self.in_lines.iter().map(|(field, value)| (*field, value.as_str())))
    }

    /// Empty if it has none.
    pub fn get(&self, wanted: Field) -> &str {
        self.all().find(|(field, _)| *field == wanted).map_or("", |(_, value)| value)
    }

    pub fn has_figures(&self) -> bool {
        self.all().any(|(field, _)| field.is_of_a_fight())
    }

    pub fn is_a_creature(&self) -> bool {
        let mut figures: Vec<Field> =
            self.all().map(|(field, _)| field).filter(|field| field.is_of_a_fight()).collect();
        figures.sort_unstable();
        figures.dedup();
        let has_a_measure = figures.iter().any(|field| field.is_a_measure())
            || figures.contains(&Field::Armour) && figures.contains(&Field::Level);
        has_a_measure && figures.len() > 1 && self.has_a_name()
    }

    pub fn has_a_name(&self) -> bool {
        self.name.len() <= LONGEST_NAME && self.name.contains(char::is_alphabetic)
    }

    fn danger(&self) -> Option<Danger> {
        let figure = |field| figures::figure_in(self.get(field)).map(|(figure, _)| figure);
        let of = |figure, scale| Danger { figure, scale };
        let hit_dice = figures::hit_dice(self.get(Field::HitDice));
        // Beside a challenge, hit dice such as 7d8 are only dice.
        let is_in_dice = self
            .get(Field::HitDice)
            .split('d')
            .nth(1)
            .is_some_and(|sides| sides.starts_with(|letter: char| letter.is_ascii_digit()));
        let challenge = figure(Field::Challenge).filter(|_| hit_dice.is_none() || is_in_dice);
        // A challenge level has its experience after a stroke.
        let level = self.get(Field::Level).split('/').next().and_then(figures::figure_in);
        let has = |field| !self.get(field).is_empty();
        let is_of_cairn = has(Field::Ability(6))
            || !has(Field::Ability(2)) && (has(Field::Ability(0)) || has(Field::Ability(1)));
        let by_points = || {
            let points = figure(Field::HitPoints)?;
            Some(match is_of_cairn {
                true => of((points - CAIRNS_BASE).max(PUNY), Scale::HitDice),
                false => of((points / POINTS_TO_A_DIE).round().max(PUNY), Scale::Guess),
            })
        };
        (challenge.map(|figure| of(figure, Scale::Challenge)))
            .or(hit_dice.map(|(dice, _)| of(dice, Scale::HitDice)))
            .or(level.map(|(level, _)| of(level.max(PUNY), Scale::HitDice)))
            .or_else(by_points)
    }

    fn hit_points(&self) -> Option<crate::dice::Dice> {
        let stated = figures::hit_points(self.get(Field::HitPoints));
        let (hit_dice, plus) = figures::hit_dice(self.get(Field::HitDice)).unzip();
        // The games that give morale or saves in a stat block roll eight-sided dice.
        let is_later = [Field::Morale, Field::Saves].iter().any(|it| !self.get(*it).is_empty());
        let sides = if is_later { 8 } else { 6 };
        stated.or_else(|| figures::rolled_on(hit_dice?, plus?, sides))
    }

    fn stat_line(&self) -> String {
        let is_shown = |field: Field| {
            field == Field::Other || (Field::Armour..Field::Special).contains(&field)
        };
        let labelled = |(field, label, value): &(Field, String, String)| {
            let is_spelt_out = *field == Field::Armour && label.to_lowercase().ends_with("class");
            let is_short = label.len() <= 5 && !label.contains(char::is_lowercase);
            match field.short().or(is_spelt_out.then_some("AC")) {
                Some(short) => format!("{short} {value}"),
                None if is_short => format!("{label} {value}"),
                None => format!("{} {value}", label.to_lowercase()),
            }
        };
        let shown: Vec<_> = self.fields.iter().filter(|(field, ..)| is_shown(*field)).collect();
        let has_commas = shown.iter().any(|(.., value)| value.contains(", "));
        let are_abilities = |a: &&(Field, _, _), b: &&(Field, _, _)| {
            matches!((a.0, b.0), (Field::Ability(_), Field::Ability(_)))
        };
        let runs = shown
            .chunk_by(are_abilities)
            .map(|run| run.iter().copied().map(labelled).collect::<Vec<_>>().join(" "));
        let figures = runs.collect::<Vec<_>>().join(if has_commas { "; " } else { ", " });
        let specials = self.fields.iter().filter(|(field, ..)| *field == Field::Special);
        let parts = (self.written.iter().cloned().chain([figures]))
            .chain(specials.map(|(.., value)| value.trim_end_matches('.').into()))
            .chain(Power::in_brief(&self.powers));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
    }

    fn our_figures(&self) -> Figures {
        let own = |field| self.get(field).to_owned();
        let way = |part: &str| {
            let (way, feet) = part.trim().rsplit_once(' ').unwrap_or(("", part.trim()));
            (way.to_owned(), feet.to_owned())
        };
        Figures {
            hit_dice: own(Field::HitDice),
            plus: figures::hit_dice(self.get(Field::HitDice)).map_or(0, |(_, plus)| plus),
            armour_class: own(Field::Armour),
            moves: self.get(Field::Move).split_terminator(',').map(way).collect(),
            attack: own(Field::Attack),
            morale: own(Field::Morale),
            build: own(Field::Build),
            class: own(Field::Class),
            special: own(Field::Special),
        }
    }

    /// Cairn's WIL is half as much again.
    fn morale(&self) -> Option<u32> {
        let figure = |field| figures::figure_in(self.get(field)).map(|(figure, _)| figure);
        let score = figure(Field::Morale).or(figure(Field::Ability(6)).map(|will| will / 1.5));
        score.map(|score| score.round().clamp(2.0, 12.0) as u32)
    }

    fn pace(&self) -> Option<u32> {
        let moves = self.our_figures().moves.into_iter().filter(|(way, _)| way != "swims");
        moves.filter_map(|(_, feet)| feet.parse().ok()).max()
    }

    fn is_out_of_place(&self) -> bool {
        let moves = self.get(Field::Move).to_lowercase();
        let special = self.get(Field::Special).to_lowercase();
        let walks = figures::figure_in(&moves).is_some_and(|(pace, _)| pace > 0.0);
        let only_swims = !walks && !moves.contains("fl") && (moves + &special).contains("swim");
        let number = self.get(Field::Number).to_lowercase();
        only_swims || number.starts_with("wild") || number.starts_with("0 (")
    }

    fn is_undead(&self) -> bool {
        let says_so = |text: &str| text.to_lowercase().contains("undead");
        let stated = [Field::Nature, Field::Special].map(|field| self.get(field));
        let mut traits = stated.into_iter().flat_map(|cell| cell.split([';', ',']));
        traits.any(|word| word.trim().eq_ignore_ascii_case("undead"))
            || says_so(self.get(Field::Kind))
            || self.powers.iter().any(|power| power.name.eq_ignore_ascii_case("undead"))
    }

    pub fn into_block(self, file: &str) -> StatBlock {
        let name = self.name.trim_end_matches(['*', ' ', ':', '.', '†']).to_owned();
        let is_ours = !self.get(Field::One).is_empty();
        let spoken = bare(&name).trim_end_matches('*');
        let spoken = inverted(spoken).unwrap_or(spoken.into()).to_lowercase();
        let (one, many) = match (self.get(Field::One), self.get(Field::Many)) {
            ("", "") => (singular(&spoken), plural(&spoken)),
            (one, "") => (one.into(), name.clone()),
            ("", many) => (name.clone(), many.into()),
            (one, many) => (one.into(), many.into()),
        };
        let in_brackets = self.get(Field::Challenge).split_once('(').map(|(_, rest)| rest);
        let experience = in_brackets.unwrap_or(self.get(Field::Experience));
        let experience = experience.trim_start_matches("XP ").replace(',', "");
        let languages = self.get(Field::Languages).to_lowercase();
        let is_mute = ["can't", "can’t", "cannot"].iter().any(|word| languages.contains(word));
        let kind = [Field::Size, Field::Kind, Field::Attack].map(|field| self.get(field));
        let sentence = self.about.split_inclusive(". ").next().unwrap_or_default().trim();
        StatBlock {
            stats: match is_ours {
                true => Stats::Ours(self.our_figures()),
                false => Stats::Written(self.stat_line()),
            },
            danger: self.danger(),
            number: figures::number_underground(self.get(Field::Number)),
            hit_points: self.hit_points(),
            experience: figures::figure_in(&experience).map(|(points, _)| points as u32),
            morale: self.morale(),
            pace: is_ours.then(|| self.pace()).flatten(),
            is_undead: self.is_undead(),
            haunts_passages: self.get(Field::Haunts).eq_ignore_ascii_case("passages"),
            is_out_of_place: !is_ours && self.is_out_of_place(),
            retinue: self.get(Field::Retinue).into(),
            kind: kind.join(" ").trim().into(),
            has_speech: !["", "none"].contains(&languages.as_str()) && !is_mute,
            about: if sentence.len() <= LONGEST_ABOUT { sentence.into() } else { String::new() },
            is_a_row: self.is_a_row,
            file: file.into(),
            line: self.line,
            name,
            one,
            many,
        }
    }
}
