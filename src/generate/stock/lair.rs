//! Stocks a lair, which has too few rooms to be left to the usual odds.

use super::questions::{GUARDED_TREASURE, says_yes};
use super::{creatures, hoards};
use crate::dungeon::{Awaiting, HIDDEN_ROOM, Place, PlaceId, Trick};
use crate::error::Result;
use crate::generate::Rules;
use crate::tables::Roller;

/// A prize takes three more rooms for its clues.
const ROOMS_FOR_A_PRIZE: usize = 9;

/// Of jewellery, in one hoard.
const MOST_PIECES: usize = 2;

/// Enough for one faction; and from fourteen rooms on, for two.
fn bands_for(rooms: usize) -> usize {
    match rooms {
        ..=7 => 2,
        8..=10 => 3,
        11..=13 => 4,
        _ => rooms * 2 / 5,
    }
}

/// `remotest` lists the rooms among `places`, the hardest to reach first.
pub fn stock_a_lair(
    rules: &Rules,
    roller: &mut Roller,
    places: &mut [Place],
    remotest: &[usize],
    tricks: &[Trick],
    vault: &PlaceId,
) -> Result<()> {
    roller.turn_to("lair");
    let is_secret = |place: &Place| place.role.as_deref() == Some(HIDDEN_ROOM);
    let mut open = remotest.to_vec();
    open.retain(|room| {
        let place = &places[*room];
        !is_secret(place) && place.id != vault && place.is_open_to_view()
    });
    // A large room towards the back is left for the cause of it all.
    let back = (0..open.len().div_ceil(2)).max_by_key(|at| places[open[*at]].outline.area() as i64);
    back.into_iter().for_each(|at| _ = open.remove(at));
    roller.stream.shuffle(&mut open);
    // No faction would settle in a trick's room.
    let has_a_trick = |place: &Place| tricks.iter().any(|trick| trick.places.contains(&place.id));
    open.sort_by_key(|room| (has_a_trick(&places[*room]), places[*room].outline.area() < 7.0));
    open.truncate(bands_for(remotest.len()));
    let prize = remotest.iter().copied().find(|room| is_secret(&places[*room]));
    for &room in remotest {
        let place = &mut places[room];
        if rules.plans {
            place.stock.awaiting = Awaiting::Cast;
        }
        if open.contains(&room) {
            place.stock.creatures = creatures::lair(rules, roller, false)?;
        }
        let is_shut_away = Some(room) == prize || place.id == vault;
        if is_shut_away || open.contains(&room) && says_yes(roller, GUARDED_TREASURE)? {
            let hoard = place.stock.treasure.get_or_insert_default();
            if is_shut_away {
                hoards::add_prize(roller, hoard)?;
            } else {
                hoards::add_treasure(roller, hoard)?;
            }
            // A map would lead nowhere that is not found anyway.
            hoard.magic.retain(|magic| !magic.is_map());
            hoard.magic.truncate(1);
            hoard.jewellery.truncate(MOST_PIECES);
            // A great gem would put the goal in the shade.
            hoard.gems.sort_unstable();
            hoard.gems.truncate(MOST_PIECES * 2);
            hoard.container = Some(roller.text("Container")?);
        }
        place.stock.placed = Some(room) == prize && remotest.len() >= ROOMS_FOR_A_PRIZE;
    }
    Ok(())
}
