//! The tricks at work: those that run on a clock, those that choose a way, and those that wait in a
//! place.

use super::atlas::SeenExit;
use super::clock::Spent;
use super::outing::Outing;
use crate::dice::Dice;
use crate::dungeon::{Mention, Trick, TrickKind, WayKind};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{Arrival, ExpeditionEvent, Exploit, Meeting, PartyEvent, PitMove, SheetStart};

impl Outing<'_, '_> {
    /// Brings up to date the doors that come and go, and the rooms that turn, at the party's place
    /// and beside it.
    pub(super) fn tick(&mut self) -> Result<()> {
        let near =
            self.atlas.ways_of[self.at()].iter().filter_map(|way| self.atlas.trick_with[*way]);
        let mut near: Vec<usize> = near
            .filter(|trick| {
                matches!(self.edit.tricks[*trick].kind, TrickKind::Nexus | TrickKind::FleetingDoor)
            })
            .collect();
        near.sort_unstable();
        near.dedup();
        for at in near {
            let turn = self.edit.party.turn;
            let trick = &self.edit.tricks[at];
            let dice = self.turns_of(at);
            let before = trick.state;
            let count = trick.states.len().max(1);
            // Long ago is as good as a hundred turns ago.
            let mut state = before;
            let mut due = trick.due.map(|due| due.max(turn.saturating_sub(100)));
            while due.is_none_or(|due| due <= turn) {
                state = (state + usize::from(due.is_some())) % count;
                due = Some(
                    due.unwrap_or(turn) + self.roller.throw("turns", &dice)?.clamp(1, 1000) as u32,
                );
            }
            if (state, due) != (before, self.edit.tricks[at].due) {
                let trick: &mut Trick = self.edit.at(at);
                trick.state = state;
                trick.due = due;
            }
            let trick = &self.edit.tricks[at];
            if let Some(now) = trick.states.get(state).filter(|_| state != before) {
                self.emit(ExpeditionEvent::TrickMovedOn {
                    kind: trick.kind,
                    state: now.name.clone(),
                });
            }
        }
        Ok(())
    }

    fn turns_of(&self, trick: usize) -> Dice {
        self.edit.tricks[trick]
            .turns
            .as_ref()
            .and_then(|dice| dice.parse().ok())
            .unwrap_or(Dice::plain(1, 6))
    }

    /// Rolls a trick's own die, and moves it to the state that comes of that, if any does.
    /// Gives that state's name.
    fn roll_state(&mut self, at: usize) -> Result<String> {
        let name = self.edit.tricks[at].roll.clone().unwrap_or_default();
        let face = self.roller.throw(&name, &Dice::plain(1, 6))? as u32;
        let trick: &mut Trick = self.edit.at(at);
        trick.state =
            trick.states.iter().position(|state| state.on.contains(&face)).unwrap_or(trick.state);
        Ok(trick.states.get(trick.state).map(|state| state.name.clone()).unwrap_or_default())
    }

    /// A fickle door and random stairs choose among their ways each time that they are used.
    pub(super) fn choose_way(&mut self, exit: &SeenExit, way: usize) -> Result<usize> {
        let chooses = |trick: &usize| {
            matches!(self.edit.tricks[*trick].kind, TrickKind::FickleDoor | TrickKind::RandomStairs)
        };
        let Some(trick) = self.atlas.trick_with[way]
            .filter(chooses)
            .filter(|_| self.edit.ways[way].from == self.here().id)
        else {
            return Ok(way);
        };
        let state = self.roll_state(trick)?;
        self.emit(ExpeditionEvent::TrickChose { kind: self.edit.tricks[trick].kind, state });
        Ok(self.atlas.way_of(self.edit, exit))
    }

    /// What happens to a party that has just come to a place by a way.
    pub(super) fn spring(&mut self, way: usize, at: usize) -> Result<()> {
        let walked_in = self.edit.ways[way].is_in_a_wall();
        let came_with = self.atlas.trick_with[way];
        let onward = |kind: WayKind| {
            let fits = |way: &&usize| {
                self.edit.ways[**way].kind == kind
                    && self.edit.ways[**way].leaves(&self.edit.places[at].id)
            };
            self.atlas.ways_of[at].iter().filter(|_| walked_in).find(fits).copied()
        };
        let carries_them_on = |way: &usize| {
            self.trick_with(*way).is_some_and(|trick| trick.kind == TrickKind::Transporter)
                || self.edit.ways[*way].forced
        };
        if let Some(jump) = onward(WayKind::Transporter).filter(carries_them_on) {
            self.edit.head().party.point = Some(self.threshold(jump, self.here()));
            if self.here().is_room() {
                self.look(self.point());
                self.note_route(self.at(), self.sketch_here());
                self.mistaken_for = self
                    .sketch_here()
                    .filter(|_| self.trick_with(jump).is_some_and(|trick| !trick.is_known));
            }
            return self.cross(jump);
        }
        self.tick()?;
        for trick in self.atlas.tricks_of[at].clone() {
            let is_host = self.edit.tricks[trick].places[0] == self.edit.places[at].id;
            match self.edit.tricks[trick].kind {
                _ if !is_host => {}
                TrickKind::ShiftingWall => {
                    let arm = self.roll_state(trick)?;
                    self.emit(ExpeditionEvent::WallShifted { arm });
                }
                TrickKind::Pit if came_with == Some(trick) => self.party().in_pit = true,
                TrickKind::Pit => self.pit(trick)?,
                TrickKind::SinkingRoom | TrickKind::FalseSinkingRoom if walked_in => {
                    return self.sink(trick);
                }
                TrickKind::DeadEnd if self.is_fleeing => self.halt(ExpeditionEvent::Cornered),
                kind @ (TrickKind::IllusionRoom
                | TrickKind::MindControlRoom
                | TrickKind::GeasRoom
                | TrickKind::Bolthole
                | TrickKind::TouchTeleporter) => {
                    let running =
                        self.rules.how_to_run(kind.word(), self.edit.depth_of(self.here()));
                    let description = self.edit.tricks[trick].description.clone();
                    // An illusion is told as the room's own look.
                    let is_seen = kind == TrickKind::TouchTeleporter && self.has_light();
                    self.halt(ExpeditionEvent::TrickMet { kind, description, running, is_seen });
                }
                _ => {}
            }
        }
        // An empty sinking room rises again.
        let behind =
            self.atlas.beyond(&self.edit.ways[way], &self.edit.places[at].id).unwrap_or(at);
        let ways_behind = &self.atlas.ways_of[behind];
        for trick in ways_behind.iter().filter_map(|way| self.atlas.trick_with[*way]) {
            if walked_in
                && matches!(
                    self.edit.tricks[trick].kind,
                    TrickKind::SinkingRoom | TrickKind::FalseSinkingRoom
                )
            {
                self.edit.at::<Trick>(trick).state = 0;
            }
        }
        self.arrive()
    }

    /// The party looks about, and meets whatever is there.
    pub(super) fn arrive(&mut self) -> Result<()> {
        self.look(self.point());
        self.mistaken_for = None;
        if self.here().is_room() {
            self.note_route(self.at(), self.sketch_here());
        } else if self.here().has_company() || !self.here().things.is_empty() {
            self.note_down(Exploit::CameUpon { passage: Mention::keyed(self.here()) });
        }
        let friends = self.here().friends();
        if !friends.is_empty() {
            self.emit(PartyEvent::FriendsAreHere(friends));
        }
        let meeting = Meeting::in_the_lair(self.here());
        meeting.map_or(Ok(()), |meeting| self.meet(meeting.bands, Arrival::AtHome))
    }

    fn pit(&mut self, trick: usize) -> Result<()> {
        let game = &self.rules.game;
        if self.edit.tricks[trick].is_known {
            self.emit(ExpeditionEvent::EdgedRoundPit);
        } else if self.passes("trap", &game.pit_opens)? {
            let is_hurt = self.passes("fall", &game.fall_hurts)?;
            let damage =
                is_hurt.then(|| self.roller.throw("damage", &game.fall_damage)).transpose()?;
            let pit: &mut Trick = self.edit.at(trick);
            pit.is_known = true;
            let fall = ExpeditionEvent::FellInPit {
                damage,
                has_a_lid: pit.has_a_lid(),
                below: pit.description.clone(),
            };
            self.party().in_pit = true;
            self.halt(fall);
            self.note_down(Exploit::FellInPit { place: Mention::keyed(self.here()), damage });
        } else {
            self.emit(ExpeditionEvent::PitStayedShut);
        }
        Ok(())
    }

    fn sink(&mut self, trick: usize) -> Result<()> {
        let turns = self.roller.throw("turns", &self.turns_of(trick))?.clamp(1, 144) as u32;
        self.look(self.point());
        self.party().held_until = self.edit.party.turn + turns;
        let own: &mut Trick = self.edit.at(trick);
        own.state = own.states.len().saturating_sub(1);
        let shaft = self.atlas.ways_of[self.at()].iter().copied().find(|way| {
            self.atlas.trick_with[*way] == Some(trick) && !self.edit.ways[*way].is_in_a_wall()
        });
        self.halt(ExpeditionEvent::RoomSank { truly: shaft.is_some(), turns });
        match shaft {
            Some(shaft) => self.cross(shaft),
            None => {
                self.begin_sheet(self.at(), self.point(), SheetStart::Sinking);
                self.arrive()
            }
        }
    }

    pub(super) fn touch(&mut self) -> Result<()> {
        let at = self.inside()?;
        let here = self.here().id.clone();
        let is_it = |way: &&usize| {
            self.edit.ways[**way].from == here
                && self
                    .trick_with(**way)
                    .is_some_and(|trick| trick.kind == TrickKind::TouchTeleporter)
        };
        let way = *self.atlas.ways_of[at]
            .iter()
            .find(is_it)
            .ok_or_else(|| Error::cannot("nothing here does anything when it is touched"))?;
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        self.halt(ExpeditionEvent::Teleported);
        self.cross(way)?;
        self.report();
        Ok(())
    }

    fn known_pit(&self) -> Result<&Trick> {
        self.inside()?;
        let pit = self.pit_here().map(|trick| &self.edit.tricks[trick]);
        pit.filter(|pit| pit.is_known || self.edit.expedition.in_pit)
            .ok_or_else(|| Error::cannot("they know of no pit here"))
    }

    /// Out of a pit with spikes, or down into one that is known.
    pub(super) fn climb(&mut self) -> Result<()> {
        let pit = self.known_pit()?;
        let party = &self.edit.expedition;
        match () {
            () if !party.in_pit => self.pass_the_brink(PitMove::Down),
            () if pit.has_a_lid() => {
                Err(Error::of(ErrorKind::CannotClimb, "the lid stops them climbing"))
            }
            () if party.spikes == 0 => {
                Err(Error::of(ErrorKind::CannotClimb, "they have no spikes to climb with"))
            }
            () => self.pass_the_brink(PitMove::OutWithSpikes),
        }
    }

    pub(super) fn haul(&mut self) -> Result<()> {
        self.known_pit()?;
        if !self.edit.expedition.in_pit {
            return Err(Error::cannot("nobody is in the pit"));
        }
        self.pass_the_brink(PitMove::HauledOut)
    }

    fn pass_the_brink(&mut self, how: PitMove) -> Result<()> {
        self.halt(ExpeditionEvent::Climbed(how));
        self.party().in_pit = matches!(how, PitMove::Down);
        self.end_turn(Spent::Working)
    }
}
