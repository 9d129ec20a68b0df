//! Deals kits and their rows so that none comes twice in a dungeon until all have come.

use std::collections::BTreeMap;

use crate::dice::Stream;
use crate::dungeon::Model;
use crate::tables::{Kit, Part, Roller};

pub struct Dealer {
    uses: BTreeMap<String, u32>,
    /// Since this was last emptied.
    pub dealt: Vec<String>,
}

impl Dealer {
    pub fn of(model: &Model) -> Self {
        let mut uses = BTreeMap::new();
        for card in model.levels.iter().flat_map(|level| &level.plan).flat_map(|plan| &plan.dealt) {
            *uses.entry(card.clone()).or_default() += 1;
        }
        Self { uses, dealt: Vec::new() }
    }

    /// Of two that are as fresh, the theme's comes first.
    pub fn kit<'a>(&mut self, roller: &mut Roller, kits: &[Kit<'a>]) -> Option<Kit<'a>> {
        let staleness = |kit: &Kit| {
            self.uses_of(kit.name()) * 2 + u32::from(kit.is_under_the_theme(roller.tables))
        };
        let kit = least_used(&mut roller.stream, kits, staleness)?;
        self.count(kit.name().into());
        Some(kit)
    }

    pub fn part<'a>(&mut self, stream: &mut Stream, kit: Kit<'a>, name: &str) -> Option<Part<'a>> {
        let parts: Vec<Part> = kit.parts(name).collect();
        if parts.len() == 1 {
            return parts.first().copied();
        }
        self.among(stream, &parts)
    }

    pub fn among<'a>(&mut self, stream: &mut Stream, parts: &[Part<'a>]) -> Option<Part<'a>> {
        let part = least_used(stream, parts, |part| self.uses_of(&card(*part)))?;
        self.count(card(part));
        Some(part)
    }

    /// None once each has come.
    pub fn fresh_part<'a>(
        &mut self,
        stream: &mut Stream,
        kit: Kit<'a>,
        name: &str,
    ) -> Option<Part<'a>> {
        let fresh: Vec<Part> = kit.parts(name).filter(|it| self.uses_of(&card(*it)) == 0).collect();
        let part = least_used(stream, &fresh, |_| 0)?;
        self.count(card(part));
        Some(part)
    }

    pub fn uses_of(&self, card: &str) -> u32 {
        self.uses.get(card).copied().unwrap_or(0)
    }

    pub fn count(&mut self, card: String) {
        *self.uses.entry(card.clone()).or_default() += 1;
        self.dealt.push(card);
    }
}

pub fn card(part: Part) -> String {
    format!("{}#{}", part.table.name, part.row.index)
}

/// One of those that tie is taken by chance.
pub fn least_used<T: Copy>(stream: &mut Stream, all: &[T], uses: impl Fn(&T) -> u32) -> Option<T> {
    let uses: Vec<u32> = all.iter().map(uses).collect();
    let least = *uses.iter().min()?;
    let tied: Vec<usize> = (0..all.len()).filter(|at| uses[*at] == least).collect();
    Some(all[stream.pick(&tied)])
}
