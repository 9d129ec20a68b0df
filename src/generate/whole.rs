//! Makes a whole Underworld: raises the levels, stacks them, and commits them.

use std::collections::VecDeque;

use super::plan::{self, Occasion};
use super::rules::Rules;
use super::stack::{Stack, Storey};
use super::work::{ATTEMPTS, Work};
use super::{Underworld, growth, lair, sample};
use crate::dungeon::{Index, Model, Place, audit, audit_stack};
use crate::error::{Error, Result};
use crate::tables::Account;

/// How many levels back the stack can be taken apart, to get out of a tight place.
const RETRACED: usize = 6;
/// A dungeon of this many levels starts with an offshoot.
const WITH_AN_OFFSHOOT: u32 = 6;

pub fn generate(options: &Underworld, rules: &Rules, step: &(dyn Fn() + Sync)) -> Result<Model> {
    let work = Work { rules, seed: &options.seed, name: "new".into(), step };
    let mut blank = options.unbuilt()?;
    let mut roller = work.roller("history", 0);
    if !rules.plans {
        blank.history = roller.sentence("Dungeon history")?;
        blank.rumours = (0..6).map(|_| roller.sentence("Rumour")).collect::<Result<_>>()?;
    }
    blank.name = options.name.clone().map_or_else(|| roller.sentence("Dungeon name"), Ok)?;
    blank.places.push(Place { name: Some("The surface".into()), ..Place::surface() });
    if options.is_blank {
        let levels = (1..=options.levels).map(|depth| options.level(depth)).collect();
        return Ok(Model { levels, history: String::new(), rumours: Vec::new(), ..blank });
    }

    blank.concept = rules.choices.concept(&mut roller)?.filter(|_| rules.plans);
    let verdict = |index: &Index| {
        let of_a_stack = options.rooms.is_none().then(|| audit_stack(index, options.sample));
        audit(index)
            .into_iter()
            .chain(of_a_stack.into_iter().flatten())
            .next()
            .map(|fault| fault.message().into())
    };
    let mut model = work.until_sound(&blank, verdict, |work, model| {
        if let Some(rooms) = options.rooms {
            return lair::dig(work, model, rooms as usize);
        }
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
        parents
            .into_iter()
            .take(8)
            .try_fold(false, |done, parent| Ok(done || growth::offshoot(work, model, parent)?))
    })?;
    if rules.plans {
        let takes_its_name = options.name.is_none() && !rules.has_own("Dungeon name");
        plan::keep(
            &mut model,
            rules,
            if takes_its_name { Occasion::Naming } else { Occasion::Rolling },
        )?;
        // A referee's own tales are told as well.
        if rules.has_own("Dungeon history") {
            let truth = std::mem::replace(&mut model.history, roller.sentence("Dungeon history")?);
            model.story.iter_mut().for_each(|story| story.truth.clone_from(&truth));
        }
        for _ in (0..6).filter(|_| rules.has_own("Rumour")) {
            model.rumours.push(roller.sentence("Rumour")?);
        }
    }
    Ok(model)
}

fn stack(options: &Underworld, work: &Work) -> Result<Option<Stack>> {
    let storeys = crate::threads::each((1..=options.levels).collect(), |depth| {
        let storey = work.raise(options.level(depth), None, 0);
        (work.step)();
        storey
    });
    let mut raised: Vec<Option<Storey>> =
        storeys.into_iter().map(|storey| storey.map(Some)).collect::<Result<_>>()?;
    let mut stack = Stack::default();
    let mut before = VecDeque::new();
    let mut tries = vec![0; raised.len()];
    while let Some(first) = raised.get_mut(stack.storeys.len()) {
        let depth = stack.storeys.len() as u32 + 1;
        let again = &mut tries[stack.storeys.len()];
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
            // The level above may be the one with no room left, so now and then it is raised afresh
            // too.
            None if (*again).is_multiple_of(6) => {
                before.pop_front().into_iter().for_each(|before| stack.take_back(before))
            }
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

impl Underworld {
    /// The dungeon, and an account of its packs. `step` is called [`STEPS`](super::STEPS) times for
    /// each level.
    pub(crate) fn build(&self, step: &(dyn Fn() + Sync)) -> Result<(Model, Account)> {
        let rules = self.rules()?;
        Ok((generate(self, &rules, step)?, rules.account))
    }
}
