//! Running an expedition: the party's moves and deeds, the tricks as they spring, and the map that
//! the party keeps.

mod atlas;
mod choices;
mod clock;
mod deeds;
mod exits;
mod fleeing;
mod gear;
mod mapping;
mod meeting;
mod paper;
mod routes;
mod springing;
mod taking;
mod walking;

pub use atlas::Atlas;
pub use choices::{deeds, exit_points, moves, survey};
pub use clock::MARCH;

use crate::dice::{Cup, Dice, Given};
use crate::dungeon::{Deed, DeedKind, Edit, Expedition, Fate, Place, Told, Trick, TrickKind};
use crate::error::{Error, Result};
use crate::generate::Rules;
use crate::geometry::Point;
use crate::tables::Roller;
use crate::words::sentence;

/// An action of the party's while it is being worked out.
pub struct Outing<'a, 'b> {
    edit: &'a mut Edit<'b>,
    rules: &'a Rules,
    atlas: &'a Atlas,
    roller: Roller<'a>,
    told: Told,
    /// Something has happened that a party on its way somewhere would stop for.
    is_halted: bool,
    /// Wanderers have come up, so what the party was on its way to do is not done.
    is_waylaid: bool,
    is_fleeing: bool,
    /// Their sketch of the room that they take the next one for.
    mistaken_for: Option<usize>,
    /// The way whose far end must be built before this can be done.
    pub unbuilt: Option<usize>,
}

impl<'a, 'b> Outing<'a, 'b> {
    pub fn new(
        edit: &'a mut Edit<'b>,
        rules: &'a Rules,
        atlas: &'a Atlas,
        seed: &'a str,
        given: &[Given],
    ) -> Self {
        let mut roller = Roller::new(&rules.tables, seed, &edit.action_name(), 1);
        roller.depth = edit.depth_of(&edit.places[atlas.place(&edit.party.place)]).into();
        (roller.cup, roller.cut) = (Some(Cup::new(given)), roller.stream.die(1000).into());
        Self {
            edit,
            rules,
            atlas,
            roller,
            told: Told::default(),
            is_halted: false,
            is_waylaid: false,
            is_fleeing: false,
            mistaken_for: None,
            unbuilt: None,
        }
    }

    /// False if an expedition has no such verb.
    pub fn act(&mut self, verb: &str, words: &str) -> Result<bool> {
        match (verb, words) {
            ("go" | "enter", _) => self.go(words)?,
            ("back", "") => self.back()?,
            ("leave", "") => self.leave()?,
            ("flee", _) => self.flee(words)?,
            ("force", _) => self.force(words)?,
            ("spike", _) => self.spike(words)?,
            ("listen", _) => self.listen(words)?,
            ("search", "") => self.search()?,
            ("touch", _) => self.touch()?,
            ("climb" | "haul", _) => self.climb(verb == "haul")?,
            ("rest" | "stay" | "wait", _) => self.wait(words)?,
            ("take", _) => self.take(words)?,
            ("party", _) => self.equip(words)?,
            ("put", _) => self.put(words)?,
            ("solved", "") => self.solve()?,
            ("record", _) => self.record(words)?,
            _ => match Fate::named(verb) {
                Some(fate) => self.deal_with(fate, words)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    pub fn finish(mut self) -> (Told, Cup) {
        for words in [&mut self.told.referee, &mut self.told.players] {
            words.retain(|words| !words.is_empty());
        }
        (self.told, self.roller.cup.unwrap_or_default())
    }

    fn at(&self) -> usize {
        self.atlas.place(&self.edit.party.place)
    }

    fn here(&self) -> &Place {
        &self.edit.places[self.at()]
    }

    fn inside(&self) -> Result<usize> {
        if self.here().is_surface() {
            Err(Error::cannot("the party is on the surface"))
        } else {
            Ok(self.at())
        }
    }

    fn point(&self) -> Point {
        self.edit.party.point.unwrap_or_else(|| self.here().outline.centre())
    }

    fn has_light(&self) -> bool {
        self.edit.expedition.light > 0
    }

    fn party(&mut self) -> &mut Expedition {
        &mut self.edit.head().expedition
    }

    /// The position of a trick of this kind that a place is part of.
    fn trick_in(&self, place: usize, kind: TrickKind) -> Option<usize> {
        self.atlas.tricks_of[place]
            .iter()
            .copied()
            .find(|trick| self.edit.tricks[*trick].kind == kind)
    }

    fn trick_with(&self, way: usize) -> Option<&Trick> {
        self.atlas.trick_with[way].map(|trick| &self.edit.tricks[trick])
    }

    fn tell(&mut self, words: impl AsRef<str>) {
        self.told.referee.push(sentence(words.as_ref()));
    }

    fn say(&mut self, words: impl AsRef<str>) {
        self.told.players.push(sentence(words.as_ref()));
    }

    /// Tells each their own, and stops the march.
    fn happen(&mut self, referee: impl AsRef<str>, players: impl AsRef<str>) {
        self.tell(referee);
        self.say(players);
        self.is_halted = true;
    }

    fn note_down(&mut self, kind: DeedKind, referee: String, players: String, worth: u64) {
        let (expedition, turn) = (self.edit.expedition.number, self.edit.party.turn);
        self.edit.push(Deed { expedition, turn, kind, referee, players, worth });
    }

    /// The players know a room by their own number, and by the first thing that they were told of
    /// it.
    fn note_route(&mut self, at: usize, sketch: Option<usize>) {
        let theirs = sketch.map(|sketch| &self.edit.sketches[sketch]).and_then(|sketch| {
            let seen = sketch
                .description
                .split(['.', ',', ';', ':', '\n'])
                .next()
                .filter(|seen| !seen.is_empty());
            Some(format!(
                "room {}{}",
                sketch.number?,
                seen.map(|seen| format!(" ({seen})")).unwrap_or_default()
            ))
        });
        let theirs = theirs.unwrap_or_else(|| "rooms that you did not map".into());
        self.note_down(DeedKind::Route, self.edit.places[at].in_the_key(), theirs, 0);
    }

    fn d6(&mut self, name: &str) -> Result<i64> {
        self.roller.throw(name, &Dice::plain(1, 6))
    }
}
