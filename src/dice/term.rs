//! Dice notation, as a tree.

/// The greatest depth, up or down, that an expression takes.
pub const MOST_DEPTH: i64 = 1_000_000;

pub const EXPLOSIONS: u32 = 5;

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Number(i64),
    Depth,
    Pool(Pool),
    /// Each die that shows its highest is thrown again and added, up to [`EXPLOSIONS`] times.
    Exploding(Pool),
    D66,
    Negative(Box<Term>),
    Both(Box<Term>, Sign, Box<Term>),
}

/// A handful of like dice, of which only the highest or lowest may count.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pool {
    pub(super) count: u32,
    pub(super) sides: u32,
    pub(super) keep: u32,
    pub(super) highest: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sign {
    Plus,
    Minus,
    Times,
}

impl Sign {
    /// Saturates, so that the parser can see that an expression is too large and refuse it.
    pub(super) fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
        }
    }
}
