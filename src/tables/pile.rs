//! The tables and settings that some packs come to, each laid over those before it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::bestiary::Bestiary;
use super::keys::TotalRange;
use super::names::{family, plain};
use super::{Pack, Row, Table, Terms};
use crate::dice::RollRemark;
use crate::error::{Error, Result};
use crate::lookup::Lookup;
use crate::tables::Flaw;

/// The kit that makes a pack a theme.
pub const THEME: &str = "Theme";

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// It is drawn on only when the theme has nothing fresh.
    UnderTheTheme,
    Theme,
    /// Over the theme; or there is no theme.
    Top,
}

#[derive(Debug, Default)]
pub struct Tables {
    /// Every table, oldest first, with the number of its pack.
    pub(super) stack: Vec<(usize, Arc<Table>)>,
    /// Positions in the stack, by plain name; and by what else they are called.
    by_name: Lookup<String, Vec<usize>>,
    /// Those names, in order.
    names: BTreeSet<String>,
    by_alias: BTreeMap<String, usize>,
    /// The tables that are one for each depth.
    families: BTreeMap<String, Vec<(TotalRange, usize)>>,
    pub settings: BTreeMap<String, String>,
    /// The number of the pack that is a theme, unless that is the lowest.
    theme: Option<usize>,
    /// What the referee has chosen in place of a roll, by the plain name of its table of lore.
    pub lore: BTreeMap<String, String>,
    /// What the readers could not place in any table, with the number of its pack.
    pub strays: Vec<(usize, Flaw)>,
    pub bestiary: Bestiary,
    pub terms: Terms,
    /// How far the party's level is above the depth.
    pub head_start: i64,
    /// For each pack: whether it is the referee's own, and no copy of one of ours.
    pub(super) is_own: Vec<bool>,
}

impl Tables {
    /// Given a `procedure`, each pack must suit it, and have under it the pack that it extends.
    pub fn read(packs: &[Pack], procedure: Option<&str>) -> Result<Self> {
        let mut tables = Self::default();
        for (number, pack) in packs.iter().enumerate() {
            for page in pack.pages()?.iter().cloned() {
                let same = |a: &str, b: &str| {
                    plain(&a.replace(['-', ' '], "")) == plain(&b.replace(['-', ' '], ""))
                };
                if let Some((other, own)) = page
                    .front
                    .procedure
                    .as_ref()
                    .zip(procedure)
                    .filter(|(other, own)| !same(other, own))
                {
                    let cause = format!("the pack \"{}\" is for a {other}", pack.name());
                    return Err(Error::new(
                        cause,
                        format!("its front matter should say `procedure: {own}`"),
                    ));
                }
                let is_missing = |base: &&String| {
                    procedure.is_some()
                        && !packs[..number].iter().any(|pack| same(pack.name(), base))
                };
                if let Some(base) = page.front.extends.as_ref().filter(is_missing) {
                    let cause = format!(
                        "the pack \"{}\" extends \"{base}\", which is not there",
                        pack.name()
                    );
                    return Err(Error::new(cause, "give that pack first"));
                }
                tables.settings.extend(page.front.settings);
                tables.strays.extend(page.strays.into_iter().map(|flaw| (number, flaw)));
                page.creatures.into_iter().for_each(|block| tables.bestiary.add(number, block));
                for table in page.tables {
                    let columns: Vec<Arc<Table>> = table.other_columns().map(Arc::new).collect();
                    [table].into_iter().chain(columns).for_each(|table| tables.add(number, table));
                }
            }
        }
        let theme = tables.position(THEME).map(|at| &tables.stack[at]);
        tables.theme = theme.filter(|(pack, it)| *pack > 0 && it.is_a_kit()).map(|(pack, _)| *pack);
        tables.is_own = packs.iter().map(|pack| !pack.is_in_our_words()).collect();
        if procedure.is_some() {
            tables.take_up_terms(packs);
        }
        Ok(tables)
    }

    /// Whether a table is the referee's own, and no copy of one of ours.
    pub fn is_the_referees(&self, table: &Table) -> bool {
        self.stack.iter().any(|(pack, own)| self.is_own[*pack] && std::ptr::eq(&**own, table))
    }

    /// Those of the referee's own packs.
    pub fn own_creatures(&self) -> impl Iterator<Item = &super::StatBlock> {
        self.bestiary.with_packs().filter(|(pack, _)| self.is_own[*pack]).map(|(_, block)| block)
    }

    /// Lays a table that has been made, and not read, over all the rest.
    pub fn lay_over(&mut self, table: Table) {
        self.is_own.push(false);
        self.add(self.is_own.len() - 1, table.into());
    }

    /// Where the table in force by a name lies in the pile.
    pub fn layer_of(&self, name: &str) -> Layer {
        match self.position(name).map(|at| self.stack[at].0).zip(self.theme) {
            Some((pack, theme)) if pack < theme => Layer::UnderTheTheme,
            Some((pack, theme)) if pack == theme => Layer::Theme,
            _ => Layer::Top,
        }
    }

    /// The table of a name that the theme has replaced, or has left as it was.
    pub fn under_the_theme(&self, name: &str) -> Option<&Table> {
        let mut layers = self.namesakes(name).iter().map(|at| &self.stack[*at]);
        layers.rfind(|(pack, _)| Some(*pack) < self.theme).map(|(_, table)| &**table)
    }

    fn add(&mut self, pack: usize, table: Arc<Table>) {
        let at = self.stack.len();
        self.named(&table.name).push(at);
        for alias in &table.aliases {
            let older = self.by_alias.entry(plain(alias)).or_insert(at);
            if self.stack.get(*older).is_some_and(|(own, _)| *own < pack) {
                *older = at;
            }
        }
        if let Some((name, span)) = family(&table.name) {
            self.families.entry(plain(&name)).or_default().push((span, at));
        }
        self.stack.push((pack, table));
    }

    /// Makes the table at a position the one that goes by a name.
    pub(super) fn appoint(&mut self, name: &str, at: usize) {
        let mut named = std::mem::take(self.named(name));
        named.retain(|other| self.stack[*other].0 < self.stack[at].0);
        named.push(at);
        *self.named(name) = named;
    }

    /// Takes a name away from the table at a position.
    pub(super) fn dismiss(&mut self, name: &str, at: usize) {
        self.named(name).retain(|other| *other != at);
    }

    /// Makes some tables the ones that go by a name, each at its own depths.
    pub(super) fn appoint_family(&mut self, name: &str, members: Vec<(TotalRange, usize)>) {
        members.iter().take(1).for_each(|(_, first)| self.appoint(name, *first));
        self.families.insert(plain(name), members);
    }

    /// In the newest pack that has the name:
    /// the table that has it to the letter, or else the first.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        let key = plain(name);
        let Some(named) = self.by_name.get(&key) else {
            return self
                .by_alias
                .get(&key)
                .copied()
                .or_else(|| Some(self.families.get(&key)?.first()?.1));
        };
        self.newest_among(named, name)
    }

    /// Of the tables of one plain name, the one that is in force.
    fn newest_among(&self, named: &[usize], name: &str) -> Option<usize> {
        let newest = self.stack[*named.last()?].0;
        let newest = &named[named.partition_point(|at| self.stack[*at].0 < newest)..];
        newest
            .iter()
            .take(50)
            .find(|at| newest.len() > 1 && self.stack[**at].1.name == name)
            .or(newest.first())
            .copied()
    }

    /// Those in force whose plain names start so, in the order of those names.
    pub(super) fn starting_with(&self, start: &str) -> impl Iterator<Item = &Table> {
        let names = self.names.range(start.to_owned()..);
        let names = names.take_while(move |name| name.starts_with(start));
        names.filter_map(|name| Some(&*self.stack[*self.by_name[name].last()?].1))
    }

    fn named(&mut self, name: &str) -> &mut Vec<usize> {
        self.names.insert(plain(name));
        self.by_name.entry(plain(name)).or_default()
    }

    /// By any pack but a theme.
    pub fn is_replaced(&self, name: &str) -> bool {
        let packs = self.namesakes(name).iter().map(|at| self.stack[*at].0);
        packs.filter(|pack| Some(*pack) != self.theme).count() > 1
    }

    /// Those that have had a name, oldest first.
    pub(super) fn namesakes(&self, name: &str) -> &[usize] {
        self.by_name.get(&plain(name)).map_or(&[], Vec::as_slice)
    }

    /// The table that a call or a referee means, by any of its names.
    pub fn called(&self, name: &str) -> Option<&Table> {
        let first_column = || {
            let (table, column) = name.rsplit_once(": ")?;
            let at = self.position(table)?;
            let of_that_table = format!("{}: {column}", self.stack[at].1.name);
            let is_first = self.stack[at].1.column(column) == Some(0);
            if is_first { Some(at) } else { self.position(&of_that_table) }
        };
        self.position(name).or_else(first_column).map(|at| &*self.stack[at].1)
    }

    /// The table that goes by a name.
    /// Unlike [`called`](Self::called), it is not misled by the header of another.
    pub fn find(&self, name: &str) -> Option<&Table> {
        self.newest_among(self.namesakes(name), name).map(|at| &*self.stack[at].1)
    }

    pub fn get(&self, name: &str) -> Result<&Table> {
        self.find(name).ok_or_else(|| missing(name))
    }

    /// Where there is a table for each depth:
    /// that of this depth, or else the nearest, with a remark to say so.
    pub fn at_depth(&self, name: &str, depth: i64) -> Result<(&Table, Option<RollRemark>)> {
        let table = self.called(name).ok_or_else(|| missing(name))?;
        let own = self.position(name);
        let members = self
            .families
            .get(&plain(name))
            .filter(|members| members.iter().any(|(_, at)| Some(*at) == own));
        let off = |(low, high): TotalRange| depth.abs_diff(depth.clamp(low, high));
        let Some(((low, high), at)) =
            members.and_then(|members| members.iter().min_by_key(|(span, _)| off(*span)))
        else {
            return Ok((table, None));
        };
        let table = &*self.stack[*at].1;
        let is_deepest =
            members.is_some_and(|members| members.iter().all(|(span, _)| span.1 <= *high));
        let remark = RollRemark::NoTableForDepth {
            name: name.into(),
            depth,
            used: table.name.clone(),
            is_deepest: is_deepest && depth > *high,
        };
        Ok((table, (off((*low, *high)) > 0).then_some(remark)))
    }

    /// The deepest that there is a table for, where a name has one for each depth.
    pub fn deepest_of(&self, name: &str) -> Option<i64> {
        let members = self.families.get(&plain(name))?;
        let is_in_force = members.iter().any(|(_, at)| Some(*at) == self.position(name));
        let last = |((low, high), _): &(TotalRange, usize)| if *high > 1000 { *low } else { *high };
        members.iter().filter(|_| is_in_force).map(last).max()
    }

    /// Has the table that is `other` at a depth go by `name` too, unless a later pack has its own
    /// of that name.
    pub fn stand_in(&mut self, name: &str, other: &str, depth: i64) -> Option<RollRemark> {
        let (table, remark) = self
            .at_depth(other, depth)
            .ok()
            .filter(|_| self.find(other).is_some() && !self.is_replaced(name))?;
        let at = self.stack.iter().position(|(_, own)| std::ptr::eq(&**own, table))?;
        self.appoint(name, at);
        remark
    }

    /// The rows of the table of that name, and then of those that it replaced.
    pub fn rows_of(&self, name: &str) -> impl Iterator<Item = (&Table, &Row)> + use<'_> {
        let layers = self.namesakes(name).iter().rev().map(|at| &*self.stack[*at].1);
        layers.flat_map(|table| table.rows.iter().map(move |row| (table, row)))
    }

    /// The first of those whose first cell is `text`, in any case.
    pub fn look_up(&self, name: &str, text: &str) -> Option<(&Table, &Row)> {
        self.rows_of(name).find(|(_, row)| row.text().eq_ignore_ascii_case(text))
    }

    /// Less those that a later pack has replaced.
    pub fn in_force(&self) -> impl Iterator<Item = &Table> {
        self.all()
            .filter(|table| self.find(&table.name).is_none_or(|found| std::ptr::eq(found, *table)))
    }

    /// As they come in the packs, replaced or not.
    pub fn all(&self) -> impl Iterator<Item = &Table> {
        self.stack.iter().map(|(_, table)| &**table)
    }
}

fn missing(name: &str) -> Error {
    Error::new(format!("no pack has a table \"{name}\""), "add a table under that heading")
}
