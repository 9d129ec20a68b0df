//! Who is still alive, and who is with the party.

use super::{Creature, Expedition, Faction, FactionId, Fate, Loss, Model, Person, Place};

impl Fate {
    /// Whether they are gone for good.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Slain | Self::Cleared)
    }
}

impl Place {
    /// Its bands, less their dead. They may be out, or have fled, or be friends.
    pub fn survivors(&self) -> impl Iterator<Item = Creature> {
        let is_alive = |band: &&Creature| {
            self.played.fates.get(&band.name).is_none_or(|fate| !fate.is_final())
        };
        self.stock.creatures.iter().filter(is_alive).map(|band| {
            let dead = self.losses_of(band).filter(|loss| loss.fate.is_final());
            band.less(dead.fold(0, |dead, loss| loss.count.saturating_add(dead)))
        })
    }

    pub fn survivors_of<'a>(&'a self, id: &'a FactionId) -> impl Iterator<Item = Creature> {
        let bands = self.has_a_band_of(id).then(|| self.survivors()).into_iter().flatten();
        bands.filter(move |band| band.faction.as_ref() == Some(id))
    }

    /// For some of a band that have met their fate away from it.
    pub fn lose(&mut self, name: &str, count: u32, fate: Fate) {
        let band = self.stock.creatures.iter().find(|band| band.name == name);
        let is_dead = self.played.fates.get(name).is_some_and(|fate| fate.is_final());
        let Some(band) = band.filter(|_| !is_dead) else { return };
        if count >= self.rest_of(band).count {
            self.played.fates.insert(name.into(), fate);
        } else {
            self.played.losses.push(Loss { name: name.into(), count, fate });
        }
    }
}

impl Expedition {
    /// Those who have come to it, and those who are chasing it.
    pub fn bands_with_the_party(&mut self) -> impl Iterator<Item = &mut Creature> {
        let chasing = self.affairs.chase.iter_mut().flat_map(|chase| &mut chase.bands);
        self.met.iter_mut().chain(chasing)
    }
}

impl Model {
    /// Those who have come to the party, and then those who live where it is.
    pub fn company(&self) -> Vec<Creature> {
        self.expedition.met.iter().cloned().chain(self.here().at_large()).collect()
    }

    /// The faction that the party could talk to where it stands.
    pub fn faction_at_hand(&self) -> Option<&Faction> {
        let here = self.here();
        let at_home = |band: &Creature| {
            !here.played.is_out && here.played.fates.get(&band.name) != Some(&Fate::Fled)
        };
        let mut bands = self.expedition.met.iter().cloned().chain(here.survivors().filter(at_home));
        self.faction(&bands.find_map(|band| band.faction)?)
    }

    pub fn numbers_of(&self, id: &FactionId) -> u32 {
        let bands = self.places.iter().flat_map(|place| place.survivors_of(id));
        bands.fold(0, |all, band| band.count.saturating_add(all))
    }

    /// How many a faction has had at the most.
    pub fn strength_of(&self, faction: &Faction) -> u32 {
        let bands = self.places.iter().flat_map(|place| &place.stock.creatures);
        let theirs = bands.filter(|band| band.faction.as_ref() == Some(&faction.id));
        theirs.fold(0, |all, band| band.count.saturating_add(all)).max(faction.memory.strength)
    }

    /// One who has no room is taken to be.
    pub fn is_alive(&self, person: &Person) -> bool {
        let place = self.place(&person.place);
        place.is_surface() || place.survivors().any(|it| it.chief.as_ref() == Some(&person.name))
    }
}
