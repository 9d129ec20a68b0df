//! Hands each action to its rule.

use super::{entering, results, walking};
use crate::action::{CrawlAction, DepthcrawlAction, PartyAction, Verdict};
use crate::dungeon::{Creature, MOST_DEPTH, Place, Topic};
use crate::error::{Error, Result};
use crate::event::DepthcrawlEvent;
use crate::play::crawl::Play;

pub const TOPICS: [Topic; 4] = [Topic::Location, Topic::Detail, Topic::Event, Topic::Encounter];

pub fn perform(play: &mut Play, action: &DepthcrawlAction) -> Result<()> {
    let as_attended = play.edit.visit.careless;
    match action {
        DepthcrawlAction::Deeper { careless } => {
            walking::deeper(play, careless.unwrap_or(as_attended))
        }
        DepthcrawlAction::Back { careless } => walking::back(play, careless.unwrap_or(as_attended)),
        DepthcrawlAction::Go { to, out, careless } => {
            walking::go(play, to, *out, careless.unwrap_or(as_attended))
        }
        DepthcrawlAction::Stay { careless } => walking::stay(play, careless.unwrap_or(as_attended)),
        DepthcrawlAction::Meander => walking::meander(play),
        DepthcrawlAction::Attend { careless } => attend(play, *careless),
        DepthcrawlAction::Encounter => results::meet(play, play.inside()?, 0, false),
        DepthcrawlAction::Leave { entrance } => walking::leave(play, entrance.as_deref()),
        DepthcrawlAction::Enter { entrance, layer } => {
            entering::again(play, entrance.as_deref(), *layer)
        }
    }
}

pub fn perform_for_the_party(play: &mut Play, action: &PartyAction) -> Result<()> {
    match action {
        PartyAction::Mark(verdict) => evict(play, verdict),
        PartyAction::Take { .. } => Err(Error::cannot("there is nothing here to take")),
        PartyAction::Put { place } => play.put(place),
    }
}

pub fn perform_by_hand(play: &mut Play, action: &CrawlAction) -> Result<()> {
    play.perform_by_hand(action, &TOPICS, fill, results::redo)
}

/// A location that the referee has added, one layer under another.
fn fill(play: &mut Play, [from, at]: [usize; 2], name: Option<&str>) -> Result<()> {
    let above = play.edit.places[from].location.clone();
    let location = &mut play.edit.at::<Place>(at).location;
    location.layer = above.layer.map(|layer| (layer + 1).min(MOST_DEPTH));
    location.zone.clone_from(&above.zone);
    results::locate(play, at, name)
}

fn attend(play: &mut Play, careless: bool) -> Result<()> {
    play.inside()?;
    play.edit.head().visit.careless = careless;
    let dice = results::dice(play.rules, play.rules.tables.get(Topic::Event.table())?, careless);
    play.emit(DepthcrawlEvent::Attended { careless, dice });
    Ok(())
}

/// Whatever became of them, those residents are gone for good.
fn evict(play: &mut Play, verdict: &Verdict) -> Result<()> {
    let at = play.place_or_here(verdict.place.as_ref())?;
    let as_a_band =
        |name: &String| Creature { name: name.clone(), count: 1, ..Creature::default() };
    let residents = play.edit.places[at].location.residents.iter().map(as_a_band).collect();
    let gone: Vec<String> =
        verdict.among(residents, &play.rules.tables).into_iter().map(|band| band.name).collect();
    if gone.is_empty() {
        return Err(Error::cannot(format!("{} has no such resident", play.mention(at))));
    }
    play.edit.at::<Place>(at).location.residents.retain(|name| !gone.contains(name));
    play.emit(DepthcrawlEvent::ResidentsGone(gone));
    Ok(())
}
