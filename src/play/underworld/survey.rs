//! How each exit of the party's place stands.

use super::atlas::{Atlas, SeenExit};
use super::exits::wind;
use crate::dungeon::Model;
use crate::geometry::{Point, middle_of, pt};

pub struct ExitState {
    pub letter: String,
    /// The position of its way.
    pub way: usize,
    pub bar: Option<Bar>,
    /// Where the party takes it to lie, if they have been turned about.
    pub their_wind: Option<usize>,
}

pub enum Bar {
    NotFound,
    NotThere,
    Spiked,
    Stuck,
}

pub fn survey(atlas: &Atlas, model: &Model) -> Vec<ExitState> {
    let at = atlas.place(&model.party.place);
    let here = &model.places[at];
    let frame = model.expedition.frame;
    let state = |exit: SeenExit| {
        let way = atlas.way_of(model, &exit);
        let bar = match &model.ways[way] {
            own if own.is_hidden() => Some(Bar::NotFound),
            _ if !atlas.is_plain_to_see(model, way) && !atlas.is_there(model, way) => {
                Some(Bar::NotThere)
            }
            own if own.spiked => Some(Bar::Spiked),
            _ if atlas.is_stuck(model, way, &here.id) => Some(Bar::Stuck),
            _ => None,
        };
        let true_wind = wind(atlas, model, way, here).filter(|_| frame.turns != 0);
        ExitState {
            letter: exit.letter,
            way,
            bar,
            their_wind: true_wind.map(|wind| frame.wind(wind)),
        }
    };
    atlas.exits(model, at).into_iter().map(state).collect()
}

/// Where each exit's letter goes on the map: just outside a doorway, or on the stairs.
pub fn exit_points(atlas: &Atlas, model: &Model) -> Vec<(String, Point)> {
    let at = atlas.place(&model.party.place);
    let here = &model.places[at];
    let point = |exit: SeenExit| {
        let door = atlas.doorway(model, atlas.way_of(model, &exit), here);
        let point = if door.at.is_empty() {
            door.point_in(&here.id)? + pt(0.55, -0.35)
        } else {
            middle_of(&door.at) + door.outward(here).scaled(0.42)
        };
        Some((exit.letter, point))
    };
    atlas.exits(model, at).into_iter().filter_map(point).collect()
}
