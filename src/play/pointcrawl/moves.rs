//! What a party in a pointcrawl can do next.

use super::locks::has_key;
use super::rooms::open_exits;
use super::walking::{known_route, way_back};
use crate::action::{Move, PartyAction, PointcrawlAction, Toward};
use crate::dungeon::{Fate, Model, SURFACE};
use crate::play::crawl::exits_of;
use crate::play::treasure::left_in;

pub fn moves(model: &Model) -> Vec<Move> {
    let here = model.here();
    if here.is_surface() {
        return vec![Move::new(PointcrawlAction::Enter)];
    }
    let mut moves = Vec::new();
    let exits = exits_of(model, &here.id);
    let back = way_back(model);
    for (at, way) in exits.iter().filter(|(_, way)| !way.is_hidden()) {
        let letter = way.letter_at(&here.id);
        let id = || way.id.clone();
        if way.locked && !has_key(way) {
            moves.push(Move::at(letter, PointcrawlAction::PickLock { way: Some(id()) }));
            moves.push(Move::at(letter, PointcrawlAction::Force { way: Some(id()) }));
        } else if way.beyond(&here.id) == Some(SURFACE) {
            moves.push(Move::new(PointcrawlAction::Leave));
        } else if back == Some(*at) {
            moves.push(Move::new(PointcrawlAction::Back));
        } else {
            moves.push(Move::at(letter, PointcrawlAction::Go { to: Toward::Way(id()) }));
        }
    }
    if here.has_company() {
        moves.push(Move::new(PartyAction::mark_all(Fate::Cleared)));
    }
    if left_in(here).is_some() || model.keys_in(here).next().is_some() {
        moves.push(Move::new(PartyAction::take_all()));
    }
    if moves.is_empty() || exits.iter().any(|(_, way)| way.is_hidden()) {
        moves.push(Move::new(PointcrawlAction::Search));
    }
    let elsewhere =
        open_exits(model).filter(|(_, way)| model.place(&way.from).played.entered.is_some());
    if exits.iter().all(|(_, way)| way.to.is_some())
        && let Some((_, way)) = elsewhere.last()
        && known_route(model, &way.from).is_some()
    {
        moves.push(Move::new(PointcrawlAction::Go { to: Toward::Place(way.from.clone()) }));
    }
    moves
}

/// What else is worth a button.
#[cfg(feature = "app")]
pub fn other_moves(model: &Model) -> Vec<Move> {
    let here = model.here();
    if here.is_surface() {
        return Vec::new();
    }
    let fates =
        [Fate::Slain, Fate::Fled, Fate::Friendly].into_iter().filter(|_| here.has_company());
    let mut moves: Vec<Move> = fates.map(|fate| Move::new(PartyAction::mark_all(fate))).collect();
    moves.push(Move::new(PointcrawlAction::Stay));
    moves.extend(known_route(model, SURFACE).map(|_| Move::new(PointcrawlAction::Leave)));
    moves
}
