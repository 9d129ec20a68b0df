//! Each thing that can be done next, with what its button says and what it would do.

use super::narration::{lead_in_words, seeming_in_words};
use crate::action::{
    Action, DepthcrawlAction, ExpeditionAction, Move, PartyAction, PointcrawlAction, Toward,
};
use crate::campaign::Campaign;
use crate::dungeon::{Fate, Model, SURFACE, Way};
use crate::event::Lead;
use crate::play::underworld::survey;
use crate::play::{depthcrawl, pointcrawl};
use crate::words::capitalised;

pub struct Choice {
    pub action: Action,
    /// The letter of the exit that it is done at.
    pub exit: Option<String>,
    /// None for simply taking an exit.
    pub label: Option<String>,
    pub meaning: String,
}

struct Wording {
    label: Option<String>,
    meaning: String,
}

fn worded(label: &str, meaning: impl Into<String>) -> Wording {
    Wording { label: Some(label.into()), meaning: meaning.into() }
}

impl Choice {
    pub fn all(campaign: &Campaign, moves: Vec<Move>) -> Vec<Self> {
        moves.into_iter().map(|next| Self::of(campaign, next)).collect()
    }

    fn of(campaign: &Campaign, Move { action, exit }: Move) -> Self {
        let model = campaign.model();
        let Wording { label, meaning } = match &action {
            Action::Party(action) => anywhere(model, action),
            Action::Expedition(action) => in_an_underworld(campaign, action, exit.as_deref()),
            Action::Dealing(action) => in_a_dealing(model, action),
            Action::Pointcrawl(action) => in_a_pointcrawl(model, action),
            Action::Depthcrawl(action) => in_a_depthcrawl(campaign, action),
            _ => worded("Do it", ""),
        };
        // A way with no letter has no line on the card, so its button must say where it leads.
        let label = label.or_else(|| exit.is_none().then(|| capitalised(&meaning)));
        Self { action, exit, label, meaning }
    }

    /// Whether it is a crawl's way back, which has no letter.
    pub fn goes_back(&self) -> bool {
        matches!(
            self.action,
            Action::Pointcrawl(PointcrawlAction::Back)
                | Action::Depthcrawl(DepthcrawlAction::Back { .. })
        )
    }
}

fn anywhere(model: &Model, action: &PartyAction) -> Wording {
    match action {
        PartyAction::Mark(verdict) => match verdict.fate {
            Fate::Cleared => worded("Clear", "the creatures are dealt with"),
            Fate::Slain => worded("Slain", "the creatures are slain"),
            Fate::Fled => worded("Driven off", "the creatures have fled"),
            Fate::Friendly => worded("Friendly", "the creatures are friends"),
        },
        PartyAction::Take { .. } if model.is_a_crawl() => {
            worded("Take", "what is here to be taken")
        }
        PartyAction::Take { .. } => worded("Take", "the treasure, or a part of it"),
        PartyAction::Put { .. } => worded("Put them there", "with no time or rolls"),
    }
}

fn in_an_underworld(campaign: &Campaign, action: &ExpeditionAction, exit: Option<&str>) -> Wording {
    use ExpeditionAction::*;
    let model = campaign.model();
    let seeming = || {
        let exit =
            survey(campaign.atlas(), model).into_iter().find(|own| Some(&*own.letter) == exit);
        let seeming = exit.map(|exit| campaign.atlas().seeming(model, exit.way, model.here()));
        seeming.map(seeming_in_words).unwrap_or_default()
    };
    match action {
        Go { build: false, .. } => Wording { label: None, meaning: seeming() },
        Go { build: true, .. } => worded("Build and go", seeming()),
        Force { build: false, .. } => worded("Force", seeming()),
        Force { build: true, .. } => worded("Build and force", seeming()),
        Back => worded("Back", "by the way that they came"),
        Leave => worded("Leave", "for the surface, by the shortest known route"),
        Flee { .. } => worded("Flee", "run for a turn, towards the surface if they know the way"),
        Spike { .. } => worded("Spike", "spike it open"),
        Listen { .. } => worded("Listen", "listen at the door"),
        Search => worded("Search", "spend a turn looking for secret doors"),
        Touch => worded("Touch", "touch the thing here"),
        Meddle { thing, act } => {
            let thing = &model.here().things[*thing];
            worded(&capitalised(&thing.acts[*act].deed), format!("the {}", thing.name))
        }
        Climb => worded("Climb", "into the pit, or out with spikes"),
        Haul => worded("Haul", "be hauled out, in a turn"),
        Rest { .. } => worded(if model.is_held() { "Wait" } else { "Rest" }, "let time pass"),
        Solve => {
            worded("Solved", "they have worked it out: end the illusion, or put their map right")
        }
        Equip(_) | Record { .. } => worded("Save", ""),
    }
}

fn in_a_dealing(model: &Model, action: &crate::action::DealingAction) -> Wording {
    use crate::action::DealingAction::*;
    match action {
        Morale => worded("Morale", "check it; those who break run for help"),
        Alarm => worded("Alarm", "they call their neighbours"),
        Arrive => worded("They arrive", "those who are coming are here now"),
        Calm => worded("Call them off", "nobody comes, and nobody gives chase"),
        Drop { bait } => worded(&format!("Drop {}", bait.word()), "to stop those who give chase"),
        Examine { thing } => {
            let name = &model.here().things[*thing].name;
            worded(&format!("Examine the {name}"), "tell them, and put it in their journal")
        }
        Errand { is_done: false, .. } => {
            worded("Take the errand", "they agree to see to this faction's want")
        }
        Errand { is_done: true, .. } => {
            worded("Errand done", "they have done what this faction wanted")
        }
        Hurt { .. }
        | Promise { .. }
        | Settle { .. }
        | Standing { .. }
        | Carry { .. }
        | PartWith { .. } => worded("Save", ""),
    }
}

fn whither(model: &Model, way: Option<&Way>) -> String {
    way.map(|way| lead_in_words(&Lead::of(model, way, &model.party.place))).unwrap_or_default()
}

fn going(model: &Model, to: &Toward) -> Wording {
    match to {
        Toward::Way(id) => Wording {
            label: None,
            meaning: whither(model, model.ways.iter().find(|way| way.id == *id)),
        },
        Toward::Place(id) => {
            let number = model.place(id).key.as_deref().unwrap_or_default();
            worded(&format!("Go to {number}"), "back to a room that has an open exit")
        }
    }
}

fn in_a_pointcrawl(model: &Model, action: &PointcrawlAction) -> Wording {
    use PointcrawlAction::*;
    match action {
        Go { to } => going(model, to),
        Back => {
            worded("Back", whither(model, pointcrawl::way_back(model).map(|at| &model.ways[at])))
        }
        Leave => worded("Leave", "go out"),
        Enter => worded("Enter", "go in again"),
        Stay => worded("Stay", "let a turn pass"),
        Force { .. } => worded("Force", "burst in, noisily"),
        PickLock { .. } => worded("Pick", "pick its lock, in a turn"),
        Search => worded("Search", "spend a turn looking for secret ways"),
        Budget { .. } => worded("Set the end", "have the dungeon close at so many rooms"),
        Unroll { .. } => worded("Roll out the rest now", ""),
    }
}

fn in_a_depthcrawl(campaign: &Campaign, action: &DepthcrawlAction) -> Wording {
    use DepthcrawlAction::*;
    let model = campaign.model();
    let here = &model.party.place;
    match action {
        Deeper { .. } => worded("Deeper", "to a new location, one layer down"),
        Back { .. } => {
            worded("Back", whither(model, depthcrawl::way_back(model).map(|at| &model.ways[at])))
        }
        Go { to: Toward::Way(id), out: true, .. } => {
            let outside =
                model.ways.iter().find(|way| way.id == *id).and_then(|way| way.exit.or_out.clone());
            worded("Go out", lead_in_words(&Lead::Out { to: outside }))
        }
        Go { to, .. } => going(model, to),
        Stay { .. } => worded("Stay", "spend a turn here"),
        Meander => worded("Meander", "wander off, and lose the way"),
        Attend { careless: true } => worded("Careless", "stop paying attention"),
        Attend { careless: false } => worded("Careful", "pay attention again"),
        Encounter => worded("Encounter", "roll an encounter now"),
        Leave { .. } => {
            let is_out = |way: &&Way| way.leaves(here) && way.beyond(here) == Some(SURFACE);
            worded("Leave", whither(model, model.ways.iter().find(is_out)))
        }
        Enter { entrance: None, .. } => worded("Enter", "begin a new visit, at a rolled location"),
        Enter { entrance: Some(name), .. } => {
            let all = campaign.tables().map(depthcrawl::entrances).unwrap_or_default();
            let meaning = all.iter().find(|entrance| entrance.name == name).map(|entrance| {
                let depth = if entrance.any_depth { "; add a layer to start there" } else { "" };
                format!("to {}{depth}", entrance.location)
            });
            worded(&format!("Enter {name}"), meaning.unwrap_or_default())
        }
    }
}
