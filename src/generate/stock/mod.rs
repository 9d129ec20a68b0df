//! Stocks a level with creatures and treasure. It needs no map, and so serves for one on paper too.

mod creatures;
mod hoards;
mod lair;

mod maps;
mod questions;
mod steering;
mod wanderers;

pub use creatures::{guardian, listed, lists_at, wandering_band};
pub use hoards::{add_prize, expected_worth};
pub use lair::stock_a_lair;

pub use maps::{aim_maps, aim_rolled_maps};
pub use steering::steer;
pub use wanderers::{WanderingList, wandering_lists};

use super::roster::Roster;
use super::rules::Rules;
use crate::dungeon::{Awaiting, Creature, EmptyCache, Floor, LevelId, Place, PlaceKind};
use crate::error::Result;
use crate::generate::stock::questions::{
    GUARDED_TREASURE, HAS_CREATURE, UNGUARDED_TREASURE, says_yes,
};
use crate::geometry::pt;
use crate::tables::Roller;

/// `remotest` lists the rooms among `places`, the hardest to reach first.
/// `letters` are for the passages.
pub fn stock(
    rules: &Rules,
    roller: &mut Roller,
    level: &LevelId,
    places: &mut [Place],
    remotest: &[usize],
    letters: impl Iterator<Item = String>,
) -> Result<()> {
    roller.turn_to(&format!("prizes/{level}"));
    // Each prize of a plan takes three more rooms for its clues. A referee may still ask for many.
    let is_rationed = rules.plans && rules.prizes.range(1).1 <= 3;
    let rooms_to_a_prize = if is_rationed { 28 } else { 5 };
    let most = (remotest.len() as i64 / rooms_to_a_prize).max(1);
    let prizes = roller.dice(&rules.prizes).clamp(0, most);
    site_prizes(places, remotest, prizes as usize);
    for room in places.iter_mut().filter(|place| place.is_room()) {
        roller.turn_to(&format!("stock/{}", room.id));
        stock_room(rules, roller, room)?;
    }
    roller.turn_to(&format!("oozes/{level}"));
    let is_open_floor = |place: &&mut Place| {
        // Its letter and its mark must fit between the walls.
        let fits = || {
            Floor::new(&place.outline, &[], &place.features, Vec::new())
                .spot(pt(0.75, 0.75), place.outline.centre(), 300)
                .is_some()
        };
        place.outline.is_empty() || fits()
    };
    let mut passages = roller.stream.shuffled(
        places.iter_mut().filter(|place| place.kind == PlaceKind::Passage && place.key.is_none()),
    );
    // A plan warns of each ooze, which it could not do for those who come down on top of one.
    let has_stairs = |passage: &Place| passage.features.iter().any(|it| it.kind.marks_a_way());
    passages.sort_by_key(|it| (rules.plans && has_stairs(it), it.outline.area() < 4.0));
    for (passage, letter) in passages
        .into_iter()
        .filter(is_open_floor)
        .take(roller.dice(&rules.oozes).max(0) as usize)
        .zip(letters)
    {
        passage.key = Some(letter);
        passage.stock.creatures = creatures::ooze(rules, roller)?;
    }
    Ok(())
}

/// In the remotest rooms, but not two in one suite while there are other secret places to be had.
fn site_prizes(places: &mut [Place], remotest: &[usize], count: usize) {
    for _ in 0..count {
        let mut free = remotest.iter().copied().filter(|room| !places[*room].stock.placed);
        let apart = |room: &usize| {
            let centre = places[*room].outline.centre();
            places
                .iter()
                .all(|other| !other.stock.placed || other.outline.centre().distance(centre) > 900.0)
        };
        if let Some(room) = free.clone().take(4).find(apart).or_else(|| free.next()) {
            places[room].stock.placed = true;
        }
    }
}

/// Empties a room, and stocks it as an ordinary one.
pub fn restock(rules: &Rules, roller: &mut Roller, room: &mut Place) -> Result<()> {
    room.clear_creatures();
    (
        room.stock.treasure,
        room.played.taken,
        room.played.looted,
        room.stock.placed,
        room.played.entered,
    ) = Default::default();
    room.stock.empty_cache = EmptyCache::default();
    room.stock.prize = false;
    room.stock.tale = None;
    room.marks.is_stocked_by_hand = false;
    stock_room(rules, roller, room)
}

fn stock_room(rules: &Rules, roller: &mut Roller, room: &mut Place) -> Result<()> {
    let is_a_prize = room.stock.placed;
    if rules.plans {
        let is_settled =
            !room.stock.creatures.is_empty() || room.role.as_deref() == Some("bolthole");
        room.stock.awaiting = if is_settled { Awaiting::Words } else { Awaiting::Cast };
    }
    match room.role.as_deref() {
        // What the drawing itself put there needs only its hit points.
        _ if !room.stock.creatures.is_empty() => {
            creatures::enlist(roller, room)?;
            rules.fit_to_the_budget(&mut room.stock.creatures, roller.depth as u32);
            return Ok(());
        }
        Some("pit lair") => {
            (room.stock.creatures, room.stock.placed) =
                (creatures::lair(rules, roller, false)?, true)
        }
        Some("bolthole") if rules.roster != Roster::Ours && !rules.has_own("Bolthole dweller") => {
            let band = creatures::lair(rules, roller, false)?.swap_remove(0);
            room.stock.creatures = vec![band.less(band.count - 1)];
            room.stock.placed = true;
        }
        Some("bolthole") => {
            let dweller = roller
                .fill(rules.tables.get("Bolthole dweller")?.row_for(roller.party_level()).text())?;
            room.stock.creatures =
                vec![Creature { doing: String::new(), ..Creature::muster(roller, &dweller, 1)? }];
            room.stock.placed = true;
        }
        _ if says_yes(roller, if is_a_prize { "Prize is guarded" } else { HAS_CREATURE })? => {
            room.stock.creatures = creatures::lair(rules, roller, is_a_prize)?
        }
        _ => {}
    }
    let guarded = !room.stock.creatures.is_empty();
    if guarded {
        rules.fit_to_the_budget(&mut room.stock.creatures, roller.depth as u32);
    }
    if is_a_prize {
        hoards::add_prize(roller, room.stock.treasure.get_or_insert_default())?;
    }
    if !(is_a_prize && rules.prizes_skip_treasure)
        && says_yes(roller, if guarded { GUARDED_TREASURE } else { UNGUARDED_TREASURE })?
    {
        hoards::add_treasure(roller, room.stock.treasure.get_or_insert_default())?;
    }
    match &mut room.stock.treasure {
        Some(hoard) if guarded => hoard.container = Some(roller.text("Container")?),
        Some(hoard) => hoard.concealment = Some(roller.sentence("Concealment")?),
        None => {}
    }
    Ok(())
}
