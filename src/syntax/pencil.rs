//! The words for drawing.

use super::names::handle_of;
use super::phrase::{Phrase, far_end_spelled, point, points_spelled};
use super::verb::{Takes, Typed, Verb, figure, line};
use crate::action::{Action, DoorKind, LevelAction, PencilAction, StairKind, Stroke};
use crate::dungeon::{FeatureKind, Model, PlaceId, TrickKind, sheet_size};
use crate::edit::{SPREADS, furniture};
use crate::error::{Error, Result};
use crate::generate::District;
use crate::geometry::Point;
use crate::words::listed;

pub const VERBS: &[Verb] = &[
    Verb::new(
        &["draw"],
        &[
            (
                "draw LEVEL room P Q",
                "P and Q are corners, like 2,2 8,6: squares across and down. Or cave, water, \
                 chasm or dais",
            ),
            ("draw LEVEL round P R", "With a centre and a radius; or polygon P R SIDES"),
            (
                "draw LEVEL passage P Q...",
                "Through the middles of squares, like 4.5,3.5 12.5,3.5; add a number for its width",
            ),
            ("draw LEVEL door P", "Or double, locked or secret door, portcullis, opening or wall"),
            (
                "draw LEVEL stairs P",
                "Or spiral, shaft, chimney or tunnel. Add: to up, to surface, or to LEVEL [Q]",
            ),
            ("draw LEVEL THING P", "Any trick, such as nexus or pit; or furniture, such as altar"),
        ],
        |typed| on_a_level(typed, drawn),
    ),
    Verb::new(
        &["label"],
        &[("label LEVEL P TEXT", "Words on the map; or label LEVEL move P Q, to move those at P")],
        label,
    )
    .taking(Takes::Line),
    Verb::new(
        &["move"],
        &[(
            "move PLACE X,Y [P]",
            "By so many squares east and south; or only its furniture that is at P",
        )],
        |typed| {
            on_a_place(typed, |phrase, place| match phrase.points[..] {
                [by, grip] => Ok(Stroke::Move { place, by, grip: Some(grip) }),
                _ => Ok(Stroke::Move {
                    place,
                    by: phrase.exactly::<1>("move 1-4 2,0")?[0],
                    grip: None,
                }),
            })
        },
    ),
    Verb::new(&["resize"], &[("resize PLACE P Q", "To fit between two corners")], |typed| {
        on_a_place(typed, |phrase, place| {
            Ok(Stroke::Resize { place, points: phrase.exactly("resize 1-4 2,2 8,6")? })
        })
    }),
    Verb::new(
        &["divide"],
        &[("divide LEVEL P Q", "Put a wall with a door through a room")],
        |typed| {
            on_a_level(typed, |phrase| {
                Ok(Stroke::Divide { points: phrase.exactly("divide 1 5,2 5,8")? })
            })
        },
    ),
    Verb::new(
        &["erase"],
        &[("erase PLACE|LEVEL P [Q]", "A place; or what is at a point, or between two corners")],
        |typed| match typed.words.contains(',') {
            true => on_a_level(typed, |phrase| Ok(Stroke::Erase { points: phrase.points.clone() })),
            false if typed.words.contains(' ') => Err(typed.takes("one place", typed.usage)),
            false => on_a_place(typed, |_, place| Ok(Stroke::ErasePlace { place })),
        },
    ),
    Verb::new(
        &["fill"],
        &[(
            "fill LEVEL DISTRICT P Q",
            "Have the dice dig such as crypts or caverns between two corners",
        )],
        |typed| {
            on_a_level(typed, |phrase| {
                let points = phrase.exactly("fill 1 crypts 2,2 20,18")?;
                Ok(Stroke::Fill { district: district_called(&phrase.name)?, points })
            })
        },
    ),
    Verb::new(
        &["roll"],
        &[(
            "roll LEVEL",
            "Roll all of it again but what is drawn by hand, locked, edited or a landing",
        )],
        |typed| on_a_whole_level(typed, Stroke::Roll),
    ),
    Verb::new(
        &["stock"],
        &[("stock LEVEL", "Fill its new rooms; or, with none, all that are empty")],
        |typed| on_a_whole_level(typed, Stroke::Stock),
    ),
    Verb::new(
        &["join"],
        &[("join LEVEL", "Dig passages between its parts, and bring out the ways that wait above")],
        |typed| on_a_whole_level(typed, Stroke::Join),
    ),
    Verb::new(&["renumber"], &[("renumber LEVEL", "Number its key afresh")], |typed| {
        on_a_whole_level(typed, Stroke::Renumber)
    }),
    Verb::new(
        &["level"],
        &[(
            "level add [WxH]",
            "A blank level. Or level 2 remove, level 2 size WxH, level 2 name: TEXT",
        )],
        level,
    )
    .taking(Takes::Lines),
];

fn on_a_level(typed: &Typed, stroke: impl FnOnce(&Phrase) -> Result<Stroke>) -> Result<Action> {
    let phrase = Phrase::read(typed)?;
    let level = typed.model().level_called(&phrase.subject)?.id.clone();
    Ok(PencilAction { level, stroke: stroke(&phrase)? }.into())
}

/// More words are refused, since they may be meant to narrow it to a part.
fn on_a_whole_level(typed: &Typed, stroke: Stroke) -> Result<Action> {
    if typed.words.contains(' ') {
        return Err(typed.unreadable());
    }
    on_a_level(typed, |_| Ok(stroke))
}

fn on_a_place(
    typed: &Typed,
    stroke: impl FnOnce(&Phrase, PlaceId) -> Result<Stroke>,
) -> Result<Action> {
    let phrase = Phrase::read(typed)?;
    let place = typed.model().room_called(&phrase.subject)?;
    let level = place
        .level
        .clone()
        .ok_or_else(|| Error::new("the surface is not on the map", "name a room, such as 1-12"))?;
    Ok(PencilAction { level, stroke: stroke(&phrase, place.id.clone())? }.into())
}

fn drawn(phrase: &Phrase) -> Result<Stroke> {
    let name = match phrase.name.as_str() {
        "round-room" => "round",
        "arch" => "opening",
        "spiral-stair" => "spiral",
        "slope" => "gentle-slope",
        name => name,
    };
    let points = phrase.points.clone();
    let to = phrase.to.clone();
    let number = phrase.numbers.first().copied();
    let takes = |what: &str, example: &str| {
        Err(Error::new(
            format!("a {name} takes {what}"),
            format!("write it like: {}", phrase.example(example)),
        ))
    };
    if let Some(door) = DoorKind::ALL.into_iter().find(|kind| kind.word() == name) {
        return Ok(Stroke::Door { door, at: phrase.one()? });
    }
    if let Some(stairs) = StairKind::ALL.into_iter().find(|kind| kind.word() == name) {
        return Ok(Stroke::Stairs { stairs, at: phrase.one()?, to });
    }
    if let Some(trick) = TrickKind::ALL.iter().copied().find(|kind| kind.word() == name) {
        let Some(at) = points.first().copied() else { return takes("a point", "9.5,4.5") };
        let seems = number.map(|feet| feet as u32);
        return Ok(Stroke::Trick { trick, at, other: points.get(1).copied(), to, seems });
    }
    match (name, &points[..], &phrase.numbers[..]) {
        ("room", [_, _, ..], _) => Ok(Stroke::Room { points }),
        ("cave", [_, _, ..], _) => Ok(Stroke::Cave { points }),
        ("room" | "cave", ..) => takes("two opposite corners, or all of its corners", "2,2 8,6"),
        ("round", &[at], &[radius]) => Ok(Stroke::Round { at, radius }),
        ("round", ..) => takes("a centre, and a radius of half a square or more", "10,10 2.5"),
        ("polygon", &[at], &[radius, sides]) => {
            Ok(Stroke::Polygon { at, radius, sides: sides as u32 })
        }
        ("polygon", ..) => takes("a centre, a radius, and from 3 to 24 sides", "10,10 3 6"),
        ("passage", [_, _, ..], _) => Ok(Stroke::Passage { points, width: number.unwrap_or(1.0) }),
        ("passage", ..) => takes("two points or more", "4.5,3.5 12.5,3.5 12.5,9.5"),
        ("wall", ..) => Ok(Stroke::Wall { at: phrase.one()? }),
        _ => match thing_called(name)? {
            thing if SPREADS.contains(&thing) => {
                Ok(Stroke::Spread { thing, points: phrase.exactly(&phrase.example("2,2 8,6"))? })
            }
            thing => Ok(Stroke::Furniture { thing, at: phrase.one()?, facing: number }),
        },
    }
}

fn thing_called(name: &str) -> Result<FeatureKind> {
    let things = || furniture().chain(SPREADS);
    things().find(|kind| kind.word() == name).ok_or_else(|| {
        let known = things().map(FeatureKind::word).collect::<Vec<_>>().join(", ");
        let shapes = "a room, round, polygon, cave, passage, door, stairs or any trick";
        Error::new(
            format!("there is nothing called \"{name}\" to draw"),
            format!("draw {shapes}; or one of: {known}"),
        )
    })
}

fn district_called(name: &str) -> Result<District> {
    let is_it = |district: &District| {
        !name.is_empty() && district.word().starts_with(name.trim_end_matches('s'))
            || name.starts_with("cave") && *district == District::Caverns
    };
    District::ALL.into_iter().find(is_it).ok_or_else(|| {
        Error::new(
            format!("there is no district \"{name}\""),
            format!("choose from {}", listed(&District::ALL.map(District::word))),
        )
    })
}

fn label(typed: &Typed) -> Result<Action> {
    let [level, at, text] = typed.words.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        return Err(typed.takes("a level, a point and some words", "label 1 12,4 The Old Mine"));
    };
    if at.eq_ignore_ascii_case("move") {
        return on_a_level(typed, |phrase| {
            Ok(Stroke::MoveLabel { points: phrase.exactly("label 1 move 12,4 15,6")? })
        });
    }
    let stroke = Stroke::Label { at: point(at.trim_end_matches(':'))?, text: text.into() };
    Ok(PencilAction { level: level.into(), stroke }.into())
}

fn level(typed: &Typed) -> Result<Action> {
    let (head, text) = typed.words.split_once(':').unzip();
    let head = head.unwrap_or(typed.words).to_lowercase();
    let text = text.map(|text| text.trim().to_owned());
    let sides = |size| sheet_size(size).map(<[u32; 2]>::from);
    Ok(match (&head.split_whitespace().collect::<Vec<_>>()[..], text) {
        (["add"], _) => LevelAction::Add { size: None },
        (["add", size], _) => LevelAction::Add { size: Some(sides(size)?) },
        (&["remove", level] | &[level, "remove"], _) => LevelAction::Remove { level: level.into() },
        (&[level, "size", size], _) => {
            LevelAction::Resize { level: level.into(), size: sides(size)? }
        }
        (&[level, "name"], Some(name)) => LevelAction::Rename { level: level.into(), name },
        (&[level, "description"], Some(text)) => {
            LevelAction::Describe { level: level.into(), text }
        }
        _ => {
            let hint = "write it like: level add, level add 30x30, level 2 remove, \
                        level 2 size 60x60, or level 2 name: The Pits";
            return Err(Error::new(format!("\"level {head}\" cannot be read"), hint));
        }
    }
    .into())
}

pub fn level_spelled(action: &LevelAction) -> String {
    let sides = |[width, height]: [u32; 2]| format!("{width}x{height}");
    match action {
        LevelAction::Add { size } => line(["level add", &figure(size.map(sides))]),
        LevelAction::Remove { level } => format!("level {level} remove"),
        LevelAction::Resize { level, size } => format!("level {level} size {}", sides(*size)),
        LevelAction::Rename { level, name } => format!("level {level} name: {name}"),
        LevelAction::Describe { level, text } => format!("level {level} description: {text}"),
    }
}

pub fn spelled(model: &Model, PencilAction { level, stroke }: &PencilAction) -> String {
    let all = points_spelled;
    let draw = |name: &str, points: &[Point], rest: String| {
        line(["draw", level, name, &all(points), &rest])
    };
    let place = |id: &PlaceId| handle_of(model, id);
    match stroke {
        Stroke::Room { points } => draw("room", points, String::new()),
        Stroke::Cave { points } => draw("cave", points, String::new()),
        Stroke::Round { at, radius } => draw("round", &[*at], radius.to_string()),
        Stroke::Polygon { at, radius, sides } => {
            draw("polygon", &[*at], format!("{radius} {sides}"))
        }
        Stroke::Passage { points, width } => draw("passage", points, width.to_string()),
        Stroke::Door { door, at } => draw(door.word(), &[*at], String::new()),
        Stroke::Wall { at } => draw("wall", &[*at], String::new()),
        Stroke::Stairs { stairs, at, to } => draw(stairs.word(), &[*at], far_end_spelled(to)),
        Stroke::Trick { trick, at, other, to, seems } => draw(
            trick.word(),
            &[*at],
            line([all(other.as_slice()), figure(*seems), far_end_spelled(to)]),
        ),
        Stroke::Furniture { thing, at, facing } => draw(thing.word(), &[*at], figure(*facing)),
        Stroke::Spread { thing, points } => draw(thing.word(), points, String::new()),
        Stroke::Label { at, text } => format!("label {level} {} {text}", all(&[*at])),
        Stroke::MoveLabel { points } => format!("label {level} move {}", all(points)),
        Stroke::Move { place: id, by, grip } => {
            line(["move", &place(id), &all(&[*by]), &all(grip.as_slice())])
        }
        Stroke::Resize { place: id, points } => format!("resize {} {}", place(id), all(points)),
        Stroke::Divide { points } => format!("divide {level} {}", all(points)),
        Stroke::ErasePlace { place: id } => format!("erase {}", place(id)),
        Stroke::Erase { points } => format!("erase {level} {}", all(points)),
        Stroke::Fill { district, points } => {
            format!("fill {level} {} {}", district.word(), all(points))
        }
        Stroke::Roll => format!("roll {level}"),
        Stroke::Stock => format!("stock {level}"),
        Stroke::Join => format!("join {level}"),
        Stroke::Renumber => format!("renumber {level}"),
    }
}
