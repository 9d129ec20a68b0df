//! `set`: the referee's own hand in a place's entry.
//!
//! Whatever the key prints can be typed back. What could be read in two ways is asked about, and
//! the answer says how the rest was read.

mod bands;
mod creatures;
mod numbers;
mod treasure;

use super::contents::position;
use super::lookups::Lookups;
use crate::dungeon::{Edit, MOST_NOTE, Model, Place, Procedure, check_naming};
use crate::error::{Error, Result};
use crate::tables::{Roller, Tables};
use crate::words::{grouped, listed, on_one_line, sentences};

/// A part of an entry that can be written in.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Name,
    Description,
    Creatures,
    Doing,
    Silver,
    Gold,
    Gems,
    Jewellery,
    Magic,
    Container,
    Cache,
}

impl Field {
    pub fn all_in(procedure: Procedure) -> &'static [Self] {
        use Field::*;
        match procedure {
            Procedure::Underworld => &[
                Name,
                Description,
                Creatures,
                Doing,
                Silver,
                Gold,
                Gems,
                Jewellery,
                Magic,
                Container,
                Cache,
            ],
            Procedure::Pointcrawl => &[Name, Description, Creatures, Doing],
            Procedure::Depthcrawl => &[Name, Description],
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Description => "description",
            Self::Creatures => "creatures",
            Self::Doing => "doing",
            Self::Silver => "silver",
            Self::Gold => "gold",
            Self::Gems => "gems",
            Self::Jewellery => "jewellery",
            Self::Magic => "magic",
            Self::Container => "container",
            Self::Cache => "cache",
        }
    }

    /// This part of a place, as it would be typed.
    pub fn text_in(self, place: &Place, tables: &Tables) -> String {
        match self {
            Self::Name => place.name.clone().unwrap_or_default(),
            Self::Description => place.description.clone(),
            Self::Creatures => creatures::written(place, tables),
            Self::Doing => creatures::doings_written(place, tables),
            _ => treasure::written(&place.hoard(), self),
        }
    }
}

/// `set [PLACE] FIELD: TEXT`
pub fn set(edit: &mut Edit, lookups: &Lookups, words: &str) -> Result<String> {
    let (subject, text) =
        words.split_once(':').map_or((words, ""), |(subject, text)| (subject.trim(), text.trim()));
    let (name, field) = subject.rsplit_once(' ').unwrap_or(("", subject));
    let known = Field::all_in(edit.procedure);
    let field =
        known.iter().find(|known| known.word().eq_ignore_ascii_case(field) && words.contains(':'));
    let field = *field.ok_or_else(|| {
        let parts: Vec<&str> = known.iter().map(|field| field.word()).collect();
        let hint =
            format!("write it like: set 12 name: Guardroom. The parts are {}", listed(&parts));
        Error::new(format!("\"set {subject}\" cannot be read"), hint)
    })?;
    if text.chars().count() > MOST_NOTE {
        let hint = format!("keep it to {} letters", grouped(MOST_NOTE as u64));
        return Err(Error::new(format!("the {} is too long", field.word()), hint));
    }
    let at = position(edit, name)?;
    let mut place = edit.places[at].clone();
    let remarks = write_in(edit, lookups.tables(edit)?, &mut place, field, text)?;
    place.is_edited = true;
    if place.key.is_none() {
        place.key = Some(edit.free_key(&place));
    }
    let title = edit.title_of(&place);
    let changed = match field {
        Field::Doing => format!("Changed what the creatures of {title} are doing"),
        _ => format!("Changed the {} of {title}", field.word()),
    };
    let old_boss = std::mem::replace(edit.at(at), place).boss;
    let succession = crate::play::crawl::settle_boss(edit, at, old_boss);
    Ok(sentences([changed].into_iter().chain(remarks).chain(succession)))
}

/// Gives what the referee should hear of how it was read.
fn write_in(
    model: &Model,
    tables: &Tables,
    place: &mut Place,
    field: Field,
    text: &str,
) -> Result<Vec<String>> {
    match field {
        Field::Name if text.is_empty() => place.name = None,
        Field::Name => {
            check_naming("-", Some(text))?;
            place.name = Some(on_one_line(text));
        }
        Field::Description => place.description = text.into(),
        Field::Creatures => {
            place.is_stocked_by_hand = true;
            let mut roller = Roller::new(tables, &model.seed, &model.action_name(), 1);
            return creatures::enlist(&mut roller, place, text, model.procedure);
        }
        Field::Doing => creatures::set_doings(place, tables, text)?,
        _ => {
            place.is_stocked_by_hand = true;
            let mut hoard = place.hoard();
            let remarks = treasure::write_in(model, place, &mut hoard, field, text)?;
            // What the party has taken stays taken, unless the treasure itself is changed.
            match place
                .treasure
                .as_mut()
                .filter(|_| matches!(field, Field::Container | Field::Cache))
            {
                Some(whole) => {
                    whole.container = hoard.container;
                    whole.concealment = hoard.concealment;
                }
                None => place.set_hoard(hoard),
            }
            return Ok(remarks);
        }
    }
    Ok(Vec::new())
}

/// The items of a list that is typed one to a line, with or without bullets.
/// A bar will do for a new line.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '|']).map(str::trim);
    let items = lines.map(|line| {
        ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line)
    });
    items.filter(|item| !["", "none"].contains(&item.trim_end_matches('.').to_lowercase().as_str()))
}
