//! Dividing, filling and restocking the rooms of a worn level.

use super::Revamp;
use crate::dungeon::{Mention, Place, PlaceId, PlaceKind, Shape, Way, WayKind};
use crate::error::Result;
use crate::generate::RevampEvent;
use crate::generate::stock::restock;
use crate::generate::work::Work;
use crate::geometry::{Point, middle_of, pt, rect};

impl Revamp<'_> {
    /// Divides large rooms, and fills in dead ends that have nothing left in them.
    pub(super) fn rooms(&mut self, name: &str) -> Result<()> {
        let mut rooms: Vec<Place> = self
            .free_places()
            .into_iter()
            .map(|at| self.model.places[at].clone())
            .filter(Place::is_room)
            .collect();
        rooms.sort_by_key(|room| std::cmp::Reverse(room.played.used));
        let mut divided = 0;
        let mut filled = 0;
        for room in rooms {
            let Some(ways) = self.plain_ways(&room) else { continue };
            let beyond = ways.iter().filter_map(|way| self.model.ways[*way].beyond(&room.id));
            let opens_on_a_free_room = beyond
                .map(|id| self.model.place(id))
                .all(|next| next.is_open_to_view() && !next.is_the_referees());
            if divided < 2 && self.divide(&room, &ways, name)? {
                divided += 1;
            } else if filled < 2
                && is_spent(&room)
                && room.things.iter().all(|thing| thing.tie.is_none() && !thing.is_edited)
                && ways.len() == 1
                && opens_on_a_free_room
                && self.attempt(|model| {
                    model.ways.remove(ways[0]);
                    model.places.retain(|place| place.id != room.id);
                })
            {
                filled += 1;
                self.events.push(RevampEvent::RoomFilled(Mention::keyed(&room)));
            }
        }
        Ok(())
    }

    fn divide(&mut self, room: &Place, ways: &[usize], name: &str) -> Result<bool> {
        let area = room.outline.bounds();
        let size = room.outline.bounds().size();
        let (along, across) =
            if size.x >= size.y { (pt(1, 0), pt(0, 1)) } else { (pt(0, 1), pt(1, 0)) };
        let length = size.x.max(size.y) / 100;
        let width = size.x.min(size.y) / 100;
        let start = area.min + along.scaled((length / 2).into());
        let line = [start, start + across.scaled(width.into())];
        let is_cut = |points: &[Point]| {
            points.iter().any(|p| (*p - start).dot(along) < 0)
                && points.iter().any(|p| (*p - start).dot(along) > 0)
        };
        let doors_allow = ways.iter().all(|way| !is_cut(&self.model.ways[*way].at));
        if room.shape != Some(Shape::Rect)
            || !room.walls.is_empty()
            || length < 4
            || width < 2
            || !doors_allow
            || room.features.iter().any(|feature| !feature.outline.is_empty())
        {
            return Ok(false);
        }
        let level = self.id();
        let key = self.model.free_key(room);
        let id = PlaceId::from(format!("{level}-{key}r{}", self.model.actions));
        let mut half = [Place {
            id: id.clone(),
            level: room.level.clone(),
            kind: PlaceKind::Room,
            key: Some(key),
            shape: room.shape,
            height: room.height,
            outline: rect(start, area.max),
            district: room.district.clone(),
            district_name: room.district_name.clone(),
            role: Some("warren room".into()),
            ..Place::default()
        }];
        let is_beyond = |point: Point| (point - start).dot(along) > 0;
        let door = start + across.scaled((width / 2).into());
        let door = Way {
            id: self.fresh_way_id(),
            from: room.id.clone(),
            to: Some(id.clone()),
            kind: WayKind::Door,
            at: vec![door, door + across],
            ..Way::default()
        };
        let mut moved: Vec<(usize, Way)> = ways
            .iter()
            .map(|at| (*at, self.model.ways[*at].clone()))
            .filter(|(_, way)| is_beyond(middle_of(&way.at)))
            .collect();
        moved.iter_mut().for_each(|(_, way)| way.repoint(&room.id, &id));
        let work =
            Work { rules: self.rules, seed: &self.model.seed, name: name.into(), step: &|| () };
        let doorways: Vec<Way> =
            moved.iter().map(|(_, way)| way.clone()).chain([door.clone()]).collect();
        let mut roller = work.roller(&format!("divide/{id}"), self.model.levels[self.level].depth);
        let bare = half.clone();
        // The plan dresses the rooms that it is given.
        for _ in (0..20).filter(|_| !self.rules.plans) {
            half.clone_from(&bare);
            crate::generate::dress::dress(&mut roller, "", &mut half, &doorways, None)?;
            if self
                .model
                .places
                .iter()
                .all(|other| other.level != room.level || other.name != half[0].name)
            {
                break;
            }
        }
        restock(self.rules, &mut roller, &mut half[0])?;
        let division = RevampEvent::RoomDivided {
            room: Mention::keyed(room),
            other_half: Mention::keyed(&half[0]),
        };
        let is_done = self.attempt(|model| {
            let at = model.place_at(&room.id);
            let old = &mut model.places[at];
            old.outline = rect(area.min, line[1]);
            old.features.retain(|feature| {
                feature.bounds().grown(30).corners().iter().all(|corner| !is_beyond(*corner))
            });
            if old.features.len() < room.features.len() {
                old.description +=
                    " A new wall cuts it short, and some of this has been cleared away.";
            }
            moved.into_iter().for_each(|(at, way)| model.ways[at] = way);
            model.ways.push(door);
            model.places.extend(half);
        });
        self.events.extend(is_done.then_some(division));
        Ok(is_done)
    }

    /// The rooms that were cleared or emptied, and those that are empty and little visited.
    pub(super) fn restock(&mut self, name: &str) -> Result<()> {
        let free = self.free_places();
        let work = Work {
            rules: self.rules,
            seed: &self.model.seed.clone(),
            name: name.into(),
            step: &|| (),
        };
        let goals: Vec<PlaceId> = self
            .model
            .places
            .iter()
            .flat_map(|place| &place.stock.treasure)
            .flat_map(|hoard| &hoard.magic)
            .filter_map(|map| map.leads_to.clone())
            .collect();
        let mut stocked = Vec::new();
        for at in free {
            let room = &mut self.model.places[at];
            let has_friends =
                room.played.fates.values().any(|fate| *fate == crate::dungeon::Fate::Friendly);
            if room.is_room()
                && is_spent(room)
                && !has_friends
                && (room.played.used <= 1 || !room.stock.creatures.is_empty() || room.played.looted)
                && (room.played.looted || !goals.contains(&room.id))
            {
                let mut roller = work
                    .roller(&format!("restock/{}", room.id), self.model.levels[self.level].depth);
                restock(self.rules, &mut roller, room)?;
                stocked.extend((!is_spent(room)).then_some(at));
            }
        }
        stocked.sort_by_key(|at| self.model.places[*at].rank());
        let rooms: Vec<Mention> =
            stocked.iter().map(|at| Mention::numbered(&self.model.places[*at])).collect();
        self.events.extend((!rooms.is_empty()).then_some(RevampEvent::Restocked(rooms)));
        Ok(())
    }
}

/// It holds nothing more for the party.
fn is_spent(room: &Place) -> bool {
    !room.has_company() && (room.stock.treasure.is_none() || room.played.looted)
}
