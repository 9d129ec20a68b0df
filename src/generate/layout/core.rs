//! The core of a level: its largest part that no single space cuts, and what hangs from it.

use super::plan::Plan;

pub struct Core {
    /// Of all the rooms, the share that are in it.
    pub share: f64,
    /// For each space: the space of the core that it hangs from, and the rooms on the way there.
    hangs: Vec<(usize, u32)>,
}

impl Core {
    pub fn of(plan: &Plan) -> Self {
        let rooms_in = |block: &Vec<usize>| {
            block.iter().filter(|space| plan.spaces[**space].is_room()).count()
        };
        let mut reached = blocks(plan).into_iter().max_by_key(rooms_in).unwrap_or_default();
        let share = rooms_in(&reached) as f64 / plan.rooms().count().max(1) as f64;
        let mut hangs = vec![(usize::MAX, 0); plan.spaces.len()];
        reached.iter().for_each(|space| hangs[*space] = (*space, 0));
        let mut done = 0;
        while let Some(here) = reached.get(done).copied() {
            for (_, next) in plan.exits(here) {
                if hangs[next].0 == usize::MAX {
                    hangs[next] =
                        (hangs[here].0, hangs[here].1 + u32::from(plan.spaces[next].is_room()));
                    reached.push(next);
                }
            }
            done += 1;
        }
        Self { share, hangs }
    }

    /// At least how many rooms a passage between two spaces would bring into the core.
    pub fn gain(&self, [a, b]: [usize; 2]) -> u32 {
        if self.hangs[a].0 == self.hangs[b].0 { 0 } else { self.hangs[a].1 + self.hangs[b].1 }
    }
}

/// The biconnected blocks, by Tarjan's walk;
/// without recursion, since a corridor is a space for each square.
fn blocks(plan: &Plan) -> Vec<Vec<usize>> {
    let Some(root) = plan.rooms().next() else { return Vec::new() };
    let mut order = vec![0; plan.spaces.len()];
    let mut low = vec![0; plan.spaces.len()];
    let mut path = vec![(root, plan.exits(root))];
    let mut trail = vec![root];
    let mut found = Vec::new();
    let mut count = 1;
    order[root] = 1;
    low[root] = 1;
    while let Some((here, exits)) = path.last_mut() {
        let here = *here;
        match exits.next() {
            Some((_, next)) if order[next] > 0 => low[here] = low[here].min(order[next]),
            Some((_, next)) => {
                count += 1;
                order[next] = count;
                low[next] = count;
                trail.push(next);
                path.push((next, plan.exits(next)));
            }
            None => {
                path.pop();
                let Some((parent, _)) = path.last() else { break };
                low[*parent] = low[*parent].min(low[here]);
                if low[here] >= order[*parent] {
                    let start = trail.iter().rposition(|space| *space == here).unwrap_or(0);
                    found.push(trail.drain(start..).chain([*parent]).collect());
                }
            }
        }
    }
    found
}
