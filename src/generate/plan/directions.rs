//! Words by which players can find a place: `{there}`, `{where}`, `{way}` and `{bearing}`.

use super::terrain::{Terrain, WARNING_ROOMS};
use crate::dungeon::{FactionId, Link, LinkKind, Model, PlaceId, PlaceKind};
use crate::geometry::middle_of;
use crate::tables::{Kit, KitKind, Tables, Template};
use crate::words::{WINDS, wind_of};

pub struct Directions<'a> {
    model: &'a Model,
    terrain: &'a Terrain,
    phrases: Kit<'a>,
    /// A faction that the text has named already.
    named: Option<&'a FactionId>,
}

impl<'a> Directions<'a> {
    pub fn new(model: &'a Model, terrain: &'a Terrain, tables: &'a Tables) -> Option<Self> {
        let phrases = tables.kit(KitKind::Plan, "directions")?;
        Some(Self { model, terrain, phrases, named: None })
    }

    /// A link's text as the map now is, and any other room that it names. None if it has no
    /// directions in it.
    pub fn of_link(&self, link: &Link) -> Option<(String, Option<PlaceId>)> {
        let [from, to] = [&link.from, &link.to].map(|id| self.terrain.position(id));
        let (from, to) = from.zip(to).filter(|_| !link.template.is_empty())?;
        // An opener tells where its door is, and not what lies behind that.
        let is_its_way =
            |way: usize| self.model.ways.get(way).map(|way| &way.id) == link.way.as_ref();
        let mut beside = self.terrain.spot(to).beside.iter().filter(|_| link.way.is_some());
        let door = beside.find(|step| is_its_way(step.way));
        let target = door.map_or(to, |step| step.place);
        let mut template = link.template.clone();
        if let Some(wind) = self.way_out(from, to).filter(|_| link.kind == LinkKind::Warning) {
            template = Template(&template).filled(|slot| (slot == "way").then(|| wind.into()));
        }
        let asks_for_any = |slots| Template(&template).asks_for_any(slots);
        let secret_door = self.terrain.spot(target).hidden_by.filter(|_| asks_for_any(&["where"]));
        let named = secret_door.map(|door| door.place).or(door.map(|step| step.place));
        let via = named.map(|place| self.terrain.landmark(place)).filter(|room| *room != to);
        let via = via.filter(|_| asks_for_any(&["where", "there"]));
        let via = via.map(|room| self.model.places[room].id.clone());
        let holder = self.model.places[target].stock.held_by.as_ref();
        let named = holder.filter(|_| link.kind == LinkKind::Captive);
        Some((Self { named, ..*self }.filled(&template, from, target), via))
    }

    /// The side by which one leaves a room for a place that is near it.
    fn way_out(&self, from: usize, to: usize) -> Option<&'static str> {
        let away = self.terrain.distances_within(to, WARNING_ROOMS);
        let goal = self.terrain.spot(to).middle;
        let ways = self.terrain.spot(from).beside.iter();
        let ways =
            ways.filter_map(|step| Some((away.to(step.place), self.model.ways.get(step.way)?)));
        let (_, way) =
            ways.min_by_key(|(rooms, way)| (*rooms, middle_of(&way.at).distance(goal) as i64))?;
        Some(WINDS[wind_of(way.outward(&self.model.places[from]).heading())])
    }

    pub fn filled(&self, template: &str, from: usize, to: usize) -> String {
        Template(template).filled(|slot| match slot {
            "there" => Some(self.on_its_level(self.there(to), from, to)),
            "where" => Some(self.on_its_level(self.whereabouts(to), from, to)),
            "way" => Some(self.wind(from, to)),
            "bearing" => Some(self.bearing(from, to)),
            _ => None,
        })
    }

    fn phrase(&self, part: &str, slots: &[(&str, &str)]) -> String {
        Template(self.phrases.words(part)).filled_as_it_is(|slot| {
            slots.iter().find(|(name, _)| *name == slot).map(|(_, value)| (*value).into())
        })
    }

    fn there(&self, place: usize) -> String {
        let room = &self.model.places[self.terrain.landmark(place)];
        let noun = if room.kind == PlaceKind::Cavern { "cave" } else { "room" };
        let holder = room.stock.held_by.as_ref().and_then(|id| self.model.faction(id));
        if let Some(holder) = holder.filter(|_| room.is_overlaid()) {
            let part = if self.named == Some(&holder.id) { "their post" } else { "post" };
            return self.phrase(part, &[("post", &room.stock.post), ("they", &holder.name)]);
        }
        match (room.title(), &room.key) {
            _ if !room.known_by.is_empty() => self.phrase(noun, &[("mark", &room.known_by)]),
            (Some(name), _) => self.phrase("named", &[("name", &name)]),
            (None, key) => self.phrase("numbered", &[("key", key.as_deref().unwrap_or_default())]),
        }
    }

    fn whereabouts(&self, place: usize) -> String {
        let Some(door) = self.terrain.spot(place).hidden_by else {
            return self.phrase("in the open", &[("there", &self.there(place))]);
        };
        let outer = &self.model.places[door.place];
        let way = &self.model.ways[door.way];
        let there = self.there(door.place);
        if outer.is_room() {
            let wind = WINDS[wind_of(way.outward(outer).heading())];
            return self.phrase("behind a wall", &[("way", wind), ("there", &there)]);
        }
        let landmark = &self.model.places[self.terrain.landmark(door.place)];
        let towards = middle_of(&way.at) - landmark.outline.centre();
        self.phrase(
            "off a passage",
            &[("way", WINDS[wind_of(towards.heading())]), ("there", &there)],
        )
    }

    fn on_its_level(&self, words: String, from: usize, to: usize) -> String {
        match &self.model.places[to].level {
            Some(level) if self.model.places[from].level.as_ref() != Some(level) => {
                self.phrase("on another level", &[("place", &words), ("level", level)])
            }
            _ => words,
        }
    }

    /// To the nearest twenty feet. On another level, or on paper, it is by a landmark.
    fn bearing(&self, from: usize, to: usize) -> String {
        let [here, there] = [from, to].map(|at| self.terrain.spot(at));
        let feet = (here.middle.distance(there.middle) / 200.0).round() * 20.0;
        if here.level != there.level || feet == 0.0 {
            return self.on_its_level(self.whereabouts(to), from, to);
        }
        self.phrase("bearing", &[("feet", &feet.to_string()), ("way", &self.wind(from, to))])
    }

    fn wind(&self, from: usize, to: usize) -> String {
        let [from, to] = [from, to].map(|at| &self.model.places[at]);
        if from.outline.is_empty() || to.outline.is_empty() {
            return self.phrases.words("unmapped").into();
        }
        WINDS[wind_of((to.outline.centre() - from.outline.centre()).heading())].into()
    }
}
