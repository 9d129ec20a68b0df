//! What is known of a creature, by its name.

use super::conversion::Conversion;
use super::{Scale, StatBlock, Stats, counted};
use crate::dice::Dice;
use crate::error::Result;
use crate::tables::{Kit, KitKind, Row, Tables};

#[derive(Clone, Copy, PartialEq)]
pub enum Nature {
    Living,
    /// It makes no sound.
    Undead,
}

/// One that no bestiary has comes alone, with no stat line.
pub struct Beast<'a> {
    tables: &'a Tables,
    name: &'a str,
    pub block: Option<&'a StatBlock>,
}

impl<'a> Beast<'a> {
    /// By what one of them is called, or many.
    pub fn named(tables: &'a Tables, name: &'a str) -> Self {
        Self { tables, name, block: tables.bestiary.find(name) }
    }

    pub fn of(tables: &'a Tables, block: &'a StatBlock) -> Self {
        Self { tables, name: &block.name, block: Some(block) }
    }

    pub fn is_known(&self) -> bool {
        self.block.is_some()
    }

    /// The name that a dungeon keeps it by.
    pub fn listed_as(&self) -> &'a str {
        self.block.map_or(self.name, |block| &block.name)
    }

    /// What `count` of them are called.
    pub fn called(&self, count: u32) -> &'a str {
        self.block.map_or(self.name, |block| if count == 1 { &block.one } else { &block.many })
    }

    /// What the plan has for creatures of its name.
    pub fn kit(&self) -> Option<Kit<'a>> {
        let names = [self.listed_as(), self.called(2)];
        names.into_iter().find_map(|name| self.tables.kit(KitKind::Monster, name))
    }

    /// The name of its table of what it is doing, if it has one.
    pub fn doings(&self) -> Option<String> {
        let names = [self.listed_as(), self.called(2)].map(|name| format!("Doing: {name}"));
        names.into_iter().find(|name| self.tables.find(name).is_some())
    }

    fn conversion(&self) -> Option<Conversion<'a>> {
        match &self.block?.stats {
            Stats::Ours(figures) => Some(Conversion::new(self.tables, self.block?, figures)),
            Stats::Written(_) => None,
        }
    }

    /// Such as "HD 1, AC 6, move 90; fights to the last".
    pub fn stat_line(&self) -> String {
        match self.block.map(|block| &block.stats) {
            Some(Stats::Written(line)) => line.clone(),
            _ => self.conversion().map(|it| it.stat_line()).unwrap_or_default(),
        }
    }

    pub fn hit_points(&self) -> Result<Option<Dice>> {
        let converted = self.conversion().map(|it| it.hit_points()).transpose()?.flatten();
        Ok(converted.or_else(|| self.block?.hit_points.clone()))
    }

    pub fn number(&self) -> Option<&'a Dice> {
        self.block?.number.as_ref()
    }

    /// Its danger as hit dice, whichever game it is from.
    pub fn might(&self) -> Option<f64> {
        let danger = self.block?.danger?;
        Some(match danger.scale {
            Scale::Challenge => self.tables.by_challenge(danger.figure, "Hit dice")?,
            Scale::HitDice | Scale::Guess => danger.figure,
        })
    }

    /// What one of them counts for in a budget: as its challenge says, or as the game converts it.
    pub fn experience(&self) -> Option<u32> {
        let block = self.block?;
        let danger = block.danger?;
        let experience = match danger.scale {
            Scale::Challenge => block
                .experience
                .or_else(|| Some(self.tables.by_challenge(danger.figure, "XP")? as u32)),
            Scale::HitDice | Scale::Guess => {
                let table = self.tables.find("By hit dice")?;
                table.cell(table.row_for(danger.figure as i64), "XP").replace(',', "").parse().ok()
            }
        };
        experience.map(|points| points.max(1))
    }

    pub fn nature(&self) -> Nature {
        if self.block.is_some_and(|it| it.is_undead) { Nature::Undead } else { Nature::Living }
    }

    /// Whether its doings were written for one of it.
    pub fn is_a_loner(&self) -> bool {
        self.number().is_some_and(|number| number.range(1).1 <= 1)
    }

    pub fn haunts_passages(&self) -> bool {
        self.block.is_some_and(|block| block.haunts_passages)
    }

    pub fn retinue(&self) -> Option<&'a str> {
        self.block.map(|block| block.retinue.as_str()).filter(|retinue| !retinue.is_empty())
    }

    /// Each kind in its retinue, with the dice for how many.
    pub fn followers(&self) -> impl Iterator<Item = (Option<Dice>, &'a str)> + use<'a> {
        self.retinue().into_iter().flat_map(|all| all.split(',')).map(counted)
    }
}

impl Tables {
    /// A figure in the row of `Challenges` for the greatest challenge that is no more than this.
    fn by_challenge(&self, challenge: f64, column: &str) -> Option<f64> {
        let table = self.find_or_usual("Challenges")?;
        let figure =
            |row: &Row, column: &str| table.cell(row, column).replace(',', "").parse::<f64>().ok();
        let is_reached = |row: &&Row| figure(row, "Figure").is_some_and(|own| own <= challenge);
        figure(table.rows.iter().rfind(is_reached)?, column)
    }
}
