//! What a party in a depth-crawl can do next.

use super::entrances::entrances;
use super::walking::way_back;
use crate::action::{DepthcrawlAction, Move, Toward};
use crate::dungeon::{Model, SURFACE};
use crate::play::crawl::{CrawlRules, exits_of};

pub fn moves(rules: &CrawlRules, model: &Model) -> Vec<Move> {
    let here = model.here();
    if here.is_surface() {
        let named = entrances(&rules.tables).into_iter().map(|entrance| Some(entrance.name.into()));
        let by = |entrance| Move::new(DepthcrawlAction::Enter { entrance, layer: None });
        return [None].into_iter().chain(named).map(by).collect();
    }
    let careless = None;
    let mut moves = vec![Move::new(DepthcrawlAction::Deeper { careless })];
    let back = way_back(model);
    for (at, way) in exits_of(model, &here.id) {
        let letter = way.letter_at(&here.id);
        let go = |out| DepthcrawlAction::Go { to: Toward::Way(way.id.clone()), out, careless };
        moves.push(match way.beyond(&here.id) == Some(SURFACE) {
            true if letter.is_empty() => Move::new(DepthcrawlAction::Leave { entrance: None }),
            _ if back == Some(at) => Move::new(DepthcrawlAction::Back { careless }),
            _ => Move::at(letter, go(false)),
        });
        if way.exit.or_out.is_some() {
            moves.push(Move::at(letter, go(true)));
        }
    }
    moves.push(Move::new(DepthcrawlAction::Stay { careless }));
    moves.push(Move::new(DepthcrawlAction::Meander));
    moves.push(Move::new(DepthcrawlAction::Attend { careless: !model.visit.careless }));
    moves
}

/// What else is worth a button.
#[cfg(feature = "app")]
pub fn other_moves(model: &Model) -> Vec<Move> {
    use crate::action::PartyAction;
    use crate::dungeon::Fate;

    let here = model.here();
    let encounter = (!here.is_surface()).then(|| Move::new(DepthcrawlAction::Encounter));
    let has_residents = !here.location.residents.is_empty();
    let clear = has_residents.then(|| Move::new(PartyAction::mark_all(Fate::Cleared)));
    encounter.into_iter().chain(clear).collect()
}
