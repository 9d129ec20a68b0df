//! What the referee is told of their own writing in the key.

use super::narrator::Narrator;
use crate::action::Field;
use crate::dungeon::Creature;
use crate::event::EntryEvent;
use crate::words::{counted, listed, quoted};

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
            GameChanged { name } => self.tell(format!(
                "The rules are now \"{name}\". Stat lines, hit points and terms follow them; \
                 numbers, treasure and all that you have written stay as they are"
            )),
            CreatureCorrected { from, to, bands } => self.tell(format!(
                "\"{from}\" is mended to \"{to}\" in {}",
                counted(bands, "band", "bands")
            )),
            WordsCorrected { from, to, texts } => self.tell(format!(
                "\"{from}\" is mended to \"{to}\" in {}",
                counted(texts, "place", "places")
            )),
            StatLinesKept { names } => self.tell(format!(
                "No bestiary now has {}; the bands that are there keep their stat lines",
                quoted(&names)
            )),
            TableTaken(remark) => self.tell(remark.fact),
        }
    }

    fn pack(&mut self, name: &str, how: &str) {
        self.tell(format!("The pack \"{name}\" {how}. Nothing is rolled again"));
    }
}
