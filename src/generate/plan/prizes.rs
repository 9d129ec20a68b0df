//! Prizes: whose each was, how it is kept, and three clues to it. And the worth of jewellery.

use super::planner::{Aim, Planner};
use crate::dungeon::{Concern, Jewel, LinkKind, Tale, Tie};
use crate::error::Result;
use crate::generate::things::BY_DEPTH;
use crate::tables::{Kit, KitKind};
use crate::words::{capitalised, sentence};

/// A jewel's worth is rounded to this many gold pieces.
const ROUND: i64 = 10;
/// Beside a prize's centrepiece.
const LESSER_PIECES: usize = 2;

impl<'a> Planner<'a> {
    /// One of those that grow with depth.
    pub fn figure(&mut self, column: &str) -> Result<i64> {
        let table = self.roller.tables.get(BY_DEPTH)?.needs(&[column])?;
        let dice = table.dice_in(table.row_for(self.roller.party_level()), column)?;
        Ok(self.roller.dice(&dice).clamp(0, 1_000_000))
    }

    /// A trifle is not worth a trap, or a paragraph.
    pub fn hide_simply(&mut self, room: usize) -> Result<()> {
        let most = self.figure("Trifle")? as u64;
        let hoard = self.place(room).stock.treasure.as_ref();
        let is_a_trifle = hoard.is_some_and(|hoard| {
            let is_slight =
                hoard.worth(self.rules.silver_to_gold) <= most && hoard.magic.is_empty();
            is_slight && hoard.concealment.is_some()
        });
        let kit = self.roller.tables.kit(KitKind::Plan, "caches");
        if let Some(kit) = kit.filter(|_| is_a_trifle && !self.rules.has_own("Concealment")) {
            let words = self.line(kit, "small", &[])?;
            let hoard = self.model.places[room].stock.treasure.iter_mut();
            hoard.for_each(|hoard| hoard.concealment = Some(words.clone()));
        }
        Ok(())
    }

    /// Makes the jewellery of a hoard that has just been rolled suit its depth.
    pub fn appraise(&mut self, room: usize) -> Result<()> {
        let is_guarded = !self.place(room).stock.creatures.is_empty();
        let percent = self.figure("Jewellery")? / if is_guarded { 1 } else { 2 };
        let hoard = self.model.places[room].stock.treasure.iter_mut();
        for jewel in hoard.flat_map(|hoard| &mut hoard.jewellery) {
            let worth = i64::from(jewel.value) * percent / 100 / ROUND * ROUND;
            jewel.value = worth.clamp(ROUND, u32::MAX.into()) as u32;
        }
        Ok(())
    }

    /// The level's prizes share the worth of its centrepieces, so that one is as rich as three.
    pub fn make_a_prize(&mut self, room: usize, among: usize) -> Result<Option<Kit<'a>>> {
        let Some(kit) = self.deal_kit(KitKind::Prize, |_| true) else { return Ok(None) };
        let tale = Tale { name: self.line(kit, "name", &[])?, text: self.line(kit, "tale", &[])? };
        let is_guarded = !self.place(room).stock.creatures.is_empty();
        let share = self.figure("Prizes")? / among as i64 / if is_guarded { 1 } else { 2 };
        let value = (share / ROUND * ROUND) as u32;
        let mut centrepiece = Jewel { name: self.line(kit, "treasure", &[])?, value };
        let kept = self.line(kit, "kept", &[])?;
        let stock = &mut self.model.places[room].stock;
        let hoard = stock.treasure.get_or_insert_default();
        // One fine piece is remembered, and a list of ten is not.
        for lesser in hoard.jewellery.drain(LESSER_PIECES.min(hoard.jewellery.len())..) {
            centrepiece.value = centrepiece.value.saturating_add(lesser.value);
        }
        hoard.jewellery.insert(0, centrepiece);
        // What nothing guards is not to be the richest on the level, by the luck of one gem.
        hoard
            .gems
            .iter_mut()
            .filter(|_| !is_guarded)
            .for_each(|gem| *gem = value.div_ceil(500).saturating_mul(100).min(*gem));
        hoard.container = Some(kept);
        hoard.concealment = None;
        stock.prize = true;
        stock.tale = Some(tale);
        if let Some(piece) = kit.part("prize") {
            self.lay(room, piece, &[], Some(Tie::Prize))?;
        }
        let level = self.level_of(room);
        for clue in kit.parts("clue") {
            if let Some(host) = self.host_toward(level, room, LinkKind::Clue) {
                let aim = Aim { kind: LinkKind::Clue, to: room, concern: Some(Concern::Prize) };
                self.lay_link(host, aim, clue, &[])?;
            }
        }
        Ok(Some(kit))
    }

    /// What the key says of a prize that has become the dungeon's goal.
    pub fn as_a_goal(&self, room: usize) -> String {
        let tale = self.place(room).stock.tale.clone().unwrap_or_default();
        format!("{} {}", sentence(&tale.name), capitalised(&tale.text))
    }
}
