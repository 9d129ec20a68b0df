//! The words for growing and revamping an Underworld.

use super::verb::{Typed, Verb, given, line};
use crate::action::GrowthAction::{self, *};
use crate::action::{Action, RevampAction};
use crate::dungeon::LevelId;
use crate::error::{Error, Result};
use crate::generate::Method;
use crate::words::listed;

pub const VERBS: &[Verb] = &[
    Verb::new(
        &["revamp"],
        &[(
            "revamp LEVEL [METHOD...]",
            "Propose passages, rooms, edge, restock, reverse, offshoot or all; add apply to do it",
        )],
        revamp,
    ),
    Verb::new(
        &["extend"],
        &[("extend [N]", "Build the next level, or N of them, onto the unbuilt ways down")],
        |typed| Ok(Extend { levels: typed.number_of("levels")?.unwrap_or(1) }.into()),
    ),
    Verb::new(&["offshoot"], &[("offshoot LEVEL", "Add a small side level to a level")], |typed| {
        Ok(Offshoot { level: level(typed)? }.into())
    }),
    Verb::new(
        &["between"],
        &[("between LEVEL", "Put a whole level between this one and the next")],
        |typed| Ok(Between { level: level(typed)? }.into()),
    ),
    Verb::new(
        &["construct"],
        &[(
            "construct LEVEL",
            "Widen a level's sheet, with passages that stop at its working edge",
        )],
        |typed| Ok(Construct { level: level(typed)? }.into()),
    ),
    Verb::new(&["finish"], &[("finish LEVEL", "Build beyond that edge")], |typed| {
        Ok(Finish { level: level(typed)? }.into())
    }),
];

fn level(typed: &Typed) -> Result<LevelId> {
    let level = given(typed.words).filter(|level| !level.contains(' '));
    level.map(LevelId::from).ok_or_else(|| typed.takes("one level", &format!("{} 2", typed.verb)))
}

fn revamp(typed: &Typed) -> Result<Action> {
    let words = typed.words.to_lowercase();
    let words = words.split([' ', ',']).filter(|word| !["", "and"].contains(word));
    let (applying, words): (Vec<&str>, Vec<&str>) =
        words.partition(|word| word.trim_start_matches('-') == "apply");
    let (level, methods) = words.split_first().ok_or_else(|| typed.takes("a level", "revamp 1"))?;
    let methods = match methods {
        [] => Method::USUAL.into(),
        ["all"] => Method::ALL.into(),
        named => named.iter().copied().map(method_called).collect::<Result<_>>()?,
    };
    Ok(RevampAction { level: (*level).into(), methods, apply: !applying.is_empty() }.into())
}

fn method_called(word: &str) -> Result<Method> {
    Method::ALL.into_iter().find(|method| method.word() == word).ok_or_else(|| {
        Error::new(
            format!("there is no way to revamp called \"{word}\""),
            format!("give all, or any of {}", listed(&Method::ALL.map(Method::word))),
        )
    })
}

pub fn growth_spelled(action: &GrowthAction) -> String {
    match action {
        Extend { levels: 1 } => "extend".into(),
        Extend { levels } => format!("extend {levels}"),
        Offshoot { level } => format!("offshoot {level}"),
        Between { level } => format!("between {level}"),
        Construct { level } => format!("construct {level}"),
        Finish { level } => format!("finish {level}"),
    }
}

pub fn revamp_spelled(RevampAction { level, methods, apply }: &RevampAction) -> String {
    let methods = line(methods.iter().map(|method| method.word()));
    line(["revamp", level, &methods, if *apply { "apply" } else { "" }])
}
