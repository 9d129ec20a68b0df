//! Sets the boxes of a crawl side by side in their ranks.
//!
//! Each hangs from the place that it was reached from, and brothers keep the order of their
//! letters. So a new box may push old ones apart, but never swaps two in a rank.

use std::collections::BTreeMap;

pub struct Twig {
    pub rank: usize,
    /// One that comes before it in the list, and is of a lower rank.
    pub parent: Option<usize>,
    pub letter: String,
    /// Across the flow, with the gap that it needs on each side.
    pub breadth: i32,
    /// It starts a tree that keeps clear of all those without this.
    pub is_aside: bool,
}

/// Kept free for a line that passes through a rank.
pub const LANE: i32 = 64;

/// How far a subtree reaches on each side, in each rank.
#[derive(Default)]
struct Contour {
    shift: i32,
    ranks: BTreeMap<usize, (i32, i32)>,
}

impl Contour {
    fn at(&self, rank: usize) -> Option<(i32, i32)> {
        self.ranks.get(&rank).map(|(low, high)| (low + self.shift, high + self.shift))
    }

    fn cover(&mut self, rank: usize, (low, high): (i32, i32)) {
        let low = low - self.shift;
        let high = high - self.shift;
        let reach = self.ranks.entry(rank).or_insert((low, high));
        *reach = (reach.0.min(low), reach.1.max(high));
    }

    fn reach(&self) -> (i32, i32) {
        let all = self.ranks.keys().filter_map(|rank| self.at(*rank));
        all.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    /// Puts `next` as close after this as it will go, but no nearer than `least`.
    /// Gives where it went.
    fn append(&mut self, mut next: Self, least: i32) -> i32 {
        let shorter = if self.ranks.len() < next.ranks.len() { &self.ranks } else { &next.ranks };
        let needed = shorter.keys().filter_map(|rank| Some(self.at(*rank)?.1 - next.at(*rank)?.0));
        let offset = needed.max().unwrap_or(0).max(least);
        next.shift += offset;
        if self.ranks.len() < next.ranks.len() {
            std::mem::swap(self, &mut next);
        }
        next.ranks.keys().for_each(|rank| self.cover(*rank, next.at(*rank).unwrap_or_default()));
        offset
    }
}

/// The middle of each box, across the flow.
pub fn spread(twigs: &[Twig]) -> Vec<i32> {
    let mut children = vec![Vec::new(); twigs.len()];
    twigs
        .iter()
        .enumerate()
        .filter_map(|(at, twig)| Some((at, twig.parent?)))
        .for_each(|(at, parent)| children[parent].push(at));
    let mut contours: Vec<Contour> = twigs.iter().map(|_| Contour::default()).collect();
    let mut offsets = vec![0; twigs.len()];
    for (at, twig) in twigs.iter().enumerate().rev() {
        children[at].sort_by_key(|child| (twigs[*child].letter.len(), &twigs[*child].letter));
        let mut contour = Contour::default();
        let mut last = 0;
        for child in &children[at] {
            let mut own = std::mem::take(&mut contours[*child]);
            (twig.rank + 1..twigs[*child].rank)
                .for_each(|rank| own.cover(rank, (-LANE / 2, LANE / 2)));
            last = contour.append(own, last);
            offsets[*child] = last;
        }
        children[at].iter().for_each(|child| offsets[*child] -= last / 2);
        contour.shift -= last / 2;
        contour.cover(twig.rank, (-twig.breadth / 2, twig.breadth / 2));
        contours[at] = contour;
    }
    let mut roots: Vec<usize> = (0..twigs.len()).filter(|at| twigs[*at].parent.is_none()).collect();
    roots.sort_by_key(|root| twigs[*root].is_aside);
    let mut forest = Contour::default();
    for root in roots {
        let tree = std::mem::take(&mut contours[root]);
        let least =
            if twigs[root].is_aside { forest.reach().1 - tree.reach().0 + 2 * LANE } else { 0 };
        offsets[root] = forest.append(tree, least);
    }
    for at in 0..twigs.len() {
        offsets[at] += twigs[at].parent.map_or(0, |parent| offsets[parent]);
    }
    offsets
}
