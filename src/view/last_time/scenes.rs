//! An expedition's beats, cut into scenes; and which of those are worth the telling.

use crate::dungeon::{Beat, Company, Fate};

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
            // These have their own places, at the start and in the ending.
            Beat::WentDown { .. } | Beat::ReadAClue { .. } | Beat::Took(_) | Beat::Promised => {
                continue;
            }
            Beat::Entered { mark } => {
                room = mark.as_deref();
                has_moved = true;
                continue;
            }
            Beat::Met { is_summoned: true, .. } => true,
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

/// Gives the best in their order, and then the rest. The one with the great moment is the best.
pub(super) fn the_best_of<'a>(
    mut scenes: Vec<Scene<'a>>,
    great_moment: Option<&Beat>,
) -> (Vec<Scene<'a>>, Vec<Scene<'a>>) {
    let is_the_great_one = |beat: &&Beat| great_moment.is_some_and(|it| std::ptr::eq(it, *beat));
    let worth = |scene: &Scene| (scene.beats.iter().any(is_the_great_one), scene.weight());
    let mut rest = Vec::new();
    while scenes.len() > MOST_SCENES {
        let least = (0..scenes.len()).min_by_key(|at| worth(&scenes[*at])).unwrap_or(0);
        rest.push(scenes.remove(least));
    }
    (scenes, rest)
}

impl<'a> Scene<'a> {
    fn has_a_meeting(&self) -> bool {
        self.beats.iter().any(|beat| matches!(beat, Beat::Met { .. }))
    }

    /// Those who were fought in it, as they were when they were met.
    pub fn foe(&self) -> Option<&'a Company> {
        let at = self.beats.iter().position(|beat| dead_in(beat) > 0)?;
        let met = self.beats[..at].iter().rfind(|beat| matches!(beat, Beat::Met { .. }));
        met.unwrap_or(&self.beats[at]).company()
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

    /// That of its weightiest beat, and only then its dead: no fight outweighs a leader's death.
    fn weight(&self) -> (u32, u32) {
        // The fight that raised an alarm is to be told before the one that came of it.
        let is_a_sequel = matches!(self.beats.first(), Some(Beat::Met { is_summoned: true, .. }));
        let of_a_beat = |beat: &&Beat| match beat {
            Beat::Meddled { is_the_crux: true, .. } => 8,
            Beat::LeaderFell { .. } => 7,
            Beat::ErrandTaken { .. } | Beat::ErrandDone { .. } => 6,
            Beat::Escaped(_) | Beat::Caught | Beat::Settled { .. } => 5,
            Beat::DealtWith { company, .. } if company.faction.is_some() => {
                4 - u32::from(is_a_sequel)
            }
            Beat::DealtWith { fate: Fate::Friendly, .. } | Beat::PickedUp { .. } => 3,
            Beat::Meddled { .. } | Beat::FellInPit | Beat::DealtWith { .. } => 2,
            _ => 1,
        };
        let dead = self.beats.iter().fold(0, |all, beat| dead_in(beat).saturating_add(all));
        (self.beats.iter().map(of_a_beat).max().unwrap_or(0), dead)
    }
}

fn dead_in(beat: &Beat) -> u32 {
    match beat {
        Beat::DealtWith { company, fate, .. } if fate.is_final() => company.count,
        _ => 0,
    }
}
