//! Dice: their notation, rolling them, and their exact odds.

mod cup;
mod foundry;
mod notation;
mod odds;
mod remark;
mod stream;
mod term;

use std::fmt;
use std::str::FromStr;

pub use cup::{Cup, Given, Thrown};
pub use odds::Odds;
pub use remark::RollRemark;
pub use stream::Stream;
pub use term::MOST_DEPTH;
use term::{EXPLOSIONS, Pool, Sign, Term};

use crate::error::{Error, Result};

/// A dice expression such as `2d6+1`, `1d6 × 1,000`, `4d6kh3` or `d20+depth`.
///
/// ```
/// let dice: undercroft::Dice = "1d6 x 1,000".parse()?;
/// assert_eq!(dice.odds(0)?.mean(), 3500.0);
/// assert_eq!(dice.roll(&mut undercroft::Stream::new("seed", "silver"), 0).total() % 1000, 0);
/// # Ok::<(), undercroft::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Dice(Term);

/// What one throw of some [`Dice`] gave.
#[derive(Debug, Clone, PartialEq)]
pub struct Roll {
    total: i64,
    faces: Vec<u32>,
}

impl Roll {
    /// The value of the whole expression.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// What each die showed, in the order thrown, kept or not.
    pub fn faces(&self) -> &[u32] {
        &self.faces
    }
}

impl Dice {
    pub(crate) fn plain(count: u32, sides: u32) -> Self {
        Self(Term::Pool(Pool { count, sides, keep: count, highest: true }))
    }

    /// Throws the dice. `depth` stands for the word "depth", and is held to a million either way.
    pub fn roll(&self, stream: &mut Stream, depth: i64) -> Roll {
        let mut faces = Vec::new();
        let total = self.0.roll(stream, depth.clamp(-MOST_DEPTH, MOST_DEPTH), &mut faces);
        Roll { total, faces }
    }

    /// The exact chance of every total. Fails when there are too many totals to count quickly.
    pub fn odds(&self, depth: i64) -> Result<Odds> {
        Odds::of(&self.0, depth.clamp(-MOST_DEPTH, MOST_DEPTH)).map_err(|error| error.at(self))
    }

    /// The lowest and highest totals at a depth.
    pub(crate) fn range(&self, depth: i64) -> (i64, i64) {
        self.0.range((depth, depth))
    }

    /// The total, when the faces of the dice add up to `sum`. A d66 is given as it is read.
    pub(crate) fn showing(&self, sum: i64, depth: i64) -> Result<i64> {
        let (least, most) = self.0.faces();
        let mut spare = sum.saturating_sub(least);
        let total =
            (least..=most).contains(&sum).then(|| self.0.showing(&mut spare, depth)).flatten();
        total.ok_or_else(|| {
            let hint = format!(
                "give what the dice show, from {least} to {most}, before anything is added"
            );
            Error::new(format!("the dice of {} cannot show {sum}", self.at_depth(depth)), hint)
        })
    }

    /// What its dice must show, for it to come to a total.
    #[cfg(feature = "app")]
    fn sum_for(&self, total: i64) -> Option<i64> {
        const MOST_TRIED: usize = 100_000;
        let (least, most) = self.0.faces();
        (least..=most)
            .take(MOST_TRIED)
            .find(|sum| self.0.showing(&mut (sum - least), 0) == Some(total))
    }

    /// As it is written, with a figure for the depth.
    pub(crate) fn at_depth(&self, depth: i64) -> String {
        let added = if depth == 0 { String::new() } else { format!("{depth:+}") };
        self.to_string()
            .replace("depth×", &format!("{depth}×"))
            .replace("+depth", &added)
            .replace("depth", &depth.to_string())
    }

    pub(crate) fn takes_depth(&self) -> bool {
        self.range(0) != self.range(1)
    }

    /// Whether some totals between its least and its greatest may never come.
    pub(crate) fn skips_totals(&self) -> bool {
        let faces = self.0.faces();
        let totals = self.range(0);
        !self.takes_depth() && (self.0 == Term::D66 || faces.1 - faces.0 != totals.1 - totals.0)
    }

    pub(crate) fn is_random(&self) -> bool {
        self.0.dice() > 0
    }
}

impl Term {
    fn roll(&self, stream: &mut Stream, depth: i64, faces: &mut Vec<u32>) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Depth => depth,
            Self::Pool(pool) => {
                let mut thrown: Vec<u32> =
                    (0..pool.count).map(|_| stream.die(pool.sides)).collect();
                faces.extend(&thrown);
                thrown.sort_unstable();
                if pool.highest {
                    thrown.reverse();
                }
                thrown.into_iter().take(pool.keep as usize).map(i64::from).sum()
            }
            Self::Exploding(pool) => {
                let before = faces.len();
                for _ in 0..pool.count {
                    for _ in 0..=EXPLOSIONS {
                        faces.push(stream.die(pool.sides));
                        if faces.last() != Some(&pool.sides) {
                            break;
                        }
                    }
                }
                faces[before..].iter().copied().map(i64::from).sum()
            }
            Self::D66 => {
                let [tens, units] = [stream.die(6), stream.die(6)];
                faces.extend([tens, units]);
                i64::from(tens * 10 + units)
            }
            Self::Negative(term) => -term.roll(stream, depth, faces),
            Self::Both(left, sign, right) => {
                sign.apply(left.roll(stream, depth, faces), right.roll(stream, depth, faces))
            }
        }
    }

    /// Saturates, since the parser asks before it has refused dice that are too large.
    fn range(&self, depths: (i64, i64)) -> (i64, i64) {
        let most = |count: u32, sides: u32| i64::from(count).saturating_mul(sides.into());
        match self {
            Self::Number(number) => (*number, *number),
            Self::Depth => depths,
            Self::Pool(pool) => (pool.keep.into(), most(pool.keep, pool.sides)),
            Self::Exploding(Pool { count, sides, .. }) => {
                ((*count).into(), most(*count, *sides).saturating_mul(i64::from(EXPLOSIONS + 1)))
            }
            Self::D66 => (11, 66),
            Self::Negative(term) => {
                let (low, high) = term.range(depths);
                (high.saturating_neg(), low.saturating_neg())
            }
            Self::Both(left, sign, right) => {
                let (a, b) = left.range(depths);
                let (c, d) = right.range(depths);
                let mut ends = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| sign.apply(x, y));
                ends.sort_unstable();
                (ends[0], ends[3])
            }
        }
    }

    /// The least and the most that the faces can add up to.
    fn faces(&self) -> (i64, i64) {
        match self {
            Self::Number(_) | Self::Depth => (0, 0),
            Self::Pool(_) | Self::Exploding(_) | Self::D66 => self.range((0, 0)),
            Self::Negative(term) => term.faces(),
            Self::Both(left, _, right) => {
                (left.faces().0 + right.faces().0, left.faces().1 + right.faces().1)
            }
        }
    }

    /// Its value when each handful in turn shows its least, and as much of `spare` as it can.
    fn showing(&self, spare: &mut i64, depth: i64) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Depth => Some(depth),
            Self::Pool(_) | Self::Exploding(_) | Self::D66 => {
                let (least, most) = self.faces();
                let shown = most.min(least + *spare);
                *spare -= shown - least;
                (*self != Self::D66 || (1..=6).contains(&(shown % 10))).then_some(shown)
            }
            Self::Negative(term) => Some(-term.showing(spare, depth)?),
            Self::Both(left, sign, right) => {
                Some(sign.apply(left.showing(spare, depth)?, right.showing(spare, depth)?))
            }
        }
    }

    fn dice(&self) -> u64 {
        match self {
            Self::Number(_) | Self::Depth => 0,
            Self::Pool(pool) | Self::Exploding(pool) => pool.count.into(),
            Self::D66 => 2,
            Self::Negative(term) => term.dice(),
            Self::Both(left, _, right) => left.dice() + right.dice(),
        }
    }

    /// Itself, in brackets if it is a sum.
    fn tight(&self) -> String {
        match self {
            Self::Both(_, Sign::Plus | Sign::Minus, _) | Self::Negative(_) => format!("({self})"),
            _ => self.to_string(),
        }
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        notation::read(text).map(Self)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Depth => f.write_str("depth"),
            Self::Pool(Pool { count, sides, keep, .. }) if keep == count => {
                write!(f, "{count}d{sides}")
            }
            Self::Pool(Pool { count, sides, keep, highest }) => {
                write!(f, "{count}d{sides}k{}{keep}", if *highest { 'h' } else { 'l' })
            }
            Self::Exploding(Pool { count, sides, .. }) => write!(f, "{count}d{sides}!"),
            Self::D66 => f.write_str("d66"),
            Self::Negative(term) => write!(f, "-{}", term.tight()),
            Self::Both(left, Sign::Plus, right) => write!(f, "{left}+{}", right.tight()),
            Self::Both(left, Sign::Minus, right) => write!(f, "{left}-{}", right.tight()),
            Self::Both(left, Sign::Times, right) => write!(f, "{}×{}", left.tight(), right.tight()),
        }
    }
}

#[test]
fn a_depth_that_is_multiplied_is_written_out_even_at_nought() {
    let written = |dice: &str, depth| dice.parse::<Dice>().unwrap().at_depth(depth);
    assert_eq!(
        [written("1d6+depth*2", 0), written("1d6+depth", 0), written("1d6+depth", 3)],
        ["1d6+0×2", "1d6", "1d6+3"]
    );
}

#[test]
fn dice_too_large_to_multiply_are_refused() {
    for dice in ["9999999999d9999999999", "9999999999d999999999!"] {
        assert!(dice.parse::<Dice>().is_err(), "{dice}");
    }
}
