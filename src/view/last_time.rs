//! "Last time": an expedition in a paragraph, to be read to the players before the next.

use super::narration::haul_as_it_looks;
use crate::dungeon::{Beat, Deed, DeedKind, Errand, Model, Treasure};
use crate::words::{capitalised, grouped, listed, sentences};

/// Nobody listens to more.
const MOST_SCENES: usize = 5;
/// What leads from one scene to the next, in turn.
const LEADS: [&str; MOST_SCENES] = ["", "further on, ", "next, ", "after that, ", "last of all, "];
const IN_A_ROOM: [&str; 3] = ["came upon", "found", "walked in on"];
const EMPTY_HANDED: [&str; 3] = [
    "You climbed back to the daylight with empty packs",
    "You came out alive, but no richer",
    "You had nothing to show for it",
];
const ON_THE_WAY: [&str; 2] = ["ran into", "crossed paths with"];
const THE_SAME_END: [&str; 2] = [", with the same result", ", and it ended the same way"];

/// One room's part of the story, or one band of wanderers'.
#[derive(Default)]
struct Scene<'a> {
    /// None between rooms.
    room: Option<&'a str>,
    /// Such as "3 orcs".
    met: Vec<&'a str>,
    were_wanderers: bool,
    /// The party had not moved since the last scene.
    came_to_them: bool,
    /// Whose creatures they were.
    faction: Option<&'a str>,
    /// What was done to those who were met, such as "killed".
    outcome: Option<&'a str>,
    /// Each follows "you".
    doings: Vec<String>,
    /// How much of it is more than a plain meeting.
    weight: usize,
}

pub fn last_time(model: &Model, number: u32, experience: u64) -> String {
    let is_theirs = |deed: &&Deed| deed.expedition == number && !deed.players.is_empty();
    let deeds: Vec<&Deed> = model.journal.iter().filter(is_theirs).collect();
    let is_the_last = number == model.expedition.number;
    let is_out = !is_the_last || model.here().is_surface();
    let mut parts = vec![format!("Last time, you went down into {}", model.name)];
    let scenes = the_best_of(scenes_in(&deeds));
    parts.extend(scenes.iter().enumerate().map(|(number, scene)| {
        let before = number.checked_sub(1).map(|before| &scenes[before]);
        scene.told(number, before)
    }));
    let is_untold = |room: &&str| scenes.iter().all(|scene| scene.room != Some(room));
    let furthest = furthest_room(&deeds).filter(is_untold);
    parts.extend(furthest.map(|room| format!("You got as far as {room}")));
    let mut haul = Treasure::default();
    deeds.iter().flat_map(|deed| &deed.haul).for_each(|more| haul.add(more));
    parts.push(match (haul.is_empty(), is_out) {
        (true, true) if deeds.iter().any(|it| it.beat == Beat::Errand) => {
            "Then you came away to think it over".into()
        }
        (true, true) => EMPTY_HANDED[number as usize % EMPTY_HANDED.len()].into(),
        (true, false) => "You are still down there".into(),
        (false, true) => format!("You carried out {}", haul_as_it_looks(&haul)),
        (false, false) => format!("You are still down there, with {}", haul_as_it_looks(&haul)),
    });
    parts.extend(
        (is_out && experience > 0).then(|| format!("You share {} XP", grouped(experience))),
    );
    let clue = deeds.iter().rfind(|deed| deed.kind == DeedKind::Learned && deed.verb.is_empty());
    parts.extend(clue.map(|deed| format!("Remember this. {}", deed.players)));
    if is_the_last {
        parts.extend(undone(model, &deeds));
    }
    sentences(parts)
}

fn scenes_in<'a>(deeds: &[&'a Deed]) -> Vec<Scene<'a>> {
    let mut scenes: Vec<Scene> = Vec::new();
    let mut room = None;
    let mut has_moved = true;
    for deed in deeds {
        if deed.kind == DeedKind::Route {
            room = Some(deed.object.as_str()).filter(|room| !room.is_empty());
            has_moved = true;
        }
        if deed.verb.is_empty() {
            continue;
        }
        let is_a_meeting = matches!(deed.beat, Beat::Meeting | Beat::Wanderers);
        let were_wanderers = deed.beat == Beat::Wanderers;
        let joins_the_last = scenes.last().is_some_and(|last| match is_a_meeting {
            true => {
                were_wanderers
                    && last.were_wanderers
                    && last.outcome.is_none()
                    && last.doings.is_empty()
                    && !has_moved
            }
            false => !has_moved || deed.beat == Beat::Sequel,
        });
        if !joins_the_last {
            let room = room.filter(|_| !were_wanderers);
            scenes.push(Scene {
                room,
                were_wanderers,
                came_to_them: were_wanderers && !has_moved,
                ..Scene::default()
            });
            has_moved = false;
        }
        if let Some(scene) = scenes.last_mut() {
            if is_a_meeting { scene.met.push(&deed.object) } else { scene.add(deed) }
        }
    }
    scenes
}

/// In their order.
fn the_best_of(mut scenes: Vec<Scene>) -> Vec<Scene> {
    while scenes.len() > MOST_SCENES {
        let worth = |at: &usize| {
            (scenes[*at].weight, scenes[*at].faction.is_some(), scenes[*at].outcome.is_some())
        };
        scenes.remove((0..scenes.len()).min_by_key(worth).unwrap_or(0));
    }
    scenes
}

impl<'a> Scene<'a> {
    fn add(&mut self, deed: &'a Deed) {
        let is_an_outcome = matches!(deed.beat, Beat::Outcome | Beat::OutcomeWithAFaction);
        if deed.beat == Beat::OutcomeWithAFaction {
            self.faction = Some(&deed.object);
        }
        if is_an_outcome && !self.met.is_empty() {
            // Only how it ended is worth telling.
            self.outcome = Some(&deed.verb);
            return;
        }
        let some_of = if deed.beat == Beat::OutcomeWithAFaction { "some of " } else { "" };
        let doing = format!("{} {some_of}{}", deed.verb, deed.object).trim().to_owned();
        if !self.doings.contains(&doing) {
            self.weight += usize::from(!is_an_outcome);
            self.doings.push(doing);
        }
    }

    /// `number` is its position in the story.
    fn told(&self, number: usize, before: Option<&Scene>) -> String {
        let verbs: &[&str] = if self.were_wanderers { &ON_THE_WAY } else { &IN_A_ROOM };
        let whose = match self.faction {
            None => String::new(),
            Some(_) if before.is_some_and(|it| it.faction == self.faction) => {
                " of the same crew".into()
            }
            Some(name) => format!(" of {name}"),
        };
        let place = self.room.map(|room| format!("in {room}, ")).unwrap_or_default();
        let opening = capitalised(&format!("{}{place}you", LEADS[number]));
        if self.met.is_empty() {
            return format!("{opening} {}", listed(&self.doings));
        }
        let met = match self.met[..] {
            [first, second] if first == second => format!("two bands of {first}{whose}"),
            _ => format!("{}{whose}", listed(&self.met)),
        };
        let met = match self.came_to_them {
            true => format!("Before you could move on, you were found by {met}"),
            false => format!("{opening} {} {met}", verbs[number % verbs.len()]),
        };
        let outcome = match self.outcome {
            None => String::new(),
            Some(_) if before.is_some_and(|it| it.outcome == self.outcome) => {
                THE_SAME_END[number % THE_SAME_END.len()].into()
            }
            Some(verb) => format!(", and you {verb} them"),
        };
        let rest = match self.doings.is_empty() {
            true => String::new(),
            false => format!(". You {}", listed(&self.doings)),
        };
        format!("{met}{outcome}{rest}")
    }
}

/// The last that they came to for the first time.
fn furthest_room<'a>(deeds: &[&'a Deed]) -> Option<&'a str> {
    let rooms = deeds.iter().filter(|deed| deed.kind == DeedKind::Route && !deed.object.is_empty());
    let rooms: Vec<&str> = rooms.map(|deed| deed.object.as_str()).collect();
    (0..rooms.len()).rfind(|at| !rooms[..*at].contains(&rooms[*at])).map(|at| rooms[at])
}

/// An errand is told in full only after the game in which it was taken.
fn undone(model: &Model, deeds: &[&Deed]) -> Vec<String> {
    let owed = model.factions.iter().filter(|faction| faction.memory.errand == Errand::Taken);
    let errands = owed.map(|faction| {
        let is_new = deeds.iter().any(|it| it.beat == Beat::Errand && it.object == faction.name);
        match is_new {
            true => format!("This is what {} ask of you. {}", faction.name, faction.want),
            false if faction.memory.standing < 0 => {
                format!(
                    "Remember that {} once trusted you with an errand. They may not now",
                    faction.name
                )
            }
            false => format!("Your errand for {} still waits", faction.name),
        }
    });
    let promises = model.expedition.affairs.promises.iter().map(|promise| {
        let to = promise.to.as_ref().and_then(|id| model.faction(id));
        let to = to.map(|faction| format!(" to {}", faction.name)).unwrap_or_default();
        format!("And you have yet to make good on a promise{to}: {}", promise.text)
    });
    errands.chain(promises).collect()
}
