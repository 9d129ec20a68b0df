//! The words for what a party does in an Underworld.

use super::names::{goal_called, handle_of};
use super::party;
use super::verb::{Takes, Typed, Verb, figure, given, line};
use crate::action::ExpeditionAction::{self, *};
use crate::action::{Action, ExitName, Heading, Outfit};
use crate::dungeon::{Model, PlaceId};
use crate::error::{Error, Result};
use crate::words::WINDS;

pub const VERBS: &[Verb] = &[
    Verb::new(
        &["go", "enter"],
        &[(
            "go EXIT|PLACE [build]",
            "By a letter or a direction; or to a place by the shortest known route. Add build for \
             an unbuilt way",
        )],
        |typed| {
            let (typed, build) = without_build(typed);
            Ok(Go { to: heading(&typed)?, build }.into())
        },
    ),
    Verb::new(&["back"], &[("back", "By the way that they came")], |typed| typed.alone(Back)),
    Verb::new(&["leave"], &[("leave", "For the surface")], |typed| typed.alone(Leave)),
    Verb::new(&["flee"], &[("flee [EXIT]", "At twice the pace, with no mapping")], |typed| {
        let (typed, build) = without_build(typed);
        Ok(Flee { to: given(typed.words).map(|_| heading(&typed)).transpose()?, build }.into())
    }),
    Verb::new(&["force"], &[("force EXIT", "Force a door, and go through")], |typed| {
        let (typed, build) = without_build(typed);
        Ok(Force { exit: door(&typed)?, build }.into())
    }),
    Verb::new(&["spike"], &[("spike [EXIT]", "Hold a door open")], |typed| {
        Ok(Spike { exit: door(typed)? }.into())
    }),
    Verb::new(&["listen"], &[("listen [EXIT]", "Listen at a door")], |typed| {
        Ok(Listen { exit: door(typed)? }.into())
    }),
    Verb::new(&["search"], &[("search", "A turn, for secret doors, pits and caches")], |typed| {
        typed.alone(Search)
    }),
    Verb::new(&["touch"], &[("touch", "Touch the thing that is here")], |_| Ok(Touch.into())),
    Verb::new(
        &["use", "meddle"],
        &[("use THING [2]", "Do the first thing that its entry offers, or the second")],
        meddle,
    ),
    Verb::new(&["climb"], &[("climb", "Out of a pit with spikes, or down into one")], |_| {
        Ok(Climb.into())
    }),
    Verb::new(&["haul"], &[("haul", "Be hauled out of a pit")], |_| Ok(Haul.into())),
    Verb::new(&["rest", "wait", "stay"], &[("rest [TURNS]", "Let time pass; or wait")], |typed| {
        Ok(Rest { turns: typed.number_of("turns")? }.into())
    }),
    party::MARK,
    party::TAKE,
    Verb::new(
        &["party"],
        &[("party ...", "Such as: size 5 elf no dwarf laden torches 6 oil 2 spikes 12")],
        outfit,
    )
    .taking(Takes::Line),
    party::PUT,
    Verb::new(
        &["solved"],
        &[("solved", "They have worked it out: put their map right, or end an illusion")],
        |typed| typed.alone(Solve),
    ),
    Verb::new(
        &["record"],
        &[("record ROOMS", "A game on paper, such as: 1-3 4 7 cleared 4 looted 4 7")],
        record,
    ),
];

fn meddle(typed: &Typed) -> Result<Action> {
    let numbered = typed
        .words
        .rsplit_once(' ')
        .and_then(|(name, last)| Some((name, last.parse::<usize>().ok()?.checked_sub(1)?)));
    let (name, act) = numbered.unwrap_or((typed.words, 0));
    Ok(Meddle { thing: super::plan::thing_called(typed.model().here(), name)?, act }.into())
}

fn without_build<'a>(typed: &Typed<'a>) -> (Typed<'a>, bool) {
    let bare = typed.words.strip_suffix("build");
    let words = bare.unwrap_or(typed.words).trim_end_matches(['-', ' ']);
    (Typed { words, ..*typed }, bare.is_some())
}

fn heading(typed: &Typed) -> Result<Heading> {
    Ok(match exit_called(typed, typed.words)? {
        Some(exit) => Heading::Exit(exit),
        None => Heading::Place(goal_called(typed.model(), typed.words.trim_start_matches("to "))?),
    })
}

fn door(typed: &Typed) -> Result<ExitName> {
    exit_called(typed, typed.words.trim_start_matches("at "))?
        .ok_or_else(|| Error::cannot("name a door that they can see, by its letter"))
}

/// By its letter, its way's id, or a direction. None if the words are not the shape of one.
fn exit_called(typed: &Typed, words: &str) -> Result<Option<ExitName>> {
    let model = typed.model();
    let atlas = typed.campaign.atlas();
    let mut exits = atlas.exits(model, atlas.place(&model.party.place)).into_iter();
    let named = exits.find(|exit| {
        exit.letter.eq_ignore_ascii_case(words)
            || exit.ways.iter().any(|way| model.ways[*way].id.as_str() == words)
    });
    if let Some(exit) = named {
        return Ok(Some(ExitName::Letter(exit.letter)));
    }
    let word = words.to_lowercase().replace(' ', "-");
    let wind = WINDS.iter().position(|wind| {
        let initials: String = wind.split('-').flat_map(|part| part.chars().next()).collect();
        [*wind, &wind.replace('-', ""), &initials].contains(&word.as_str())
    });
    Ok(match word.as_str() {
        _ if wind.is_some() => wind.map(ExitName::Wind),
        "up" => Some(ExitName::Up),
        "down" => Some(ExitName::Down),
        "" => Some(ExitName::Unnamed),
        _ if words.len() == 1 && words.starts_with(char::is_alphabetic) => {
            Some(ExitName::Letter(words.into()))
        }
        _ if words.starts_with('w') && model.ways.iter().any(|way| way.id.as_str() == words) => {
            return Err(Error::cannot(format!(
                "{} has no exit {words}",
                model.here().in_the_key()
            )));
        }
        _ => None,
    })
}

fn outfit(typed: &Typed) -> Result<Action> {
    let wrong = |word: &str| {
        Error::new(
            format!("\"{word}\" cannot be said of the party"),
            "write it like: party size 5 elf no dwarf laden torches 6 oil 2 spikes 12",
        )
    };
    // A bare "no" goes with the word after it.
    let words = (typed.words.to_lowercase().replace(',', " ") + " ").replace("=no ", "=off ");
    let mut words = words.split([' ', '=']).filter(|word| !word.is_empty()).peekable();
    let mut outfit = Outfit::default();
    while let Some(first) = words.next() {
        let is_denied = ["no", "not"].contains(&first);
        let word = if is_denied { words.next().unwrap_or(first) } else { first };
        let is_on =
            !is_denied && words.next_if(|next| ["yes", "on", "off"].contains(next)) != Some("off");
        let mut count =
            || words.next().and_then(|count| count.parse().ok()).ok_or_else(|| wrong(word));
        match word {
            "elf" => outfit.elf = Some(is_on),
            "dwarf" | "halfling" => outfit.dwarf = Some(is_on),
            "laden" => outfit.laden = Some(is_on),
            "unladen" => outfit.laden = Some(!is_on),
            "size" => outfit.size = Some(count()?),
            "torches" => outfit.torches = Some(count()?),
            "oil" | "flasks" => outfit.oil = Some(count()?),
            "spikes" => outfit.spikes = Some(count()?),
            _ => return Err(wrong(word)),
        }
    }
    Ok(Equip(outfit).into())
}

/// A bare number is on the level that was last named.
fn record(typed: &Typed) -> Result<Action> {
    #[derive(PartialEq)]
    enum List {
        Entered,
        Cleared,
        Looted,
    }

    let model = typed.model();
    let mut level = model.here().level.clone().unwrap_or(model.levels[0].id.clone());
    let mut list = List::Entered;
    let [mut walk, mut cleared, mut looted]: [Vec<PlaceId>; 3] = Default::default();
    for word in typed.words.split([' ', ',', ';', ':']) {
        match word.to_lowercase().as_str() {
            "" | "and" => {}
            "entered" => list = List::Entered,
            "cleared" => list = List::Cleared,
            "looted" => list = List::Looted,
            _ => {
                let name = if word.contains('-') { word.into() } else { format!("{level}-{word}") };
                let room = model.room_called(&name)?;
                level = room.level.clone().unwrap_or(level);
                // One that is named again as cleared or looted is no further step.
                if walk.last() != Some(&room.id)
                    && (list == List::Entered || !walk.contains(&room.id))
                {
                    walk.push(room.id.clone());
                }
                match list {
                    List::Entered => {}
                    List::Cleared => cleared.push(room.id.clone()),
                    List::Looted => looted.push(room.id.clone()),
                }
            }
        }
    }
    if walk.is_empty() {
        return Err(
            typed.takes("the rooms that were entered", "record 1-3 4 7 cleared 4 looted 4 7")
        );
    }
    Ok(Record { walk, cleared, looted }.into())
}

pub fn spelled(model: &Model, action: &ExpeditionAction) -> String {
    let whither = |to: &Heading| match to {
        Heading::Exit(exit) => exit.word().into(),
        Heading::Place(place) => handle_of(model, place),
    };
    let building = |build: &bool| if *build { "build" } else { "" };
    let rooms = |word: &str, rooms: &[PlaceId]| match rooms {
        [] => String::new(),
        _ => line([word.into(), line(rooms.iter().map(|id| handle_of(model, id)))]),
    };
    match action {
        Go { to, build } => line(["go", &whither(to), building(build)]),
        Back => "back".into(),
        Leave => "leave".into(),
        Flee { to, build } => line(["flee", &figure(to.as_ref().map(whither)), building(build)]),
        Force { exit, build } => line(["force", exit.word(), building(build)]),
        Spike { exit } => line(["spike", exit.word()]),
        Listen { exit } => line(["listen", exit.word()]),
        Search => "search".into(),
        Touch => "touch".into(),
        Meddle { thing, act } => {
            let name = super::plan::thing_spelled(model.here(), *thing);
            line(["use", &name, &figure((*act > 0).then(|| act.saturating_add(1)))])
        }
        Climb => "climb".into(),
        Haul => "haul".into(),
        Rest { turns: None } if model.is_held() => "wait".into(),
        Rest { turns } => line(["rest", &figure(*turns)]),
        Equip(outfit) => outfit_spelled(outfit),
        Solve => "solved".into(),
        Record { walk, cleared, looted } => {
            line([rooms("record", walk), rooms("cleared", cleared), rooms("looted", looted)])
        }
    }
}

fn outfit_spelled(outfit: &Outfit) -> String {
    let counts = [
        ("size", outfit.size),
        ("torches", outfit.torches),
        ("oil", outfit.oil),
        ("spikes", outfit.spikes),
    ];
    let counts = counts.into_iter().filter_map(|(word, count)| Some(format!("{word} {}", count?)));
    let kinds = [("elf", outfit.elf), ("dwarf", outfit.dwarf), ("laden", outfit.laden)];
    let kinds =
        kinds.into_iter().filter_map(|(word, is)| Some(line([if is? { "" } else { "no" }, word])));
    line(["party".into()].into_iter().chain(counts).chain(kinds))
}
