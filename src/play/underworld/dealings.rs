//! What the party learns, takes on and promises; and the rule that each dealing is handed to.

use super::outing::Outing;
use crate::action::DealingAction;
use crate::dungeon::{
    BEST_STANDING, Errand, Faction, FactionId, Link, MOST_TEXT, Mention, Promise,
};
use crate::error::{Error, Result};
use crate::event::{DealingEvent, Din, Motive};

const FOR_AN_ERRAND: i32 = 2;
const FOR_A_PROMISE_KEPT: i32 = 1;
const FOR_A_PROMISE_BROKEN: i32 = -2;
const LONGEST_LINE: usize = 5 * MOST_TEXT;

fn one_line(text: &str, what: &str) -> Result<String> {
    let text = crate::words::on_one_line(text);
    if text.is_empty() || text.chars().count() > LONGEST_LINE {
        let hint = format!("say {what}, in {LONGEST_LINE} letters at most");
        return Err(Error::new("those words are missing, or too long", hint));
    }
    Ok(text)
}

impl Outing<'_, '_> {
    pub fn deal(&mut self, action: &DealingAction) -> Result<()> {
        match action {
            DealingAction::Hurt { band, which, damage } => self.hurt(*band, *which, *damage),
            DealingAction::Morale => self.check_morale(),
            DealingAction::Alarm => self.raise(Din::Alarm, None),
            DealingAction::Arrive => self.hasten(),
            DealingAction::Calm => self.calm(),
            DealingAction::Drop { bait } => self.drop_bait(*bait),
            DealingAction::Examine { thing } => self.examine(*thing),
            DealingAction::Errand { faction, is_done } => self.run_an_errand(faction, *is_done),
            DealingAction::Promise { text } => self.promise(text),
            DealingAction::Settle { promise, is_kept } => self.settle(*promise, *is_kept),
            DealingAction::Carry { text } => self.carry(text),
            DealingAction::PartWith { thing } => self.part_with(*thing),
            DealingAction::Standing { faction, standing } => self.set_standing(faction, *standing),
        }?;
        self.send_home();
        Ok(())
    }

    pub(super) fn faction_at(&self, id: &FactionId) -> Result<usize> {
        let found = self.edit.factions.iter().position(|faction| faction.id == id);
        found.ok_or_else(|| Error::new("that faction is no longer there", "choose another"))
    }

    fn set_standing(&mut self, id: &FactionId, standing: i32) -> Result<()> {
        if !(-BEST_STANDING..=BEST_STANDING).contains(&standing) {
            let hint = format!("give one from -{BEST_STANDING} to {BEST_STANDING}");
            return Err(Error::new(format!("{standing} is not a standing"), hint));
        }
        let faction: &mut Faction = self.edit.at(self.faction_at(id)?);
        faction.memory.standing = standing;
        faction.memory.is_met = true;
        let faction = faction.name.clone();
        self.emit(DealingEvent::Standing { faction, standing, motive: Motive::Plain });
        Ok(())
    }

    fn examine(&mut self, thing: usize) -> Result<()> {
        self.inside()?;
        let thing = self.here().things.get(thing).cloned();
        let thing = thing.ok_or_else(|| Error::cannot("the entry has no such thing"))?;
        let link = thing.link().and_then(|id| self.edit.link(id));
        let link = link.filter(|link| link.from == self.here().id).cloned();
        let words = match &link {
            Some(link) if thing.closer.is_empty() => link.text.clone(),
            _ => thing.closer,
        };
        self.emit(DealingEvent::Examined { thing: thing.name.clone(), words });
        link.filter(Link::tells).into_iter().for_each(|link| self.learn(&link, &thing.name));
        Ok(())
    }

    pub(super) fn learn(&mut self, link: &Link, thing: &str) {
        let at = self.edit.links.iter().position(|own| own.id == link.id);
        let Some(at) = at.filter(|_| !link.is_known) else { return };
        self.edit.at::<Link>(at).is_known = true;
        self.emit(DealingEvent::Learned {
            kind: link.kind,
            thing: thing.into(),
            words: link.text.clone(),
            at: Mention::keyed(self.here()),
        });
    }

    fn run_an_errand(&mut self, id: &FactionId, is_done: bool) -> Result<()> {
        let at = self.faction_at(id)?;
        let errand = if is_done { Errand::Done } else { Errand::Taken };
        let own: &mut Faction = self.edit.at(at);
        let faction = own.name.clone();
        if [errand, Errand::Done].contains(&own.memory.errand) {
            return Err(Error::cannot(format!("the party has done that already for {faction}")));
        }
        own.memory.errand = errand;
        own.memory.is_met = true;
        let want = own.want.clone();
        if is_done {
            self.emit(DealingEvent::ErrandDone { faction });
            self.sway(at, FOR_AN_ERRAND, Motive::Plain);
        } else {
            self.emit(DealingEvent::ErrandTaken { faction, want });
        }
        Ok(())
    }

    /// To whichever faction is at hand.
    fn promise(&mut self, text: &str) -> Result<()> {
        let text = one_line(text, "what was promised")?;
        let (id, to) =
            self.edit.faction_at_hand().map(|it| (it.id.clone(), it.name.clone())).unzip();
        self.affairs().promises.push(Promise { text: text.clone(), to: id, is_void: false });
        self.emit(DealingEvent::Promised { text, to });
        Ok(())
    }

    fn carry(&mut self, text: &str) -> Result<()> {
        let thing = one_line(text, "what they carry")?;
        self.affairs().carried.push(thing.clone());
        self.emit(DealingEvent::Carried { thing });
        Ok(())
    }

    fn part_with(&mut self, thing: usize) -> Result<()> {
        if thing >= self.affairs().carried.len() {
            return Err(Error::new("they carry no such thing", "see the open threads"));
        }
        let thing = self.affairs().carried.remove(thing);
        self.emit(DealingEvent::PartedWith { thing });
        Ok(())
    }

    fn settle(&mut self, promise: usize, is_kept: bool) -> Result<()> {
        if promise >= self.affairs().promises.len() {
            return Err(Error::new("there is no such promise", "see those that are open"));
        }
        let Promise { text, to, .. } = self.affairs().promises.remove(promise);
        self.emit(DealingEvent::Settled { text, is_kept });
        if let Some(at) = to.and_then(|id| self.faction_at(&id).ok()) {
            let by = if is_kept { FOR_A_PROMISE_KEPT } else { FOR_A_PROMISE_BROKEN };
            self.sway(at, by, Motive::Plain);
        }
        Ok(())
    }
}
