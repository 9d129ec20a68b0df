//! A level's short table of wanderers: mostly its residents, on their errands.

use super::bands::look_in;
use super::factions::Founded;
use super::planner::Planner;
use crate::dungeon::{Creature, FactionId};
use crate::error::Result;
use crate::tables::Kit;

/// The dice that a referee has. The table is cut to fit one of them.
const DICE: [usize; 5] = [12, 10, 8, 6, 4];
/// Of all the factions together; but each has two or three.
const ERRANDS: usize = 6;

impl<'a> Planner<'a> {
    pub fn errand(
        &mut self,
        kit: Kit<'a>,
        creature: &str,
        faction: &FactionId,
    ) -> Result<Creature> {
        let band = self.band(creature, "errand", None)?;
        Ok(Creature {
            doing: self.line(kit, "errand", &[])?,
            is_doing_whole: true,
            hit_points: Vec::new(),
            faction: Some(faction.clone()),
            look: look_in(kit).or(band.look.clone()),
            ..band
        })
    }

    /// A level that came with a table of its own keeps that.
    /// A `servant` of the power takes the place of the last band.
    pub fn send_out_wanderers(
        &mut self,
        level: usize,
        factions: &[Founded<'a>],
        servant: Option<Creature>,
    ) -> Result<()> {
        if !self.model.levels[level].wanderers.is_empty() {
            return Ok(());
        }
        let mut bands = Vec::new();
        let errands = ERRANDS.div_ceil(factions.len().max(1)).clamp(2, 3);
        for founded in (0..errands).flat_map(|_| factions) {
            let id = self.model.factions[founded.at].id.clone();
            bands.push(self.errand(founded.kit, &founded.creature, &id)?);
        }
        let rooms = self.terrain.rooms_on(level).iter();
        let rooms = rooms.filter(|room| self.terrain.spot(**room).hidden_by.is_none());
        let mut roaming: Vec<String> = rooms
            .flat_map(|room| self.place(*room).stock.creatures.first())
            .filter(|band| band.faction.is_none() && !band.deadly && band.list.is_some())
            .filter(|band| !self.is_alone(&band.name))
            .map(|band| band.name.clone())
            .collect();
        roaming.sort();
        roaming.dedup();
        for name in roaming {
            let band = self.band(&name, "errand", None)?;
            bands.push(Creature { doing: String::new(), hit_points: Vec::new(), ..band });
        }
        let omens = self.model.levels[level].omens().len();
        let faces = DICE.into_iter().find(|faces| *faces <= bands.len() + omens);
        bands.truncate(faces.map_or(bands.len(), |faces| faces.saturating_sub(omens).max(1)));
        bands.sort_by_key(|band| (band.faction.is_none(), band.faction.clone()));
        if let Some((last, servant)) = bands.last_mut().zip(servant) {
            *last = servant;
        }
        self.model.levels[level].wanderers = bands.into_iter().map(|band| vec![band]).collect();
        Ok(())
    }
}
