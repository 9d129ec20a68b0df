//! Makes a whole Underworld: raises the levels, stacks them, and commits them.

use std::collections::VecDeque;

use super::commit::Work;
use super::layout::{self, Character, Draft, cell};
use super::rules::Rules;
use super::stack::{Stack, Storey};
use super::tricks::Wishes;
use super::{Underworld, growth, sample};
use crate::dungeon::{Fault, Index, Level, Model, Place, PlaceKind, SURFACE, audit, audit_stack};
use crate::error::{Error, Result};

/// How many times a level is laid out afresh when its stairs will not fit, and a work is tried when it fails its audit.
pub const ATTEMPTS: u32 = 30;
/// How many levels back the stack can be taken apart, to get out of a tight place.
const RETRACED: usize = 6;
/// A dungeon of this many levels starts with an offshoot.
const WITH_AN_OFFSHOOT: u32 = 6;

pub fn generate(options: &Underworld, rules: &Rules, step: &(dyn Fn() + Sync)) -> Result<Model> {
    let work = Work { rules, seed: &options.seed, name: "new".into(), step };
    let mut blank = options.unbuilt()?;
    let mut roller = work.roller("history", 0);
    blank.history = roller.sentence("Dungeon history")?;
    blank.rumours = (0..6).map(|_| roller.sentence("Rumour")).collect::<Result<_>>()?;
    blank.name = options.name.clone().map_or_else(|| roller.sentence("Dungeon name"), Ok)?;
    blank.places.push(Place {
        id: SURFACE.into(),
        kind: PlaceKind::Surface,
        name: Some("The surface".into()),
        ..Place::default()
    });
    if options.is_blank {
        let levels = (1..=options.levels).map(|depth| options.level(depth)).collect();
        return Ok(Model { levels, history: String::new(), rumours: Vec::new(), ..blank });
    }

    let verdict = |index: &Index| audit(index).into_iter().chain(audit_stack(index, options.sample)).next();
    work.until_sound(&blank, verdict, |work, model| {
        let is_built = if options.sample {
            sample::lay(work, model)?;
            (1..options.levels).try_fold(true, |so_far, _| {
                Ok::<_, Error>(so_far && growth::extend(work, model, Some(options.level(0).size))?)
            })?
        } else {
            stack(options, work)?.map(|stack| work.commit(model, stack, 0)).transpose()?.is_some()
        };
        if !is_built || options.levels < WITH_AN_OFFSHOOT {
            return Ok(is_built);
        }
        let parents = work.stream("offshoot").shuffled(1..options.levels as usize - 1);
        parents.into_iter().take(8).try_fold(false, |done, parent| Ok(done || growth::offshoot(work, model, parent)?))
    })
}

impl Work<'_> {
    /// Does some work on a copy of a model, on new streams each time, until it fits and `verdict` finds no fault.
    pub fn until_sound(
        &self,
        before: &Model,
        verdict: impl Fn(&Index) -> Option<Fault>,
        attempt: impl Fn(&Work, &mut Model) -> Result<bool>,
    ) -> Result<Model> {
        let mut cause = String::from("there was no room for it");
        for number in 0..ATTEMPTS {
            let mut model = before.clone();
            if attempt(&Work { name: format!("{}/{number}", self.name), ..*self }, &mut model)? {
                match verdict(&Index::new(&model)) {
                    Some(fault) => cause = fault.message().into(),
                    None => return Ok(model),
                }
            }
        }
        Err(Error::new(format!("nothing sound could be dug: {cause}"), "try another seed or level, or a larger sheet"))
    }

    /// A new level's districts, round whatever is on `start` already.
    pub fn raise(&self, level: Level, start: Option<&Draft>, again: u32) -> Result<Storey> {
        let blank = Draft::new(cell(level.size[0], level.size[1]));
        let start = start.unwrap_or(&blank);
        let wishes =
            Wishes::roll(self.rules, &mut self.stream(&format!("tricks/{}", level.id)), level.depth, start.sheets())?;
        let wishes = if level.offshoot { wishes.on_one_level() } else { wishes };
        let mut stream = self.stream(&format!("layout/{}/{again}", level.id));
        let mut character = Character::of(self.seed, &level, wishes.works.clone());
        // A special area takes no stairs, and so may leave a small sheet with no room for them.
        character.special.take_if(|_| again >= 3 || (!level.offshoot && start.sheets() < 0.3));
        Ok(Storey::new(level, layout::raise(&mut stream, start, &character), wishes))
    }
}

fn stack(options: &Underworld, work: &Work) -> Result<Option<Stack>> {
    let storeys = crate::each((1..=options.levels).collect(), |depth| {
        (work.raise(options.level(depth), None, 0), (work.step)()).0
    });
    let mut raised: Vec<Option<Storey>> = storeys.into_iter().map(|storey| storey.map(Some)).collect::<Result<_>>()?;
    let (mut stack, mut before, mut tries) = (Stack::default(), VecDeque::new(), vec![0; raised.len()]);
    while let Some(first) = raised.get_mut(stack.storeys.len()) {
        let (depth, again) = (stack.storeys.len() as u32 + 1, &mut tries[stack.storeys.len()]);
        let storey = first
            .take()
            .inspect(|_| (work.step)())
            .map_or_else(|| work.raise(options.level(depth), None, *again), Ok)?;
        let mut stream = work.stream(&format!("stack/{depth}/{again}"));
        *again += 1;
        let added = (storey.draft.rooms().count() >= 6)
            .then(|| stack.add(&mut stream, storey, depth == options.levels))
            .flatten();
        match added {
            Some(added) => {
                before.push_front(added);
                before.truncate(RETRACED);
            }
            None if *again > ATTEMPTS * 3 => return Ok(None),
            // The level above may be the one with no room left, so now and then it is raised afresh too.
            None if *again % 6 == 0 => before.pop_front().into_iter().for_each(|before| stack.take_back(before)),
            None => {}
        }
    }
    for storey in 0..stack.storeys.len() {
        stack.skip(&mut work.stream(&format!("skip/{storey}")), storey);
    }
    for storey in 0..stack.storeys.len() {
        stack.fit_tricks(&mut work.stream(&format!("stairs/{storey}")), storey);
    }
    Ok(Some(stack))
}
