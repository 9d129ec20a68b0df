//! The exits of the party's place: what each is called, which one is meant, and what can be done at it.

use super::atlas::{Atlas, Exit};
use super::{Outing, clock::MARCH};
use crate::dungeon::{End, FeatureKind, Model, Move, Place, TrickKind, Way, WayKind};
use crate::error::{Error, Result};
use crate::geometry::middle_of;
use crate::words::{WINDS, sentences, wind_of};

impl Atlas {
    fn kind(&self, model: &Model, way: usize) -> Option<TrickKind> {
        self.trick_with[way].map(|trick| model.tricks[trick].kind)
    }

    /// The way that the party would make for at an exit. In the side room of a nexus, it is where that room's own door is.
    pub(super) fn doorway<'a>(&self, model: &'a Model, way: usize, here: &Place) -> &'a Way {
        let own = &model.ways[way];
        let is_home = |other: &&Way| {
            other.varies
                && other.from == own.from
                && !other.at.is_empty()
                && here.outline.distance(middle_of(&other.at)) < 20.0
        };
        let others = self.ways_of[self.place(&here.id)].iter().map(|way| &model.ways[*way]);
        if own.varies && own.from != here.id { others.clone().find(is_home).unwrap_or(own) } else { own }
    }

    /// Whether the party must force it from where they are.
    pub(super) fn is_stuck(&self, model: &Model, way: usize, here: &str) -> bool {
        let own = &model.ways[way];
        let is_stubborn = self.kind(model, way) == Some(TrickKind::StubbornDoor) && own.from != here;
        !own.spiked && !own.one_way && (own.locked || own.kind == WayKind::Portcullis || is_stubborn)
    }

    /// Whether the party sees anything at an exit.
    pub(super) fn is_plain_to_see(&self, model: &Model, way: usize) -> bool {
        let is_rolled_for = matches!(self.kind(model, way), Some(TrickKind::FickleDoor | TrickKind::RandomStairs));
        let is_magic =
            model.ways[way].kind == WayKind::Transporter || self.kind(model, way) == Some(TrickKind::SinkingRoom);
        !model.ways[way].is_hidden() && (is_rolled_for || self.is_there(model, way)) && !is_magic
    }

    /// What the party takes a way for.
    pub(super) fn seeming(&self, model: &Model, way: usize, here: &Place) -> String {
        let own = &model.ways[way];
        let flight = own.point_in(&here.id).and_then(|point| {
            let flight = here.features.iter().find(|flight| {
                matches!(flight.kind, FeatureKind::Stairs | FeatureKind::Sign) && flight.bounds().contains(point)
            })?;
            Some(crate::geometry::bearing(flight.facing.into(), 1.0).dot(point - flight.at) > 0)
        });
        let goes_down = flight.unwrap_or(own.from == here.id);
        match own.kind {
            WayKind::Opening | WayKind::Slope => "passage".into(),
            WayKind::Door if own.secret => "secret door".into(),
            WayKind::Door => "door".into(),
            WayKind::Portcullis => "portcullis".into(),
            WayKind::Slide => "stairs up".into(),
            _ => format!(
                "{} {}",
                own.noun(),
                if goes_down && (flight.is_some() || own.from == here.id) { "down" } else { "up" }
            ),
        }
    }
}

/// The wind that an exit lies towards from the party; none for stairs and the like.
pub(super) fn wind(atlas: &Atlas, model: &Model, way: usize, here: &Place) -> Option<usize> {
    let door = atlas.doorway(model, way, here);
    (!door.at.is_empty()).then(|| wind_of(door.outward(here).heading()))
}

/// Where things stand, in a few sentences; and each exit's letter and way, with what bars it.
pub fn survey(atlas: &Atlas, model: &Model) -> (String, Vec<(String, usize, &'static str)>) {
    let (at, party) = (atlas.place(&model.party.place), &model.expedition);
    let here = &model.places[at];
    let exit = |exit: Exit| {
        let way = atlas.way_of(model, &exit);
        let own = &model.ways[way];
        let bar = match () {
            () if own.is_hidden() => "not found",
            () if !atlas.is_plain_to_see(model, way) && !atlas.is_there(model, way) => "not there now",
            () if own.spiked => "spiked open",
            () if atlas.is_stuck(model, way, &here.id) => "must be forced",
            () => "",
        };
        (exit.letter, way, bar)
    };
    let exits = atlas.exits(model, at).into_iter().map(exit).collect();
    if here.is_surface() {
        return ("The party is on the surface.".into(), exits);
    }
    let minutes = u64::from(model.party.turn) * 10;
    let sheet = model.sheets.get(party.frame.sheet);
    let is_fooled = sheet.is_some_and(|sheet| sheet.frame != party.frame || Some(&sheet.level) != here.level.as_ref());
    let parts = [
        format!("Turn {} ({} h {:02} min), in {}", model.party.turn, minutes / 60, minutes % 60, here.in_the_key()),
        if party.light == 0 { "No light".into() } else { format!("Light for {} turns", party.light) },
        if party.unrested >= MARCH { "Rest is due".into() } else { format!("Rest in {}", MARCH - party.unrested) },
        if party.in_pit { "They are in the pit" } else { "" }.into(),
        if party.held_until > model.party.turn {
            format!("The door is held until turn {}", party.held_until)
        } else {
            String::new()
        },
        if is_fooled { "Their map is wrong about where they are" } else { "" }.into(),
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
        let is_in_reach = party.in_pit == (atlas.kind(model, way) == Some(TrickKind::Pit) && own.from == here.id);
        let cabin =
            atlas.beyond(own, &here.id).into_iter().flat_map(|next| &atlas.ways_of[next]).filter(|way| {
                matches!(atlas.kind(model, **way), Some(TrickKind::SinkingRoom | TrickKind::Transporter))
            });
        let build = if exit.ways.iter().chain(cabin).any(|way| model.ways[*way].end == Some(End::Unbuilt)) {
            " build"
        } else {
            ""
        };
        if is_open && is_in_reach {
            let verb = if atlas.is_stuck(model, way, &here.id) { "force" } else { "go" };
            moves.push(Move::new(format!("{verb} {}{build}", exit.letter), atlas.seeming(model, way, here)));
        }
    }
    if here.is_surface() {
        return moves;
    }
    let has = |kind| atlas.tricks_of[at].iter().any(|trick| model.tricks[*trick].kind == kind);
    let others = [
        (party.in_pit, "haul", "be hauled out, in a turn"),
        (has(TrickKind::TouchTeleporter), "touch", "touch the thing here"),
        (!party.met.is_empty() || here.at_large().next().is_some(), "slain", "or fled, or friendly"),
        (here.treasure.is_some() && !here.looted, "take", "the treasure, or a part of it"),
        (true, "search", "spend a turn looking for secret doors"),
        (true, if is_held { "wait" } else { "rest" }, "let time pass"),
    ];
    moves.extend(others.into_iter().filter(|(can, ..)| *can).map(|(_, action, meaning)| Move::new(action, meaning)));
    moves
}

impl Outing<'_, '_> {
    /// By its letter, its way's id, or the wind that it lies towards. None if `typed` is not the shape of one.
    pub(super) fn exit_called(&self, typed: &str) -> Result<Option<Exit>> {
        let (model, here, typed) = (&**self.edit, self.here(), typed.trim());
        let mut exits = self.atlas.exits(model, self.at());
        let is_it = |exit: &Exit| {
            exit.letter.eq_ignore_ascii_case(typed) || exit.ways.iter().any(|way| model.ways[*way].id == typed)
        };
        if let Some(at) = exits.iter().position(is_it) {
            return Ok(Some(exits.swap_remove(at)));
        }
        let word = typed.to_lowercase().replace(' ', "-");
        let wanted = WINDS.iter().position(|wind| *wind == word || wind.replace('-', "") == word);
        if wanted.is_some() || ["up", "down", ""].contains(&word.as_str()) {
            exits.retain(|exit| {
                let way = self.atlas.way_of(model, exit);
                let fits = if wanted.is_some() {
                    wind(self.atlas, model, way, here) == wanted
                } else {
                    self.atlas.seeming(model, way, here).ends_with(&word)
                };
                fits && self.atlas.is_plain_to_see(model, way)
            });
            return match exits.len() {
                1 => Ok(exits.pop()),
                _ if word.is_empty() => Err(Error::cannot("say which exit, by its letter")),
                0 => Err(Error::cannot(format!("they see no exit {word}"))),
                _ => Err(Error::cannot(format!("more than one exit leads {word}, so give its letter"))),
            };
        }
        match typed.len() == 1 && typed.starts_with(char::is_alphabetic)
            || typed.starts_with('w') && model.ways.iter().any(|way| way.id == typed)
        {
            true => Err(Error::cannot(format!("{} has no exit {typed}", here.in_the_key()))),
            false => Ok(None),
        }
    }

    /// The exits as the players are told them, by the winds that they believe in.
    pub(super) fn exits_in_sight(&self) -> String {
        let (model, here) = (&**self.edit, self.here());
        let (frame, sketch) = (model.expedition.frame, self.sketch_here().map(|at| &model.sketches[at]));
        let believed = |wind: usize| (wind + 2 * usize::from(frame.turns)) % 8;
        let seen = self.atlas.exits(model, self.at()).into_iter().filter_map(|exit| {
            let way = self.atlas.way_of(model, &exit);
            let door = self.atlas.doorway(model, way, here);
            let spot = if door.at.is_empty() { door.point_in(&here.id)? } else { middle_of(&door.at) };
            let is_lit = sketch?.floor.iter().any(|floor| floor.contains(spot) || floor.distance(spot) < 12.0);
            if !is_lit {
                // Whatever is at its end, they see only that it goes on.
                let onward = *here.walk(self.point(), spot).get(1)? - self.point();
                return Some((Some(believed(wind_of(onward.heading()))), "passage".into()));
            }
            let wind = wind(self.atlas, model, way, here).map(believed);
            self.atlas.is_plain_to_see(model, way).then(|| (wind, self.atlas.seeming(model, way, here)))
        });
        let mut seen: Vec<_> = seen.collect();
        seen.sort();
        seen.dedup_by(|a, b| a == b && a.1 == "passage");
        let words: Vec<String> = seen
            .into_iter()
            .map(|(wind, noun)| wind.map_or(noun.clone(), |wind| format!("{noun} {}", WINDS[wind])))
            .collect();
        if words.is_empty() { String::new() } else { format!("You see: {}", words.join(", ")) }
    }
}
