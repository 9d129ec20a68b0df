//! What can be looked up or handed out: the names on a level, and its maps and writings.

use super::{Key, LevelKey};
use crate::dungeon::{Level, LinkKind, Place};

/// Fewer letters than this are a label, and not worth a piece of paper.
const SHORTEST_WRITING: usize = 30;

/// Something that the players can be given a copy of.
pub struct Find<'a> {
    pub name: &'a str,
    /// Where it lies.
    pub place: &'a Place,
    pub face: Face<'a>,
}

pub enum Face<'a> {
    Map { leads_to: &'a Place, level: &'a Level },
    Words(Vec<&'a str>),
}

/// What a pack sets in quotation marks is word for word, and the rest is for the referee. A scrap
/// that needs the rest to make sense is left out.
fn quoted(text: &str) -> Vec<&str> {
    let parts: Vec<&str> = text.split(['"', '“', '”']).collect();
    let closed = &parts[..parts.len() - 1];
    let passages = closed.iter().skip(1).step_by(2).map(|part| part.trim().trim_end_matches(','));
    passages
        .filter(|it| it.len() >= SHORTEST_WRITING && !it.starts_with(char::is_lowercase))
        .collect()
}

impl<'a> Key<'a> {
    /// In the order of the key.
    pub fn finds_on(&self, level: &Level) -> Vec<Find<'a>> {
        let mut places = self.index.places_on(level).to_vec();
        places.retain(|place| place.key.is_some());
        places.sort_by_key(|place| place.rank());
        places.into_iter().flat_map(|place| self.writings(place).chain(self.maps(place))).collect()
    }

    fn maps(&self, place: &'a Place) -> impl Iterator<Item = Find<'a>> {
        place.stock.treasure.iter().flat_map(|hoard| &hoard.magic).filter_map(move |map| {
            let leads_to = self.index.place(map.leads_to.as_ref()?);
            let face = Face::Map { leads_to, level: self.index.level_of(leads_to)? };
            Some(Find { name: &map.name, place, face })
        })
    }

    fn writings(&self, place: &'a Place) -> impl Iterator<Item = Find<'a>> {
        place.things.iter().filter(|thing| !thing.name.is_empty()).filter_map(move |thing| {
            let link = self.index.links_at(place).find(|link| Some(&link.id) == thing.link())?;
            let is_read_here =
                link.from == place.id && (link.tells() || link.kind == LinkKind::Password);
            let passages = quoted(&link.text);
            (is_read_here && !passages.is_empty()).then(|| Find {
                name: &thing.name,
                place,
                face: Face::Words(passages),
            })
        })
    }

    /// Of its rooms, districts, factions, people, creatures, prizes, magic and keys; each with its
    /// place.
    pub fn names_on(&self, level: &LevelKey) -> Vec<(String, &'a Place)> {
        let mut names = Vec::new();
        let factions = self.factions_on(level.level);
        let mut last_district = None;
        for entry in &level.entries {
            let place = self.index.place(entry.id);
            let mut add = |name: &str| names.push((name.to_owned(), place));
            if place.is_room() && place.name.is_some() {
                add(&entry.name);
            }
            let district = place.district_name.as_deref();
            district.filter(|_| district != last_district).into_iter().for_each(&mut add);
            last_district = district;
            let led = factions.iter().filter(|faction| faction.leader.place == place.id);
            led.for_each(|faction| add(&faction.name));
            for band in &place.stock.creatures {
                add(&band.name);
                band.chief.iter().for_each(|name| add(name));
            }
            place.stock.tale.iter().for_each(|prize| add(&prize.name));
            let magic = place.stock.treasure.iter().flat_map(|hoard| &hoard.magic);
            magic.filter(|item| !item.is_map()).for_each(|item| add(&item.name));
            let openers = self
                .index
                .links_at(place)
                .filter(|it| it.kind.opens_a_way() && it.from == place.id);
            for link in openers {
                let things = place.things.iter().filter(|thing| thing.link() == Some(&link.id));
                things.for_each(|thing| add(&thing.name));
            }
        }
        names.retain(|(name, _)| !name.trim().is_empty());
        names
    }
}
