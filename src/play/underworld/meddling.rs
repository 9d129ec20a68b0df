//! Meddling with things, and what keys, levers, passwords and sluices then do.

use super::outing::Outing;
use crate::dungeon::{FeatureKind, Link, LinkKind, Mention, Place, Way};
use crate::error::{Error, Result};
use crate::event::{ExpeditionEvent, Exploit};

impl Outing<'_, '_> {
    /// The referee runs the result. Only what changes the map is carried out here.
    pub(super) fn meddle(&mut self, thing: usize, act: usize) -> Result<()> {
        let at = self.inside()?;
        let own = self.here().things.get(thing);
        let Some((own, chosen)) = own.and_then(|own| Some((own, own.acts.get(act)?.clone())))
        else {
            return Err(Error::cannot("the entry offers no such thing to do"));
        };
        let name = own.name.clone();
        let link = own.link().and_then(|id| self.edit.link(id)).cloned();
        self.edit.at::<Place>(at).things[thing].acts[act].is_done = true;
        if !chosen.works_the_link && !chosen.is_done {
            let mut plots = self.edit.levels.iter().filter_map(|level| level.plot());
            let is_the_crux = plots.any(|plot| plot.heart == self.here().id && plot.thing == name);
            let (thing, deed) = (name.clone(), chosen.deed.clone());
            self.note_down(Exploit::Meddled { thing, deed, is_the_crux });
        }
        self.halt(ExpeditionEvent::Meddled { deed: chosen.deed, result: chosen.result });
        if let Some(link) = link.filter(|_| chosen.works_the_link && !chosen.is_done) {
            self.work(&link)?;
            self.learn(&link, &name);
        }
        Ok(())
    }

    fn work(&mut self, link: &Link) -> Result<()> {
        let to = self.position_of(&link.to)?;
        if let Some(id) = &link.way {
            let at = self.edit.way_at(id);
            let way: &mut Way = self.edit.at(at);
            way.yields = true;
            way.found |= way.secret;
            way.locked &= link.kind != LinkKind::Lever;
        } else {
            for at in self.edit.sharing_water_with(to) {
                let place: &mut Place = self.edit.at(at);
                place.features.retain(|feature| feature.kind != FeatureKind::Water);
                place.played.drained = true;
            }
        }
        let at = Mention::of(self.edit, &self.edit.places[to]);
        self.emit(ExpeditionEvent::Worked { kind: link.kind, at });
        Ok(())
    }
}
