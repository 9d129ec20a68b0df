//! Kits: tables such as `Faction: salt kobolds`, whose rows are the parts of one idea.

use super::{Layer, Row, Table, Tables, plain};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum KitKind {
    Story,
    Plot,
    Faction,
    Dealing,
    Monster,
    Prize,
    Lock,
    Works,
    Echo,
    Lost,
    /// Those that the plan has only one of, such as `Plan: directions`.
    Plan,
}

impl KitKind {
    pub const ALL: [Self; 11] = [
        Self::Story,
        Self::Plot,
        Self::Faction,
        Self::Dealing,
        Self::Monster,
        Self::Prize,
        Self::Lock,
        Self::Works,
        Self::Echo,
        Self::Lost,
        Self::Plan,
    ];

    /// How the plain name of each starts.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Story => "story: ",
            Self::Plot => "plot: ",
            Self::Faction => "faction: ",
            Self::Dealing => "dealing: ",
            Self::Monster => "monster: ",
            Self::Prize => "prize: ",
            Self::Lock => "lock: ",
            Self::Works => "works: ",
            Self::Echo => "echo: ",
            Self::Lost => "lost: ",
            Self::Plan => "plan: ",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Kit<'a>(&'a Table);

/// A row of a kit, or of a table of rooms.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub table: &'a Table,
    pub row: &'a Row,
}

impl<'a> Kit<'a> {
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    pub fn parts(self, name: &str) -> impl Iterator<Item = Part<'a>> {
        let rows = self.0.rows.iter().filter(move |row| row.text().eq_ignore_ascii_case(name));
        rows.map(move |row| Part { table: self.0, row })
    }

    pub fn is_under_the_theme(self, tables: &Tables) -> bool {
        tables.layer_of(self.name()) == Layer::UnderTheTheme
    }

    pub fn all(self) -> impl Iterator<Item = Part<'a>> {
        self.0.rows.iter().map(move |row| Part { table: self.0, row })
    }

    pub fn part(self, name: &str) -> Option<Part<'a>> {
        self.parts(name).next()
    }

    pub fn part_at(self, position: usize) -> Option<Part<'a>> {
        self.0.rows.get(position).map(|row| Part { table: self.0, row })
    }

    /// Those of the first such part; none if it has none.
    pub fn words(self, name: &str) -> &'a str {
        self.part(name).map_or("", Part::words)
    }
}

impl<'a> Part<'a> {
    pub fn cell(self, column: &str) -> &'a str {
        self.table.cell(self.row, column)
    }

    /// The items of a cell that has commas between them.
    pub fn list(self, column: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.cell(column).split(',').map(str::trim).filter(|item| !item.is_empty())
    }

    /// Whether its `Depths`, if it has any, take in a depth.
    pub fn suits(self, depth: u32) -> bool {
        let spans = super::keys::read(self.cell("Depths")).unwrap_or_default();
        spans.is_empty() || spans.iter().any(|(low, high)| (*low..=*high).contains(&depth.into()))
    }

    pub fn words(self) -> &'a str {
        self.cell("Words")
    }
}

impl Tables {
    /// Of every pack, so that a referee's are added to ours. One of the same name replaces ours.
    pub fn kits(&self, kind: KitKind) -> Vec<Kit<'_>> {
        self.starting_with(kind.prefix()).filter(|table| table.is_a_kit()).map(Kit).collect()
    }

    pub fn kit(&self, kind: KitKind, name: &str) -> Option<Kit<'_>> {
        self.kit_called(&format!("{}{name}", kind.prefix()))
    }

    /// By its whole heading.
    pub fn kit_called(&self, name: &str) -> Option<Kit<'_>> {
        self.find(name).filter(|table| table.is_a_kit()).map(Kit)
    }
}

impl Table {
    pub fn is_a_kit(&self) -> bool {
        self.columns.first().is_some_and(|first| plain(first) == "part")
            && self.column("Words").is_some()
    }
}
