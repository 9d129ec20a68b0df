//! Finds what in a plan points at something that is gone.

use std::collections::BTreeMap;

use super::terrain::{Terrain, WARNING_ROOMS};
use crate::dungeon::{
    Concern, Faction, Goal, Level, Link, LinkKind, Model, Person, Place, PlaceId, Thing, Tie, Way,
    WayId, WayKind,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Break {
    /// What it tells of is gone.
    Pointless,
    /// What it tells of is there, but its own end must be laid in another room.
    Homeless,
}

pub struct Survey<'a> {
    model: &'a Model,
    terrain: &'a Terrain,
    /// Those that a link names.
    ways: BTreeMap<&'a WayId, &'a Way>,
}

impl<'a> Survey<'a> {
    pub fn new(model: &'a Model, terrain: &'a Terrain) -> Self {
        let mut named: Vec<&WayId> = model.links.iter().flat_map(|link| &link.way).collect();
        named.sort();
        let ways = model.ways.iter().filter(|way| named.binary_search(&&way.id).is_ok());
        Self { model, terrain, ways: ways.map(|way| (&way.id, way)).collect() }
    }

    pub fn place(&self, id: &PlaceId) -> Option<&'a Place> {
        self.terrain.position(id).map(|at| &self.model.places[at])
    }

    /// Whether a goal is still there: a prize, or the cause of what is going on in a lair.
    pub fn holds(&self, goal: &Goal) -> bool {
        let mut plots = self.model.levels.iter().filter(|it| it.is_a_lair).flat_map(Level::plot);
        plots.any(|plot| plot.heart == goal.place && self.has_thing(&plot.heart, &plot.thing))
            || self.place(&goal.place).is_some_and(|it| it.stock.prize)
    }

    pub fn has_thing(&self, id: &PlaceId, name: &str) -> bool {
        self.place(id).is_some_and(|place| place.things.iter().any(|thing| thing.name == name))
    }

    pub fn break_in(&self, link: &Link) -> Option<Break> {
        let is_still_shut = |way: &&Way| {
            let is_shut = way.locked || way.kind == WayKind::Portcullis || way.secret;
            way.touches(&link.to) && (is_shut || way.yields || way.used > 0)
        };
        let has_its_way =
            link.way.as_ref().is_none_or(|id| self.ways.get(id).is_some_and(is_still_shut));
        let has_its_point = self.place(&link.to).is_some_and(|to| holds(to, link));
        let has_its_owner = link.faction.as_ref().is_none_or(|id| self.model.faction(id).is_some());
        if !(has_its_way && has_its_point && has_its_owner) || link.from == link.to {
            return Some(Break::Pointless);
        }
        let Some(from) = self.place(&link.from) else { return Some(Break::Homeless) };
        let is_deserted = link.faction.as_ref().is_some_and(|id| !from.has_a_band_of(id));
        (is_deserted || self.is_too_far(link)).then_some(Break::Homeless)
    }

    fn is_too_far(&self, link: &Link) -> bool {
        let ends = self.terrain.position(&link.from).zip(self.terrain.position(&link.to));
        ends.filter(|_| link.kind == LinkKind::Warning && !link.is_edited).is_some_and(
            |(from, to)| self.terrain.distances_within(to, WARNING_ROOMS).to(from) > WARNING_ROOMS,
        )
    }

    pub fn is_at_home(&self, person: &Person) -> bool {
        let is_theirs = |place: &Place| {
            let mut bands = place.stock.creatures.iter();
            place.is_surface() || bands.any(|band| band.chief.as_ref() == Some(&person.name))
        };
        self.place(&person.place).is_some_and(is_theirs)
    }

    /// Whether there is anything for mending to do, but for the locks and the directions.
    pub fn has_loose_ends(&self) -> bool {
        let model = self.model;
        let first_goal = model.story.iter().flat_map(|story| &story.first_goal);
        let mut relics = model.story.iter().flat_map(|story| &story.relics);
        let mut plots = model.levels.iter().filter_map(|level| level.plot());
        model.links.iter().any(|link| self.break_in(link).is_some())
            || model.factions.iter().flat_map(Faction::people).any(|it| !self.is_at_home(it))
            || model.goal.iter().chain(first_goal).any(|goal| !self.holds(goal))
            || relics.any(|relic| !self.has_thing(&relic.place, &relic.name))
            || plots.any(|plot| !self.has_thing(&plot.heart, &plot.thing))
            || model
                .places
                .iter()
                .any(|place| place.things.iter().any(|it| is_left_over(it, place)))
    }
}

/// Whether the place that a link leads to still has what the link is about.
fn holds(to: &Place, link: &Link) -> bool {
    match &link.concern {
        None if link.kind == LinkKind::Sluice => to.played.drained || to.has_water(),
        None => true,
        Some(Concern::Prize) => to.stock.prize,
        Some(Concern::Band(name)) => to.stock.creatures.iter().any(|band| band.name == *name),
        Some(Concern::Faction(id)) => to.has_a_band_of(id),
        Some(Concern::Thing(name)) => to.things.iter().any(|thing| thing.name == *name),
    }
}

/// Whether what a thing was there because of has gone from its room.
pub fn is_left_over(thing: &Thing, place: &Place) -> bool {
    match &thing.tie {
        None | Some(Tie::Link(_) | Tie::Ground(_)) => false,
        Some(Tie::Post(id)) => !place.has_a_band_of(id),
        Some(Tie::Band(name)) => place.stock.creatures.iter().all(|band| band.name != *name),
        Some(Tie::Prize) => !place.stock.prize,
    }
}
