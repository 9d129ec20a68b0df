//! The words of a drawing action, such as `1 secret door 6,3.5` or `1 stairs 4,4 to 2 9,9`.

use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, pt};

const MOST_POINTS: usize = 400;

#[derive(Default)]
pub struct Phrase {
    /// A level or a place.
    pub subject: String,
    /// Its other words, joined by hyphens.
    pub name: String,
    pub points: Vec<Point>,
    pub numbers: Vec<f64>,
    /// What follows `to`: a level or `surface`, and a point on it.
    pub far_level: Option<String>,
    pub far_point: Option<Point>,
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

impl Phrase {
    pub fn read(verb: &str, words: &str) -> Result<Self> {
        let words = words.replace(", ", ",");
        let mut words = words.split_whitespace();
        let subject = words.next().filter(|word| !word.contains(','));
        let subject = subject.ok_or_else(|| {
            Error::new(
                format!("{verb} takes a level or a place first"),
                format!("write the level or the place straight after {verb}"),
            )
        })?;
        let (mut phrase, mut name, mut is_far) =
            (Self { subject: subject.into(), ..Self::default() }, Vec::new(), false);
        for word in words.map(str::to_lowercase) {
            match number(&word) {
                _ if word == "to" => is_far = true,
                _ if ["at", "a", "the", "level"].contains(&word.as_str()) => {}
                _ if word.contains(',') && is_far && phrase.far_level.is_some() => {
                    phrase.far_point = Some(point(&word)?)
                }
                _ if word.contains(',') => phrase.points.push(point(&word)?),
                _ if is_far => phrase.far_level = Some(word),
                Some(number) => phrase.numbers.push(number),
                None => name.push(word),
            }
        }
        if phrase.points.len() > MOST_POINTS {
            return Err(Error::new(
                format!("a stroke has {MOST_POINTS} points at most"),
                "draw it in parts",
            ));
        }
        Ok(Self { name: name.join("-"), ..phrase })
    }

    pub fn exactly<const N: usize>(&self, example: &str) -> Result<[Point; N]> {
        let count = crate::words::counted(N, "point", "points");
        self.points[..].try_into().map_err(|_| {
            Error::new(format!("that takes {count}"), format!("write it like: {example}"))
        })
    }

    pub fn one(&self) -> Result<Point> {
        Ok(self.exactly::<1>(&format!("draw {} {} 4.5,3.5", self.subject, self.name))?[0])
    }

    /// Two opposite corners.
    pub fn area(&self, example: &str) -> Result<Bounds> {
        let area = Bounds::of(self.exactly::<2>(example)?);
        match area.size().x.min(area.size().y) {
            50.. => Ok(area),
            _ => Err(Error::new(
                "that has no width",
                "give two opposite corners, a square or more apart each way",
            )),
        }
    }
}
