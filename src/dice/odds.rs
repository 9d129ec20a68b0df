//! Exact odds: how many of all the possible throws give each total.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::term::{EXPLOSIONS, Pool, Sign, Term};
use crate::error::{Error, Result};

/// Steps of big-number arithmetic that one expression may take: about a second's worth.
const MOST_WORK: u64 = 6_000_000;
const MOST_TOTALS: u64 = 200_000;

type Counts = BTreeMap<i64, BigUint>;

/// The exact chance of each total of some [`Dice`](super::Dice).
#[derive(Debug, Clone)]
pub struct Odds {
    counts: Counts,
    throws: BigUint,
}

impl Odds {
    pub(super) fn of(term: &Term, depth: i64) -> Result<Self> {
        let counts = count(term, depth, &mut { MOST_WORK })?;
        Ok(Self { throws: counts.values().sum(), counts })
    }

    /// Every total that can come up, lowest first, with its chance from 0 to 1.
    pub fn chances(&self) -> impl Iterator<Item = (i64, f64)> + '_ {
        self.counts.iter().map(|(total, count)| (*total, self.share(count)))
    }

    /// The chance of a total as an unreduced fraction, such as `6/36`.
    pub fn fraction(&self, total: i64) -> String {
        format!("{}/{}", self.counts.get(&total).unwrap_or(&BigUint::ZERO), self.throws)
    }

    /// The average total.
    pub fn mean(&self) -> f64 {
        let low = self.counts.keys().next().copied().unwrap_or(0);
        let above: BigUint =
            self.counts.iter().map(|(total, count)| count * total.abs_diff(low)).sum();
        low as f64 + self.share(&above)
    }

    /// Each total that can come up, with how many throws give it.
    #[cfg(feature = "app")]
    pub(crate) fn counts(&self) -> impl Iterator<Item = (i64, &BigUint)> {
        self.counts.iter().map(|(total, count)| (*total, count))
    }

    #[cfg(feature = "app")]
    pub(crate) fn throws(&self) -> &BigUint {
        &self.throws
    }

    fn share(&self, count: &BigUint) -> f64 {
        Self::ratio(count, &self.throws)
    }

    pub(crate) fn ratio(count: &BigUint, throws: &BigUint) -> f64 {
        // Both are cut down alike, since the throws of a thousand dice outrun a float.
        let excess = throws.bits().saturating_sub(900);
        let float = |number: &BigUint| (number >> excess).to_f64().unwrap_or(f64::MAX);
        float(count) / float(throws)
    }
}

fn count(term: &Term, depth: i64, work: &mut u64) -> Result<Counts> {
    let once = |total: i64| (total, BigUint::one());
    Ok(match term {
        Term::Number(number) => [once(*number)].into(),
        Term::Depth => [once(depth)].into(),
        Term::D66 => {
            (1..=6).flat_map(|tens| (1..=6).map(move |units| once(tens * 10 + units))).collect()
        }
        Term::Pool(pool) => {
            let [count, sides, keep] = [pool.count, pool.sides, pool.keep].map(u64::from);
            let totals = keep * sides;
            if keep == count {
                spend(work, count * totals, totals)?;
                all_of(*pool)
            } else {
                spend(work, (totals * sides).saturating_mul(keep * count), totals)?;
                best_of(*pool)
            }
        }
        Term::Exploding(pool) => {
            spend(work, 0, u64::from(pool.sides) * u64::from(EXPLOSIONS + 1))?;
            let one = exploding(pool.sides);
            (1..pool.count)
                .try_fold(one.clone(), |all, _| combined(&all, Sign::Plus, &one, work))?
        }
        Term::Negative(term) => {
            count(term, depth, work)?.into_iter().map(|(total, ways)| (-total, ways)).collect()
        }
        Term::Both(left, sign, right) => {
            let left = count(left, depth, work)?;
            let right = count(right, depth, work)?;
            combined(&left, *sign, &right, work)?
        }
    })
}

fn combined(left: &Counts, sign: Sign, right: &Counts, work: &mut u64) -> Result<Counts> {
    let mut counts = Counts::new();
    spend(work, (left.len() * right.len()) as u64, 0)?;
    for (a, a_ways) in left {
        for (b, b_ways) in right {
            *counts.entry(sign.apply(*a, *b)).or_default() += a_ways * b_ways;
        }
        spend(work, 0, counts.len() as u64)?;
    }
    Ok(counts)
}

/// One die. A throw that stops early stands for all the ways in which it might have gone on.
fn exploding(sides: u32) -> Counts {
    let after = |explosions: u32| {
        let faces = 1..sides + u32::from(explosions == EXPLOSIONS);
        let ways = BigUint::from(sides).pow(EXPLOSIONS - explosions);
        faces.map(move |face| (i64::from(explosions * sides + face), ways.clone()))
    };
    (0..=EXPLOSIONS).flat_map(after).collect()
}

fn spend(work: &mut u64, steps: u64, totals: u64) -> Result<()> {
    *work = work.checked_sub(steps).filter(|_| totals <= MOST_TOTALS).ok_or_else(|| {
        Error::new(
            "there are too many throws to count exactly",
            "use fewer dice or fewer sides; it can still be rolled",
        )
    })?;
    Ok(())
}

/// Adds one die at a time, as a window that slides over the sums so far.
fn all_of(pool: Pool) -> Counts {
    let sides = pool.sides as usize;
    let mut sums = vec![BigUint::one()];
    for _ in 0..pool.count {
        let mut window = BigUint::ZERO;
        let slide = |index: usize| {
            if let Some(entering) = sums.get(index) {
                window += entering;
            }
            if let Some(leaving) = index.checked_sub(sides) {
                window -= &sums[leaving];
            }
            window.clone()
        };
        sums = (0..sums.len() + sides - 1).map(slide).collect();
    }
    (i64::from(pool.count)..).zip(sums).collect()
}

/// Deals out the faces from best to worst, choosing how many dice show each.
fn best_of(pool: Pool) -> Counts {
    let mut counts = Counts::new();
    let mut dealt: BTreeMap<(u32, i64), BigUint> = [((0, 0), BigUint::one())].into();
    for worse in (0..pool.sides).rev() {
        let face = i64::from(if pool.highest { worse + 1 } else { pool.sides - worse });
        let mut next = BTreeMap::<_, BigUint>::new();
        for ((used, sum), mut ways) in dealt {
            let left = pool.count - used;
            let wanted = pool.keep - used;
            // Of all the ways for the rest to fall, those with too few of this face go on.
            let mut finished = &ways * BigUint::from(worse + 1).pow(left);
            for showing in 0..wanted {
                finished -= &ways * BigUint::from(worse).pow(left - showing);
                *next.entry((used + showing, sum + face * i64::from(showing))).or_default() +=
                    &ways;
                ways = ways * (left - showing) / (showing + 1);
            }
            *counts.entry(sum + face * i64::from(wanted)).or_default() += finished;
        }
        dealt = next;
    }
    counts.retain(|_, ways| !ways.is_zero());
    counts
}
