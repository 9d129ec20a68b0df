//! A plan while it is being made: turning the parts of kits into words, things and links.

use std::collections::BTreeMap;

use super::bands::Listing;
use super::dealer::Dealer;
use super::news::PlanEvent;
use super::terrain::Terrain;
use crate::dungeon::{
    Act, Concern, Link, LinkId, LinkKind, Model, Place, PlaceId, Source, Thing, Tie,
};
use crate::error::Result;
use crate::generate::Rules;
use crate::generate::things::thing_of;
use crate::tables::{Kit, KitKind, Part, Roller, Template};

/// The names that a kit's words may ask for, such as `{leader}`.
pub type Slots<'s> = &'s [(&'s str, &'s str)];

pub struct Planner<'a> {
    pub model: &'a mut Model,
    pub rules: &'a Rules,
    pub terrain: &'a Terrain,
    pub roller: Roller<'a>,
    pub dealer: Dealer,
    /// By the name that the bestiary lists each kind by, in lower case.
    pub listings: BTreeMap<String, Listing>,
    pub events: Vec<PlanEvent>,
    pub next_link: u64,
    /// The links before this position were there already.
    pub old_links: usize,
}

/// A link to be made, less the room that it starts from.
pub struct Aim {
    pub kind: LinkKind,
    pub to: usize,
    pub concern: Option<Concern>,
}

impl<'a> Planner<'a> {
    pub fn place(&self, at: usize) -> &Place {
        &self.model.places[at]
    }

    pub fn id(&self, at: usize) -> PlaceId {
        self.place(at).id.clone()
    }

    /// The position of a room's level.
    pub fn level_of(&self, room: usize) -> usize {
        self.terrain.spot(room).level.unwrap_or_default()
    }

    /// Has sums and harm suit a level.
    pub fn go_to(&mut self, level: usize) {
        self.roller.depth = self.model.levels[level].depth.into();
    }

    pub fn depth(&self) -> u32 {
        self.roller.depth as u32
    }

    pub fn deal_kit(&mut self, kind: KitKind, fits: impl Fn(&Kit) -> bool) -> Option<Kit<'a>> {
        let mut kits = self.roller.tables.kits(kind);
        kits.retain(fits);
        self.dealer.kit(&mut self.roller, &kits)
    }

    pub fn deal(&mut self, kit: Kit<'a>, name: &str) -> Option<Part<'a>> {
        self.dealer.part(&mut self.roller.stream, kit, name)
    }

    pub fn deal_fresh(&mut self, kit: Kit<'a>, name: &str) -> Option<Part<'a>> {
        self.dealer.fresh_part(&mut self.roller.stream, kit, name)
    }

    /// Filled in, but for its directions.
    pub fn say(&mut self, text: &str, slots: Slots) -> Result<String> {
        crate::generate::things::filled(&mut self.roller, text, slots)
    }

    /// One of a kit's lines of that name; nothing, if it has none.
    pub fn line(&mut self, kit: Kit<'a>, name: &str, slots: Slots) -> Result<String> {
        let words = self.deal(kit, name).map_or("", Part::words);
        self.say(words, slots)
    }

    pub fn thing(&mut self, part: Part, slots: Slots, tie: Option<Tie>) -> Result<Thing> {
        Ok(Thing { tie, ..thing_of(&mut self.roller, part, slots)? })
    }

    pub fn lay(&mut self, room: usize, part: Part, slots: Slots, tie: Option<Tie>) -> Result<()> {
        let thing = self.thing(part, slots, tie)?;
        self.model.places[room].things.push(thing);
        Ok(())
    }

    /// Its text is worded when all else is done.
    pub fn link(&mut self, from: usize, aim: Aim, words: String) -> &mut Link {
        let has_directions = Template(&words).asks_for_any(&["there", "where", "way", "bearing"]);
        let id = LinkId::from(format!("l{}", self.next_link));
        self.next_link += 1;
        let link = Link {
            id,
            kind: aim.kind,
            from: self.id(from),
            to: self.id(aim.to),
            template: if has_directions { words.clone() } else { String::new() },
            text: words,
            concern: aim.concern,
            ..Link::default()
        };
        self.model.links.push_mut(link)
    }

    /// Lays a piece in a room. What a closer look at it finds is the link's text.
    pub fn lay_link(
        &mut self,
        from: usize,
        aim: Aim,
        part: Part,
        slots: Slots,
    ) -> Result<&mut Link> {
        let mut thing = self.thing(part, slots, None)?;
        let works = aim.kind.opens_a_way() || aim.kind == LinkKind::Sluice;
        thing.acts.iter_mut().take(1).for_each(|act: &mut Act| act.works_the_link = works);
        let link = self.link(from, aim, std::mem::take(&mut thing.closer));
        link.source = Some(source_of(part));
        thing.tie = Some(Tie::Link(link.id.clone()));
        self.model.places[from].things.push(thing);
        let last = self.model.links.len() - 1;
        Ok(&mut self.model.links[last])
    }

    /// None if the packs have changed since it was dealt.
    pub fn part_from(&self, source: &Source) -> Option<Part<'a>> {
        self.roller.tables.kit_called(&source.kit)?.part_at(source.row)
    }
}

pub fn source_of(part: Part) -> Source {
    Source { kit: part.table.name.clone(), row: part.row.index }
}
