//! One action of a party in an Underworld while it is being worked out, and the rule that each
//! action is handed to.

use super::atlas::Atlas;
use crate::action::{ExpeditionAction, PartyAction};
use crate::dice::{Cup, Given};
use crate::dungeon::{Edit, Expedition, Mention, Place, PlaceId, Trick, TrickKind, place_is_gone};
use crate::error::{Error, Result};
use crate::event::{Event, ExpeditionEvent, Exploit};
use crate::game::Chance;
use crate::generate::Rules;
use crate::geometry::Point;
use crate::tables::Roller;

pub struct Outing<'a, 'b> {
    pub(super) edit: &'a mut Edit<'b>,
    pub(super) rules: &'a Rules,
    pub(super) atlas: &'a Atlas,
    pub(super) roller: Roller<'a>,
    pub(super) events: Vec<Event>,
    /// Something has happened that a party on its way somewhere would stop for.
    pub(super) is_halted: bool,
    /// Wanderers have come up, so what the party was on its way to do is not done.
    pub(super) is_waylaid: bool,
    pub(super) is_fleeing: bool,
    /// Their sketch of the room that they take the next one for.
    pub(super) mistaken_for: Option<usize>,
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
        roller.cup = Some(Cup::new(given));
        roller.cut = roller.stream.die(1000).into();
        Self {
            edit,
            rules,
            atlas,
            roller,
            events: Vec::new(),
            is_halted: false,
            is_waylaid: false,
            is_fleeing: false,
            mistaken_for: None,
        }
    }

    pub fn perform(&mut self, action: &ExpeditionAction) -> Result<()> {
        match action {
            ExpeditionAction::Go { to, .. } => self.go(to),
            ExpeditionAction::Back => self.back(),
            ExpeditionAction::Leave => self.leave(),
            ExpeditionAction::Flee { to, .. } => self.flee(to.as_ref()),
            ExpeditionAction::Force { exit, .. } => self.force(exit),
            ExpeditionAction::Spike { exit } => self.spike(exit),
            ExpeditionAction::Listen { exit } => self.listen(exit),
            ExpeditionAction::Search => self.search(),
            ExpeditionAction::Touch => self.touch(),
            ExpeditionAction::Meddle { thing, act } => self.meddle(*thing, *act),
            ExpeditionAction::Climb => self.climb(),
            ExpeditionAction::Haul => self.haul(),
            ExpeditionAction::Rest { turns } => self.rest(*turns),
            ExpeditionAction::Equip(outfit) => self.equip(outfit),
            ExpeditionAction::Solve => self.solve(),
            ExpeditionAction::Record { walk, cleared, looted } => {
                self.record(walk, cleared, looted)
            }
        }?;
        // They have stood still, or could get no further.
        let is_at_a_stand = |event: &Event| {
            use ExpeditionEvent::*;
            matches!(
                event,
                Event::Expedition(
                    Cornered
                        | CanRunNoFurther
                        | Stopped(_)
                        | DoorHeld { .. }
                        | FalseDoor
                        | FalseStairs
                        | FellInPit { .. }
                        | Searched(_)
                        | Rested { .. }
                )
            )
        };
        if self.events.iter().any(is_at_a_stand) {
            self.be_caught();
        }
        self.send_home();
        Ok(())
    }

    pub fn perform_for_the_party(&mut self, action: &PartyAction) -> Result<()> {
        match action {
            PartyAction::Mark(verdict) => self.deal_with(verdict),
            PartyAction::Take { wanted } => self.take(wanted),
            PartyAction::Put { place } => {
                self.affairs().chase = None;
                self.put(place)
            }
        }?;
        self.send_home();
        Ok(())
    }

    pub fn finish(self) -> (Vec<Event>, Cup) {
        (self.events, self.roller.cup.unwrap_or_default())
    }

    /// The position of a place that an action names.
    pub(super) fn position_of(&self, id: &PlaceId) -> Result<usize> {
        self.atlas.find(id).ok_or_else(place_is_gone)
    }

    pub(super) fn at(&self) -> usize {
        self.atlas.place(&self.edit.party.place)
    }

    pub(super) fn here(&self) -> &Place {
        &self.edit.places[self.at()]
    }

    pub(super) fn inside(&self) -> Result<usize> {
        if self.here().is_surface() {
            Err(Error::cannot("the party is on the surface"))
        } else {
            Ok(self.at())
        }
    }

    pub(super) fn point(&self) -> Point {
        self.edit.party.point.unwrap_or_else(|| self.here().outline.centre())
    }

    pub(super) fn has_light(&self) -> bool {
        self.edit.expedition.light > 0
    }

    pub(super) fn party(&mut self) -> &mut Expedition {
        &mut self.edit.head().expedition
    }

    pub(super) fn affairs(&mut self) -> &mut crate::dungeon::Affairs {
        &mut self.party().affairs
    }

    /// The position of a trick of this kind that a place is part of.
    pub(super) fn trick_in(&self, place: usize, kind: TrickKind) -> Option<usize> {
        self.atlas.tricks_of[place]
            .iter()
            .copied()
            .find(|trick| self.edit.tricks[*trick].kind == kind)
    }

    pub(super) fn trick_with(&self, way: usize) -> Option<&Trick> {
        self.atlas.trick_with[way].map(|trick| &self.edit.tricks[trick])
    }

    pub(super) fn emit(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    /// For an event that stops a march.
    pub(super) fn halt(&mut self, event: impl Into<Event>) {
        self.emit(event);
        self.is_halted = true;
    }

    pub(super) fn note_down(&mut self, exploit: Exploit) {
        self.emit(ExpeditionEvent::Noted { turn: self.edit.party.turn, exploit });
    }

    pub(super) fn note_route(&mut self, at: usize, sketch: Option<usize>) {
        let sketch = sketch.map(|sketch| &self.edit.sketches[sketch]);
        let theirs = sketch.and_then(|sketch| Some((sketch.number?, sketch.description.clone())));
        let room = &self.edit.places[at];
        let is_as_they_saw_it = theirs.as_ref().is_some_and(|(_, look)| *look == room.glance());
        let in_sight = room.things.iter().find(|thing| thing.named_at.is_some());
        let known_by = Some(&room.known_by).filter(|it| !it.is_empty() && !room.is_overlaid());
        let by_a_thing = in_sight.map(|thing| format!("the {}", thing.name.to_lowercase()));
        let mark = known_by.cloned().or(by_a_thing);
        let mark = mark.filter(|_| is_as_they_saw_it);
        self.note_down(Exploit::Entered { room: Mention::keyed(room), theirs, mark });
    }

    pub(super) fn passes(&mut self, name: &str, chance: &Chance) -> Result<bool> {
        chance.is_met(&mut self.roller, name)
    }
}
