//! How a level's factions stand with each other.

use super::factions::Founded;
use super::planner::Planner;
use crate::dungeon::{FactionId, Relation, Tie};
use crate::error::Result;
use crate::tables::KitKind;

impl Planner<'_> {
    /// They are at odds in pairs. The first of each later pair has some understanding with one of
    /// the pair before.
    pub fn make_dealings(&mut self, level: usize, founded: &[Founded]) -> Result<()> {
        for (number, one) in founded.iter().enumerate().skip(1) {
            let is_hostile = number % 2 == 1;
            let other = &founded
                [if is_hostile { number - 1 } else { self.roller.stream.index(2) + number - 2 }];
            let stance = if is_hostile { "hostile" } else { "friendly" };
            let Some(kit) = self.deal_kit(KitKind::Dealing, |kit| kit.words("stance") == stance)
            else {
                continue;
            };
            let [they, rival] = [one, other].map(|it| self.model.factions[it.at].name.clone());
            let slots = [("they", they.as_str()), ("rival", rival.as_str())];
            let text = self.line(kit, "words", &slots)?;
            let takes_captives = is_hostile && kit.words("captives") != "no";
            self.relate(one.at, other.at, kit.words("kind"), takes_captives, text);
            let border = self.host(level, |planner, room| {
                let [near, far] = [one, other].map(|side| {
                    let gaps =
                        side.posts.iter().map(|(post, _)| planner.squares_between(*post, room));
                    gaps.min().unwrap_or_default()
                });
                let stock = &planner.place(room).stock;
                let is_no_mans_land = stock.creatures.is_empty() && stock.held_by.is_none();
                is_no_mans_land.then(|| near.max(far) * 2)
            });
            if let Some((room, part)) = border.zip(kit.part("border")) {
                let tie = Tie::Ground(self.model.factions[one.at].id.clone());
                self.lay(room, part, &slots, Some(tie))?;
            }
        }
        Ok(())
    }

    /// The first of them tells it.
    pub fn relate(&mut self, one: usize, other: usize, kind: &str, is_hostile: bool, text: String) {
        let ids: [FactionId; 2] = [other, one].map(|at| self.model.factions[at].id.clone());
        for ((at, with), text) in [one, other].into_iter().zip(ids).zip([text, String::new()]) {
            let relation = Relation { with, kind: kind.into(), is_hostile, text };
            self.model.factions[at].relations.push(relation);
        }
    }
}
