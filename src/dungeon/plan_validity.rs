//! That every id in a dungeon's plan names something.

use super::id_set::KnownIds;

use super::{Model, PlaceId, Tie};

impl Model {
    pub(super) fn plan_flaw(&self, known: &KnownIds) -> Option<String> {
        let KnownIds { places, ways, factions, links, .. } = known;
        let no_place = |owner: &str, id: &PlaceId| places.lacks(owner, id);
        let no_faction = |owner: &str, id: &str| factions.lacks(owner, id);

        let of_links = self.links.iter().find_map(|link| {
            no_place(&link.id, &link.from)
                .or_else(|| no_place(&link.id, &link.to))
                .or_else(|| no_place(&link.id, link.via.as_ref()?))
                .or_else(|| ways.lacks(&link.id, link.way.as_ref()?))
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
                Tie::Link(id) => links.lacks(&place.id, id),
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
