//! A dungeon that is to close at so many rooms.

use super::rooms::{open_exits, rooms};
use crate::error::{Error, Result};
use crate::play::crawl::Play;
use crate::words::{counted, grouped};

pub const MOST_ROOMS: u32 = 5_000;
/// For a dungeon that is rolled out whole and has no budget.
pub const USUAL_ROOMS: u32 = 15;

/// Each open exit is a room that is owed.
pub fn set_budget(play: &mut Play, budget: u32) -> Result<()> {
    let rooms = rooms(play.edit);
    let open = open_exits(play.edit).count();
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
