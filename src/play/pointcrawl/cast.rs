//! The cast of a pointcrawl that is rolled in advance: its factions, their wants, and the ways to
//! its boss. Only a pack that has kits for them gives any.

use std::cmp::Reverse;

use crate::dungeon::{
    Concern, Faction, FactionId, Goal, Index, Link, LinkId, LinkKind, Model, Person, Place,
    Relation, Tie,
};
use crate::error::Result;
use crate::generate::thing_of;
use crate::play::crawl::{Play, keep_the_cast};
use crate::tables::{Beast, Kit, KitKind, Part, Roller};

const MOST_FACTIONS: usize = 3;

struct Casting<'a, 'r> {
    model: Model,
    roller: &'r mut Roller<'a>,
}

/// The rooms that the party has entered, or the referee has written in, are left as they are.
pub fn cast(play: &mut Play) -> Result<()> {
    let has_kits = !play.rules.tables.kits(KitKind::Faction).is_empty();
    if !play.rules.plans
        || !has_kits
        || !play.edit.links.is_empty()
        || !play.edit.factions.is_empty()
    {
        return Ok(());
    }
    let mut casting = Casting { model: Model::clone(play.edit), roller: &mut play.roller };
    let kits = casting.found_factions()?;
    casting.make_dealings();
    casting.lead_to_the_boss()?;
    kits.into_iter()
        .enumerate()
        .try_for_each(|(faction, kit)| casting.give_a_want(faction, kit))?;
    play.edit.adopt(casting.model);
    keep_the_cast(play.edit);
    Ok(())
}

fn is_free(place: &Place) -> bool {
    !place.is_surface() && place.played.entered.is_none() && !place.is_the_referees()
}

impl<'a> Casting<'a, '_> {
    fn line(&mut self, kit: Kit, name: &str) -> Result<String> {
        self.roller.fill(kit.words(name))
    }

    /// Each band of a kit's creatures, as a room and a position in it; the leader's kind first.
    fn bands_of(&self, kit: Kit) -> Vec<(usize, usize)> {
        let tables = self.roller.tables;
        let mut bands = Vec::new();
        for kind in kit.words("creature").split(',').map(str::trim) {
            let start = bands.len();
            let rooms = self.model.places.iter().enumerate();
            for (room, place) in
                rooms.filter(|(_, place)| is_free(place) && place.stock.boss.is_none())
            {
                let own = place.stock.creatures.iter().enumerate().filter(|(_, band)| {
                    Beast::named(tables, &band.name).listed_as() == kind && band.faction.is_none()
                });
                bands.extend(own.map(|(band, _)| (room, band)));
            }
            let count = |(room, band): &(usize, usize)| {
                self.model.places[*room].stock.creatures[*band].count
            };
            bands[start..].sort_by_key(|band| Reverse(count(band)));
        }
        bands
    }

    /// Of those peoples that have most rooms.
    fn found_factions(&mut self) -> Result<Vec<Kit<'a>>> {
        let mut kits = self.roller.tables.kits(KitKind::Faction);
        kits.sort_by_key(|kit| Reverse(self.bands_of(*kit).len()));
        let mut founded = Vec::new();
        for kit in kits.into_iter().take(MOST_FACTIONS) {
            let bands = self.bands_of(kit);
            let Some(&(seat, chiefs)) = bands.first() else { continue };
            let id = FactionId::from(format!("f{}", self.model.next_faction_number()));
            let leader = Person {
                name: self.line(kit, "leader")?,
                place: self.model.places[seat].id.clone(),
                about: self.line(kit, "leader is")?,
            };
            for (room, band) in bands {
                let stock = &mut self.model.places[room].stock;
                stock.creatures[band].faction = Some(id.clone());
                stock.held_by.get_or_insert(id.clone());
            }
            let stock = &mut self.model.places[seat].stock;
            stock.creatures[chiefs].chief = Some(leader.name.clone());
            stock.held_by = Some(id.clone());
            let faction = Faction {
                id,
                name: self.line(kit, "name")?,
                about: self.line(kit, "about")?,
                greeting: self.line(kit, "greeting")?,
                fear: self.line(kit, "fear")?,
                offer: self.line(kit, "offer")?,
                kit: kit.name().into(),
                leader,
                ..Faction::default()
            };
            self.model.factions.push(faction);
            founded.push(kit);
        }
        Ok(founded)
    }

    fn make_dealings(&mut self) {
        for kit in self.roller.tables.kits(KitKind::Dealing) {
            let named = |part| self.model.factions.iter().position(|it| it.name == kit.words(part));
            let Some((first, second)) = named("first").zip(named("second")) else { continue };
            for (own, other, text) in [(first, second, kit.words("words")), (second, first, "")] {
                let relation = Relation {
                    with: self.model.factions[other].id.clone(),
                    kind: kit.words("kind").into(),
                    is_hostile: kit.words("stance") == "hostile",
                    text: text.into(),
                };
                self.model.factions[own].relations.push(relation);
            }
        }
    }

    /// The least crowded of the free rooms that have a `misfit`.
    fn host(&mut self, misfit: impl Fn(usize, &Place) -> Option<u32>) -> Option<usize> {
        let rooms = self.roller.stream.shuffled(0..self.model.places.len());
        let scored = rooms.into_iter().filter_map(|room| {
            let place = Some(&self.model.places[room])
                .filter(|it| is_free(it) && it.stock.boss.is_none())?;
            Some((misfit(room, place)? + place.things.len() as u32 * 3, room))
        });
        scored.min_by_key(|(score, _)| *score).map(|(_, room)| room)
    }

    fn link(&mut self, kind: LinkKind, ends: [usize; 2], template: String) -> &mut Link {
        let [from, to] = ends.map(|end| self.model.places[end].id.clone());
        let id = LinkId::from(format!("l{}", self.model.next_link_number()));
        self.model.links.push_mut(Link { id, kind, from, to, template, ..Link::default() })
    }

    fn lead_to_the_boss(&mut self) -> Result<()> {
        let lair = self.model.places.iter().position(|place| place.stock.boss.is_some());
        let Some((lair, kit)) = lair.zip(self.roller.tables.kits(KitKind::Story).pop()) else {
            return Ok(());
        };
        let place = self.model.places[lair].id.clone();
        let steps = Index::new(&self.model).steps_from(&place);
        let boss = self.model.places[lair].stock.boss.clone().map(Concern::Band);
        self.model.goal = Some(Goal { place, text: self.line(kit, "aim")? });
        for kind in [LinkKind::Warning, LinkKind::Clue, LinkKind::Remedy] {
            for piece in kit.parts(kind.word()) {
                let host = self.host(|room, place| match (kind, steps[room]?) {
                    (LinkKind::Warning, steps) => Some(steps * 10),
                    _ => Some(u32::from(!place.stock.creatures.is_empty())),
                });
                if let Some(host) = host {
                    self.lay(piece, kind, [host, lair])?.concern.clone_from(&boss);
                }
            }
        }
        Ok(())
    }

    fn lay(&mut self, piece: Part, kind: LinkKind, ends: [usize; 2]) -> Result<&mut Link> {
        let mut thing = thing_of(self.roller, piece, &[])?;
        let id = self.link(kind, ends, std::mem::take(&mut thing.closer)).id.clone();
        thing.tie = Some(Tie::Link(id));
        self.model.places[ends[0]].things.push(thing);
        let last = self.model.links.len() - 1;
        Ok(&mut self.model.links[last])
    }

    fn give_a_want(&mut self, faction: usize, kit: Kit) -> Result<()> {
        let id = self.model.factions[faction].id.clone();
        let seat = self.model.place_at(&self.model.factions[faction].leader.place);
        let host = self.host(|_, place| {
            (!place.has_a_band_of(&id)).then(|| u32::from(place.stock.creatures.is_empty()) * 2)
        });
        let Some((host, piece)) = host.zip(kit.part("wanted")) else { return Ok(()) };
        let words = self.line(kit, "want thing")?;
        let link = self.link(LinkKind::Lost, [seat, host], words);
        link.faction = Some(id);
        let tie = Some(Tie::Link(link.id.clone()));
        let thing = thing_of(self.roller, piece, &[])?;
        self.model.places[host].things.push(crate::dungeon::Thing { tie, ..thing });
        Ok(())
    }
}
