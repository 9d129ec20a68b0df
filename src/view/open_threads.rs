//! What the party has in hand: keys, clues, errands and promises, and how it stands with each
//! faction.

use super::narration::standing_in_words;
use crate::dungeon::{Concern, Errand, Link, LinkKind, Model};
use crate::words::{capitalised, closed, sentence};

/// Each is a heading and its lines. The players' have only what they were told.
pub fn open_threads(model: &Model, for_players: bool) -> Vec<(&'static str, Vec<String>)> {
    let aside = |words: String| if for_players { String::new() } else { format!(" ({words})") };
    let thing_of = |link: &Link| {
        let mut things = model.place(&link.from).things.iter();
        things
            .find(|it| it.link() == Some(&link.id))
            .map_or(link.kind.word(), |it| &it.name)
            .to_owned()
    };
    let known = || model.links.iter().filter(|link| link.is_known);
    let is_unused = |link: &&Link| {
        let way = link.way.as_ref().map(|id| &model.ways[model.way_at(id)]);
        link.kind != LinkKind::Lever && way.is_some_and(|way| way.used == 0)
    };
    let keys = known().filter(is_unused).map(|link| {
        let opens = aside(format!("opens {}", model.spoken_of(model.place(&link.to))));
        format!("The {}{opens}.", thing_of(link))
    });
    let is_unfollowed = |link: &&Link| {
        let to = &model.place(&link.to).played;
        let is_spent = if link.concern == Some(Concern::Prize) { to.looted } else { to.used > 0 };
        // That a clue is spent would itself tell the players something.
        link.tells() && (for_players || !is_spent)
    };
    let clues = known().filter(is_unfollowed).map(|link| {
        let to = aside(format!("Of {}.", model.spoken_of(model.place(&link.to))));
        format!("The {}: {}{to}", thing_of(link), closed(&link.text))
    });
    let errands =
        model.factions.iter().filter(|it| it.memory.errand == Errand::Taken).map(|faction| {
            let is_it =
                |link: &&Link| link.is_a_want() && link.faction.as_ref() == Some(&faction.id);
            let want = model.links.iter().find(is_it);
            let at =
                want.map(|link| aside(format!("See {}.", model.spoken_of(model.place(&link.to)))));
            format!("For {}: {}{}", faction.name, closed(&faction.want), at.unwrap_or_default())
        });
    let promises = model.expedition.affairs.promises.iter().map(|promise| {
        let words = sentence(&promise.text);
        match promise.to.as_ref().and_then(|id| model.faction(id)) {
            Some(faction) => format!("To {}: {words}", faction.name),
            None if promise.is_void => words + &aside("They have gone, and it is void.".into()),
            None => words,
        }
    });
    let noticed = model.factions.iter().filter(|it| it.memory.is_met || it.memory.standing != 0);
    let standings = noticed.filter(|_| !for_players).map(|faction| {
        let broken = if faction.memory.is_broken { "; broken" } else { "" };
        let standing = standing_in_words(faction.memory.standing);
        format!("{}: {standing}{broken}.", capitalised(&faction.name))
    });
    let all = [
        ("Keys", keys.collect::<Vec<_>>()),
        ("Carried", model.expedition.affairs.carried.iter().map(|it| sentence(it)).collect()),
        ("Clues", clues.collect()),
        ("Errands", errands.collect()),
        ("Promises", promises.collect()),
        ("Standing", standings.collect()),
    ];
    all.into_iter().filter(|(_, lines)| !lines.is_empty()).collect()
}
