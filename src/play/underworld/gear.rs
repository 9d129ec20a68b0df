//! Who is in the party, and what they carry.

use std::ops::RangeInclusive;

use super::outing::Outing;
use crate::action::Outfit;
use crate::error::{Error, Result};
use crate::event::ExpeditionEvent;

const SIZES: RangeInclusive<u32> = 1..=30;
const STOCKS: RangeInclusive<u32> = 0..=1000;

impl Outing<'_, '_> {
    pub(super) fn equip(&mut self, outfit: &Outfit) -> Result<()> {
        let party = self.party();
        party.size = within("size", outfit.size, SIZES)?.or(party.size);
        party.torches = within("torches", outfit.torches, STOCKS)?.unwrap_or(party.torches);
        party.oil = within("oil", outfit.oil, STOCKS)?.unwrap_or(party.oil);
        party.spikes = within("spikes", outfit.spikes, STOCKS)?.unwrap_or(party.spikes);
        party.elf = outfit.elf.unwrap_or(party.elf);
        party.dwarf = outfit.dwarf.unwrap_or(party.dwarf);
        party.laden = outfit.laden.unwrap_or(party.laden);
        let party = Box::new(party.clone());
        self.emit(ExpeditionEvent::Equipped {
            size: party.size.unwrap_or(self.rules.party),
            party,
        });
        if self.inside().is_ok() {
            self.kindle();
        }
        Ok(())
    }
}

fn within(what: &str, count: Option<u32>, range: RangeInclusive<u32>) -> Result<Option<u32>> {
    match count {
        Some(count) if !range.contains(&count) => Err(Error::new(
            format!("\"{what} {count}\" cannot be said of the party"),
            format!("give {} to {}", range.start(), range.end()),
        )),
        _ => Ok(count),
    }
}
