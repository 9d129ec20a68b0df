//! Reads a row of a table of monsters: "2d4 goblins", "Rat, Giant (3d6)" or "Ogre or troll".

use super::Beast;
use crate::dice::Dice;
use crate::tables::read::creatures::{inverted, number_in, split_off_stats};
use crate::tables::{Call, Tables};

/// Of the words in the name of one kind, where a row lists several.
const LONGEST_NAME: usize = 4;

pub struct Sighting {
    /// One of these is met. Each is as the bestiary lists it, if it does. There is always one.
    pub kinds: Vec<String>,
    pub number: Option<Dice>,
}

/// Splits "1d6 bodyguards" into its dice and its name.
pub fn counted(text: &str) -> (Option<Dice>, &str) {
    let split = text.trim().split_once(' ').and_then(|(count, name)| {
        Some((Some(number_in(count)?), name.trim().trim_start_matches("x ")))
    });
    split.unwrap_or((None, text.trim()))
}

impl Sighting {
    pub fn in_row(tables: &Tables, text: &str) -> Self {
        if Beast::named(tables, text).is_known() {
            return Self {
                kinds: vec![Beast::named(tables, text).listed_as().into()],
                number: None,
            };
        }
        // A link to a note is only a name.
        let as_meant = |call: Call| match tables.called(call.table) {
            Some(_) => format!("[[{}]]", call.table),
            None => call.shown.into(),
        };
        let text = Call::rewritten(text, str::to_owned, as_meant);
        let text = split_off_stats(&text).map_or(text.as_str(), |(name, _)| name);
        let (before, name) = counted(text.trim_end_matches('.'));
        let after = number_after(name).filter(|_| before.is_none());
        let (number, name) = after.map_or((before, name), |(number, name)| (Some(number), name));
        let listed = |name: &str| Beast::named(tables, name).listed_as().to_owned();
        let is_known = |name: &str| Beast::named(tables, name).is_known();
        let parts: Vec<&str> =
            name.split([',', '/']).flat_map(|part| part.split(" or ")).map(str::trim).collect();
        let is_a_name = |part: &&str| {
            part.split(' ').count() <= LONGEST_NAME
                && (part.starts_with(char::is_uppercase) || is_known(part))
        };
        let is_a_list = parts.len() > 1 && parts.iter().all(is_a_name);
        let kinds = match inverted(name) {
            _ if is_known(name) => vec![listed(name)],
            Some(turned) if is_known(&turned) || !is_a_list || is_an_epithet(tables, parts[1]) => {
                vec![listed(&turned)]
            }
            _ if is_a_list => parts.into_iter().map(listed).collect(),
            _ => vec![name.into()],
        };
        Self { kinds, number }
    }
}

/// Such as the "Giant" of "Leech, Giant", which is not a second kind.
fn is_an_epithet(tables: &Tables, word: &str) -> bool {
    tables.words_of_a_sort("epithet").any(|own| own.eq_ignore_ascii_case(word))
}

/// "Goblin (4d4)", "Goblin x 2d6" or "Goblin, 2-8".
fn number_after(text: &str) -> Option<(Dice, &str)> {
    let in_brackets = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    let (name, number) = in_brackets.or_else(|| text.rsplit_once(' '))?;
    let name = name.trim_end().trim_end_matches(" x").trim_end_matches([' ', ',', ':', '×', '-']);
    let number = number_in(number.trim_start_matches(['x', '×']))?;
    // "Guard 2" is a name.
    (in_brackets.is_some() || number.is_random()).then_some((number, name))
}
