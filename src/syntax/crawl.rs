//! The words for what is done in a pointcrawl or a depth-crawl.

use super::names::{
    handle_of, id_called, in_place, topic_called, topics_of, way_called, without_place,
};
use super::party;
use super::verb::{Takes, Typed, Verb, figure, given, line};
use crate::action::{
    Action, CrawlAction, DepthcrawlAction as Depth, PartyAction, PointcrawlAction as Point, Toward,
    Verdict,
};
use crate::dungeon::{Fate, Model, PlaceId, WayId};
use crate::error::{Error, Result};
use crate::words::listed;

pub const POINTCRAWL: &[Verb] = &[
    Verb::new(
        &["go"],
        &[("go EXIT|ROOM", "Through an exit, by its letter; or to a known room, by its number")],
        |typed| Ok(Point::Go { to: toward(typed.model(), typed.words)? }.into()),
    ),
    Verb::new(
        &["back"],
        &[("back", "To the room that this one was first entered from")],
        |typed| match given(typed.words) {
            Some(words) => Ok(Point::Go { to: toward(typed.model(), words)? }.into()),
            None => Ok(Point::Back.into()),
        },
    ),
    Verb::new(&["force"], &[("force EXIT", "Burst through a locked exit, noisily")], |typed| {
        Ok(Point::Force { way: locked_exit(typed.model(), typed.words)? }.into())
    }),
    Verb::new(&["pick"], &[("pick EXIT", "Spend a turn picking its lock")], |typed| {
        let is_an_exit = way_called(typed.model(), typed.words).is_ok_and(|way| way.is_some());
        if !is_an_exit && !typed.words.starts_with("lock") {
            return redo(typed);
        }
        let way = locked_exit(typed.model(), typed.words.trim_start_matches("lock"))?;
        Ok(Point::PickLock { way }.into())
    }),
    party::MARK,
    Verb::new(&["take"], &[("take", "Pick up the keys and the treasure here")], |typed| {
        typed.alone(PartyAction::take_all())
    }),
    Verb::new(
        &["search"],
        &[("search", "The same in a turn, which also finds secret ways")],
        |typed| typed.alone(Point::Search),
    ),
    Verb::new(&["stay"], &[("stay", "Let a turn pass")], |typed| typed.alone(Point::Stay)),
    Verb::new(&["leave"], &[("leave", "Walk out of the dungeon")], |typed| {
        typed.alone(Point::Leave)
    }),
    Verb::new(&["enter"], &[("enter", "Go in again")], |typed| typed.alone(Point::Enter)),
    Verb::new(&["budget"], &[("budget N|off", "Have the dungeon close at N rooms")], |typed| {
        match typed.words {
            "" => Err(typed.takes("a number of rooms", "budget 20")),
            "off" | "none" => Ok(Point::Budget { rooms: None }.into()),
            _ => Ok(Point::Budget { rooms: typed.number_of("rooms")? }.into()),
        }
    }),
    Verb::new(&["unroll"], &[("unroll [N]", "Roll out all the rest now")], |typed| {
        Ok(Point::Unroll { rooms: typed.number_of("rooms")? }.into())
    }),
    Verb::new(
        &["reroll"],
        &[("reroll TABLE [in ROOM]", "Roll the contents, exits, room or hazard again")],
        redo,
    ),
];

pub const DEPTHCRAWL: &[Verb] = &[
    Verb::new(&["deeper"], &[("deeper", "To a new location, one layer down")], step),
    Verb::new(
        &["back"],
        &[("back", "Along the line that led here; from the first location, out")],
        step,
    ),
    Verb::new(
        &["go"],
        &[("go EXIT|PLACE", "Along any other line, by its letter or by where it leads")],
        step,
    ),
    Verb::new(&["stay"], &[("stay", "Spend a turn here, and roll its event")], |typed| {
        let (typed, careless) = without_manner(typed);
        typed.alone(Depth::Stay { careless })
    }),
    Verb::new(&["meander"], &[("meander", "Wander off, and lose the way")], |typed| {
        without_manner(typed).0.alone(Depth::Meander)
    }),
    Verb::new(
        &["careless"],
        &[("careless", "Roll events on the smaller die from now on; or add the word to one move")],
        |typed| typed.alone(Depth::Attend { careless: true }),
    ),
    Verb::new(
        &["careful", "explore", "attention"],
        &[("careful", "Roll them on the full die again")],
        |typed| match (typed.verb, typed.words) {
            ("attention", "on" | "off") => {
                Ok(Depth::Attend { careless: typed.words == "off" }.into())
            }
            _ => typed.alone(Depth::Attend { careless: false }),
        },
    ),
    Verb::new(&["encounter"], &[("encounter", "Roll an encounter now")], |typed| {
        without_manner(typed).0.alone(Depth::Encounter)
    }),
    Verb::new(&["clear"], &[("clear [NAME]", "A resident is gone")], |typed| {
        let (name, place) = without_place(typed.model(), typed.words)?;
        let band = given(name).map(String::from);
        Ok(PartyAction::Mark(Verdict { fate: Fate::Cleared, count: None, band, place }).into())
    }),
    Verb::new(&["leave"], &[("leave [ENTRANCE]", "By a way out that is here")], |typed| {
        let name = typed.words.trim_start_matches("to ").trim_start_matches("by ");
        Ok(Depth::Leave { entrance: given(name).map(String::from) }.into())
    }),
    Verb::new(
        &["enter"],
        &[("enter [ENTRANCE] [LAYER]", "Begin a new visit, with a new map")],
        enter,
    ),
    Verb::new(
        &["reroll"],
        &[("reroll TABLE", "Roll the location, detail, event or encounter again")],
        redo,
    ),
];

pub const VERBS: &[Verb] = &[
    Verb::new(
        &["pick"],
        &[("pick TABLE ROW", "Choose that result by hand, by its number or name")],
        redo,
    ),
    Verb::new(
        &["add"],
        &[(
            "add [NAME] [from PLACE]",
            "A new place, off this one or another. With no name, it is rolled",
        )],
        add,
    )
    .taking(Takes::Line),
    Verb::new(&["remove"], &[("remove PLACE", "Take it off the map, with its lines")], |typed| {
        Ok(CrawlAction::Remove { place: id_called(typed.model(), typed.words)? }.into())
    }),
    Verb::new(
        &["link"],
        &[("link [PLACE to] PLACE", "Draw a line from here, or between two places; add one way")],
        link,
    ),
    Verb::new(&["unlink"], &[("unlink [PLACE to] PLACE", "Erase it")], |typed| {
        let (from, to) = ends(typed.model(), typed.words)?;
        Ok(CrawlAction::Unlink { from, to }.into())
    }),
    party::PUT,
];

fn toward(model: &Model, words: &str) -> Result<Toward> {
    if model.here().is_surface() {
        return Err(Error::cannot("the party is outside"));
    }
    let words = given(words.trim_start_matches("to "));
    let words =
        words.ok_or_else(|| Error::cannot("go takes an exit's letter, or a place's number"))?;
    Ok(match way_called(model, words)? {
        Some(way) => Toward::Way(way),
        None => Toward::Place(id_called(model, words)?),
    })
}

fn locked_exit(model: &Model, words: &str) -> Result<Option<WayId>> {
    let named = |words| {
        way_called(model, words)?.ok_or_else(|| Error::cannot("say which exit, by its letter"))
    };
    given(words).map(named).transpose()
}

fn without_manner<'a>(typed: &Typed<'a>) -> (Typed<'a>, Option<bool>) {
    let manners =
        [("careless", true), ("carelessly", true), ("careful", false), ("carefully", false)];
    let said = manners.iter().find_map(|(word, careless)| {
        let words = typed.words.strip_suffix(word)?.trim();
        Some((Typed { words, ..*typed }, Some(*careless)))
    });
    said.unwrap_or((*typed, None))
}

/// `go`, `back` or `deeper`. Any of them may name an exit, or a location that is one line away.
fn step(typed: &Typed) -> Result<Action> {
    let (typed, careless) = without_manner(typed);
    let outward = typed.words.strip_suffix(" out");
    Ok(match (typed.verb, typed.words) {
        ("deeper", "") | ("go", "deeper") => Depth::Deeper { careless },
        ("back", "") | ("go", "back") => Depth::Back { careless },
        (_, words) => Depth::Go {
            to: toward(typed.model(), outward.unwrap_or(words))?,
            out: outward.is_some(),
            careless,
        },
    }
    .into())
}

fn enter(typed: &Typed) -> Result<Action> {
    let (before, last) = typed.words.rsplit_once(' ').unwrap_or(("", typed.words));
    let layer = last.parse().ok();
    let name = match layer {
        Some(_) => before.trim_end_matches("depth").trim_end_matches("layer"),
        None => typed.words,
    };
    Ok(Depth::Enter { entrance: given(name).map(String::from), layer }.into())
}

/// `reroll TABLE [in PLACE]`, or `pick TABLE ROW [in PLACE]`.
fn redo(typed: &Typed) -> Result<Action> {
    let (words, place) = without_place(typed.model(), typed.words)?;
    let (table, row) = words.split_once(' ').unwrap_or((words, ""));
    let row = given(row).map(String::from);
    let picks = typed.verb == "pick";
    let Some(topic) = topic_called(typed.model(), table).filter(|_| row.is_some() == picks) else {
        let tables: Vec<&str> = topics_of(typed.model()).iter().map(|topic| topic.word()).collect();
        let example = line([typed.verb, tables[0], if picks { "7" } else { "" }]);
        let needs = if picks { "a table and a row" } else { "a table" };
        return Err(typed.takes(needs, &format!("{example}. The tables are {}", listed(&tables))));
    };
    Ok(CrawlAction::Redo { topic, row, place }.into())
}

/// A "from" that names no place is part of the new one's name.
fn add(typed: &Typed) -> Result<Action> {
    let words = format!(" {}", typed.words);
    if let Some((name, from)) = words.rsplit_once(" from ") {
        let found = id_called(typed.model(), from);
        if found.is_ok() || from.parse::<u32>().is_ok() {
            return Ok(CrawlAction::Add { name: name.trim().into(), from: Some(found?) }.into());
        }
    }
    Ok(CrawlAction::Add { name: typed.words.into(), from: None }.into())
}

fn link(typed: &Typed) -> Result<Action> {
    let before_one_way = ["one way", "one-way"].iter().find_map(|ending| {
        typed.words.strip_suffix(ending).filter(|rest| !rest.ends_with(char::is_alphanumeric))
    });
    let places = given(before_one_way.unwrap_or(typed.words));
    let places = places.ok_or_else(|| typed.takes("a place", "link 3, or link 3 one way"))?;
    let (from, to) = ends(typed.model(), places)?;
    Ok(CrawlAction::Link { from, to, one_way: before_one_way.is_some() }.into())
}

fn ends(model: &Model, words: &str) -> Result<(Option<PlaceId>, PlaceId)> {
    let named =
        |name: &str| id_called(model, name.trim_start_matches("from ").trim_start_matches("to "));
    match words.split_once(" to ").or_else(|| words.split_once(" and ")) {
        Some((from, to)) if named(words).is_err() => Ok((Some(named(from)?), named(to)?)),
        _ => Ok((None, named(words)?)),
    }
}

fn exit_spelled(model: &Model, id: &WayId) -> String {
    let way = model.ways.iter().find(|way| way.id == *id);
    way.map_or(id.to_string(), |way| way.name_at(&model.party.place).into())
}

fn toward_spelled(model: &Model, to: &Toward) -> String {
    match to {
        Toward::Way(way) => exit_spelled(model, way),
        Toward::Place(place) => handle_of(model, place),
    }
}

pub fn spelled_in_a_pointcrawl(model: &Model, action: &Point) -> String {
    let exit = |way: &Option<WayId>| way.as_ref().map(|way| exit_spelled(model, way));
    match action {
        Point::Go { to } => format!("go {}", toward_spelled(model, to)),
        Point::Back => "back".into(),
        Point::Leave => "leave".into(),
        Point::Enter => "enter".into(),
        Point::Stay => "stay".into(),
        Point::Force { way } => line(["force", &figure(exit(way))]),
        Point::PickLock { way } => format!("pick {}", exit(way).unwrap_or("lock".into())),
        Point::Search => "search".into(),
        Point::Budget { rooms: None } => "budget off".into(),
        Point::Budget { rooms } => line(["budget", &figure(*rooms)]),
        Point::Unroll { rooms } => line(["unroll", &figure(*rooms)]),
    }
}

pub fn spelled_in_a_depthcrawl(model: &Model, action: &Depth) -> String {
    let manner = |careless: Option<bool>| match careless {
        Some(true) => "careless",
        Some(false) => "careful",
        None => "",
    };
    match action {
        Depth::Deeper { careless } => line(["deeper", manner(*careless)]),
        Depth::Back { careless } => line(["back", manner(*careless)]),
        Depth::Go { to, out, careless } => line([
            "go",
            &toward_spelled(model, to),
            if *out { "out" } else { "" },
            manner(*careless),
        ]),
        Depth::Stay { careless } => line(["stay", manner(*careless)]),
        Depth::Meander => "meander".into(),
        Depth::Attend { careless } => manner(Some(*careless)).into(),
        Depth::Encounter => "encounter".into(),
        Depth::Leave { entrance } => line(["leave", &figure(entrance.as_ref())]),
        Depth::Enter { entrance, layer } => {
            line(["enter", &figure(entrance.as_ref()), &figure(*layer)])
        }
    }
}

pub fn spelled(model: &Model, action: &CrawlAction) -> String {
    let handle = |id: &PlaceId| handle_of(model, id);
    let between = |from: &Option<PlaceId>, to: &PlaceId| match from {
        Some(from) => format!("{} to {}", handle(from), handle(to)),
        None => handle(to),
    };
    match action {
        CrawlAction::Add { name, from } => {
            line(["add", name, &figure(from.as_ref().map(|from| format!("from {}", handle(from))))])
        }
        CrawlAction::Remove { place } => format!("remove {}", handle(place)),
        CrawlAction::Link { from, to, one_way } => {
            line(["link", &between(from, to), if *one_way { "one way" } else { "" }])
        }
        CrawlAction::Unlink { from, to } => format!("unlink {}", between(from, to)),
        CrawlAction::Redo { topic, row, place } => {
            let verb = if row.is_some() { "pick" } else { "reroll" };
            line([verb, topic.word(), &figure(row.as_ref()), &in_place(model, place)])
        }
    }
}
