//! An expedition's beats, cut into scenes; and which of those are worth the telling.

use crate::dungeon::{Beat, Fate};

/// Nobody listens to more.
const MOST_SCENES: usize = 3;

/// What happened in one place, with any chase that began there.
pub(super) struct Scene<'a> {
    /// What its room is known by. None between rooms, and for a game that was played on paper.
    pub mark: Option<&'a str>,
    pub beats: Vec<&'a Beat>,
}

pub(super) fn scenes_in<'a>(beats: &[&'a Beat]) -> Vec<Scene<'a>> {
    let mut scenes: Vec<Scene> = Vec::new();
    let mut room = None;
    let mut has_moved = true;
    for &beat in beats {
        let last = scenes.last();
        let begins_one = match beat {
            Beat::WentDown { .. } | Beat::ReadAClue { .. } => continue,
            Beat::Entered { mark } => {
                room = mark.as_deref();
                has_moved = true;
                continue;
            }
            // With nothing else to tell of its room, treasure is left for the ending.
            Beat::Took(_) if has_moved || !last.is_some_and(Scene::has_a_meeting) => continue,
            Beat::Fled if has_moved || last.is_some_and(Scene::ends_in_flight) => continue,
            Beat::Escaped(_) | Beat::Caught | Beat::LeaderFell { .. } => last.is_none(),
            Beat::DealtWith { .. } => {
                !last.is_some_and(|it| it.is_unsettled() || !has_moved && it.has_a_meeting())
            }
            _ => has_moved,
        };
        if begins_one {
            let is_placed = !matches!(
                beat,
                Beat::DealtWith { .. } | Beat::FellInPit | Beat::Met { is_wandering: true, .. }
            );
            scenes.push(Scene { mark: room.filter(|_| is_placed), beats: Vec::new() });
        }
        // A chase ends wherever it ends, and what is found there is another scene.
        has_moved &= matches!(beat, Beat::Escaped(_));
        scenes.last_mut().into_iter().for_each(|scene| scene.beats.push(beat));
    }
    scenes
}

/// Gives the best in their order, and then the rest.
pub(super) fn the_best_of(mut scenes: Vec<Scene>) -> (Vec<Scene>, Vec<Scene>) {
    let mut rest = Vec::new();
    while scenes.len() > MOST_SCENES {
        let least = (0..scenes.len()).min_by_key(|at| scenes[*at].weight()).unwrap_or(0);
        rest.push(scenes.remove(least));
    }
    (scenes, rest)
}

impl Scene<'_> {
    pub fn has_a_meeting(&self) -> bool {
        self.beats.iter().any(|beat| matches!(beat, Beat::Met { .. }))
    }

    pub fn has_a_fight(&self) -> bool {
        let is_one = |beat: &&Beat| matches!(beat, Beat::DealtWith { fate, .. } if fate.is_final());
        self.beats.iter().any(is_one)
    }

    fn ends_in_flight(&self) -> bool {
        matches!(self.beats.last(), Some(Beat::Fled | Beat::Escaped(_)))
    }

    /// Some who were met in it are still with the party.
    pub fn is_unsettled(&self) -> bool {
        let last_word = self.beats.iter().rev().find_map(|beat| match beat {
            Beat::Met { .. } | Beat::Caught => Some(true),
            Beat::DealtWith { are_any_left, .. } => Some(*are_any_left),
            Beat::Escaped(_) => Some(false),
            _ => None,
        });
        last_word.unwrap_or(false)
    }

    /// That of its weightiest beat, so that a long fight does not outweigh a leader's death.
    fn weight(&self) -> (u32, usize) {
        let of_a_beat = |beat: &&Beat| match beat {
            Beat::Meddled { is_the_crux: true, .. } => 8,
            Beat::LeaderFell { .. } => 7,
            Beat::ErrandTaken { .. } | Beat::ErrandDone { .. } => 6,
            Beat::Escaped(_) | Beat::Caught | Beat::Promised | Beat::Settled { .. } => 5,
            Beat::DealtWith { company, .. } if company.faction.is_some() => 4,
            Beat::DealtWith { fate: Fate::Friendly, .. } | Beat::PickedUp { .. } => 3,
            Beat::Meddled { .. } | Beat::FellInPit | Beat::DealtWith { .. } => 2,
            _ => 1,
        };
        (self.beats.iter().map(of_a_beat).max().unwrap_or(0), self.beats.len())
    }
}
