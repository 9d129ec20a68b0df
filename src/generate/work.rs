//! A piece of work on a dungeon, with streams of its own; and trying it until it is sound.

use super::dress::theme_of;
use super::layout::{self, Character, Draft, Idea, cell};
use super::rules::Rules;
use super::stack::Storey;
use super::tricks::Wishes;
use crate::dice::Stream;
use crate::dungeon::{Index, Level, Model, TrickKind};
use crate::error::{Error, ErrorKind, Result};
use crate::tables::Roller;

/// How many times a level is laid out afresh when its stairs will not fit, and a work is tried when
/// it fails its audit.
pub const ATTEMPTS: u32 = 30;
#[cfg(feature = "cli")]
pub const STEPS: u64 = 3;

/// A piece of work on a dungeon.
pub struct Work<'a> {
    pub rules: &'a Rules,
    pub seed: &'a str,
    /// Sets its streams apart from those of all other work.
    pub name: String,
    /// Called [`STEPS`] times for each level that is made.
    pub step: &'a (dyn Fn() + Sync),
}

impl Work<'_> {
    pub fn stream(&self, purpose: &str) -> Stream {
        Stream::new(self.seed, &format!("{}/{purpose}", self.name))
    }

    pub fn roller(&self, purpose: &str, depth: u32) -> Roller<'_> {
        Roller::new(
            &self.rules.tables,
            self.seed,
            &format!("{}/{purpose}", self.name),
            depth.into(),
        )
    }

    /// Does some work on a copy of a model, on new streams each time, until it fits and `verdict`
    /// finds no fault.
    pub fn until_sound(
        &self,
        before: &Model,
        verdict: impl Fn(&Index) -> Option<String>,
        attempt: impl Fn(&Work, &mut Model) -> Result<bool>,
    ) -> Result<Model> {
        let mut cause = String::from("there was no room for it");
        for number in 0..ATTEMPTS {
            let mut model = before.clone();
            if attempt(&Work { name: format!("{}/{number}", self.name), ..*self }, &mut model)? {
                match verdict(&Index::new(&model)) {
                    Some(fault) => cause = fault,
                    None => return Ok(model),
                }
            }
        }
        Err(Error::of(ErrorKind::NothingSound, format!("nothing sound could be dug: {cause}")))
    }

    /// With the idea of the level's theme, if there is a plan to tell of it. An offshoot has its
    /// special area instead, and no rock to spare.
    pub fn character(
        &self,
        seed: &str,
        level: &Level,
        works: Vec<TrickKind>,
    ) -> Result<Character<'_>> {
        let theme = theme_of(&mut self.roller("idea", level.depth), level)?;
        let idea = Idea::of(theme)?.filter(|_| self.rules.plans && !level.offshoot);
        let is_altered = self.rules.plans;
        Ok(Character { idea, is_altered, ..Character::of(seed, &self.rules.palette, level, works) })
    }

    /// A new level's districts, round whatever is on `start` already.
    pub fn raise(&self, level: Level, start: Option<&Draft>, again: u32) -> Result<Storey> {
        let blank = Draft::new(cell(level.size[0], level.size[1]));
        let start = start.unwrap_or(&blank);
        let wishes = Wishes::roll(
            self.rules,
            &mut self.stream(&format!("tricks/{}", level.id)),
            level.depth,
            start.sheets(),
        )?;
        let wishes = if level.offshoot { wishes.on_one_level() } else { wishes };
        let mut stream = self.stream(&format!("layout/{}/{again}", level.id));
        let mut character = self.character(self.seed, &level, wishes.works.clone())?;
        // A special area takes no stairs, and so may leave a small sheet with no room for them.
        character.special.take_if(|_| again >= 3 || (!level.offshoot && start.sheets() < 0.3));
        Ok(Storey::new(level, layout::raise(&mut stream, start, &character), wishes))
    }
}
