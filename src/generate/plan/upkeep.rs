//! Keeping the plan: mending it, planning what is new, and wording its directions afresh.

use super::bands::listings;
use super::days::{News, Passing};
use super::dealer::Dealer;
use super::directions::Directions;
use super::loose_ends::Survey;
use super::news::PlanEvent;
use super::planner::Planner;
use super::terrain::Terrain;
use crate::dice::Cup;
use crate::dungeon::{Awaiting, Index, LevelId, LinkKind, Model, PlaceId, audit_locks};
use crate::error::Result;
use crate::generate::Rules;
use crate::generate::wardrobe::Wardrobe;
use crate::tables::Roller;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// The dungeon is new, and takes its name from its story.
    Naming,
    /// Any room that awaits the plan has just been rolled.
    Rolling,
    /// The referee has asked for a plan, so the hoards are not new.
    Asked,
}

/// Whether [`keep`] would change anything. It is much the quicker.
pub fn needs_keeping(model: &Model, rules: &Rules) -> bool {
    let has_new_rooms = model.places.iter().any(|place| place.stock.awaiting != Awaiting::Nothing);
    if has_new_rooms || model.ways.iter().any(|way| way.is_new) {
        return true;
    }
    if model.links.is_empty() && model.factions.is_empty() && model.story.is_none() {
        return false;
    }
    let index = Index::new(model);
    let terrain = Terrain::of(&index);
    Survey::new(model, &terrain).has_loose_ends()
        || !rewordings(model, &terrain, rules).is_empty()
        || !audit_locks(&index).is_empty()
}

/// Has the rooms of some levels await the plan, but for those that were written in or played.
/// Says whether there were any.
pub fn offer_to_the_plan(model: &mut Model, levels: &[LevelId]) -> bool {
    let mut has_offered = false;
    for place in model.places.iter_mut().filter(|place| place.is_room()) {
        let is_untouched = !place.is_the_referees() && place.played == Default::default();
        if is_untouched && place.level.as_ref().is_some_and(|level| levels.contains(level)) {
            let is_by_the_dice = place.stock.creatures.iter().take(1).all(|it| it.list.is_some());
            place.stock.awaiting = if is_by_the_dice { Awaiting::Cast } else { Awaiting::Words };
            has_offered = true;
        }
    }
    has_offered
}

pub fn keep(model: &mut Model, rules: &Rules, occasion: Occasion) -> Result<Vec<PlanEvent>> {
    with_a_planner(model, rules, |mut planner| planner.keep(occasion).map(|()| planner.events))
}

/// The plan is mended afterwards, which the bulletin has no room to tell of.
pub fn let_days_pass(
    model: &mut Model,
    rules: &Rules,
    passing: &Passing,
    cup: Cup,
) -> Result<(Vec<News>, Cup)> {
    with_a_planner(model, rules, |mut planner| {
        planner.roller.cup = Some(cup);
        let news = planner.let_days_pass(passing)?;
        let cup = planner.roller.cup.take().unwrap_or_default();
        planner.keep(Occasion::Rolling)?;
        Ok((news, cup))
    })
}

fn with_a_planner<T>(
    model: &mut Model,
    rules: &Rules,
    work: impl FnOnce(Planner) -> Result<T>,
) -> Result<T> {
    let terrain = Terrain::of(&Index::new(model));
    let seed = model.seed.clone();
    let mut roller = Roller::new(&rules.tables, &seed, "plan", 1);
    roller.round = format!("{}/plan/", model.action_name());
    roller.cut = (model.levels.len() + model.factions.len()) as i64;
    roller.turn_to("start");
    work(Planner {
        dealer: Dealer::of(model),
        listings: listings(rules)?,
        next_link: model.next_link_number(),
        old_links: model.links.len(),
        model,
        rules,
        terrain: &terrain,
        roller,
        events: Vec::new(),
    })
}

impl Planner<'_> {
    fn keep(&mut self, occasion: Occasion) -> Result<()> {
        let lacks = self.clear_loose_ends()?;
        let all = 0..self.model.levels.len();
        let levels: Vec<usize> =
            all.filter(|level| !self.awaiting(*level, Awaiting::Words).is_empty()).collect();
        let is_new = |level: &usize| {
            let rooms = self.terrain.rooms_on(*level).len();
            let awaiting = self.awaiting(*level, Awaiting::Words).len();
            let is_peopled = self.terrain.rooms_on(*level).iter().any(|room| {
                self.place(*room).stock.creatures.iter().any(|band| band.faction.is_some())
            });
            let is_mostly_new = awaiting * 2 > rooms || occasion == Occasion::Asked;
            is_mostly_new && (!is_peopled || self.model.levels[*level].plan.is_none())
        };
        let new: Vec<usize> = levels.iter().copied().filter(is_new).collect();

        let goal = self.see_to_the_story(&new, lacks.has_lost_its_goal, occasion)?;

        for &level in &levels {
            self.go_to(level);
            let rolled = self.awaiting(level, Awaiting::Words);
            for room in rolled.into_iter().filter(|_| occasion != Occasion::Asked) {
                self.appraise(room)?;
                self.hide_simply(room)?;
            }
            if new.contains(&level) {
                self.clear_the_plan_of(level);
                self.plan_level(level)?;
            } else {
                self.take_in_rooms(level)?;
            }
            self.note_what_was_dealt(level);
        }
        if self.model.lair().is_some() && !new.is_empty() {
            self.sum_up_a_lair(0, occasion == Occasion::Naming);
        }
        self.roller.turn_to("threads");
        goal.map_or(Ok(()), |goal| self.lead_to_the_goal(goal))?;
        let main: Vec<usize> =
            new.iter().copied().filter(|it| !self.model.levels[*it].offshoot).collect();
        self.leave_relics(&main)?;
        if self.model.story.is_some() && (!main.is_empty() || self.model.goal.is_none()) {
            self.move_the_goal_down()?;
        }
        self.make_good(lacks)?;
        self.see_to_locks()?;
        let mut wardrobe = Wardrobe::of(self.model);
        for &level in &levels {
            self.go_to(level);
            self.dress_rooms(level, &mut wardrobe)?;
            if new.contains(&level) {
                self.lay_oddments(level)?;
            }
        }
        let planned = self.model.levels.iter().position(|level| level.plan.is_some());
        planned.into_iter().for_each(|level| self.note_what_was_dealt(level));
        self.model.places.iter_mut().for_each(|place| place.stock.awaiting = Awaiting::Nothing);
        self.model.ways.iter_mut().for_each(|way| way.is_new = false);
        self.reword();
        Ok(())
    }

    /// Gives the room of a goal that has just been seated.
    fn see_to_the_story(
        &mut self,
        new: &[usize],
        has_lost_its_goal: bool,
        occasion: Occasion,
    ) -> Result<Option<usize>> {
        let is_on_paper = self.model.ways.is_empty();
        let Some(level) = self.goal_level().filter(|_| !is_on_paper && self.model.lair().is_none())
        else {
            return Ok(None);
        };
        if self.model.story.is_none() && !new.is_empty() {
            // That of a lair which has been grown gives way to the story's.
            self.model.goal = None;
            let name = self.begin_the_story()?;
            if let Some(name) = name.filter(|_| occasion == Occasion::Naming) {
                self.model.name = name;
            }
            return self
                .seat_the_power(new.iter().copied().rfind(|it| *it <= level).unwrap_or(level));
        }
        let goal = if has_lost_its_goal { self.seat_the_power(level)? } else { None };
        let to = goal.map(|room| crate::dungeon::Mention::keyed(self.place(room)));
        self.events.extend(to.map(|to| PlanEvent::GoalMoved { to }));
        Ok(goal)
    }

    /// For a level that has been rolled afresh.
    fn clear_the_plan_of(&mut self, level: usize) {
        let level = &mut self.model.levels[level];
        if let Some(plan) = &mut level.plan {
            plan.strays.clear();
            level.wanderers.clear();
        }
    }

    fn note_what_was_dealt(&mut self, level: usize) {
        if let Some(plan) = &mut self.model.levels[level].plan {
            plan.dealt.append(&mut self.dealer.dealt);
        }
    }

    fn reword(&mut self) {
        let mut count = 0;
        for (target, text) in rewordings(self.model, self.terrain, self.rules) {
            match target {
                Worded::Link { at, via } => {
                    count += usize::from(at < self.old_links);
                    let link = &mut self.model.links[at];
                    link.via = via;
                    let owners = self.model.factions.iter_mut().filter(|_| link.is_a_want());
                    let mut owners = owners.filter(|it| Some(&it.id) == link.faction.as_ref());
                    owners.next().into_iter().for_each(|owner| owner.want.clone_from(&text));
                    link.text = text;
                }
                Worded::Plot(level) => {
                    let plan = self.model.levels[level].plan.iter_mut();
                    plan.flat_map(|plan| &mut plan.plot).for_each(|it| it.text.clone_from(&text));
                }
            }
        }
        self.events.extend((count > 0).then_some(PlanEvent::Reworded { count }));
        let new = self.model.links[self.old_links..].iter();
        let mut rumours: Vec<String> = new
            .filter(|link| link.kind == LinkKind::Rumour)
            .map(|link| link.text.clone())
            .collect();
        self.roller.stream.shuffle(&mut rumours);
        self.model.rumours.extend(rumours);
    }
}

/// By its position.
enum Worded {
    Link { at: usize, via: Option<PlaceId> },
    Plot(usize),
}

/// The texts whose directions are not those of the map as it now is.
fn rewordings(model: &Model, terrain: &Terrain, rules: &Rules) -> Vec<(Worded, String)> {
    let Some(directions) = Directions::new(model, terrain, &rules.tables) else {
        return Vec::new();
    };
    let links = model.links.iter().enumerate().filter_map(|(at, link)| {
        let (text, via) = directions.of_link(link).unwrap_or((link.text.clone(), None));
        (text != link.text || via != link.via).then_some((Worded::Link { at, via }, text))
    });
    let plots = model.levels.iter().enumerate().filter_map(|(at, level)| {
        let plot = level.plot().filter(|plot| !plot.template.is_empty())?;
        let heart = terrain.position(&plot.heart)?;
        let text = directions.filled(&plot.template, heart, heart);
        (text != plot.text).then_some((Worded::Plot(at), text))
    });
    links.chain(plots).collect()
}
