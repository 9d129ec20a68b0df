//! What happens in an Underworld. The players are told only what their characters would know.

use super::narrator::Narrator;
use super::phrases::{harm_in_words, means_in_words, seeming_in_words, start_in_words};
use crate::dungeon::{Expedition, LinkKind};
use crate::event::{ExpeditionEvent, Hearing, PitMove, Searching, Seeming};
use crate::words::{WINDS, capitalised, counted, listed};

impl Narrator<'_> {
    pub fn expedition(&mut self, event: ExpeditionEvent) {
        use ExpeditionEvent::*;
        match event {
            RestIsDue => self.tell_each("They are due a turn's rest", "You need to rest"),
            Rested { turns } => self
                .tell(format!("The party rests for {}", counted(turns as usize, "turn", "turns"))),
            TorchLit { torches_left } => {
                self.tell_all(format!("A torch is lit; torches left: {torches_left}"))
            }
            LanternFilled { flasks_left } => {
                self.tell_all(format!("The lantern is filled; flasks left: {flasks_left}"))
            }
            LightIsOut => self.tell_each("They have no light left, and cannot map", "It is dark"),
            Equipped { size, party } => self.tell(outfit(size, &party)),

            DoorHeld { exit } => {
                self.tell_each(format!("Exit {exit} holds. The noise may be heard"), "It holds")
            }
            DoorForced { exit } => {
                self.tell_each(format!("They force exit {exit}"), "It gives way")
            }
            Spiked { exit, spikes_left } => {
                self.tell(format!("Exit {exit} is spiked open; spikes left: {spikes_left}"));
                self.say("You spike it open");
            }
            SpikeSlipped => {
                self.tell("The spike has slipped, and the door has swung shut");
                self.say("The spike has slipped, and the door is shut");
            }
            Listened { exit, hearing } => self.hearing(&exit, hearing),
            Searched(Searching::Found) => self.tell("A turn's search"),
            Searched(Searching::Missed) => {
                self.tell_each("A turn's search misses what is here", "You find nothing")
            }
            Searched(Searching::NothingThere) => {
                self.tell_each("A turn's search: there is nothing to find", "You find nothing")
            }
            FoundSecretDoor { exit, how } => {
                self.tell(format!("They find exit {exit}, a secret door"));
                self.say("You find a secret door");
                self.say(how);
            }
            FoundPit => self.tell_each("They find the pit", "You find a pit"),
            Meddled { deed, result } => self.tell(format!("They {deed}. {result}")),
            Worked { kind, at } => self.tell(match kind {
                LinkKind::Sluice => format!("The water drains from {at}"),
                LinkKind::Lever => format!("The way into {at} is now open"),
                _ => format!("They can now open the way into {at}"),
            }),
            Unlocked => self.tell_each("They have what opens the lock", "The lock opens"),
            Omen(omen) => self.tell_all(omen),
            FoundCache { how } => {
                self.tell(format!("They come on the cache. {how}"));
                self.say("You find where something is hidden");
            }

            Fled => self.tell("They flee, at twice the pace, and map nothing"),
            RanBlindly => self.tell("They know no way out, and run blindly"),
            CanRunNoFurther => self.tell_each("They can run no further", "You can run no further"),
            Cornered => {
                self.tell_each("It is a dead end, and they are cornered", "It is a dead end")
            }
            Stopped(obstacle) => self.tell(format!("They stop: {obstacle}")),
            Waylaid => self.tell("They get no further"),
            NotThereYet(goal) => self.tell(format!("They have not reached {goal} yet")),
            WentBy { means, is_a_slide } => {
                self.tell(format!("They go by the {}", means_in_words(means)));
                if is_a_slide {
                    self.say("The steps fold flat, and you slide a long way down");
                }
            }
            Happened(event) => self.tell(event),
            WayVanished => self.tell_each(
                "The way is gone by the time that they come to it",
                "As you come to it, the way is gone",
            ),
            FalseDoor => {
                self.tell("It is false");
                self.tell_all("There is bare rock behind the door");
            }
            FalseStairs => {
                self.tell("It is false");
                self.tell_all("The steps end at a blank wall");
            }
            CameOut { entrance } => {
                let at = entrance.map(|name| format!(" at {name}")).unwrap_or_default();
                self.tell_each(format!("The party comes out{at}"), "You are out");
            }
            LevelIsWorn { level } => {
                self.tell(format!("Level {level} is worn, and a revamp would freshen it"))
            }
            IsOnTheSurface => self.tell("The party is on the surface"),
            IsIn(place) => self.tell_as_the_card_does(format!("The party is in {place}")),
            Saw { look, exits } => {
                self.say(look);
                self.say(exits_in_sight(&exits));
            }

            TrickMovedOn { kind, state } => {
                self.tell(format!("The {} is now {state}", kind.name().to_lowercase()))
            }
            TrickChose { kind, state } => self.tell(format!("{}: {state}", kind.name())),
            WallShifted { arm } => self.tell(format!("The shifting wall blocks the {arm} arm")),
            TrickMet { kind, description, running, is_seen } => {
                self.tell(format!("{}. {description} {running}", kind.name()));
                if is_seen {
                    self.say(description);
                }
            }
            EdgedRoundPit => self.tell("They edge round the pit"),
            PitStayedShut => self.tell("The pit stays shut"),
            FellInPit { damage, has_a_lid, below } => {
                let harm = harm_in_words(damage);
                self.tell(format!("The pit opens, and they fall{harm}"));
                self.say(format!("The floor opens, and you fall{harm}"));
                if has_a_lid {
                    self.tell_all("The lid snaps shut");
                }
                self.tell_all(below);
            }
            Climbed(how) => {
                let words = match how {
                    PitMove::Down => "climb down into the pit",
                    PitMove::HauledOut => "are hauled out",
                    PitMove::OutWithSpikes => "climb out with spikes",
                };
                self.tell_each(format!("They {words}, in a turn"), format!("You {words}"));
            }
            RoomSank { truly, turns } => {
                let truth = if truly { "sinks" } else { "only seems to sink" };
                let turns = counted(turns as usize, "turn", "turns");
                self.tell(format!("The room {truth}. Its door is held for {turns}"));
                self.say("The door shuts, and the room shudders and sinks");
            }
            DoorFreed => {
                self.tell_each("The door will open now", "The shaking stops, and the door is free")
            }
            Teleported => {
                self.tell_each("They touch it, and vanish", "All at once you are somewhere else")
            }

            SheetBegun { sheet, start } => {
                self.telling.sheet_titles.push((sheet, capitalised(&start_in_words(&start))))
            }
            MapPutWrong { by, from, to } => {
                let trick = by.name().to_lowercase();
                self.tell(format!(
                    "Unnoticed, the {trick} puts their map wrong, from {from} to {to}"
                ));
            }
            MapPutRight => {
                self.tell("They have worked it out, and their map is put right");
                self.say("You put your map right");
            }
            SawThroughIllusion => {
                self.tell_each("They see through the illusion", "It was an illusion")
            }

            Recorded { entered, cleared, looted } => self
                .tell(format!("Recorded: {entered} entered, {cleared} cleared, {looted} looted")),
            MustHaveFoundASecret { goal } => {
                self.tell(format!("Only a secret way leads to {goal}, so they have found it"))
            }
            MustHavePassed { rooms, goal } => {
                let rooms = listed(&rooms);
                self.tell(format!("To reach {goal} they are taken to have passed through {rooms}"));
            }
            Noted { turn, exploit } => self.note_down(turn, exploit),
        }
    }

    fn hearing(&mut self, exit: &str, hearing: Hearing) {
        match hearing {
            Hearing::Heard(band) => self.tell_each(
                format!("At exit {exit} they hear the {band}"),
                "You hear something moving",
            ),
            Hearing::Missed(band) => self.tell_each(
                format!("They do not hear the {band} behind exit {exit}"),
                "You hear nothing",
            ),
            Hearing::NothingThere => self
                .tell_each(format!("There is nothing to hear at exit {exit}"), "You hear nothing"),
        }
    }
}

fn outfit(size: u32, party: &Expedition) -> String {
    let kinds = [
        (party.elf, ", with an elf"),
        (party.dwarf, ", with a dwarf or halfling"),
        (party.laden, ", laden"),
    ];
    let kinds: String = kinds.iter().filter(|(is, _)| *is).map(|(_, words)| *words).collect();
    let Expedition { torches, oil, spikes, .. } = party;
    format!("The party is {size} strong{kinds}. Torches {torches}, oil {oil}, spikes {spikes}")
}

/// Round from the north, with doors that lie the same way counted together.
fn exits_in_sight(exits: &[(Option<usize>, Seeming)]) -> String {
    let mut exits = exits.to_vec();
    exits.sort_by_key(|(wind, seeming)| (*wind, seeming_in_words(*seeming)));
    let in_words = |alike: &[(Option<usize>, Seeming)]| {
        let (wind, seeming) = alike[0];
        let noun = seeming_in_words(seeming);
        let are_doors = alike.len() > 1 && matches!(seeming, Seeming::Door | Seeming::SecretDoor);
        let noun = if are_doors { format!("{} {noun}s", alike.len()) } else { noun };
        wind.map_or(noun.clone(), |wind| format!("{noun} {}", WINDS[wind]))
    };
    let all: Vec<String> = exits.chunk_by(|one, other| one == other).map(in_words).collect();
    if all.is_empty() { String::new() } else { format!("You see: {}", all.join(", ")) }
}
