//! The first sentence: the one thing that the evening will be remembered for.

use std::cmp::Reverse;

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
    FirstBlood { faction: &'a str },
    Work { faction: &'a str },
    Chase,
    Service { faction: &'a str },
    Betrayal { faction: &'a str },
    LeaderFell { faction: &'a str },
    Crux { thing: &'a str },
}

impl<'a> Story<'a> {
    /// With the beat that it is about, which the story must then tell of.
    pub(super) fn headline(&self) -> (String, Option<&'a Beat>) {
        let dungeon = &self.model.name;
        let moments = (0..self.beats.len()).map(|at| (self.moment_at(at), Reverse(at)));
        let greatest = moments.max();
        let beat = greatest.as_ref().map(|(_, Reverse(at))| self.beats[*at]);
        let wordings = match greatest.map_or(Moment::Descent, |(moment, _)| moment) {
            Moment::Descent => vec![
                format!("you went exploring in {dungeon}"),
                format!("you went down into {dungeon}"),
            ],
            Moment::Victory => vec![
                format!("there was fighting in {dungeon}"),
                format!("you had to fight your way through {dungeon}"),
            ],
            Moment::Treasure => vec![
                format!("you made {dungeon} pay for your trouble"),
                format!("{dungeon} gave up some of its treasure"),
            ],
            Moment::Friendship => vec![
                format!("talk served you well in {dungeon}"),
                format!("you found a welcome in {dungeon}, of all places"),
            ],
            Moment::Feud { faction } => vec![
                format!("your quarrel with {faction} grew bloodier"),
                format!("you crossed swords with {faction} once more"),
                format!("{faction} paid in blood again"),
            ],
            Moment::FirstBlood { faction } => vec![
                format!("you came to blows with {faction}"),
                format!("you shed the blood of {faction}"),
            ],
            Moment::Work { faction } => vec![
                format!("you took on a job for {faction}"),
                format!("you struck a bargain with {faction}"),
            ],
            Moment::Chase => vec![
                format!("you ran for your lives in {dungeon}"),
                format!("you were hunted through {dungeon}"),
            ],
            Moment::Service { faction } => vec![
                format!("you did {faction} a service"),
                format!("you put {faction} in your debt"),
            ],
            Moment::Betrayal { faction } => vec![
                format!("your peace with {faction} ended in blood"),
                format!("things went sour with {faction}"),
                format!("fair words with {faction} gave way to steel"),
            ],
            Moment::LeaderFell { faction } if self.had_lost_a_leader(faction) => {
                vec![format!("{faction} lost another leader to you")]
            }
            Moment::LeaderFell { faction } => {
                vec![format!("you brought down the leader of {faction}")]
            }
            Moment::Crux { thing } => vec![format!("it all came down to the {thing}")],
        };
        (format!("Last time, {}", self.one_of(wordings)), beat)
    }

    fn had_lost_a_leader(&self, name: &str) -> bool {
        let is_it =
            |beat: &&Beat| matches!(beat, Beat::LeaderFell { faction, .. } if faction == name);
        self.earlier.iter().any(is_it)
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
            // A later blow of the same evening is no moment of its own.
            Some(_) => Moment::Victory,
            None => Moment::FirstBlood { faction },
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
