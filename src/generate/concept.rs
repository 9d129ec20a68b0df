//! A dungeon in four lines: who built it, what for, what ruined it, and who rules it now.
//!
//! Each is a name and a gloss. The name is used all through the key.

use crate::dungeon::{Concept, ConceptLine, MOST_TEXT};
use crate::error::{Error, Result};
use crate::tables::{Roller, Row, Settings, THEME, Table, Tables, plain};
use crate::words::on_one_line;

/// The lines that are rolled on tables of lore. The plan finds the ruler.
const LORE: [(ConceptLine, &str); 3] = [
    (ConceptLine::Builder, "Lore: founder"),
    (ConceptLine::Purpose, "Lore: purpose"),
    (ConceptLine::Ruin, "Lore: ruin"),
];

/// One line, as the referee chose or wrote it.
pub struct Choice {
    pub name: String,
    pub gloss: String,
}

impl Choice {
    /// The name ends at the first comma.
    fn in_setting(settings: &Settings, line: ConceptLine) -> Result<Option<Self>> {
        let words = on_one_line(settings.text(line.word()));
        if words.chars().count() > MOST_TEXT {
            let cause = format!("the {} is over {MOST_TEXT} letters long", line.word());
            return Err(Error::new(cause, "give a name, a comma and a few words"));
        }
        let words = words.trim_end_matches('.').trim_matches([',', ' ']);
        let (name, gloss) = words.split_once(',').unwrap_or((words, ""));
        let choice = Self { name: name.trim().into(), gloss: gloss.trim().into() };
        Ok(Some(choice).filter(|choice| !choice.name.is_empty()))
    }

    fn in_row(roller: &mut Roller, table: &Table, row: &Row) -> Result<Self> {
        Ok(Self { name: roller.fill(row.text())?, gloss: roller.fill(table.cell(row, "Gloss"))? })
    }

    pub fn line(&self) -> String {
        if self.gloss.is_empty() {
            self.name.clone()
        } else {
            format!("{}, {}", self.name, self.gloss)
        }
    }
}

#[derive(Default)]
pub struct Choices {
    /// In the order of [`LORE`].
    lore: [Option<Choice>; 3],
    pub ruler: Option<Choice>,
}

impl Choices {
    /// Has the `tables` give the chosen names.
    pub fn apply(settings: &Settings, tables: &mut Tables) -> Result<Self> {
        let ruler = Choice::in_setting(settings, ConceptLine::Ruler)?;
        let mut choices = Self { ruler, ..Self::default() };
        for ((line, table), choice) in LORE.into_iter().zip(&mut choices.lore) {
            *choice = Choice::in_setting(settings, line)?;
            tables.lore.extend(choice.as_ref().map(|it| (plain(table), it.name.clone())));
        }
        Ok(choices)
    }

    /// All but its ruler. None with the packs of format 1.
    pub fn concept(&self, roller: &mut Roller) -> Result<Option<Concept>> {
        let mut lines = Vec::new();
        for ((_, name), choice) in LORE.into_iter().zip(&self.lore) {
            let Some(table) = roller.tables.find(name) else { return Ok(None) };
            let rolled = Choice::in_row(roller, table, roller.lore_in(table)?)?;
            let rolled = Choice { name: roller.fill(&format!("[[{name}]]"))?, ..rolled };
            lines.push(choice.as_ref().unwrap_or(&rolled).line());
        }
        let [builder, purpose, ruin] = lines.try_into().unwrap_or_default();
        let theme = roller.tables.kit_called(THEME).map_or("", |kit| kit.words("title")).into();
        Ok(Some(Concept { theme, builder, purpose, ruin, ruler: String::new() }))
    }
}

/// All that the dice might give for a line, in the theme that is in force.
#[cfg(feature = "app")]
pub fn offers(roller: &mut Roller, line: ConceptLine, is_a_lair: bool) -> Result<Vec<String>> {
    use crate::tables::{Kit, KitKind, keys};

    let tables = roller.tables;
    if let Some((_, name)) = LORE.into_iter().find(|(own, _)| *own == line) {
        let table = tables.get(name)?;
        return table
            .rows
            .iter()
            .map(|row| Ok(Choice::in_row(roller, table, row)?.line()))
            .collect();
    }
    let mut kits = tables.kits(if is_a_lair { KitKind::Faction } else { KitKind::Story });
    let is_shallow = |kit: &Kit| {
        keys::read(kit.words("depths")).is_some_and(|spans| spans.iter().any(|(low, _)| *low <= 1))
    };
    kits.retain(|kit| {
        !kit.is_under_the_theme(tables)
            && (!is_a_lair || is_shallow(kit) && kit.words("creature") != "any")
    });
    let ruler = |kit: Kit| {
        let name = roller.fill(kit.words(if is_a_lair { "name" } else { "power" }))?;
        Ok(Choice { name, gloss: roller.fill(kit.words("ruler"))? }.line())
    };
    kits.into_iter().map(ruler).collect()
}
