//! Makes a lair: one small level, for one evening.

use super::layout;
use super::stack::{LevelLink, Stack, Storey};
use super::tricks::{self, Wishes};
use super::work::Work;
use crate::dungeon::{Level, Model, SURFACE, Way, WayKind};
use crate::error::Result;

/// Most layouts come to the wrong number of rooms, but each is quickly tried.
const TRIES: usize = 40;
const ROOMS_TO_A_TRICK: usize = 7;

/// Says whether it fitted.
pub fn dig(work: &Work, model: &mut Model, rooms: usize) -> Result<bool> {
    let level =
        Level { id: String::from("1").into(), depth: 1, is_a_lair: true, ..Level::default() };
    let wishes = Wishes::roll(work.rules, &mut work.stream("tricks"), level.depth, 1.0)?;
    let wishes = wishes.for_a_lair(rooms / ROOMS_TO_A_TRICK);
    let character = work.character(work.seed, &level, Vec::new())?;
    let mut stream = work.stream("lair");
    let fit_tricks = |stream: &mut _, draft: &mut _| tricks::fit(stream, draft, &wishes, 1);
    let mut tries =
        (0..TRIES).map(|_| layout::lay_out_a_lair(&mut stream, &character, rooms, fit_tricks));
    let Some(draft) = tries.find_map(|draft| draft) else { return Ok(false) };
    let way_in = |landing: &layout::Landing| LevelLink {
        way: Way { from: SURFACE.clone(), kind: WayKind::Stairs, ..Way::default() },
        ends: [None, Some((0, *landing))],
        device: None,
    };
    let links = draft.landings.iter().map(way_in).collect();
    let level = Level { size: [draft.grid.size.x, draft.grid.size.y], ..level };
    let storeys = vec![Storey::new(level, draft, Wishes::default())];
    work.commit(model, Stack { storeys, links }, 0)?;
    Ok(true)
}
