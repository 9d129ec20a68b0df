//! Which of a referee's tables does what in a procedure.

use std::collections::{BTreeMap, BTreeSet};

use super::keys::{self, TotalRange};
use super::names::{family, plain};
use super::phrases::effects_asked_for;
use super::settings::tidy_key;
use super::{Account, Effect, Pack, Remark, Table, Tables};
use crate::error::{Error, ErrorKind, Result};
use crate::words::{counted, listed, loosely};

/// A table that a procedure cannot do without.
#[derive(Clone, Copy)]
pub struct Role {
    pub name: &'static str,
    /// The words that a table for it is usually named by, in the singular.
    pub nouns: &'static [&'static str],
    /// Its roll adds the depth, so that it has more rows than its die has faces.
    pub takes_depth: bool,
    /// Whether a table's rows could be for it, whatever the table is called.
    pub suits: fn(&Tables, &Table) -> bool,
    /// The effects that do something in its rows and need nothing filled in, for choosing from.
    pub effects: &'static [&'static str],
}

/// How surely a table's name says that it is for a role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Ending,
    Alias,
    Name,
}

impl Role {
    pub const fn new(name: &'static str, nouns: &'static [&'static str]) -> Self {
        Self { name, nouns, takes_depth: false, suits: |_, _| true, effects: &[] }
    }

    pub const fn with(mut self, effects: &'static [&'static str]) -> Self {
        self.effects = effects;
        self
    }

    pub const fn by_depth(self) -> Self {
        Self { takes_depth: true, ..self }
    }

    pub fn setting(&self) -> String {
        format!("use-{}", tidy_key(self.name))
    }

    fn fit(&self, table: &Table) -> Option<Fit> {
        let core = |name: &str| {
            let name = loosely(&family(name).map_or(name.into(), |(name, _)| name));
            let is_filler = |word: &&str| {
                ["table", "tables", "chart", "list", "random", "generator"].contains(word)
                    || word.parse::<u32>().is_ok()
            };
            plain(&name.split(' ').filter(|word| !is_filler(word)).collect::<Vec<_>>().join(" "))
        };
        let is_it = |name: &String| self.nouns.contains(&core(name).as_str());
        let ends_with_it = |name: &String| {
            let name = core(name);
            let subject = [" in ", " of the ", " on ", " for "]
                .iter()
                .find_map(|word| name.split_once(word))
                .map_or(name.clone(), |(head, _)| plain(head));
            self.nouns.iter().any(|noun| subject == *noun || subject.ends_with(&format!(" {noun}")))
        };
        let fits = [
            (is_it(&table.name), Fit::Name),
            (table.aliases.iter().any(is_it), Fit::Alias),
            (ends_with_it(&table.name), Fit::Ending),
        ];
        fits.into_iter().find(|(fits, _)| *fits).map(|(_, fit)| fit)
    }
}

/// "The boss", or "1 Boss Toad"; but not "Signs of the boss".
fn names_a_boss(words: &str) -> bool {
    words.split([',', ';', '.', ':']).any(|part| {
        let part = loosely(&part.replace('(', " "));
        let words: Vec<&str> = part.split(' ').collect();
        words.iter().position(|word| *word == "boss").is_some_and(|at| {
            !words[..at].iter().any(|word| ["of", "no", "to", "for"].contains(word))
        })
    })
}

/// Reads some packs for a procedure, and gives each of its roles to a table.
pub struct Casting<'a> {
    pub procedure: &'a str,
    pub roles: &'a [Role],
    /// Tells of a table that the procedure would look for, though no built-in pack has it.
    pub also_used: &'a dyn Fn(&str) -> bool,
}

impl Casting<'_> {
    pub fn read(
        &self,
        packs: &[Pack],
        given: &BTreeMap<String, String>,
    ) -> Result<(Tables, Account)> {
        let mut tables = Tables::read(packs, Some(self.procedure))?;
        tables.settings = tables
            .settings
            .iter()
            .chain(given)
            .map(|(key, value)| (tidy_key(key), value.trim().into()))
            .collect();
        let is_own: Vec<bool> =
            packs.iter().map(|it| !it.has_a_built_in_name() && !it.is_a_games_rules()).collect();
        let own: Vec<usize> =
            (0..tables.stack.len()).filter(|at| is_own[tables.stack[*at].0]).collect();
        let mut cast =
            Cast { tables, account: Account::default(), used: BTreeSet::new(), packs, own };
        for role in self.roles {
            cast.fill(role, self)?;
        }
        cast.by_name(self.also_used)?;
        cast.close()
    }
}

struct Cast<'a> {
    tables: Tables,
    account: Account,
    packs: &'a [Pack],
    /// The positions of the referee's own tables, and of those among them that are used.
    own: Vec<usize>,
    used: BTreeSet<usize>,
}

impl Cast<'_> {
    fn table(&self, at: usize) -> &Table {
        &self.tables.stack[at].1
    }

    fn described(&self, at: usize) -> String {
        let Table { name, file, line, rows, .. } = self.table(at);
        format!(
            "\"{name}\" ({file}, line {line}; {}, {})",
            self.table(at).dice(),
            counted(rows.len(), "row", "rows")
        )
    }

    /// The table that a `use-` setting names, which is then spent.
    fn asked_for(&mut self, setting: &str) -> Result<Option<usize>> {
        let Some(name) = self.tables.settings.remove(setting) else { return Ok(None) };
        let named = |at: &&usize| self.table(**at).name.eq_ignore_ascii_case(&name);
        self.own
            .iter()
            .rfind(named)
            .copied()
            .or_else(|| self.tables.position(&name))
            .map(Some)
            .ok_or_else(|| {
                let names: Vec<String> = self
                    .own
                    .iter()
                    .take(12)
                    .map(|at| format!("\"{}\"", self.table(*at).name))
                    .collect();
                let hint = if names.is_empty() {
                    "give the pack that has it".into()
                } else {
                    format!("yours are {}", listed(&names))
                };
                Error::new(format!("{setting} names the table \"{name}\", which no pack has"), hint)
            })
    }

    fn fill(&mut self, role: &Role, Casting { roles, also_used, .. }: &Casting) -> Result<()> {
        let older =
            self.tables.namesakes(role.name).iter().copied().rfind(|at| !self.own.contains(at));
        let setting = role.setting();
        let asked = self.asked_for(&setting)?;
        let fit = |at: &usize| {
            let (pack, table) = &self.tables.stack[*at];
            let fit = role
                .fit(table)
                .filter(|fit| roles.iter().all(|other| other.fit(table) <= Some(*fit)))?;
            // A table of rooms that has a column of exits is not the table of their names.
            let is_for_another = table.is_a_bestiary && table.die.is_none()
                || ![plain(role.name), "room".into()].contains(&plain(&table.name))
                    && self.is_wanted(&table.name, also_used);
            // A built-in pack that was given later has the last word.
            (older.is_none_or(|older| self.tables.stack[older].0 < *pack)
                && !self.used.contains(at)
                && !is_for_another)
                .then_some((
                    *pack,
                    fit,
                    table.is_die_stated,
                    table.rows.len(),
                    std::cmp::Reverse(*at),
                ))
        };
        let fits: Vec<_> = self.own.iter().filter_map(fit).collect();
        let (mut fits, misfits): (Vec<_>, Vec<_>) =
            fits.into_iter().partition(|fit| (role.suits)(&self.tables, self.table(fit.4.0)));
        if let Some(misfit) = misfits.first().filter(|_| fits.is_empty() && asked.is_none()) {
            let name = &self.table(misfit.4.0).name;
            self.account.warnings.push(Remark {
                fact: format!(
                    "\"{name}\" does not read as {}, and is not used",
                    role.name.to_lowercase()
                ),
                typed_advice: format!("; if it is: --set \"{setting}={name}\""),
                role: None,
            });
        }
        misfits.iter().for_each(|misfit| self.tables.dismiss(role.name, misfit.4.0));
        fits.sort_unstable();
        let Some(at) = asked.or(fits.last().map(|best| best.4.0)) else {
            if let Some(pack) = older
                .filter(|_| !self.own.is_empty())
                .map(|at| self.packs[self.tables.stack[at].0].name())
            {
                let name = role.name;
                self.account.taken.push(Remark {
                    fact: format!("{name}: none of yours, so that of {pack}."),
                    typed_advice: format!(" To use one of yours: --set \"{setting}=ITS NAME\""),
                    role: Some(name.into()),
                });
            }
            return Ok(());
        };
        let pack = self.tables.stack[at].0;
        let kin = family(&self.table(at).name).map(|(name, _)| name);
        let member = |at: &usize| {
            family(&self.table(*at).name)
                .filter(|(name, _)| Some(name) == kin.as_ref() && self.tables.stack[*at].0 == pack)
                .map(|(_, span)| (span, *at))
        };
        let members: Vec<(TotalRange, usize)> =
            self.own.iter().filter(|_| kin.is_some()).filter_map(member).collect();
        let all: Vec<usize> =
            if members.is_empty() { vec![at] } else { members.iter().map(|(_, at)| *at).collect() };
        let rivals = fits
            .iter()
            .filter(|fit| asked.is_none() && fit.0 == pack && !all.contains(&fit.4.0))
            .rev()
            .take(4);
        let rivals: Vec<String> = rivals
            .map(|fit| {
                format!("\"{}\" (line {})", self.table(fit.4.0).name, self.table(fit.4.0).line)
            })
            .collect();
        let doubt = match (&rivals[..], fits.last()) {
            ([], Some((_, Fit::Ending, ..))) if asked.is_none() => {
                Some("by a word of its name".to_owned())
            }
            ([], Some((.., false, ..6, _)))
                if asked.is_none() && self.table(at).columns.is_empty() =>
            {
                Some("though it is short and names no die".into())
            }
            ([], _) => None,
            _ => Some(format!("rather than {}", listed(&rivals))),
        };
        self.account.warnings.extend(doubt.map(|doubt| Remark {
            fact: format!("\"{}\" was taken for the {}, {doubt}", self.table(at).name, role.name),
            typed_advice: format!("; to choose another: --set \"{setting}=ITS NAME\""),
            role: Some(role.name.into()),
        }));
        if plain(&self.table(at).name) == "room" {
            self.tables.dismiss("room", at);
        }
        self.account.cast.push((role.name, self.table(at).name.clone()));
        self.tables.appoint(role.name, at);
        self.tables.appoint_family(role.name, members);
        all.into_iter().try_for_each(|at| self.suit(role, at, older))
    }

    /// Gives a table what its role needs and its author left unsaid.
    fn suit(&mut self, role: &Role, at: usize, older: Option<usize>) -> Result<()> {
        let wish = self.tables.settings.get("keep-effects").cloned().unwrap_or_default();
        let keeps = wish.split(',').any(|name| {
            ["on", "yes", "true", "all"].contains(&name.trim())
                || plain(name) == plain(role.name)
                || role.nouns.contains(&plain(name).as_str())
        });
        let older = older
            .map(|older| self.table(older).clone())
            .filter(|older| older.rows.iter().any(|row| !row.effects.is_empty()));
        let table = std::sync::Arc::make_mut(&mut self.tables.stack[at].1);
        let dice = table.dice();
        let mut more = String::new();
        let outruns = if table.is_die_stated {
            table.rows.iter().any(|row| row.span().0 > dice.range(0).1)
        } else {
            (20..=60).contains(&table.rows.len())
        };
        if role.takes_depth && outruns && !dice.takes_depth() {
            table.die = Some(
                format!(
                    "{}+depth",
                    if table.is_die_stated { dice.to_string() } else { "1d20".into() }
                )
                .parse()?,
            );
            more += " The depth is added to its die.";
        }
        let has_a_boss = table.rows.iter().any(|row| row.effects.contains(&Effect::Boss));
        for index in 0..table.rows.len() {
            let is_settled = table.rows[index].marked_effect.is_some()
                || table.attribute(&table.rows[index], "Effect").eq_ignore_ascii_case("none");
            let words = table.wording(&table.rows[index]);
            let row = &mut table.rows[index];
            if !is_settled && row.effects.iter().all(|effect| *effect == Effect::Unique) {
                let before = older
                    .as_ref()
                    .filter(|_| keeps)
                    .map(|older| older.row_for(row.span().0))
                    .filter(|old| old.covers(row.span().0));
                row.effects.extend(match before.filter(|old| !old.effects.is_empty()) {
                    Some(old) => old.effects.clone(),
                    None if role.nouns.contains(&"content") => Vec::from_iter(
                        (!has_a_boss && names_a_boss(&words)).then_some(Effect::Boss),
                    ),
                    None if role.nouns.contains(&"encounter") => Vec::new(),
                    None => effects_asked_for(&words, role.nouns.contains(&"event")),
                });
            }
        }
        let mut typed_advice = String::new();
        let idle: Vec<TotalRange> =
            table.rows.iter().filter(|row| row.effects.is_empty()).map(|row| row.span()).collect();
        if let Some(older) = older.filter(|_| !idle.is_empty() && (keeps || !role.takes_depth)) {
            more += &format!(" Rows with no effect: {}.", keys::all_written(&idle));
            let would_gain = |(total, _): &TotalRange| {
                older.row_for(*total).covers(*total) && !older.row_for(*total).effects.is_empty()
            };
            if !keeps && table.column("Effect").is_none() && idle.iter().any(would_gain) {
                typed_advice = format!(
                    " To keep those of {}, row by row: --set keep-effects={}",
                    older.file.trim_end_matches(".md"),
                    tidy_key(role.nouns[0]) + "s"
                );
            }
        }
        self.used.insert(at);
        self.account.taken.push(Remark {
            fact: format!("{}: {}.{more}", role.name, self.described(at)),
            typed_advice,
            role: Some(role.name.into()),
        });
        Ok(())
    }

    /// Any other table replaces the one whose name it has, or that a setting gives it.
    fn by_name(&mut self, also_used: &dyn Fn(&str) -> bool) -> Result<()> {
        let settings: Vec<String> =
            self.tables.settings.keys().filter(|key| key.starts_with("use-")).cloned().collect();
        for setting in settings {
            let is_it = |name: &&String| {
                plain(&tidy_key(&name.replace(':', "")))
                    == plain(&setting["use-".len()..].replace(':', ""))
            };
            let name = self.tables.all().map(|table| &table.name).find(is_it).cloned().ok_or_else(
                || {
                    Error::of(
                        ErrorKind::NoSuchTable,
                        format!("{setting} is for a table that is not rolled on"),
                    )
                },
            )?;
            if let Some(at) = self.asked_for(&setting)? {
                self.tables.appoint(&name, at);
                self.used.insert(at);
                self.account.taken.push(format!("{name}: {}.", self.described(at)).into());
            }
        }
        self.tables.settings.remove("keep-effects");
        let replaces = |at: &usize| {
            let name = &self.table(*at).name;
            self.is_wanted(name, also_used)
                && self.tables.position(name) == Some(*at)
                && !self.used.contains(at)
        };
        let replacing: Vec<usize> = self.own.iter().copied().filter(replaces).collect();
        if !replacing.is_empty() {
            self.account
                .taken
                .push(format!("By their names: {}.", self.some_of(&replacing)).into());
        }
        self.used.extend(replacing);
        Ok(())
    }

    fn is_wanted(&self, name: &str, also_used: &dyn Fn(&str) -> bool) -> bool {
        also_used(&plain(name))
            || self
                .tables
                .namesakes(name)
                .first()
                .is_some_and(|first| self.own.binary_search(first).is_err())
    }

    fn some_of(&self, tables: &[usize]) -> String {
        let mut names: Vec<String> =
            tables.iter().take(8).map(|at| format!("\"{}\"", self.table(*at).name)).collect();
        names.extend((tables.len() > 8).then(|| counted(tables.len() - 8, "more", "more")));
        listed(&names)
    }

    /// Follows the calls from the tables that are used, and warns of what is wrong with them all.
    fn close(mut self) -> Result<(Tables, Account)> {
        let mut todo: Vec<usize> = self.used.iter().copied().collect();
        while let Some(at) = todo.pop() {
            let table = &self.tables.stack[at].1;
            let hazards = table.rows.iter().flat_map(|row| &row.effects).filter_map(|effect| {
                if let Effect::Hazard(name) = effect { name.as_deref() } else { None }
            });
            let called = table
                .calls()
                .map(|(_, call)| call.table)
                .chain(hazards)
                .filter_map(|name| self.tables.position(name));
            todo.extend(called.filter(|called| self.used.insert(*called)));
        }
        let is_used =
            |table: &Table| self.used.iter().any(|at| std::ptr::eq(self.table(*at), table));
        if let Some((_, flaw)) = (!self.used.is_empty())
            .then(|| self.tables.loops())
            .into_iter()
            .flatten()
            .find(|(table, _)| is_used(table))
        {
            return Err(Error::new(flaw.message, flaw.hint));
        }
        let flaws = self
            .used
            .iter()
            .flat_map(|at| self.tables.flaws_of(&self.tables.stack[*at].1))
            .filter(|flaw| flaw.code != "runs-out");
        let strays = self
            .tables
            .strays
            .iter()
            .map(|(_, flaw)| flaw.clone())
            .filter(|flaw| !flaw.is_a_note());
        self.account
            .warnings
            .extend(flaws.chain(strays).take(30).map(|flaw| flaw.to_string().into()));
        let is_a_column = |at: usize| {
            self.used.iter().any(|used| {
                (&self.table(*used).file, self.table(*used).line)
                    == (&self.table(at).file, self.table(at).line)
            })
        };
        let idle: Vec<usize> = self
            .own
            .iter()
            .copied()
            .filter(|at| !self.table(*at).is_a_bestiary)
            .filter(|at| !self.used.contains(at) && (self.used.len() > 200 || !is_a_column(*at)))
            .collect();
        if let Some(first) = idle.first().map(|first| self.table(*first)) {
            let place = format!("{}, line {}", first.file, first.line);
            self.account.warnings.push(Remark {
                fact: format!(
                    "{place}: nothing rolls on {}; to replace a table, use its name",
                    self.some_of(&idle)
                ),
                typed_advice: "; `undercroft table roll` rolls any".into(),
                role: None,
            });
        }
        Ok((self.tables, self.account))
    }
}
