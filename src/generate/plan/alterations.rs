//! What has been done to the buildings since they were built: barricades, and later walls.

use super::factions::{Founded, as_slots, names_of};
use super::ground::Post;
use super::planner::Planner;
use crate::dungeon::{Feature, FeatureKind, Floor, Place, PlaceKind, Thing, Tie, Way};
use crate::error::Result;
use crate::geometry::middle_of;
use crate::tables::KitKind;
use crate::words::{WINDS, wind_of};

const KIT: &str = "alterations";
/// In squares: a smaller room has no floor behind a barricade.
const LEAST_ROOM: f64 = 8.5;

impl<'a> Planner<'a> {
    /// The first of some factions whose guards have the room for one build it across their way in.
    pub fn raise_a_barricade(&mut self, factions: &[Founded<'a>]) -> Result<()> {
        let Some(kit) = self.roller.tables.kit(KitKind::Plan, KIT) else { return Ok(()) };
        let mut posts = factions.iter().flat_map(|founded| {
            let guards = founded.posts.iter().filter(|(_, post)| *post == Post::Guard);
            guards.map(|(room, _)| (founded.at, *room))
        });
        let found = posts.find_map(|(at, room)| Some((at, room, self.barricade_in(room)?)));
        let Some((faction, room, barricade)) = found else { return Ok(()) };
        let Some(part) = self.deal(kit, "barricade") else { return Ok(()) };
        let faction = &self.model.factions[faction];
        let tie = Some(Tie::Post(faction.id.clone()));
        let names = names_of(faction);
        let way = [("way", WINDS[wind_of(barricade.facing.into())])];
        self.lay(room, part, &[&as_slots(&names)[..], &way].concat(), tie)?;
        self.model.places[room].features.push(barricade);
        Ok(())
    }

    /// Just inside the way that is nearest to the stairs.
    fn barricade_in(&self, room: usize) -> Option<Feature> {
        let place = self.place(room);
        let is_fit = place.outline.area() >= LEAST_ROOM
            && !self.terrain.spot(room).is_tricky
            && !has(place, FeatureKind::Barricade);
        let steps = self.terrain.spot(room).beside.iter().filter(|_| is_fit);
        let ways = steps.filter_map(|step| Some((step.place, self.model.ways.get(step.way)?)));
        let ways = ways.filter(|(_, way)| !way.secret);
        let (_, way): (usize, &Way) =
            ways.min_by_key(|(beyond, _)| self.terrain.spot(*beyond).remoteness)?;
        let outward = way.outward(place);
        let floor = Floor::new(&place.outline, &place.walls, &place.features, Vec::new());
        let at = middle_of(&way.at) - outward.scaled(0.78);
        let of_length =
            |length| Feature::new(FeatureKind::Barricade, at).sized(length, 0.4).facing(outward);
        [2.1, 1.5].map(of_length).into_iter().find(|it| floor.is_clear(it.bounds()))
    }

    /// In each of some `rooms` that has a corner walled off, or that a cave has burst into.
    pub fn tell_of_later_walls(&mut self, rooms: &[usize]) -> Result<()> {
        let Some(kit) = self.roller.tables.kit(KitKind::Plan, KIT) else { return Ok(()) };
        for &room in rooms {
            if has(self.place(room), FeatureKind::Brickwork) {
                let seen = self.line(kit, "later wall", &[])?;
                self.model.places[room].things.insert(0, Thing { seen, ..Thing::default() });
            }
            if let Some(wind) = self.side_that_is_burst(room) {
                let seen = self.line(kit, "burst", &[("way", wind)])?;
                self.model.places[room].things.insert(0, Thing { seen, ..Thing::default() });
            }
        }
        Ok(())
    }

    fn side_that_is_burst(&self, room: usize) -> Option<&'static str> {
        let place = self.place(room);
        let fall = place.features.iter().find(|it| it.kind == FeatureKind::Rockfall)?;
        let mut beside = self.terrain.spot(room).beside.iter().map(|step| self.place(step.place));
        let is_beside_a_cave = beside.any(|other| other.kind != place.kind && other.is_room());
        let towards = fall.at - place.outline.centre();
        (is_beside_a_cave && place.kind == PlaceKind::Room)
            .then(|| WINDS[wind_of(towards.heading())])
    }
}

fn has(place: &Place, kind: FeatureKind) -> bool {
    place.features.iter().any(|feature| feature.kind == kind)
}
