//! "Last time": an expedition in a paragraph, to be read to the players before the next.

use super::narration::haul_as_it_looks;
use crate::dungeon::{Deed, DeedKind, Errand, Model, Treasure};
use crate::words::{grouped, listed, sentences};

/// Of the things that they did, so many go in a sentence.
const IN_A_SENTENCE: usize = 2;

pub fn last_time(model: &Model, number: u32, experience: u64) -> String {
    let is_theirs = |deed: &&Deed| deed.expedition == number && !deed.players.is_empty();
    let deeds: Vec<&Deed> = model.journal.iter().filter(is_theirs).collect();
    let is_the_last = number == model.expedition.number;
    let is_out = !is_the_last || model.here().is_surface();
    let mut parts = vec![format!("Last time, you went down into {}", model.name)];
    let doings = doings_in(&deeds);
    for (at, some) in doings.chunks(IN_A_SENTENCE).enumerate() {
        parts.push(format!("{} {}", if at == 0 { "You" } else { "You also" }, some.join(", and ")));
    }
    parts.extend(furthest_room(&deeds).map(|room| format!("You got as far as {room}")));
    let mut haul = Treasure::default();
    deeds.iter().flat_map(|deed| &deed.haul).for_each(|more| haul.add(more));
    parts.push(match (haul.is_empty(), is_out) {
        (true, true) => "You came out with empty hands".into(),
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
        parts.extend(undone(model));
    }
    sentences(parts)
}

/// Each verb once, with all that it was done to.
fn doings_in(deeds: &[&Deed]) -> Vec<String> {
    let mut verbs: Vec<(&str, Vec<&str>)> = Vec::new();
    for deed in deeds.iter().filter(|deed| !deed.verb.is_empty()) {
        let at = verbs.iter().position(|(verb, _)| *verb == deed.verb).unwrap_or(verbs.len());
        verbs.extend((at == verbs.len()).then(|| (deed.verb.as_str(), Vec::new())));
        let objects = &mut verbs[at].1;
        objects.extend((!objects.contains(&&*deed.object)).then_some(&*deed.object));
    }
    verbs
        .iter()
        .map(|(verb, objects)| format!("{verb} {}", listed(objects)).trim().into())
        .collect()
}

/// The last that they came to for the first time.
fn furthest_room<'a>(deeds: &[&'a Deed]) -> Option<&'a str> {
    let rooms = deeds.iter().filter(|deed| deed.kind == DeedKind::Route && !deed.object.is_empty());
    let rooms: Vec<&str> = rooms.map(|deed| deed.object.as_str()).collect();
    (0..rooms.len()).rfind(|at| !rooms[..*at].contains(&rooms[*at])).map(|at| rooms[at])
}

fn undone(model: &Model) -> Vec<String> {
    let owed = model.factions.iter().filter(|faction| faction.memory.errand == Errand::Taken);
    let errands =
        owed.map(|faction| format!("You have yet to finish your errand for {}", faction.name));
    let promises = model.expedition.affairs.promises.iter();
    errands
        .chain(promises.map(|it| format!("You have still to keep a promise: {}", it.text)))
        .collect()
}
