//! The middle of the story: its scenes, in sentences that follow one from another.

use super::scenes::{Scene, scenes_in, the_best_of};
use super::{Story, in_turn};
use crate::dungeon::{Bait, Beat, Company, Escape, Fate};
use crate::words::spelled_out;

/// It remembers what the listeners have been told.
struct Teller<'a> {
    /// Those whom they have met, in this story or an earlier one.
    known: Vec<&'a Company>,
    /// The position in `known` of the first of this story.
    first_of_this_story: usize,
    /// Those who are with the party at this point in the scene, and how many have been killed.
    facing: Option<(&'a Company, u32)>,
    /// It picks among wordings.
    turn: usize,
}

impl Story<'_> {
    pub(super) fn middle(&self) -> Vec<String> {
        let known: Vec<&Company> = self.earlier.iter().filter_map(|it| it.company()).collect();
        let first_of_this_story = known.len();
        let turn = self.number as usize;
        let mut teller = Teller { known, first_of_this_story, facing: None, turn };
        let (scenes, untold) = the_best_of(scenes_in(&self.beats));
        let mut parts = Vec::from_iter(self.way_in());
        for (number, scene) in scenes.iter().enumerate() {
            parts.extend(teller.tell(scene, number));
        }
        parts.extend(match untold.iter().filter(|scene| scene.has_a_fight()).count() as u32 {
            0 => None,
            1 => Some("There was one other fight besides".into()),
            count => Some(format!("There were {} other fights besides", spelled_out(count))),
        });
        let is_untold = |mark: &&str| scenes.iter().all(|scene| scene.mark != Some(mark));
        let furthest = self.furthest_room().filter(is_untold);
        parts.extend(furthest.map(|mark| format!("You got as far as the room with {mark}")));
        parts
    }

    fn way_in(&self) -> Option<String> {
        let entrance = self.beats.iter().find_map(|beat| match beat {
            Beat::WentDown { entrance } => Some(entrance),
            _ => None,
        })?;
        let is_the_same = |beat: &&Beat| *beat == &Beat::WentDown { entrance: entrance.clone() };
        Some(match self.earlier.iter().any(is_the_same) {
            true => self.one_of([
                format!("Once more you went in by {entrance}"),
                format!("You took the way that you knew, by {entrance}"),
            ]),
            false => format!("You went in by {entrance}"),
        })
    }

    /// The last that they came to, of those that they had never seen.
    fn furthest_room(&self) -> Option<&str> {
        (0..self.beats.len()).rev().find_map(|at| {
            let beat = self.beats[at];
            let Beat::Entered { mark } = beat else { return None };
            let is_new = !self.earlier.contains(&beat) && !self.beats[..at].contains(&beat);
            is_new.then_some(mark.as_deref())
        })?
    }
}

/// How many creatures a run of beats has dealt with.
fn count_in(run: &[&Beat]) -> u32 {
    let companies = run.iter().filter_map(|beat| beat.company());
    companies.fold(0, |all, company| company.count.saturating_add(all))
}

/// Blow after blow is one fight, friends who are made together are one parley, and one room's
/// treasure is taken once.
fn are_told_as_one(one: &&Beat, next: &&Beat) -> bool {
    let is_a_killing = |beat: &Beat| matches!(beat, Beat::DealtWith { fate: Fate::Slain, .. });
    let is_a_parley = |beat: &Beat| matches!(beat, Beat::DealtWith { fate: Fate::Friendly, .. });
    let is_a_theft = |beat: &Beat| matches!(beat, Beat::Took(_));
    one == next && one.company().is_none()
        || is_a_killing(one) && is_a_killing(next)
        || is_a_parley(one) && is_a_parley(next)
        || is_a_theft(one) && is_a_theft(next)
}

impl<'a> Teller<'a> {
    /// `number` is its position in the story.
    fn tell(&mut self, scene: &Scene<'a>, number: usize) -> Vec<String> {
        self.facing = None;
        self.turn += 1;
        let mut parts = Vec::new();
        for run in scene.beats.chunk_by(are_told_as_one) {
            let lead = parts.is_empty().then(|| lead_into(scene, number));
            let beat = run[run.len() - 1];
            let stranger = beat.company().filter(|company| !self.knows(company));
            let words = match beat {
                Beat::Met { company, is_wandering } => {
                    self.meeting(company, *is_wandering, lead.is_some())
                }
                Beat::DealtWith { company, fate, are_any_left } => {
                    self.outcome(company, count_in(run), *fate, *are_any_left)
                }
                _ => self.incident(beat),
            };
            parts.push(lead.unwrap_or_default() + &words);
            parts.extend(stranger.and_then(|company| self.introduce(company)));
            self.known.extend(beat.company());
        }
        parts
    }

    fn knows(&self, company: &Company) -> bool {
        self.last_met(company).is_some()
    }

    /// A position in `known`.
    fn last_met(&self, company: &Company) -> Option<usize> {
        self.known.iter().rposition(|known| {
            known.faction == company.faction
                && company.kinds.iter().all(|it| known.kinds.contains(it))
        })
    }

    fn introduce(&self, company: &Company) -> Option<String> {
        let faction = company.faction.as_ref()?;
        Some(match self.known.iter().any(|known| known.faction == company.faction) {
            true => format!("It was {faction} again"),
            false => in_turn(
                self.turn,
                [
                    format!("That was your first sight of {faction}"),
                    format!("You had found {faction}"),
                ],
            ),
        })
    }

    /// They are described the first time, and known by their faction after that.
    fn who(&self, company: &Company) -> String {
        let count = spelled_out(company.count);
        match (&company.faction, self.last_met(company)) {
            (Some(faction), Some(at)) if at < self.first_of_this_story => {
                format!("{count} of {faction}")
            }
            (Some(faction), Some(_)) => format!("{count} more of {faction}"),
            _ => company.looks.clone(),
        }
    }

    fn meeting(&mut self, company: &'a Company, is_wandering: bool, opens: bool) -> String {
        self.facing = Some((company, 0));
        self.turn += usize::from(!opens);
        let verb = match (opens, is_wandering) {
            (false, _) => {
                in_turn(self.turn, ["then you had company:", "but there was more to come:"])
            }
            (true, true) => in_turn(self.turn, ["you ran into", "you crossed paths with"]),
            (true, false) => in_turn(self.turn, ["you walked in on", "you found", "you came upon"]),
        };
        match company.doing.as_str() {
            "" => format!("{verb} {}", self.who(company)),
            doing => format!("{verb} {}, {doing}", self.who(company)),
        }
    }

    fn outcome(&mut self, company: &Company, count: u32, fate: Fate, are_any_left: bool) -> String {
        let Some((met, dead)) = self.facing.take() else {
            let verb = match fate {
                Fate::Slain => "you killed",
                Fate::Cleared => "you got the better of",
                Fate::Fled => "you sent packing",
                Fate::Friendly => "you made friends with",
            };
            return match count == company.count {
                true => format!("{verb} {}", self.who(company)),
                false => format!("{verb} {} in one fight", spelled_out(count)),
            };
        };
        self.facing = are_any_left.then_some((met, dead.saturating_add(count)));
        let some = spelled_out(count);
        let all = if count == 2 { "both".into() } else { format!("all {some}") };
        match fate {
            Fate::Slain if are_any_left => in_turn(
                self.turn,
                [
                    format!("it came to blows, and {some} of them fell"),
                    format!("a fight broke out, and you cut down {some}"),
                    format!("weapons were drawn, and {some} of them died for it"),
                ],
            ),
            Fate::Slain if count != met.count => "you left none of them alive".into(),
            Fate::Slain if count == 1 => "it was a fight to the death, and you won it".into(),
            Fate::Slain => in_turn(
                self.turn,
                [
                    format!("it came to blows, and you killed {all}"),
                    format!("when the fighting was over, {all} lay dead"),
                    format!("you cut down {all} of them"),
                    format!("they numbered {some}, and not one got up again"),
                ],
            ),
            Fate::Cleared => "you had the better of that meeting".into(),
            Fate::Fled if dead > 0 => in_turn(
                self.turn,
                [
                    "that was enough: whoever could still run, ran",
                    "their nerve broke, and you had the place to yourselves",
                    "nobody stayed to be next",
                ],
            )
            .into(),
            Fate::Fled => "for once, it was not you who did the running".into(),
            Fate::Friendly => match &company.chief {
                Some(chief) => format!("you talked, and made a friend of {chief}"),
                None => in_turn(
                    self.turn,
                    [
                        "you talked, and parted as friends",
                        "it might have come to blows, but you won them over",
                        "weapons stayed where they were, and you left on good terms",
                    ],
                )
                .into(),
            },
        }
    }

    fn incident(&self, beat: &Beat) -> String {
        match beat {
            Beat::LeaderFell { name, faction } => {
                format!("that was the end of {name}, who led {faction}")
            }
            Beat::Fled if self.facing.is_some() => {
                in_turn(self.turn, ["you turned and ran", "that was when you ran"]).into()
            }
            Beat::Fled => "you did not linger, but left at a run".into(),
            Beat::Escaped(how) => escape(*how, self.turn).into(),
            Beat::Caught => "you were not fast enough, and had to turn at bay".into(),
            Beat::FellInPit => "the floor opened, and you found a pit the hard way".into(),
            Beat::Meddled { thing, deed, .. } => {
                format!("you could not leave the {thing} alone, and chose to {deed}")
            }
            Beat::Took(_) => in_turn(
                self.turn,
                ["there was treasure there, and you helped yourselves", "you filled your packs"],
            )
            .into(),
            Beat::PickedUp { thing } => format!("you came away with {thing}"),
            Beat::ErrandTaken { faction } => {
                format!("{faction} had a job that wanted doing, and you took it on")
            }
            Beat::ErrandDone { faction } => format!("you had done what {faction} asked of you"),
            Beat::Promised => "before you left, you made a promise".into(),
            Beat::Settled { is_kept: true } => "you were as good as your word".into(),
            Beat::Settled { is_kept: false } => "you went back on your word".into(),
            Beat::WentDown { .. }
            | Beat::Entered { .. }
            | Beat::ReadAClue { .. }
            | Beat::Met { .. }
            | Beat::DealtWith { .. } => String::new(),
        }
    }
}

fn lead_into(scene: &Scene, number: usize) -> String {
    match (number, scene.mark) {
        (0, None) => "before long ".into(),
        (0, Some(mark)) => format!("in the room with {mark}, "),
        (1, None) => "further on ".into(),
        (1, Some(mark)) => format!("further on, in the room with {mark}, "),
        (_, None) => "and later ".into(),
        (_, Some(mark)) => format!("then came the room with {mark}, where "),
    }
}

fn escape(how: Escape, turn: usize) -> &'static str {
    match how {
        Escape::Outrun => "the chase was a long one, but you had the better legs",
        Escape::AtADoor => in_turn(
            turn,
            [
                "you were chased until you got a door shut behind you",
                "a door, slammed just in time, was all that saved you",
            ],
        ),
        Escape::AtACorner => in_turn(
            turn,
            [
                "you shook off the pursuit only after many turnings",
                "it was corner after corner before the sounds behind you died away",
            ],
        ),
        Escape::AtTheSurface => "you were hunted all the way to the open air",
        Escape::Baited(Bait::Food) => "the chase ended only when you threw down your rations",
        Escape::Baited(Bait::Treasure) => "the chase ended only when you threw down treasure",
    }
}
