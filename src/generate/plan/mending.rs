//! Mends a plan after a change: what is gone is no longer pointed at, and what has lost its room
//! is given another.

use std::collections::BTreeSet;

use super::loose_ends::{Break, Survey, is_left_over};
use super::news::PlanEvent;
use super::planner::{Aim, Planner};
use crate::dungeon::{
    FactionId, Goal, Link, LinkId, LinkKind, Mention, Person, Place, SURFACE, Thing, Tie,
};
use crate::error::Result;

/// What a broken plan has lost, and must be given again once the new rooms have their words.
#[derive(Default)]
pub struct Lacks {
    /// Their rooms are gone.
    links: Vec<Link>,
    wants: Vec<FactionId>,
    pub has_lost_its_goal: bool,
}

/// Takes away the things of a place that `is_gone` names. The referee's own stay, tied to
/// nothing, and so do all in a room that is locked.
pub fn take_things(place: &mut Place, is_gone: impl Fn(&Thing, &Place) -> bool) {
    let gone: Vec<bool> = place.things.iter().map(|thing| is_gone(thing, place)).collect();
    let mut gone = gone.into_iter();
    place.things.retain_mut(|thing| {
        let is_gone = gone.next().unwrap_or_default();
        thing.tie.take_if(|_| is_gone);
        !is_gone || thing.is_edited || place.marks.is_locked
    });
}

impl Planner<'_> {
    fn survey(&self) -> Survey<'_> {
        Survey::new(self.model, self.terrain)
    }

    /// With whatever lies at its ends because of it.
    pub fn remove_link(&mut self, id: &LinkId) {
        let Some(at) = self.model.links.iter().position(|link| link.id == id) else { return };
        let link = self.model.links.remove(at);
        self.old_links -= usize::from(at < self.old_links);
        self.model.rumours.retain(|rumour| *rumour != link.text);
        for end in [&link.from, &link.to].into_iter().filter_map(|id| self.terrain.position(id)) {
            take_things(&mut self.model.places[end], |thing, _| thing.link() == Some(id));
        }
    }

    pub fn clear_loose_ends(&mut self) -> Result<Lacks> {
        let mut lacks = Lacks::default();
        for place in &mut self.model.places {
            take_things(place, is_left_over);
            if place.stock.held_by.as_ref().is_none_or(|id| !place.has_a_band_of(id)) {
                place.stock.post.clear();
            }
        }
        self.see_to_goals(&mut lacks);
        self.see_to_people(lacks.has_lost_its_goal)?;
        self.see_to_plots();
        // A link takes its things with it, and another may have been about one of those.
        loop {
            let survey = self.survey();
            let links = self.model.links.iter();
            let broken = links.filter_map(|it| Some((it.clone(), survey.break_in(it)?)));
            let broken: Vec<(Link, Break)> = broken.collect();
            let before = self.model.links.len();
            for (link, how) in broken {
                self.see_to_link(link, how, &mut lacks);
            }
            if self.model.links.len() == before {
                return Ok(lacks);
            }
        }
    }

    fn see_to_goals(&mut self, lacks: &mut Lacks) {
        let survey = self.survey();
        let is_gone = |goal: &Goal| !survey.holds(goal);
        let first = self.model.story.as_ref().and_then(|story| story.first_goal.as_ref());
        let has_lost_the_first = first.is_some_and(is_gone);
        let has_lost_the_last = self.model.goal.as_ref().is_some_and(is_gone);
        lacks.has_lost_its_goal = has_lost_the_first || first.is_none() && has_lost_the_last;
        let first = self.model.story.as_mut().map(|story| &mut story.first_goal);
        if let Some(first) = first.filter(|_| has_lost_the_first || has_lost_the_last) {
            let kept = first.take().filter(|_| !has_lost_the_first);
            if has_lost_the_last {
                self.model.goal = kept;
            }
        } else if has_lost_the_last {
            // A lair has a goal, but no story.
            self.model.goal = None;
        }
    }

    /// A leader whose band is gone goes to another. A faction with no band left is gone too.
    fn see_to_people(&mut self, is_the_power_to_be_seated: bool) -> Result<()> {
        let following = self.model.story.as_ref().and_then(|story| story.following.clone());
        let mut gone = Vec::new();
        for at in 0..self.model.factions.len() {
            let mut faction = self.model.factions[at].clone();
            let is_the_power = following.as_ref() == Some(&faction.id);
            if !self.survey().is_at_home(&faction.leader) {
                if is_the_power && is_the_power_to_be_seated {
                    faction.leader.place = SURFACE.clone();
                } else if !self.rehouse(&mut faction.leader, &faction.id)? {
                    let is_kept = faction.is_edited || is_the_power || self.has_bands(&faction.id);
                    gone.extend((!is_kept).then(|| faction.id.clone()));
                    let name = faction.leader.name.clone();
                    self.events
                        .extend(is_kept.then_some(PlanEvent::PersonMoved { name, to: None }));
                }
            }
            if let Some(second) = faction.second.as_mut().filter(|it| !self.survey().is_at_home(it))
            {
                self.rehouse(second, &faction.id)?;
            }
            self.model.factions[at] = faction;
        }
        for id in gone {
            let name = self.model.faction(&id).map(|it| it.name.clone()).unwrap_or_default();
            self.model.disband(&id);
            self.events.push(PlanEvent::FactionGone { name });
        }
        Ok(())
    }

    fn has_bands(&self, faction: &FactionId) -> bool {
        self.model.places.iter().any(|place| place.has_a_band_of(faction))
    }

    /// With the largest band of theirs that has no chief. Says whether there was one.
    fn rehouse(&mut self, person: &mut Person, faction: &FactionId) -> Result<bool> {
        let beast =
            self.model.faction(faction).and_then(|it| self.roller.tables.kit_called(&it.kit));
        let beast = beast.map_or("", |kit| kit.words("beast"));
        let places = self.model.places.iter().enumerate().filter(|(at, _)| self.may_write_in(*at));
        let bands = places.flat_map(|(room, place)| {
            let bands = place.stock.creatures.iter().enumerate();
            bands.map(move |(number, band)| (room, number, band))
        });
        let free = bands.filter(|(.., band)| {
            band.faction.as_ref() == Some(faction) && band.chief.is_none() && band.name != beast
        });
        let Some((room, number, _)) = free.max_by_key(|(.., band)| band.count) else {
            person.place = SURFACE.clone();
            return Ok(false);
        };
        self.model.places[room].stock.creatures[number].chief = Some(person.name.clone());
        person.place = self.id(room);
        let to = Some(Mention::keyed(self.place(room)));
        self.events.push(PlanEvent::PersonMoved { name: person.name.clone(), to });
        Ok(true)
    }

    /// A plot ends with its heart, and the factions have no more stake in it.
    fn see_to_plots(&mut self) {
        for level in 0..self.model.levels.len() {
            let plot = self.model.levels[level].plot();
            if plot.is_none_or(|plot| self.survey().has_thing(&plot.heart, &plot.thing)) {
                continue;
            }
            self.model.levels[level].plan.iter_mut().for_each(|plan| plan.plot = None);
            for faction in &mut self.model.factions {
                let seat = self.terrain.position(&faction.leader.place);
                if seat.is_some_and(|seat| self.terrain.spot(seat).level == Some(level)) {
                    faction.stake.clear();
                }
            }
            self.events.push(PlanEvent::PlotEnded { level: self.model.levels[level].id.clone() });
        }
    }

    fn see_to_link(&mut self, link: Link, how: Break, lacks: &mut Lacks) {
        let [from, to] = [&link.from, &link.to].map(|id| self.terrain.position(id));
        let owner = link.faction.as_ref().and_then(|id| self.model.faction(id));
        let seat = owner.map(|faction| faction.leader.place.clone()).filter(|id| id != SURFACE);
        if let Some(seat) =
            seat.filter(|seat| how == Break::Homeless && link.is_a_want() && *seat != link.to)
        {
            let links = self.model.links.iter_mut().filter(|own| own.id == link.id);
            links.for_each(|own| own.from = seat.clone());
            return;
        }
        self.remove_link(&link.id);
        if let Some(way) = self.model.ways.iter_mut().find(|way| Some(&way.id) == link.way.as_ref())
        {
            way.fastening.retain(|_| way.locked);
        }
        if link.is_a_want() && !link.is_edited {
            lacks.wants.extend(link.faction.clone());
        }
        let survivor = from.into_iter().chain(to).find(|end| self.place(*end).key.is_some());
        if let Some(end) = survivor.filter(|_| link.is_edited) {
            self.model.places[end].marks.notes.push(link.text);
            let on = Mention::keyed(self.place(end));
            self.events.push(PlanEvent::LinkNoted { kind: link.kind, on });
        } else if link.is_edited && link.kind == LinkKind::Rumour {
            // No room is left to note the referee's words on, so they stay as a plain rumour.
            self.model.rumours.push(link.text);
        } else if how == Break::Homeless && link.source.is_some() {
            lacks.links.push(link);
        } else {
            let from = from.map(|at| self.place(at)).filter(|place| !place.is_surface());
            self.events
                .push(PlanEvent::LinkDropped { kind: link.kind, from: from.map(Mention::keyed) });
        }
    }

    pub fn make_good(&mut self, lacks: Lacks) -> Result<()> {
        self.roller.turn_to("mending");
        for link in lacks.links {
            self.lay_again(link)?;
        }
        let wanting: BTreeSet<FactionId> = lacks.wants.into_iter().collect();
        for at in 0..self.model.factions.len() {
            if wanting.contains(&self.model.factions[at].id) {
                self.want_again(at)?;
            }
        }
        self.lay_relics_again()
    }

    fn lay_again(&mut self, link: Link) -> Result<()> {
        let piece = link.source.as_ref().and_then(|source| self.part_from(source));
        let Some(to) = self.terrain.position(&link.to) else { return Ok(()) };
        let level = self.level_of(to);
        self.go_to(level);
        let host = self.host_toward(level, to, link.kind);
        let kind = link.kind;
        let Some((piece, host)) = piece.zip(host) else {
            self.events.push(PlanEvent::LinkDropped { kind, from: None });
            return Ok(());
        };
        let power = self.model.story.as_ref().map(|it| it.power.clone()).unwrap_or_default();
        let aim = Aim { kind, to, concern: link.concern };
        self.lay_link(host, aim, piece, &[("power", &power)])?.way = link.way;
        self.events.push(PlanEvent::LinkMoved { kind, to: Mention::keyed(self.place(host)) });
        Ok(())
    }

    fn want_again(&mut self, faction: usize) -> Result<()> {
        let seat = self.terrain.position(&self.model.factions[faction].leader.place);
        seat.and_then(|seat| self.terrain.spot(seat).level)
            .into_iter()
            .for_each(|it| self.go_to(it));
        self.model.factions[faction].memory.errand = crate::dungeon::Errand::Untaken;
        let turn = self.roller.stream.index(3);
        if !self.give_a_want(faction, turn)? {
            let kit = self.roller.tables.kit(crate::tables::KitKind::Plan, "directions");
            self.model.factions[faction].want = kit.map_or("", |kit| kit.words("no want")).into();
        }
        self.events.push(PlanEvent::NewWant { faction: self.model.factions[faction].name.clone() });
        Ok(())
    }

    /// One whose room is gone is laid on the highest level. One that was only taken away is not.
    fn lay_relics_again(&mut self) -> Result<()> {
        let relics = self.model.story.as_mut().map(|story| std::mem::take(&mut story.relics));
        for relic in relics.unwrap_or_default() {
            if self.survey().has_thing(&relic.place, &relic.name) {
                self.model.story.iter_mut().for_each(|story| story.relics.push(relic.clone()));
            } else if self.terrain.position(&relic.place).is_none()
                && let Some(piece) = self.part_from(&relic.source)
                && let Some(room) = self.leave_a_relic(0, piece)?
            {
                let to = Mention::keyed(self.place(room));
                self.events.push(PlanEvent::ThingMoved { name: relic.name, to });
            }
        }
        Ok(())
    }
}

impl crate::dungeon::Model {
    /// Takes a faction away. Its creatures stay, as nobody's; its links are left for mending.
    pub fn disband(&mut self, id: &FactionId) {
        let is_theirs = |faction: &Option<FactionId>| faction.as_ref() == Some(id);
        self.factions.retain(|faction| faction.id != id);
        for promise in self.expedition.affairs.promises.iter_mut().filter(|it| is_theirs(&it.to)) {
            promise.to = None;
            promise.is_void = true;
        }
        for faction in &mut self.factions {
            faction.relations.retain(|relation| relation.with != id);
        }
        for place in &mut self.places {
            let ties = [Tie::Post(id.clone()), Tie::Ground(id.clone())];
            take_things(place, |thing, _| thing.tie.as_ref().is_some_and(|it| ties.contains(it)));
            for band in place.stock.creatures.iter_mut().filter(|band| is_theirs(&band.faction)) {
                band.faction = None;
            }
            if is_theirs(&place.stock.held_by) {
                place.stock.held_by = None;
                place.stock.post.clear();
            }
        }
        for level in &mut self.levels {
            level.wanderers.retain(|bands| !bands.iter().any(|band| is_theirs(&band.faction)));
        }
        if let Some(story) = self.story.as_mut().filter(|story| is_theirs(&story.following)) {
            story.following = None;
        }
    }
}
