//! The first sentence: the one thing that the evening will be remembered for.

use super::Story;
use crate::dungeon::{Beat, Company, Fate};

/// From the least memorable to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Moment<'a> {
    Descent,
    Victory,
    Treasure,
    Friendship,
    Feud { faction: &'a str },
    FirstBlood,
    Work { faction: &'a str },
    Chase,
    Service { faction: &'a str },
    Betrayal { faction: &'a str },
    LeaderFell { faction: &'a str },
    Crux { thing: &'a str },
}

impl<'a> Story<'a> {
    pub(super) fn headline(&self) -> String {
        let dungeon = &self.model.name;
        let moments = (0..self.beats.len()).map(|at| self.moment_at(at));
        let deed = match moments.max().unwrap_or(Moment::Descent) {
            Moment::Descent => format!("you went down into {dungeon}"),
            Moment::Victory => format!("you had to fight your way through {dungeon}"),
            Moment::Treasure => format!("{dungeon} gave up some of its treasure"),
            Moment::Friendship => format!("you found a welcome in {dungeon}, of all places"),
            Moment::Feud { faction } => self.one_of([
                format!("your quarrel with {faction} grew bloodier"),
                format!("you had more business with {faction}, and none of it friendly"),
                format!("{faction} paid in blood again"),
            ]),
            Moment::FirstBlood => format!("you made enemies in {dungeon}"),
            Moment::Work { faction } => format!("you struck a bargain with {faction}"),
            Moment::Chase => self.one_of([
                format!("you ran for your lives in {dungeon}"),
                format!("you were hunted through {dungeon}"),
            ]),
            Moment::Service { faction } => format!("you put {faction} in your debt"),
            Moment::Betrayal { faction } => {
                format!("you shed the blood of {faction}, who had taken you for friends")
            }
            Moment::LeaderFell { faction } => format!("you brought down the leader of {faction}"),
            Moment::Crux { thing } => format!("it all came down to the {thing}"),
        };
        format!("Last time, {deed}")
    }

    fn moment_at(&self, at: usize) -> Moment<'a> {
        match self.beats[at] {
            Beat::LeaderFell { faction, .. } => Moment::LeaderFell { faction },
            Beat::Meddled { thing, is_the_crux: true, .. } => Moment::Crux { thing },
            Beat::ErrandDone { faction } => Moment::Service { faction },
            Beat::Escaped(_) | Beat::Caught => Moment::Chase,
            Beat::ErrandTaken { faction } => Moment::Work { faction },
            Beat::Took(_) => Moment::Treasure,
            Beat::DealtWith { fate: Fate::Friendly, .. } => Moment::Friendship,
            beat @ Beat::DealtWith { .. } => match bled(beat) {
                Some(faction) => self.bloodshed(faction, at),
                None => Moment::Victory,
            },
            _ => Moment::Descent,
        }
    }

    /// What it means depends on how the party had last dealt with them.
    fn bloodshed(&self, faction: &'a str, at: usize) -> Moment<'a> {
        let is_theirs = |beat: &&&Beat| [bled(beat), befriended(beat)].contains(&Some(faction));
        let last = self.earlier.iter().chain(&self.beats[..at]).rfind(is_theirs);
        match last {
            Some(beat) if befriended(beat).is_some() => Moment::Betrayal { faction },
            Some(_) if self.earlier.iter().any(|beat| is_theirs(&beat)) => Moment::Feud { faction },
            _ => Moment::FirstBlood,
        }
    }
}

/// The faction, if any, that lost some of its own.
pub(super) fn bled(beat: &Beat) -> Option<&str> {
    match beat {
        Beat::DealtWith { company, fate, .. } if fate.is_final() => company.faction.as_deref(),
        _ => None,
    }
}

fn befriended(beat: &Beat) -> Option<&str> {
    match beat {
        Beat::DealtWith { company: Company { faction, .. }, fate: Fate::Friendly, .. } => {
            faction.as_deref()
        }
        Beat::ErrandTaken { faction } | Beat::ErrandDone { faction } => Some(faction),
        _ => None,
    }
}
