//! All the prose in a dungeon that the packs wrote, and the referee has left alone.

use std::collections::BTreeMap;

use super::{Creature, Model, Place, PlaceId, Treasure};
use crate::tables::where_named;

impl Creature {
    fn prose(&mut self) -> impl Iterator<Item = &mut String> {
        let look = self.look.iter_mut().flat_map(|look| [&mut look.one, &mut look.many]);
        look.chain([&mut self.doing])
    }
}

impl Treasure {
    fn prose(&mut self) -> impl Iterator<Item = &mut String> {
        let powers = self.magic.iter_mut().map(|magic| &mut magic.power);
        powers.chain(&mut self.concealment).chain(&mut self.container)
    }
}

impl Place {
    fn rewrite(&mut self, rewrite: &mut impl FnMut(&mut String)) {
        if !self.marks.is_described_by_hand {
            rewrite(&mut self.description);
        }
        rewrite(&mut self.custom);
        for thing in self.things.iter_mut().filter(|thing| !thing.is_edited) {
            let acts = thing.acts.iter_mut().flat_map(|act| [&mut act.deed, &mut act.result]);
            acts.chain([&mut thing.seen, &mut thing.closer, &mut thing.secret])
                .for_each(&mut *rewrite);
        }
        self.things.iter_mut().for_each(|thing| thing.find_its_name(&self.description));
        for finding in &mut self.findings {
            [&mut finding.seen, &mut finding.referee].into_iter().for_each(&mut *rewrite);
        }
        if !self.marks.is_stocked_by_hand && self.stock != Default::default() {
            let stock = &mut *self.stock;
            stock.creatures.iter_mut().flat_map(Creature::prose).for_each(&mut *rewrite);
            stock.treasure.iter_mut().flat_map(Treasure::prose).for_each(&mut *rewrite);
            stock.tale.iter_mut().for_each(|tale| rewrite(&mut tale.text));
        }
    }
}

impl Model {
    /// `rewrite` is given each text, with the depth that it is for.
    pub fn rewrite_what_was_rolled(&mut self, mut rewrite: impl FnMut(&mut String, u32)) {
        let depths: BTreeMap<PlaceId, u32> =
            self.places.iter().map(|place| (place.id.clone(), self.depth_of(place))).collect();
        let depth_at = |place: &PlaceId| depths.get(place).copied().unwrap_or(0);
        let mut at = |depth: u32, texts: &mut dyn Iterator<Item = &mut String>| {
            texts.for_each(|text| rewrite(text, depth.max(1)));
        };
        for place in &mut self.places {
            let depth = depth_at(&place.id);
            place.rewrite(&mut |text| at(depth, &mut [text].into_iter()));
        }
        for way in &mut self.ways {
            at(depth_at(&way.from), &mut [&mut way.description, &mut way.fastening].into_iter());
        }
        for trick in &mut self.tricks {
            at(trick.places.first().map_or(0, depth_at), &mut [&mut trick.description].into_iter());
        }
        for link in self.links.iter_mut().filter(|link| !link.is_edited) {
            let rumour = self.rumours.iter_mut().find(|rumour| **rumour == link.text);
            let texts = [&mut link.text, &mut link.template, &mut link.truth];
            at(depth_at(&link.from), &mut texts.into_iter().chain(rumour));
        }
        for faction in self.factions.iter_mut().filter(|faction| !faction.is_edited) {
            let depth = depth_at(&faction.leader.place);
            let own = [&mut faction.name, &mut faction.about, &mut faction.want, &mut faction.fear];
            let more =
                [&mut faction.offer, &mut faction.greeting, &mut faction.alarm, &mut faction.stake];
            let people = [&mut faction.leader].into_iter().chain(&mut faction.second);
            let relations = faction.relations.iter_mut().map(|relation| &mut relation.text);
            at(
                depth,
                &mut own
                    .into_iter()
                    .chain(more)
                    .chain(people.map(|it| &mut it.about))
                    .chain(relations),
            );
        }
        for level in &mut self.levels {
            at(level.depth, &mut level.wanderers.iter_mut().flatten().flat_map(Creature::prose));
            at(level.depth, &mut [&mut level.description].into_iter());
            let Some(plan) = &mut level.plan else { continue };
            at(level.depth, &mut plan.strays.iter_mut().map(|stray| &mut stray.why));
            if let Some(plot) = &mut plan.plot {
                let own = [&mut plot.text, &mut plot.template, &mut plot.hook, &mut plot.rule];
                at(
                    level.depth,
                    &mut own.into_iter().chain([&mut plot.if_left]).chain(&mut plot.omens),
                );
            }
            if let Some(course) = &mut plan.course {
                at(level.depth, &mut [&mut course.text, &mut course.breach].into_iter());
                course.named_at = where_named(&course.name, &course.text);
            }
        }
        at(1, &mut self.goal.iter_mut().map(|goal| &mut goal.text).chain([&mut self.history]));
        if let Some(story) = &mut self.story {
            let first_goal = story.first_goal.iter_mut().map(|goal| &mut goal.text);
            at(1, &mut story.hooks.iter_mut().chain(first_goal).chain([&mut story.truth]));
        }
    }
}
