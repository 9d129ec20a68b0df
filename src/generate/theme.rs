//! Themes: the built-in ones, and what the one in force asks of a level's layout.

use super::District;
use super::districts::GALLERY;
use crate::dice::Stream;
use crate::error::{Error, Result};
use crate::tables::{Amount, Pack, THEME, Tables};
use crate::words::{listed, loosely};

/// The lowest pack, which is a theme too.
pub const HOUSEHOLD: &str = "underworld";
pub const THEMES: [&str; 6] =
    [HOUSEHOLD, "drowned-mine", "bone-abbey", "star-well", "buried-garden", "dread-ministry"];
/// Fewer kinds of district do not make a level.
const FEWEST_DISTRICTS: usize = 2;

/// How a theme is offered.
#[cfg(feature = "app")]
#[derive(serde::Serialize)]
pub struct Theme {
    pub name: &'static str,
    pub title: String,
    pub tone: String,
    pub about: String,
}

#[cfg(feature = "app")]
impl Theme {
    pub fn all() -> Result<Vec<Self>> {
        let read = |name: &'static str| {
            let tables = Tables::read(&[pack_of(name)?.first_file()], None)?;
            let words = |part| tables.kit_called(THEME).map_or("", |kit| kit.words(part)).into();
            Ok(Self { name, title: words("title"), tone: words("tone"), about: words("about") })
        };
        THEMES.into_iter().map(read).collect()
    }
}

/// A built-in theme, by its name as anyone might type it.
pub fn pack_of(name: &str) -> Result<Pack> {
    let spelt = |name: &str| loosely(&name.replace(['-', '_'], " "));
    let known = THEMES.into_iter().find(|known| spelt(known) == spelt(name));
    known.and_then(Pack::built_in).ok_or_else(|| {
        Error::new(format!("there is no theme \"{name}\""), format!("ours are {}", listed(&THEMES)))
    })
}

pub fn by_the_dice(seed: &str) -> &'static str {
    Stream::new(seed, "theme").pick(&THEMES)
}

/// The kinds of district that a dungeon is built of.
#[derive(Clone)]
pub struct Palette {
    pub districts: Vec<District>,
    pub specials: Vec<District>,
    pub caves: Amount,
    /// The packs of format 1 have no words for galleries.
    pub has_heights: bool,
}

impl Palette {
    /// With no theme, as in the packs of format 1, there is every kind.
    pub fn of(tables: &Tables, caves: Amount) -> Result<Self> {
        let kinds = |part: &str, is_special: bool| {
            let all = District::ALL.into_iter().filter(move |it| it.is_special() == is_special);
            let Some(part) = tables.kit_called(THEME).and_then(|kit| kit.part(part)) else {
                return Ok(all.collect());
            };
            let kind = |word: &str| {
                all.clone().find(|kind| kind.word().eq_ignore_ascii_case(word)).ok_or_else(|| {
                    let known: Vec<&str> = all.clone().map(District::word).collect();
                    let hint = format!("use some of: {}", known.join(", "));
                    part.table.error(part.row.line, format!("no district is a \"{word}\""), hint)
                })
            };
            part.list("Words").map(kind).collect()
        };
        let mut districts: Vec<District> = kinds("districts", false)?;
        let mut specials: Vec<District> = kinds("special areas", true)?;
        if caves == Amount::None {
            districts.retain(|kind| !kind.is_natural());
            specials.retain(|kind| !kind.is_natural());
        }
        for spare in [District::Warren, District::Halls] {
            if districts.len() < FEWEST_DISTRICTS && !districts.contains(&spare) {
                districts.push(spare);
            }
        }
        let has_heights = tables.find(&format!("Rooms: {GALLERY}")).is_some();
        Ok(Self { districts, specials, caves, has_heights })
    }
}
