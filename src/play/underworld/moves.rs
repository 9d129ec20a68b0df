//! What a party in an Underworld can do next.

use super::atlas::{Atlas, SeenExit};
use crate::action::{
    Action, DealingAction, ExitName, ExpeditionAction, Heading, Move, PartyAction,
};
use crate::dungeon::{Bait, End, Fate, Model, Place, Trick, TrickKind};
use crate::play::treasure::left_in;

pub fn moves(atlas: &Atlas, model: &Model) -> Vec<Move> {
    let at = atlas.place(&model.party.place);
    let here = &model.places[at];
    let party = &model.expedition;
    let mut moves: Vec<Move> =
        atlas.exits(model, at).iter().filter_map(|exit| through(atlas, model, exit)).collect();
    if here.is_surface() {
        return moves;
    }
    moves.extend(meddlings(here, true));
    let is_chased = party.affairs.chase.is_some();
    moves.extend(those_that_can([
        (
            party.affairs.encounter.is_morale_due && !model.company().is_empty(),
            DealingAction::Morale.into(),
        ),
        (
            is_chased && !atlas.escapes(model).is_empty(),
            ExpeditionAction::Flee { to: None, build: false }.into(),
        ),
        (is_chased, DealingAction::Drop { bait: Bait::Food }.into()),
        (is_chased, DealingAction::Drop { bait: Bait::Treasure }.into()),
    ]));
    moves.extend(those_that_can([
        (party.in_pit, ExpeditionAction::Haul.into()),
        (
            trick_here(atlas, model, TrickKind::TouchTeleporter).is_some(),
            ExpeditionAction::Touch.into(),
        ),
        (!party.met.is_empty() || here.has_company(), PartyAction::mark_all(Fate::Slain).into()),
        (left_in(here).is_some(), PartyAction::take_all().into()),
        (true, ExpeditionAction::Search.into()),
        (true, ExpeditionAction::Rest { turns: None }.into()),
    ]));
    moves
}

/// The acts that have not been done: those that work a link, or those that do not.
fn meddlings(place: &Place, work_a_link: bool) -> Vec<Move> {
    let mut moves = Vec::new();
    for (thing, own) in place.things.iter().enumerate() {
        let acts = own.acts.iter().enumerate();
        let offered = acts.filter(|(_, it)| !it.is_done && it.works_the_link == work_a_link);
        moves.extend(offered.map(|(act, _)| Move::new(ExpeditionAction::Meddle { thing, act })));
    }
    moves
}

/// Going by an exit, or forcing it, if either can be done.
fn through(atlas: &Atlas, model: &Model, exit: &SeenExit) -> Option<Move> {
    let here = &model.party.place;
    let way = atlas.way_of(model, exit);
    let own = &model.ways[way];
    let is_open = atlas.is_plain_to_see(model, way) && (own.leaves(here) || own.spiked)
        || atlas.kind(model, way) == Some(TrickKind::Transporter);
    if !is_open || atlas.check_exit(model, exit, true).is_err() {
        return None;
    }
    // A transporter beyond it would carry them off before they could look.
    let carries_on = |way: &&usize| {
        matches!(atlas.kind(model, **way), Some(TrickKind::SinkingRoom | TrickKind::Transporter))
    };
    let onward = atlas.beyond(own, here).into_iter().flat_map(|next| &atlas.ways_of[next]);
    let mut ways = exit.ways.iter().chain(onward.filter(carries_on));
    let build = ways.any(|way| model.ways[*way].end == Some(End::Unbuilt));
    let name = ExitName::Letter(exit.letter.clone());
    let action = match atlas.is_stuck(model, way, here) {
        true => ExpeditionAction::Force { exit: name, build },
        false => ExpeditionAction::Go { to: Heading::Exit(name), build },
    };
    Some(Move::at(&exit.letter, action))
}

/// What else is worth a button, though it may come to nothing.
#[cfg(feature = "app")]
pub fn other_moves(atlas: &Atlas, model: &Model) -> Vec<Move> {
    let at = atlas.place(&model.party.place);
    let party = &model.expedition;
    let exits = atlas.exits(model, at).into_iter().filter(|_| !party.in_pit);
    let mut moves: Vec<Move> = exits.flat_map(|exit| at_a_door(atlas, model, &exit)).collect();
    if model.places[at].is_surface() {
        return moves;
    }

    let has_company = !party.met.is_empty() || model.places[at].has_company();
    let pit = trick_here(atlas, model, TrickKind::Pit)
        .filter(|pit| pit.is_known && pit.places[0] == model.party.place);
    let can_climb = pit.is_some_and(|pit| !party.in_pit || party.spikes > 0 && !pit.has_a_lid());
    let is_deluded =
        trick_here(atlas, model, TrickKind::IllusionRoom).is_some_and(|trick| !trick.is_known);
    let can_go_back =
        atlas.way_back(model).is_ok_and(|exit| atlas.check_exit(model, &exit, false).is_ok());
    let can_leave = atlas.can_set_out_for(model, crate::dungeon::SURFACE);
    let is_chased = party.affairs.chase.is_some();
    let are_coming = !party.affairs.sorties.is_empty();
    let can_flee = (has_company || is_chased) && (can_leave || !atlas.escapes(model).is_empty());
    moves.extend(those_that_can([
        (has_company, PartyAction::mark_all(Fate::Fled).into()),
        (has_company, PartyAction::mark_all(Fate::Friendly).into()),
        (can_flee, ExpeditionAction::Flee { to: None, build: false }.into()),
        (can_climb, ExpeditionAction::Climb.into()),
        (can_go_back, ExpeditionAction::Back.into()),
        (can_leave, ExpeditionAction::Leave.into()),
        (is_deluded || model.is_fooled(), ExpeditionAction::Solve.into()),
    ]));
    let faction = model.faction_at_hand();
    moves.extend(those_that_can([
        (has_company && faction.is_some(), DealingAction::Alarm.into()),
        (are_coming, DealingAction::Arrive.into()),
        (are_coming || is_chased, DealingAction::Calm.into()),
    ]));
    let errand = faction.filter(|it| it.memory.errand != crate::dungeon::Errand::Done).map(|it| {
        let is_done = it.memory.errand == crate::dungeon::Errand::Taken;
        DealingAction::Errand { faction: it.id.clone(), is_done }
    });
    moves.extend(errand.map(Move::new));
    let is_a_new_clue = |thing: &crate::dungeon::Thing| {
        let link = thing.link().and_then(|id| model.link(id));
        link.is_some_and(|it| it.tells() && !it.is_known && it.from == model.party.place)
    };
    let clues = model.places[at].things.iter().enumerate().filter(|(_, it)| is_a_new_clue(it));
    moves.extend(clues.map(|(thing, _)| Move::new(DealingAction::Examine { thing })));
    moves.extend(meddlings(&model.places[at], false));
    moves
}

#[cfg(feature = "app")]
fn at_a_door(atlas: &Atlas, model: &Model, exit: &SeenExit) -> Vec<Move> {
    let way = atlas.way_of(model, exit);
    let door = &model.ways[way];
    if door.kind != crate::dungeon::WayKind::Door || !atlas.is_plain_to_see(model, way) {
        return Vec::new();
    }
    let party = &model.expedition;
    let name = || ExitName::Letter(exit.letter.clone());
    let mut moves = vec![Move::at(&exit.letter, ExpeditionAction::Listen { exit: name() })];
    let is_open_to_them =
        party.came_by.as_ref() == Some(&door.id) || atlas.check_exit(model, exit, false).is_ok();
    if !door.spiked && party.spikes > 0 && is_open_to_them {
        moves.push(Move::at(&exit.letter, ExpeditionAction::Spike { exit: name() }));
    }
    moves
}

fn trick_here<'a>(atlas: &Atlas, model: &'a Model, kind: TrickKind) -> Option<&'a Trick> {
    let tricks = atlas.tricks_of[atlas.place(&model.party.place)].iter();
    tricks.map(|trick| &model.tricks[*trick]).find(|trick| trick.kind == kind)
}

fn those_that_can(actions: impl IntoIterator<Item = (bool, Action)>) -> impl Iterator<Item = Move> {
    actions.into_iter().filter(|(can, _)| *can).map(|(_, action)| Move::new(action))
}
