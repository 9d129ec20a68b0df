//! The game in force: its rules pack, and that of 1974 for whatever that one leaves out.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use super::{Pack, Table, Tables, Template, Terms};
use crate::error::{Error, Result};
use crate::words::{listed, loosely};

/// The kit that makes a pack a rules pack.
pub const RULES: &str = "Rules";
pub const USUAL_GAME: &str = "1974";
pub const GAMES: [&str; 4] = [USUAL_GAME, "1981", "cairn", "5e"];

static USUAL: LazyLock<Tables> = LazyLock::new(|| {
    let packs: Vec<Pack> = Pack::built_in(USUAL_GAME).into_iter().collect();
    Tables::read(&packs, None).unwrap_or_default()
});

impl Pack {
    pub fn is_a_games_rules(&self) -> bool {
        let is_another_of_ours = self.has_a_built_in_name() && !GAMES.contains(&self.name());
        !is_another_of_ours
            && self
                .tables()
                .is_ok_and(|mut all| all.any(|table| table.name == RULES && table.is_a_kit()))
    }

    /// The rules that are in force in a pile.
    #[cfg(feature = "app")]
    pub fn rules_in(pile: &[Self]) -> Self {
        let given = pile.iter().rfind(|pack| pack.is_a_games_rules()).cloned();
        given.or_else(|| Self::built_in(USUAL_GAME)).expect("it is built in")
    }

    /// What a rules pack calls its game.
    #[cfg(feature = "app")]
    pub fn game_title(&self) -> String {
        let tables = Tables::read(std::slice::from_ref(self), None).unwrap_or_default();
        let title = tables.look_up(RULES, "title").map(|(table, row)| table.cell(row, "Words"));
        title.unwrap_or(self.name()).into()
    }

    /// A built-in rules pack, by its name as anyone might type it.
    pub fn of_a_game(name: &str) -> Result<Self> {
        let known = GAMES.into_iter().find(|known| *known == loosely(name));
        known.and_then(Self::built_in).ok_or_else(|| {
            let hint = format!("ours are {}; or give a rules pack of your own", listed(&GAMES));
            Error::new(format!("there are no rules called \"{name}\""), hint)
        })
    }

    /// What `pile` makes of those of some `packs` that are no game's rules, with the last that is.
    pub fn pile_with_rules(
        packs: &[Self],
        pile: impl FnOnce(&[Self]) -> Result<Vec<Self>>,
    ) -> Result<Vec<Self>> {
        let (rules, others): (Vec<Self>, Vec<Self>) =
            packs.iter().cloned().partition(Self::is_a_games_rules);
        let mut pile = pile(&others)?;
        rules.last().map(|rules| Self::change_the_game(&mut pile, rules)).transpose()?;
        Ok(pile)
    }

    /// Puts a game's `rules` in a pile in place of any other's: over our packs, and under the
    /// referee's. Those of 1974 are in force with no pack.
    pub fn change_the_game(pile: &mut Vec<Self>, rules: &Self) -> Result<()> {
        pile.retain(|pack| !pack.is_a_games_rules());
        let ours = pile.iter().rposition(Self::has_a_built_in_name).map_or(0, |last| last + 1);
        let mut own = Self::pile("", std::slice::from_ref(rules))?;
        own.retain(Self::is_a_games_rules);
        pile.splice(ours..ours, own);
        Ok(())
    }
}

impl Tables {
    /// Those of the 1974 game's own pack.
    pub fn usual() -> &'static Self {
        &USUAL
    }

    pub fn find_or_usual(&self, name: &str) -> Option<&Table> {
        self.find(name).or_else(|| USUAL.find(name))
    }

    /// The words of a part of `Rules`, in the newest pack that has it.
    pub fn rule(&self, part: &str) -> &str {
        let found = self.look_up(RULES, part).or_else(|| USUAL.look_up(RULES, part));
        found.map_or("", |(table, row)| table.cell(row, "Words"))
    }

    /// The level of a party for whom a depth is meant.
    pub fn party_level(&self, depth: i64) -> i64 {
        depth.saturating_add(self.head_start)
    }

    /// With the slots filled that go by the party's level, such as `{dc}`.
    pub fn for_depth<'t>(&self, text: &'t str, depth: i64) -> Cow<'t, str> {
        let has_slots = !self.terms.is_empty() && Template(text).has_slots();
        let Some(table) = has_slots.then(|| self.find("By level")).flatten() else {
            return text.into();
        };
        let row = table.row_for(self.party_level(depth));
        Template(text).filled(|slot| Some(row.cell_at(Some(table.column(slot)?)).into())).into()
    }

    /// Has every table that is written in our vocabulary speak the game's.
    pub fn take_up_terms(&mut self, packs: &[Pack]) {
        self.terms = self.find("Terms").map(Terms::of).unwrap_or_default();
        if self.terms.is_empty() {
            return;
        }
        let is_ours = |pack: &Pack| pack.is_in_our_words() && !pack.is_a_games_rules();
        let is_ours: Vec<bool> = packs.iter().map(is_ours).collect();
        for (_, table) in self.stack.iter_mut().filter(|(pack, _)| is_ours[*pack]) {
            let places = table.rows.iter().flat_map(|row| {
                row.cells.iter().enumerate().map(|(column, cell)| (row.index, column, cell))
            });
            let swapped = places.filter_map(|(row, column, cell)| match self.terms.spoken(cell) {
                Cow::Owned(spoken) => Some((row, column, spoken)),
                Cow::Borrowed(_) => None,
            });
            for (row, column, spoken) in swapped.collect::<Vec<_>>() {
                Arc::make_mut(table).rows[row].cells[column] = spoken;
            }
        }
    }
}
