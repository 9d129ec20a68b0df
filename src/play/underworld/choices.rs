//! Where things stand with the party, and what it can do next.

use super::atlas::{Atlas, SeenExit};
use super::clock::MARCH;
use super::exits::wind;
use crate::dungeon::{End, Model, Move, SURFACE, Trick, TrickKind, WayKind};
use crate::geometry::{Point, middle_of, pt};
use crate::words::{WINDS, counted, sentences};

/// Where things stand, in a few sentences; and each exit's letter and way, with what bars it.
pub fn survey(atlas: &Atlas, model: &Model) -> (String, Vec<(String, usize, String)>) {
    let (at, party) = (atlas.place(&model.party.place), &model.expedition);
    let here = &model.places[at];
    let exit = |exit: SeenExit| {
        let way = atlas.way_of(model, &exit);
        let own = &model.ways[way];
        let bar = match () {
            () if own.is_hidden() => "not found",
            () if !atlas.is_plain_to_see(model, way) && !atlas.is_there(model, way) => {
                "not there now"
            }
            () if own.spiked => "spiked open",
            () if atlas.is_stuck(model, way, &here.id) => "must be forced",
            () => "",
        };
        let theirs = wind(atlas, model, way, here)
            .filter(|_| party.frame.turns != 0)
            .map(|wind| format!("their {}", WINDS[party.frame.wind(wind)]));
        let remarks: Vec<&str> = theirs
            .as_deref()
            .into_iter()
            .chain([bar])
            .filter(|remark| !remark.is_empty())
            .collect();
        (exit.letter, way, remarks.join("; "))
    };
    let exits = atlas.exits(model, at).into_iter().map(exit).collect();
    if here.is_surface() {
        return ("The party is on the surface.".into(), exits);
    }
    let minutes = u64::from(model.party.turn) * 10;

    let parts = [
        format!(
            "Turn {} ({} h {:02} min), in {}",
            model.party.turn,
            minutes / 60,
            minutes % 60,
            here.in_the_key()
        ),
        if party.light == 0 {
            "No light".into()
        } else {
            format!("Light for {}", counted(party.light as usize, "turn", "turns"))
        },
        if party.unrested >= MARCH {
            "Rest is due".into()
        } else {
            format!("Rest in {}", MARCH - party.unrested)
        },
        if party.in_pit { "They are in the pit" } else { "" }.into(),
        if party.held_until > model.party.turn {
            format!("The door is held until turn {}", party.held_until)
        } else {
            String::new()
        },
        if model.is_fooled() { "Their map is wrong about where they are" } else { "" }.into(),
    ];
    (sentences(parts), exits)
}

/// What the party can do next.
pub fn moves(atlas: &Atlas, model: &Model) -> Vec<Move> {
    let (at, party) = (atlas.place(&model.party.place), &model.expedition);
    let (here, is_held) = (&model.places[at], party.held_until > model.party.turn);
    let mut moves = Vec::new();
    for exit in atlas.exits(model, at).iter().filter(|_| !is_held) {
        let way = atlas.way_of(model, exit);
        let own = &model.ways[way];
        let is_open = atlas.is_plain_to_see(model, way) && (own.leaves(&here.id) || own.spiked)
            || atlas.kind(model, way) == Some(TrickKind::Transporter);
        let is_in_reach = party.in_pit == atlas.is_pit_door(model, way, &here.id);
        let cabin =
            atlas.beyond(own, &here.id).into_iter().flat_map(|next| &atlas.ways_of[next]).filter(
                |way| {
                    matches!(
                        atlas.kind(model, **way),
                        Some(TrickKind::SinkingRoom | TrickKind::Transporter)
                    )
                },
            );
        let build = if exit
            .ways
            .iter()
            .chain(cabin)
            .any(|way| model.ways[*way].end == Some(End::Unbuilt))
        {
            " build"
        } else {
            ""
        };
        if is_open && is_in_reach && atlas.check_exit(model, exit, true).is_ok() {
            let verb = if atlas.is_stuck(model, way, &here.id) { "force" } else { "go" };
            moves.push(Move::new(
                format!("{verb} {}{build}", exit.letter),
                atlas.seeming(model, way, here),
            ));
        }
    }
    if here.is_surface() {
        return moves;
    }
    let has = |kind| atlas.tricks_of[at].iter().any(|trick| model.tricks[*trick].kind == kind);
    let others = [
        (party.in_pit, "haul", "be hauled out, in a turn"),
        (has(TrickKind::TouchTeleporter), "touch", "touch the thing here"),
        (!party.met.is_empty() || here.has_company(), "slain", "or fled, or friendly"),
        (here.treasure.is_some() && !here.looted, "take", "the treasure, or a part of it"),
        (true, "search", "spend a turn looking for secret doors"),
        (true, if is_held { "wait" } else { "rest" }, "let time pass"),
    ];
    moves.extend(
        others
            .into_iter()
            .filter(|(can, ..)| *can)
            .map(|(_, action, meaning)| Move::new(action, meaning)),
    );
    moves
}

/// What else is worth a button, though it may come to nothing.
pub fn deeds(atlas: &Atlas, model: &Model) -> Vec<Move> {
    let (at, party) = (atlas.place(&model.party.place), &model.expedition);
    let mut deeds = Vec::new();
    for exit in atlas.exits(model, at).iter().filter(|_| !party.in_pit) {
        let way = atlas.way_of(model, exit);
        if model.ways[way].kind == WayKind::Door && atlas.is_plain_to_see(model, way) {
            deeds.push(Move::new(format!("listen {}", exit.letter), "listen at the door"));
            let is_open_to_them = party.came_by.as_ref() == Some(&model.ways[way].id)
                || atlas.check_exit(model, exit, false).is_ok();
            let can_spike = !model.ways[way].spiked && party.spikes > 0 && is_open_to_them;
            deeds.extend(
                can_spike.then(|| Move::new(format!("spike {}", exit.letter), "spike it open")),
            );
        }
    }
    let has_company = !party.met.is_empty() || model.places[at].has_company();
    let mut tricks = atlas.tricks_of[at].iter().map(|trick| &model.tricks[*trick]);
    let pit = tricks.find(|pit| {
        pit.kind == TrickKind::Pit && pit.is_known && pit.places[0] == model.party.place
    });
    let can_climb_out =
        |pit: &Trick| party.spikes > 0 && pit.variants.iter().all(|variant| variant != "lid");
    let can_climb = pit.is_some_and(|pit| !party.in_pit || can_climb_out(pit));
    let mut tricks = atlas.tricks_of[at].iter().map(|trick| &model.tricks[*trick]);
    let is_deluded = tricks.any(|trick| trick.kind == TrickKind::IllusionRoom && !trick.is_known);
    let can_go_back =
        atlas.way_back(model).is_ok_and(|exit| atlas.check_exit(model, &exit, false).is_ok());
    let can_leave = atlas.can_set_out_for(model, SURFACE);
    let can_flee = has_company && (can_leave || !atlas.escapes(model).is_empty());
    let others = [
        (has_company, "fled", "the creatures have fled"),
        (has_company, "friendly", "the creatures are friends"),
        (can_flee, "flee", "run for a turn, towards the surface if they know the way"),
        (can_climb, "climb", "into the pit, or out with spikes"),
        (can_go_back, "back", "by the way that they came"),
        (can_leave, "leave", "for the surface, by the shortest known route"),
        (is_deluded, "solved", "they see through the illusion"),
        (
            model.is_fooled() && !is_deluded,
            "solved",
            "they have worked it out: put their map right",
        ),
    ];
    deeds.extend(
        others
            .into_iter()
            .filter(|(can, ..)| *can && !model.places[at].is_surface())
            .map(|(_, action, meaning)| Move::new(action, meaning)),
    );
    deeds
}

/// Where each exit's letter goes on the map: just outside a doorway, or on the stairs.
pub fn exit_points(atlas: &Atlas, model: &Model) -> Vec<(String, Point)> {
    let at = atlas.place(&model.party.place);
    let point = |exit: SeenExit| {
        let here = &model.places[at];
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
