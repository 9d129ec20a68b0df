//! A point on a sheet, and how it is written in squares.

use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Units to the square of ten feet.
pub const SQUARE: i32 = 100;
/// No length read from a file may pass this many squares, so that no sum of them overflows.
const MOST_SQUARES: f64 = 10_000.0;

/// A point or a step, in hundredths of a square, with y downward.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// The point at `x`, `y` in squares.
pub fn pt(x: impl Into<f64>, y: impl Into<f64>) -> Point {
    Point { x: Length::squares(x.into()).0, y: Length::squares(y.into()).0 }
}

/// Half away from zero, so that mirrored shapes round alike; and without a call to the platform.
fn rounded(length: f64) -> i32 {
    (length + 0.5_f64.copysign(length)) as i32
}

/// A step of `squares`, at `degrees` clockwise from north.
pub fn bearing(degrees: f64, squares: f64) -> Point {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    pt(sin * squares, -cos * squares)
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// With across and down exchanged.
    pub const fn flipped(self) -> Self {
        Self::new(self.y, self.x)
    }

    pub fn squares(self) -> (f64, f64) {
        (Length(self.x).in_squares(), Length(self.y).in_squares())
    }

    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    pub fn length(self) -> f64 {
        (self.dot(self) as f64).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self::new(rounded(f64::from(self.x) * factor), rounded(f64::from(self.y) * factor))
    }

    /// The same direction, `length` units long.
    pub fn sized(self, length: f64) -> Self {
        self.scaled(length / self.length().max(1.0))
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self).scaled(share)
    }

    /// A quarter turn clockwise.
    pub fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned clockwise about the origin.
    pub fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let (x, y) = self.squares();
        pt(x * cos - y * sin, x * sin + y * cos)
    }

    /// Whole degrees clockwise from north, from 0 to 359.
    pub fn heading(self) -> i32 {
        (libm::atan2(self.x.into(), f64::from(-self.y)).to_degrees().round() as i32).rem_euclid(360)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// A length in hundredths of a square, which files give in squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Length(pub i32);

impl Length {
    pub fn squares(squares: f64) -> Self {
        Self(rounded(squares * f64::from(SQUARE)))
    }

    pub fn in_squares(self) -> f64 {
        f64::from(self.0) / f64::from(SQUARE)
    }
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0 % SQUARE == 0 {
            to.serialize_i32(self.0 / SQUARE)
        } else {
            to.serialize_f64(self.in_squares())
        }
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let squares = f64::deserialize(from)?;
        if squares.abs() > MOST_SQUARES {
            return Err(de::Error::custom(format!("{squares} squares is far off any sheet")));
        }
        Ok(Self::squares(squares))
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        [Length(self.x), Length(self.y)].serialize(to)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        <[Length; 2]>::deserialize(from).map(|[x, y]| Self::new(x.0, y.0))
    }
}
