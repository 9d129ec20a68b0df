//! Gives the rooms that await the plan their words, once it is known what else is in them.

use super::planner::Planner;
use crate::dungeon::{Awaiting, Model, Place};
use crate::error::Result;
use crate::generate::dress::{dress, theme_of};
use crate::generate::furnish::furniture;
use crate::generate::things::thing_of;
use crate::generate::wardrobe::Wardrobe;
use crate::tables::{Part, Roller, Tables};

impl Planner<'_> {
    pub fn dress_rooms(&mut self, level: usize, wardrobe: &mut Wardrobe) -> Result<()> {
        let theme = theme_of(&mut self.roller, &self.model.levels[level])?.cell("Detail");
        let is_bare = |place: &Place| place.name.is_none() && place.description.is_empty();
        let awaits = |room: &usize| {
            let place = self.place(*room);
            place.stock.awaiting != Awaiting::Nothing && is_bare(place) && place.role.is_some()
        };
        let rooms: Vec<usize> =
            self.terrain.rooms_on(level).iter().copied().filter(awaits).collect();

        let locked = self.model.links.iter().filter(|link| link.way.is_some());
        let hidden = rooms.iter().filter(|room| self.terrain.spot(**room).hidden_by.is_some());
        wardrobe.shut_away =
            locked.map(|link| link.to.clone()).chain(hidden.map(|room| self.id(*room))).collect();
        wardrobe.posts.clear();
        for place in rooms.iter().map(|room| self.place(*room)).filter(|it| it.is_overlaid()) {
            let faction = place.stock.held_by.as_ref().and_then(|id| self.model.faction(id));
            let kit = faction.and_then(|faction| self.roller.tables.kit_called(&faction.kit));
            let post = kit.and_then(|kit| kit.all().find(|it| it.cell("Use") == place.stock.post));
            let pieces = post.map(furniture).transpose()?;
            wardrobe.posts.insert(place.id.clone(), pieces.unwrap_or_default());
        }
        let mut places: Vec<Place> =
            rooms.iter().map(|room| std::mem::take(&mut self.model.places[*room])).collect();
        let ways = self.terrain.ways_on(level).map(|way| &self.model.ways[way]);
        let done = dress(&mut self.roller, theme, &mut places, ways, Some(wardrobe));
        rooms.iter().zip(places).for_each(|(room, place)| self.model.places[*room] = place);
        done?;
        self.tell_of_later_walls(&rooms)?;
        self.tell_of_the_course(level, &rooms)
    }
}

/// Gives the rooms of an older dungeon that await the plan the things which `todays` tables have
/// for them, where a room's description still tells of its thing.
pub fn find_things(model: &mut Model, todays: &Tables) -> Result<()> {
    let seed = model.seed.clone();
    let mut roller = Roller::new(todays, &seed, "things", 1);
    for at in 0..model.places.len() {
        let place = &model.places[at];
        let named = place.role.as_ref().zip(place.name.as_ref());
        let named =
            named.filter(|_| place.stock.awaiting != Awaiting::Nothing && place.things.is_empty());
        let found = named.and_then(|(role, name)| todays.look_up(&format!("Rooms: {role}"), name));
        let Some(part) = found.map(|(table, row)| Part { table, row }) else { continue };
        roller.depth = model.depth_of(place).into();
        let mut thing = thing_of(&mut roller, part, &[])?;
        let place = &mut model.places[at];
        thing.find_its_name(&place.description);
        if thing.named_at.is_some() {
            place.known_by = part.cell("Known by").into();
            place.things.push(thing);
        }
    }
    Ok(())
}
