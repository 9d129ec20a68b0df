//! Who is in the party, and what they carry.

use super::Outing;
use crate::error::{Error, Result};

impl Outing<'_, '_> {
    /// `party size 5 elf no dwarf laden torches 6 oil 2 spikes 12`
    pub(super) fn equip(&mut self, words: &str) -> Result<()> {
        let wrong = |word: &str| {
            Error::new(
                format!("\"{word}\" cannot be said of the party"),
                "write it like: party size 5 elf no dwarf laden torches 6 oil 2 spikes 12",
            )
        };
        // A bare "no" goes with the word after it.
        let words = (words.to_lowercase().replace(',', " ") + " ").replace("=no ", "=off ");
        let words: Vec<&str> = words.split([' ', '=']).filter(|word| !word.is_empty()).collect();
        let mut words = words.into_iter().peekable();
        while let Some(word) = words.next() {
            let (word, is_on) = if ["no", "not"].contains(&word) {
                (words.next().unwrap_or(word), false)
            } else {
                (word, true)
            };
            let is_on =
                is_on && words.next_if(|next| ["yes", "on", "off"].contains(next)) != Some("off");
            let mut count = |most: u32| {
                words
                    .next()
                    .and_then(|count| count.parse::<u32>().ok())
                    .filter(|count| *count <= most)
                    .ok_or_else(|| wrong(word))
            };
            let party = self.party();
            match word {
                "elf" => party.elf = is_on,
                "dwarf" | "halfling" => party.dwarf = is_on,
                "laden" => party.laden = is_on,
                "unladen" => party.laden = !is_on,
                "size" => {
                    party.size = Some(
                        Some(count(30)?).filter(|size| *size > 0).ok_or_else(|| wrong("size 0"))?,
                    )
                }
                "torches" => party.torches = count(1000)?,
                "oil" | "flasks" => party.oil = count(1000)?,
                "spikes" => party.spikes = count(1000)?,
                _ => return Err(wrong(word)),
            }
        }
        let party = &self.edit.expedition;
        let kinds = [
            (party.elf, ", with an elf"),
            (party.dwarf, ", with a dwarf or halfling"),
            (party.laden, ", laden"),
        ];
        let kinds: String = kinds.iter().filter(|(is, _)| *is).map(|(_, words)| *words).collect();
        let size = party.size.unwrap_or(self.rules.party);
        self.tell(format!(
            "The party is {size} strong{kinds}. Torches {}, oil {}, spikes {}",
            party.torches, party.oil, party.spikes
        ));
        if self.inside().is_ok() {
            self.kindle();
        }
        Ok(())
    }
}
