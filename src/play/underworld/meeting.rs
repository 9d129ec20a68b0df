//! Meeting creatures, and what becomes of them.

use super::Outing;
use crate::dice::Dice;
use crate::dungeon::{Creature, DeedKind, Fate, Place, Verdict};
use crate::error::{Error, Result};
use crate::generate::stock::wandering_band;
use crate::tables::Beast;
use crate::words::listed;

impl Outing<'_, '_> {
    pub(super) fn named(&self, bands: &[Creature]) -> String {
        let name = |band: &Creature| band.counted(&self.rules.tables);
        listed(&bands.iter().map(name).collect::<Vec<_>>())
    }

    pub(super) fn wanderer(&mut self) -> Result<()> {
        let level =
            self.edit.levels.iter().find(|level| Some(&level.id) == self.here().level.as_ref());
        let bands = match level.map(|level| &level.wanderers).filter(|own| !own.is_empty()) {
            Some(own) => {
                let face = self.roller.throw("creature", &Dice::plain(1, own.len() as u32))?;
                own[face as usize - 1]
                    .iter()
                    .map(|band| band.with_hit_points(&mut self.roller))
                    .collect::<Result<_>>()?
            }
            None => wandering_band(
                self.rules,
                &mut self.roller,
                self.edit.expedition.size.unwrap_or(self.rules.party),
            )?,
        };
        self.meet(&bands, true)?;
        self.party().met.extend(bands);
        self.is_waylaid = true;
        Ok(())
    }

    /// Surprise on each side, the distance, and the reaction.
    pub(super) fn meet(&mut self, bands: &[Creature], is_wandering: bool) -> Result<()> {
        let surprise = (self.d6("surprise")? <= 2, self.d6("surprise")? <= 2);
        let dice: Dice = if surprise == (false, false) { "2d4x10" } else { "1d3x10" }.parse()?;
        let (size, is_closed_in) =
            (self.here().outline.bounds().size(), self.here().is_room() && !is_wandering);
        let farthest =
            if is_closed_in { i64::from(size.x.max(size.y) / 100 * 10).max(10) } else { i64::MAX };
        let feet = self.roller.throw("distance", &dice)?.min(farthest);
        let reaction = match self.roller.throw("reaction", &Dice::plain(2, 6))? {
            ..=5 => "hostile",
            6..=8 => "unsure",
            _ => "friendly",
        };
        let surprise = match surprise {
            (true, true) => "Both sides are surprised",
            (true, false) => "The party is surprised",
            (false, true) => "The creatures are surprised",
            (false, false) => "Nobody is surprised",
        };
        let (names, what) = (self.named(bands), if is_wandering { "Wandering" } else { "Meeting" });
        let figures = bands.iter().map(|band| {
            let hit_points: Vec<String> = band.hit_points.iter().map(u32::to_string).collect();
            let stats =
                is_wandering.then(|| band.stat_line(&Beast::named(&self.rules.tables, &band.name)));
            stats
                .into_iter()
                .chain((!hit_points.is_empty()).then(|| format!("hp {}", hit_points.join(", "))))
        });
        let figures: Vec<String> =
            figures.flatten().filter(|figures| !figures.is_empty()).collect();
        let figures =
            if figures.is_empty() { String::new() } else { format!(" ({})", figures.join("; ")) };
        let referee = format!("{what}: {names}{figures}, at {feet} feet, {reaction}. {surprise}");
        let (players, remembered) = match self.has_light() {
            true => {
                (format!("You meet {names}, {feet} feet away. {surprise}"), format!("Met {names}"))
            }
            false => {
                ("Something is with you in the dark".into(), "Met something in the dark".into())
            }
        };
        self.happen(referee, players);
        self.note_down(
            DeedKind::Meeting,
            format!(
                "{names}{} in {}, {reaction}",
                if is_wandering { " wandering" } else { "" },
                self.here().in_the_key()
            ),
            remembered,
            0,
        );
        Ok(())
    }

    /// Marks the creatures that are named;
    /// or else the wanderers, or else all that are at large here.
    pub(super) fn deal_with(&mut self, fate: Fate, words: &str) -> Result<()> {
        let verdict = Verdict::read(fate, words);
        let at = self.inside()?;
        let tables = &self.rules.tables;
        let wanderers = verdict.among(self.edit.expedition.met.clone(), tables);
        let residents = verdict.among_those_in(self.here(), tables);
        let dealt_with = if !wanderers.is_empty() {
            let part = verdict.part_of(&wanderers, tables)?;
            let met = &mut self.party().met;
            for band in met.iter_mut().filter(|band| wanderers.contains(band)) {
                *band = band.less(part.as_ref().map_or(band.count, |part| part.count));
            }
            met.retain(|band| band.count > 0);
            part.map_or(wanderers, |part| vec![part])
        } else if !residents.is_empty() {
            verdict.pass(self.edit.at::<Place>(at), residents, tables)?
        } else {
            return Err(Error::cannot(format!(
                "{} has no such creatures to deal with",
                self.here().in_the_key()
            )));
        };
        let words = format!("{}: {}", self.named(&dealt_with), verdict.fate.words());
        let theirs = if self.has_light() { words.clone() } else { String::new() };
        self.note_down(DeedKind::Meeting, words.clone(), theirs, 0);
        self.tell(words);
        Ok(())
    }
}
