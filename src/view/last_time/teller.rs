//! The middle of the story: its scenes, in sentences that follow one from another.

use super::scenes::{Scene, scenes_in, the_best_of};
use super::{Story, in_turn};
use crate::dungeon::{Bait, Beat, Company, Escape, Fate};
use crate::game::Temper;
use crate::words::{listed, spelled_out};

/// It remembers what the listeners have been told.
struct Teller<'a> {
    /// Those whom they have met, in this story or an earlier one.
    known: Vec<&'a Company>,

    /// Those who are with the party at this point in the scene, and how many have been killed.
    facing: Option<(&'a Company, u32)>,
    /// How those who were last met took it.
    temper: Temper,
    /// The factions that have lost a leader in this story.
    leaderless: Vec<&'a str>,
    /// It picks among wordings.
    turn: usize,
}

impl Story<'_> {
    pub(super) fn middle(&self, great_moment: Option<&Beat>) -> Vec<String> {
        let known: Vec<&Company> = self.earlier.iter().filter_map(|it| it.company()).collect();

        let turn = self.number as usize;
        let mut teller =
            Teller { known, facing: None, temper: Temper::Wary, leaderless: Vec::new(), turn };
        let (scenes, untold) = the_best_of(scenes_in(&self.beats), great_moment);
        let mut parts = Vec::from_iter(self.way_in());
        for (number, scene) in scenes.iter().enumerate() {
            parts.extend(teller.tell(scene, number));
        }
        parts.extend(self.other_fights(&scenes, &untold));
        let is_untold = |mark: &&str| scenes.iter().all(|scene| scene.mark != Some(mark));
        let furthest = self.furthest_room().filter(is_untold);
        parts.extend(furthest.map(|mark| format!("You got as far as the room with {mark}")));
        parts
    }

    fn other_fights(&self, told: &[Scene], untold: &[Scene]) -> Option<String> {
        let is_told = |faction: &String| {
            let mut met = told.iter().flat_map(|it| &it.beats).filter_map(|beat| beat.company());
            met.any(|company| company.faction.as_ref() == Some(faction))
        };
        let mut foes = Vec::new();
        for company in untold.iter().filter_map(Scene::foe) {
            let foe = match &company.faction {
                Some(faction) if is_told(faction) => format!("{faction} again"),
                Some(faction) => format!("some of {faction}"),
                None => company.looks.clone(),
            };
            if !foes.contains(&foe) {
                foes.push(foe);
            }
        }
        let foes = Some(listed(&foes)).filter(|foes| !foes.is_empty())?;
        Some(self.one_of([
            format!("Along the way you also fought {foes}"),
            format!("Besides all that, you fought {foes}"),
        ]))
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

/// Blow after blow is one fight, and friends who are made together are one parley.
fn are_told_as_one(one: &&Beat, next: &&Beat) -> bool {
    let is_a_killing = |beat: &Beat| matches!(beat, Beat::DealtWith { fate: Fate::Slain, .. });
    let is_a_parley = |beat: &Beat| matches!(beat, Beat::DealtWith { fate: Fate::Friendly, .. });

    one == next && one.company().is_none()
        || is_a_killing(one) && is_a_killing(next)
        || is_a_parley(one) && is_a_parley(next)
}

impl<'a> Teller<'a> {
    /// `number` is its position in the story.
    fn tell(&mut self, scene: &Scene<'a>, number: usize) -> Vec<String> {
        self.facing = None;
        self.turn += 1;
        self.temper = Temper::Wary;
        let mut parts = Vec::new();
        for run in scene.beats.chunk_by(are_told_as_one) {
            let lead = parts.is_empty().then(|| lead_into(scene, number));
            let beat = run[run.len() - 1];
            let stranger = beat.company().filter(|company| !self.knows(company));
            let words = match beat {
                Beat::Met { company, is_wandering, is_summoned, temper } => {
                    self.facing = Some((company, 0));
                    self.temper = *temper;
                    match is_summoned {
                        true => self.summons(company),
                        false => self.meeting(company, *is_wandering, lead.is_some()),
                    }
                }
                Beat::LeaderFell { name, faction } => self.fall(name, faction),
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
        self.known.iter().any(|known| {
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

    /// They are described the first time, and known by their faction after that. Nothing says
    /// whether they are the very ones who were met before.
    fn who(&self, company: &Company) -> String {
        match &company.faction {
            Some(faction) if self.knows(company) => {
                format!("{} of {faction}", spelled_out(company.count))
            }
            _ => company.looks.clone(),
        }
    }

    fn summons(&self, company: &Company) -> String {
        let who = self.who(company);
        in_turn(
            self.turn,
            [format!("the alarm brought {who} down on you"), format!("{who} came running")],
        )
    }

    fn fall(&mut self, name: &str, faction: &'a str) -> String {
        let is_an_heir = self.leaderless.contains(&faction);
        self.leaderless.push(faction);
        match is_an_heir {
            true => format!("among the dead was {name}, who had only just come to lead them"),
            false => in_turn(
                self.leaderless.len(),
                [
                    format!("among the dead was {name}, who led {faction}"),
                    format!("that was the end of {name}, who led {faction}"),
                ],
            ),
        }
    }

    fn meeting(&mut self, company: &Company, is_wandering: bool, opens: bool) -> String {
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
        match fate {
            Fate::Slain if dead > 0 && are_any_left => format!("{} more fell", spelled_out(count)),
            Fate::Slain if dead > 0 => "you left none of them alive".into(),
            Fate::Slain => self.first_blows(met) + &self.toll(met, count, are_any_left),
            Fate::Cleared => "you had the better of that meeting".into(),
            Fate::Fled if dead > 0 && count == 1 => "the one who was left turned and ran".into(),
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
            Fate::Friendly => self.parley(company),
        }
    }

    /// The first half of a sentence, which says whose doing the fight was.
    fn first_blows(&self, met: &Company) -> String {
        let wordings = match (self.temper, met.count) {
            (Temper::Hostile, 1) => ["you were set upon, but ", "there was no talking, and "],
            (Temper::Hostile, _) => {
                ["they were out for blood, but ", "there was no talking to them, and "]
            }
            (Temper::Wary, _) => ["it came to blows, and ", "somebody drew steel, and "],
            (Temper::Welcoming, _) => ["it began in peace, but ", "the greeting was civil, but "],
        };
        in_turn(self.turn, wordings).into()
    }

    /// The second half.
    fn toll(&self, met: &Company, count: u32, are_any_left: bool) -> String {
        let some = spelled_out(count);
        let wordings = match met.count {
            _ if are_any_left => {
                vec![format!("{some} of them fell"), format!("you cut down {some}")]
            }
            1 => vec!["it was you who walked away".into(), "you made an end of it".into()],
            2 => vec!["you killed them both".into(), "you left the pair of them dead".into()],
            _ => vec![
                "you killed every one".into(),
                "you left not one standing".into(),
                "you cut them all down".into(),
                "when it was over they all lay dead".into(),
                "it was the last fight of their lives".into(),
            ],
        };
        in_turn(self.turn / 2 + met.count as usize, wordings)
    }

    fn parley(&self, company: &Company) -> String {
        let start = match self.temper {
            Temper::Hostile => "it very nearly came to blows, but",
            Temper::Wary => in_turn(
                self.turn,
                ["it took some talking, but", "you kept your weapons sheathed, and"],
            ),
            Temper::Welcoming => "you were made welcome, and",
        };
        match &company.chief {
            Some(chief) => format!("{start} you made a friend of {chief}"),
            None => format!("{start} you parted on good terms"),
        }
    }

    fn incident(&self, beat: &Beat) -> String {
        match beat {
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

            Beat::PickedUp { thing } => format!("you came away with {thing}"),
            Beat::ErrandTaken { faction } => {
                match self.known.last().and_then(|it| it.faction.as_ref()) == Some(faction) {
                    true => "they had a job that wanted doing, and you took it on".into(),
                    false => format!("you took on a job for {faction}"),
                }
            }
            Beat::ErrandDone { faction } => format!("you had done what {faction} asked of you"),

            Beat::Settled { is_kept: true } => "you were as good as your word".into(),
            Beat::Settled { is_kept: false } => "you went back on your word".into(),
            Beat::WentDown { .. }
            | Beat::Entered { .. }
            | Beat::ReadAClue { .. }
            | Beat::Took(_)
            | Beat::Promised
            | Beat::LeaderFell { .. }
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
