//! Taking treasure: all of it, so much of one kind, or one piece.

use crate::action::{TreasureKind, Wanted};
use crate::dungeon::{Place, Treasure};
use crate::error::{Error, Result};
use crate::words::{called, listed};

/// What there is still to take.
pub fn left_in(place: &Place) -> Option<Treasure> {
    place.treasure_left().filter(|_| !place.played.looted)
}

pub(super) fn carry_off(place: &mut Place, haul: &Treasure) {
    place.played.taken.get_or_insert_default().add(haul);
    place.played.looted = place.treasure_left().is_none_or(|left| left.is_empty());
}

/// The part of a hoard that is asked for; or, if nothing is, all of it.
pub(super) fn part_of(hoard: &Treasure, wanted: &[Wanted]) -> Result<Treasure> {
    let mut part = Treasure::default();
    if wanted.is_empty() {
        part.add(hoard);
        return Ok(part);
    }
    let what_is_left = || format!("what is left is {}", name_of(hoard));
    let too_much = || Error::new("there is not that much here", what_is_left());
    for wanted in wanted {
        let left = hoard.less(&part);
        part.add(&match wanted {
            Wanted::Kind { kind, count } => of_a_kind(&left, *kind, *count).ok_or_else(too_much)?,
            Wanted::GemsWorth { worth, count } => {
                let alike = left.gems.iter().copied().filter(|gem| gem == worth);
                Treasure { gems: alike.take(*count as usize).collect(), ..Treasure::default() }
            }
            Wanted::Piece { name } => piece_called(name, &left)?.ok_or_else(|| {
                Error::new(format!("\"{name}\" is no part of this treasure"), what_is_left())
            })?,
        });
    }
    if part.is_empty() { Err(too_much()) } else { Ok(part) }
}

/// None if there are not so many coins.
fn of_a_kind(left: &Treasure, kind: TreasureKind, count: Option<u32>) -> Option<Treasure> {
    let coins = |there: u32| Some(count.unwrap_or(there)).filter(|count| *count <= there);
    let most = count.map_or(usize::MAX, |count| count as usize);
    let mut part = Treasure::default();
    match kind {
        TreasureKind::Silver => part.silver = coins(left.silver)?,
        TreasureKind::Gold => part.gold = coins(left.gold)?,
        TreasureKind::Coins => {
            part.silver = left.silver;
            part.gold = left.gold;
        }
        TreasureKind::Gems => part.gems.extend(left.gems.iter().take(most)),
        TreasureKind::Jewellery => part.jewellery.extend(left.jewellery.iter().take(most).cloned()),
        TreasureKind::Magic => part.magic.extend(left.magic.iter().take(most).cloned()),
    }
    Some(part)
}

fn piece_called(name: &str, hoard: &Treasure) -> Result<Option<Treasure>> {
    let pieces = pieces_called(name, hoard);
    let mut names: Vec<String> = pieces.iter().map(name_of).collect();
    names.dedup();
    if names.len() > 1 {
        return Err(Error::new(
            format!("\"{name}\" could be {}", listed(&names)),
            "give more of its name",
        ));
    }
    Ok(pieces.into_iter().next())
}

/// Each piece of jewellery or magic that a name could mean, as a treasure by itself.
pub fn pieces_called(name: &str, hoard: &Treasure) -> Vec<Treasure> {
    let jewels = hoard
        .jewellery
        .iter()
        .map(|jewel| Treasure { jewellery: vec![jewel.clone()], ..Treasure::default() });
    let magic = hoard
        .magic
        .iter()
        .map(|magic| Treasure { magic: vec![magic.clone()], ..Treasure::default() });
    called(name, jewels.chain(magic), name_of)
}

fn name_of(hoard: &Treasure) -> String {
    hoard.listed(|magic| magic.name.clone())
}
