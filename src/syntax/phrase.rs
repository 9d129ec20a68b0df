//! The words of a stroke, such as `1 secret door 6,3.5` or `1 stairs 4,4 to 2 9,9`.

use super::verb::Typed;
use crate::action::{FarEnd, FarLevel};
use crate::error::{Error, Result};
use crate::geometry::{Point, pt};
use crate::words::counted;

#[derive(Default)]
pub struct Phrase {
    /// A level or a place.
    pub subject: String,
    /// Its other words, joined by hyphens.
    pub name: String,
    pub points: Vec<Point>,
    pub numbers: Vec<f64>,
    pub to: FarEnd,
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.abs() <= 1000.0)
}

pub fn point(word: &str) -> Result<Point> {
    let pair =
        word.trim_matches(['(', ')']).split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    pair.map(|(x, y)| pt(x, y)).ok_or_else(|| {
        Error::new(
            format!("\"{word}\" is not a point"),
            "write squares across and down from the top left, like 4,7 or 4.5,7",
        )
    })
}

fn far_level(word: &str) -> FarLevel {
    match word {
        "below" | "down" => FarLevel::Below,
        "above" | "up" => FarLevel::Above,
        "surface" | "outside" => FarLevel::Surface,
        level => FarLevel::Numbered(level.into()),
    }
}

impl Phrase {
    pub(super) fn read(typed: &Typed) -> Result<Self> {
        let words = typed.words.replace(", ", ",");
        let mut words = words.split_whitespace();
        let subject = words.next().filter(|word| !word.contains(','));
        let subject =
            subject.ok_or_else(|| typed.takes("a level or a place first", typed.usage))?;
        let mut phrase = Self { subject: subject.into(), ..Self::default() };
        let mut name = Vec::new();
        let mut is_far = false;
        for word in words.map(str::to_lowercase) {
            match number(&word) {
                _ if word == "to" => is_far = true,
                _ if ["at", "a", "the", "level"].contains(&word.as_str()) => {}
                _ if word.contains(',') && phrase.to.level.is_some() => {
                    phrase.to.point = Some(point(&word)?)
                }
                _ if word.contains(',') => phrase.points.push(point(&word)?),
                _ if is_far => phrase.to.level = Some(far_level(&word)),
                Some(number) => phrase.numbers.push(number),
                None => name.push(word),
            }
        }
        Ok(Self { name: name.join("-"), ..phrase })
    }

    pub fn exactly<const N: usize>(&self, example: &str) -> Result<[Point; N]> {
        let count = counted(N, "point", "points");
        self.points[..].try_into().map_err(|_| {
            Error::new(format!("that takes {count}"), format!("write it like: {example}"))
        })
    }

    /// The point of something that is drawn.
    pub fn one(&self) -> Result<Point> {
        Ok(self.exactly::<1>(&self.example("4.5,3.5"))?[0])
    }

    pub fn example(&self, points: &str) -> String {
        format!("draw {} {} {points}", self.subject, self.name)
    }
}

pub fn points_spelled(points: &[Point]) -> String {
    let squares = |hundredths: i32| f64::from(hundredths) / 100.0;
    let points = points.iter().map(|point| format!("{},{}", squares(point.x), squares(point.y)));
    points.collect::<Vec<_>>().join(" ")
}

pub fn far_end_spelled(to: &FarEnd) -> String {
    let level = match &to.level {
        None => return String::new(),
        Some(FarLevel::Below) => "down",
        Some(FarLevel::Above) => "up",
        Some(FarLevel::Surface) => "surface",
        Some(FarLevel::Numbered(level)) => level,
    };
    super::verb::line(["to", level, &points_spelled(to.point.as_slice())])
}
