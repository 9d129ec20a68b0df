//! What the referee is told of their own writing in the key.

use super::narrator::Narrator;
use crate::action::Field;
use crate::dungeon::Creature;
use crate::event::EntryEvent;
use crate::words::{counted, listed};

impl Narrator<'_> {
    pub fn entry(&mut self, event: EntryEvent) {
        use EntryEvent::*;
        match event {
            Noted { on, text } => self.tell_as_written(format!("Noted on {on}: {text}")),
            NotesRubbedOut { on, count } => {
                self.tell(format!("Rubbed out {} on {on}", counted(count, "note", "notes")))
            }
            Changed { place, field: Field::Doing } => {
                self.tell(format!("Changed what the creatures of {place} are doing"))
            }
            Changed { place, field } => {
                self.tell(format!("Changed the {} of {place}", field.word()))
            }
            BandsAre(bands) if bands.is_empty() => self.tell("It has none now"),
            BandsAre(bands) => {
                let in_words = |band: &Creature| match band.is_doing_whole {
                    true => format!("{} ({})", self.band(band), band.doing),
                    false => self.band(band),
                };
                self.tell(format!(
                    "It has {}",
                    listed(&bands.iter().map(in_words).collect::<Vec<_>>())
                ));
            }
            NoStatLine { names } => self.tell(format!(
                "The bestiary has no {}; for a stat line, add such as (HD 2, AC 7)",
                quoted(&names)
            )),
            NoWorth { names } => self.tell(format!(
                "No worth is given for {}; write it like Silver torc (500 gp)",
                quoted(&names)
            )),
            ReadAsTheWholeHoard => self.tell("It was read as the whole of the coins and gems"),
            JewelleryIsApart => self.tell("The pieces of jewellery are written apart"),
            Renamed { name } => self.tell(format!("The dungeon is now called {name}")),
            Locked(place) => self.tell(format!("The dice will not change {place}")),
            Unlocked(place) => self.tell(format!("The dice may change {place}")),
            Restocked { place, bands, has_treasure } => {
                let bands = bands.iter().map(|band| self.band(band));
                let all: Vec<String> =
                    bands.chain(has_treasure.then(|| "treasure".into())).collect();
                let all = if all.is_empty() { "nothing in it".into() } else { listed(&all) };
                self.tell(format!("{place} now has {all}"));
            }
            PackReplaced { name } => self.pack(&name, "takes the place of its older copy"),
            PackAdded { name } => self.pack(&name, "is laid over the others"),
            TableTaken(remark) => self.tell(remark.fact),
        }
    }

    fn pack(&mut self, name: &str, how: &str) {
        self.tell(format!("The pack \"{name}\" {how}. What has been rolled stays as it is"));
    }
}

fn quoted(names: &[String]) -> String {
    listed(&names.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>())
}
