//! That every id in a dungeon's plan names something.

use std::collections::BTreeSet;

use super::{Model, PlaceId, Tie};

impl Model {
    pub(super) fn plan_flaw(&self) -> Option<String> {
        let places: BTreeSet<&str> = self.places.iter().map(|place| &*place.id).collect();
        let ways: BTreeSet<&str> = self.ways.iter().map(|way| &*way.id).collect();
        let factions: BTreeSet<&str> = self.factions.iter().map(|it| &*it.id).collect();
        let links: BTreeSet<&str> = self.links.iter().map(|link| &*link.id).collect();
        if factions.len() < self.factions.len() || links.len() < self.links.len() {
            return Some("two factions, or two links, have the same id".into());
        }
        let lacks = |owner: &str, id: &str, what: &str, known: &BTreeSet<&str>| {
            (!known.contains(id))
                .then(|| format!("{owner} names the {what} \"{id}\", which is not there"))
        };
        let no_place = |owner: &str, id: &PlaceId| lacks(owner, id, "place", &places);
        let no_faction = |owner: &str, id: &str| lacks(owner, id, "faction", &factions);

        let of_links = self.links.iter().find_map(|link| {
            no_place(&link.id, &link.from)
                .or_else(|| no_place(&link.id, &link.to))
                .or_else(|| no_place(&link.id, link.via.as_ref()?))
                .or_else(|| lacks(&link.id, link.way.as_ref()?, "way", &ways))
                .or_else(|| no_faction(&link.id, link.faction.as_ref()?))
        });
        let of_factions = self.factions.iter().find_map(|faction| {
            let mut others = faction.relations.iter();
            (faction.people().find_map(|person| no_place(&faction.id, &person.place)))
                .or_else(|| others.find_map(|relation| no_faction(&faction.id, &relation.with)))
        });
        let of_places = self.places.iter().find_map(|place| {
            let bands = place.stock.creatures.iter().flat_map(|band| &band.faction);
            let mut ties = place.things.iter().flat_map(|thing| &thing.tie);
            let of_a_tie = |tie: &Tie| match tie {
                Tie::Link(id) => lacks(&place.id, id, "link", &links),
                Tie::Post(id) | Tie::Ground(id) => no_faction(&place.id, id),
                Tie::Band(_) | Tie::Prize => None,
            };
            (bands.chain(&place.stock.held_by).find_map(|id| no_faction(&place.id, id)))
                .or_else(|| ties.find_map(of_a_tie))
        });
        let first_goal = self.story.iter().flat_map(|story| &story.first_goal);
        let goals = self.goal.iter().chain(first_goal).map(|goal| &goal.place);
        let relics = self.story.iter().flat_map(|story| &story.relics).map(|relic| &relic.place);
        let hearts = self.levels.iter().filter_map(|level| Some(&level.plot()?.heart));
        let of_the_story =
            goals.chain(relics).chain(hearts).find_map(|id| no_place("the story", id));
        of_links.or(of_factions).or(of_places).or(of_the_story)
    }
}
