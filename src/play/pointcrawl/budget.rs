//! A dungeon that is to close at so many rooms, and rolling it out to there.

use super::{open_exits, rooms, walking};
use crate::dungeon::{Branch, Id, Place};
use crate::error::{Error, Result};
use crate::play::crawl::Play;
use crate::words::{counted, grouped};
use std::collections::BTreeMap;

pub const MOST_ROOMS: u32 = 5_000;
/// For a dungeon that is rolled out whole and has no budget.
pub const USUAL_ROOMS: u32 = 15;

/// Each open exit is a room that is owed.
pub fn set_budget(play: &mut Play, budget: u32) -> Result<()> {
    let (rooms, open) = (rooms(play.edit), open_exits(play.edit).count());
    let least = (rooms + open).max(1) as u32;
    if rooms > 0 && open == 0 {
        return Err(Error::cannot(format!(
            "the dungeon has closed, at {}",
            counted(rooms, "room", "rooms")
        )));
    }
    if !(least..=MOST_ROOMS).contains(&budget) {
        let why = if rooms > 0 { ": each room and each open exit counts" } else { "" };
        let hint = format!("ask for {least} to {} rooms{why}", grouped(MOST_ROOMS));
        return Err(Error::new(
            format!("the dungeon cannot close at {} rooms", grouped(budget)),
            hint,
        ));
    }
    play.edit.head().visit.budget = Some(budget);
    Ok(())
}

/// No more than the rooms that are left;
/// and at least one, if the dungeon would otherwise close early.
pub fn within_budget(play: &Play, rolled: usize) -> usize {
    let Some(budget) = play.edit.visit.budget else { return rolled };
    let open = open_exits(play.edit).count();
    let spare = (budget as usize).saturating_sub(rooms(play.edit) + open);
    // One that is rolled in advance spends its rooms slowly, or most of them would be dead ends.
    let is_in_advance = play.roller.cup.as_ref().is_some_and(|cup| cup.screened);
    rolled.max(usize::from(open == 0)).min(if is_in_advance { spare.div_ceil(4) } else { spare })
}

/// Rolls all that is behind the open exits, with the party where it is.
pub fn unroll(play: &mut Play, budget: Option<u32>) -> Result<()> {
    let (before, owed) =
        (rooms(play.edit), (rooms(play.edit) + open_exits(play.edit).count()) as u32);
    set_budget(play, budget.or(play.edit.visit.budget).unwrap_or(USUAL_ROOMS.max(owed)))?;
    let told = std::mem::take(&mut play.told);
    play.cup().screened = true;
    let mut distances: BTreeMap<Id, u32> = BTreeMap::new();
    loop {
        let open: Vec<usize> = open_exits(play.edit).map(|(at, _)| at).collect();
        let Some(newest) = open.last() else { break };
        // The nearest exits are closed off first at the end, so that the last room, and its boss,
        // are far from the door.
        let is_ending = play
            .edit
            .visit
            .budget
            .is_some_and(|budget| rooms(play.edit) + open.len() >= budget as usize);
        let way = match is_ending {
            true => open
                .iter()
                .copied()
                .min_by_key(|way| distances.get(&play.edit.ways[*way].from))
                .unwrap_or(*newest),
            false if play.roller.stream.percent(35) => *newest,
            false => play.roller.stream.pick(&open),
        };
        let (from, letter) =
            (play.edit.ways[way].from.clone(), play.edit.ways[way].exit.letter.clone());
        let (_, room, is_new) = walking::discover(play, way)?;
        if is_new {
            distances.insert(
                play.edit.places[room].id.clone(),
                distances.get(&from).map_or(1, |steps| steps + 1),
            );
            play.edit.at::<Place>(room).hangs = Some(Branch { from, letter });
        }
    }
    (play.told, play.cup().screened) = (told, false);
    let boss = play.edit.places.iter().find(|place| place.boss.is_some());
    let boss = boss.map(|place| format!(" The boss is in {}.", place.label())).unwrap_or_default();
    let made = counted(rooms(play.edit) - before, "more room is", "more rooms are");
    play.tell(format!("{made} rolled, and the dungeon is whole.{boss}"));
    Ok(())
}
