//! Dice as Foundry VTT writes them. There, `1d66` is one die of 66 sides, and `x` is not "times".

use super::Dice;
use super::term::{EXPLOSIONS, Pool, Sign, Term};

const TENS_AND_UNITS: &str = "1d6*10+1d6";

impl Dice {
    /// Foundry has no word for the depth, so it is written for one.
    pub(crate) fn in_foundry(&self, depth: i64) -> String {
        self.0.in_foundry(depth)
    }

    /// None if it is not a formula that we can roll.
    pub(crate) fn of_foundry(formula: &str) -> Option<Self> {
        let formula = formula.replace(' ', "").to_lowercase();
        let formula = formula.replace("(1d6*10)", "1d6*10");
        let mut parts = formula.split('x');
        let mut ours = parts.next()?.to_owned();
        for part in parts {
            // What follows is the face that explodes, and how often it may.
            ours += "!";
            ours +=
                part.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '=');
        }
        match formula.as_str() {
            "d66" | "1d66" => Some(Self::plain(1, 66)),
            TENS_AND_UNITS => Some(Self(Term::D66)),
            _ => ours.replace(&format!("({TENS_AND_UNITS})"), "d66").parse().ok(),
        }
    }
}

impl Term {
    fn in_foundry(&self, depth: i64) -> String {
        let tight = |term: &Self| match term {
            Self::Both(..) | Self::Negative(_) => format!("({})", term.in_foundry(depth)),
            Self::Depth if depth < 0 => format!("({depth})"),
            _ => term.in_foundry(depth),
        };
        match self {
            Self::Number(_) | Self::Pool(_) => self.to_string(),
            Self::Depth => depth.to_string(),
            Self::Exploding(Pool { count, sides, .. }) => {
                format!("{count}d{sides}x{}={sides}", count * EXPLOSIONS)
            }
            Self::D66 => format!("({TENS_AND_UNITS})"),
            Self::Negative(term) => format!("-{}", tight(term)),
            Self::Both(left, Sign::Plus, right) if **right == Self::Depth && depth == 0 => {
                left.in_foundry(depth)
            }
            Self::Both(left, Sign::Plus, right) => {
                format!("{}+{}", left.in_foundry(depth), tight(right))
            }
            Self::Both(left, Sign::Minus, right) => {
                format!("{}-{}", left.in_foundry(depth), tight(right))
            }
            Self::Both(left, Sign::Times, right) => format!("{}*{}", tight(left), tight(right)),
        }
    }
}
