//! The tricks at work: those that run on a clock, those that choose a way, and those that wait in a
//! place.

use super::Outing;
use super::atlas::SeenExit;
use crate::dice::Dice;
use crate::dungeon::{DeedKind, Trick, TrickKind, WayKind};
use crate::error::{Error, Result};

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
            let (turn, trick) = (self.edit.party.turn, &self.edit.tricks[at]);
            let (dice, before, count) = (self.turns_of(at), trick.state, trick.states.len().max(1));
            // Long ago is as good as a hundred turns ago.
            let (mut state, mut due) =
                (before, trick.due.map(|due| due.max(turn.saturating_sub(100))));
            while due.is_none_or(|due| due <= turn) {
                state = (state + usize::from(due.is_some())) % count;
                due = Some(
                    due.unwrap_or(turn) + self.roller.throw("turns", &dice)?.clamp(1, 1000) as u32,
                );
            }
            if (state, due) != (before, self.edit.tricks[at].due) {
                let trick: &mut Trick = self.edit.at(at);
                (trick.state, trick.due) = (state, due);
            }
            let trick = &self.edit.tricks[at];
            if let Some(now) = trick.states.get(state).filter(|_| state != before) {
                self.tell(format!("The {} is now {}", trick.kind.name().to_lowercase(), now.name));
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
    fn roll_state(&mut self, at: usize) -> Result<()> {
        let name = self.edit.tricks[at].roll.clone().unwrap_or_default();
        let face = self.d6(&name)? as u32;
        let trick: &mut Trick = self.edit.at(at);
        trick.state =
            trick.states.iter().position(|state| state.on.contains(&face)).unwrap_or(trick.state);
        Ok(())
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
        self.roll_state(trick)?;
        let trick = &self.edit.tricks[trick];
        self.tell(format!(
            "{}: {}",
            trick.kind.name(),
            trick.states.get(trick.state).map_or("", |state| &state.name)
        ));
        Ok(self.atlas.way_of(self.edit, exit))
    }

    /// What happens to a party that has just come to a place by a way.
    pub(super) fn spring(&mut self, way: usize, at: usize) -> Result<()> {
        let (walked_in, came_with) =
            (!self.edit.ways[way].at.is_empty(), self.atlas.trick_with[way]);
        let onward = |kind: WayKind| {
            let fits = |way: &&usize| {
                self.edit.ways[**way].kind == kind
                    && self.edit.ways[**way].leaves(&self.edit.places[at].id)
            };
            self.atlas.ways_of[at].iter().filter(|_| walked_in).find(fits).copied()
        };
        let is_a_cabin = |way: &usize| {
            self.trick_with(*way).is_some_and(|trick| trick.kind == TrickKind::Transporter)
                || self.edit.ways[*way].forced
        };
        if let Some(jump) = onward(WayKind::Transporter).filter(is_a_cabin) {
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
                    self.roll_state(trick)?;
                    let trick = &self.edit.tricks[trick];
                    self.tell(format!(
                        "The shifting wall blocks the {} arm",
                        trick.states.get(trick.state).map_or("", |state| &state.name)
                    ));
                }
                TrickKind::Pit if came_with == Some(trick) => self.party().in_pit = true,
                TrickKind::Pit => self.pit(trick)?,
                TrickKind::SinkingRoom | TrickKind::FalseSinkingRoom if walked_in => {
                    return self.sink(trick);
                }
                TrickKind::DeadEnd if self.is_fleeing => {
                    self.happen("It is a dead end, and they are cornered", "It is a dead end")
                }
                kind @ (TrickKind::IllusionRoom
                | TrickKind::MindControlRoom
                | TrickKind::GeasRoom
                | TrickKind::Bolthole
                | TrickKind::TouchTeleporter) => {
                    let running = self
                        .rules
                        .trick(kind.word())
                        .map_or("", |(table, row)| table.cell(row, "Running"));
                    let words = self.edit.tricks[trick].description.clone();
                    // An illusion is told as the room's own look.
                    let is_seen = kind == TrickKind::TouchTeleporter && self.has_light();
                    let seen = if is_seen { words.as_str() } else { "" };
                    self.happen(format!("{}. {words} {running}", kind.name()), seen);
                }
                _ => {}
            }
        }
        // An empty sinking room rises again.
        for trick in self.atlas.ways_of
            [self.atlas.beyond(&self.edit.ways[way], &self.edit.places[at].id).unwrap_or(at)]
        .iter()
        .filter_map(|way| self.atlas.trick_with[*way])
        {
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
        }
        let bands: Vec<_> = self.here().at_large().collect();
        if bands.is_empty() { Ok(()) } else { self.meet(&bands, false) }
    }

    fn pit(&mut self, trick: usize) -> Result<()> {
        if self.edit.tricks[trick].is_known {
            self.tell("They edge round the pit");
        } else if self.d6("trap")? <= 2 {
            let damage = if self.d6("fall")? <= 2 {
                format!(", for {} damage", self.d6("damage")?)
            } else {
                ", unhurt".into()
            };
            let own: &mut Trick = self.edit.at(trick);
            own.is_known = true;
            let lid = if own.variants.iter().any(|variant| variant == "lid") {
                " The lid snaps shut."
            } else {
                ""
            };
            let below = own.description.clone();
            self.party().in_pit = true;
            self.happen(
                format!("The pit opens, and they fall{damage}.{lid} {below}").trim(),
                format!("The floor opens, and you fall{damage}.{lid} {below}").trim(),
            );
            self.note_down(
                DeedKind::Meeting,
                format!("Fell into the pit in {}{damage}", self.here().in_the_key()),
                format!("Fell into a pit{damage}"),
                0,
            );
        } else {
            self.tell("The pit stays shut");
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
            self.atlas.trick_with[*way] == Some(trick) && self.edit.ways[*way].at.is_empty()
        });
        let truth = if shaft.is_some() { "sinks" } else { "only seems to sink" };
        self.happen(
            format!("The room {truth}. Its door is held for {turns} turns"),
            "The door shuts, and the room shudders and sinks",
        );
        match shaft {
            Some(shaft) => self.cross(shaft),
            None => {
                self.begin_sheet(self.at(), self.point(), "Where the room sank to");
                self.arrive()
            }
        }
    }

    pub(super) fn touch(&mut self) -> Result<()> {
        let (at, here) = (self.inside()?, self.here().id.clone());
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
        self.happen("They touch it, and vanish", "All at once you are somewhere else");
        self.cross(way)?;
        self.report();
        Ok(())
    }

    /// Out of a pit, with spikes or by being `hauled`; or down into one that is known.
    pub(super) fn climb(&mut self, hauled: bool) -> Result<()> {
        let at = self.inside()?;
        let pit = self
            .trick_in(at, TrickKind::Pit)
            .map(|trick| &self.edit.tricks[trick])
            .filter(|pit| pit.places[0] == self.here().id);
        let party = &self.edit.expedition;
        let pit = pit
            .filter(|pit| pit.is_known || party.in_pit)
            .ok_or_else(|| Error::cannot("they know of no pit here"))?;
        let words = match (party.in_pit, hauled) {
            (false, true) => return Err(Error::cannot("nobody is in the pit")),
            (false, _) => "climb down into the pit",
            (true, true) => "are hauled out",
            _ if pit.variants.iter().any(|variant| variant == "lid") => {
                return Err(Error::new(
                    "the lid stops them climbing",
                    "they can be got out with: haul",
                ));
            }
            _ if party.spikes == 0 => {
                return Err(Error::new(
                    "they have no spikes to climb with",
                    "they can be got out with: haul",
                ));
            }
            _ => "climb out with spikes",
        };
        self.happen(format!("They {words}, in a turn"), format!("You {words}"));
        self.party().in_pit ^= true;
        self.end_turn(false)
    }
}
