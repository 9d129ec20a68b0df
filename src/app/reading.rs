//! What a referee's text is understood as.

use maud::{Markup, html};

use super::advice::advice;
use super::game::game_options;
use super::paste::{self, KINDS, Paste};
use crate::dice::MOST_DEPTH;
use crate::dungeon::Procedure;
use crate::error::Result;
use crate::tables::{Account, Beast, Flaw, Pack, Role, Row, StatBlock, Table, Tables, keys};
use crate::view::danger_in_words;
use crate::words::{counted, sentence};

/// Of what is shown. All are used.
const MOST_TABLES: usize = 80;
const MOST_ROWS: usize = 200;
const MOST_CREATURES: usize = 400;
const MOST_DOUBTS: usize = 12;

struct Reading<'a> {
    paste: &'a Paste,
    kind: Procedure,
    written: Tables,
    /// The tables as that kind of dungeon takes them.
    cast: Result<(Tables, Account)>,
}

pub fn of(paste: &Paste) -> Result<Markup> {
    let pack = paste.as_written()?;
    let kind = paste.kind(&pack);
    let cast = paste::cast(&paste.pack_for(&pack, kind)?, kind);
    let written = Tables::read(std::slice::from_ref(&pack), None)?;
    let reading = Reading { paste, kind, written, cast };
    let loops = reading.written.loops();
    Ok(html! {
        (reading.casting(&pack)?)
        @for table in reading.tables().take(MOST_TABLES) { (reading.table(table, &loops)) }
        @if reading.tables().count() > MOST_TABLES { (not_shown()) }
        (reading.creatures(&pack.creatures()?.collect::<Vec<_>>()))
    })
}

fn not_shown() -> Markup {
    html! { p.aside { "The rest are not shown here, but are used." } }
}

fn link_to(file: &str, line: usize, words: &str) -> Markup {
    html! {
        button.link type="button" data-line=(line) data-file=(file) title="Edit this" { (words) }
    }
}

impl Reading<'_> {
    /// A bestiary that nothing is rolled on is shown as its creatures.
    fn tables(&self) -> impl Iterator<Item = &Table> {
        self.written.all().filter(|table| !table.is_a_bestiary || table.die.is_some())
    }

    fn account(&self) -> Option<&Account> {
        self.cast.as_ref().ok().map(|(_, account)| account)
    }

    /// Each role that one of the tables has, with that table's name.
    fn roles(&self) -> &[(&'static str, String)] {
        self.account().map_or(&[], |account| &account.cast)
    }

    fn doubts(&self, flaws: impl Iterator<Item = Flaw>) -> Markup {
        // A table that is missing from the paste may be one of ours.
        let holds = |flaw: &Flaw| {
            let is_warned_of =
                |it: &Account| it.warnings.iter().any(|it| it.fact == flaw.to_string());
            flaw.code != "missing" || self.account().is_none_or(is_warned_of)
        };
        html! {
            @for flaw in flaws.filter(holds).take(MOST_DOUBTS) {
                p.alert.mild[flaw.is_a_note()] { (sentence(&flaw.to_string())) }
            }
        }
    }

    /// Those that are not shown beside a table.
    fn warnings(&self) -> Vec<String> {
        let of_tables = self.written.all().flat_map(|table| self.written.flaws_of(table));
        let strays = self.written.strays.iter().map(|(_, flaw)| flaw.clone());
        let shown: Vec<String> = of_tables.chain(strays).map(|flaw| flaw.to_string()).collect();
        let all = self.account().into_iter().flat_map(|account| &account.warnings);
        all.filter(|remark| !shown.contains(&remark.fact)).map(|it| sentence(&it.fact)).collect()
    }

    fn casting(&self, pack: &Pack) -> Result<Markup> {
        let tables = counted(self.tables().count(), "table", "tables");
        let understood = match (self.tables().count(), pack.creatures()?.count()) {
            (_, 0) => tables,
            (0, count) => counted(count, "creature", "creatures"),
            (_, count) => format!("{tables} and {}", counted(count, "creature", "creatures")),
        };
        Ok(html! {
            section.casting {
                h2 { (understood) " understood" }
                div.fields {
                    label.field { "Play as" select #kind {
                        @for (kind, name) in KINDS {
                            option value=(kind.word()) selected[kind == self.kind] { (name) }
                        }
                    } }
                    label.field { "Game" select #rules { (game_options(&self.paste.rules)) } }
                    @for role in paste::roles_of(self.kind) { (self.choice_of(role)) }
                }
                @if let Err(error) = &self.cast {
                    p.alert { (sentence(&error.to_string())) " " (advice(error)) }
                }
                (self.doubts(self.written.strays.iter().map(|(_, flaw)| flaw.clone())))
                @for warning in self.warnings() { p.alert.mild { (warning) } }
                div.row {
                    button.chief #begin type="button" data-wish="start"
                        disabled[self.cast.is_err()] { "Start playing" }
                    span.spring {}
                    label.switch {
                        "Odds at depth"
                        input #depth type="number" min="0" max="100" value=(self.paste.depth);
                    }
                }
            }
        })
    }

    fn choice_of(&self, role: &Role) -> Markup {
        let chosen = self.roles().iter().find(|(name, _)| *name == role.name).map(|it| &it.1);
        html! {
            label.field { (role.name) select id=(role.setting()) data-role {
                @if chosen.is_none() {
                    option value="" { "Ours" }
                } @else if self.paste.roles.contains_key(&role.setting()) {
                    option value="" { "By its name" }
                }
                @for Table { name, .. } in self.written.all().take(MOST_TABLES * 3) {
                    option value=(name) selected[chosen == Some(name)] { (name) }
                }
            } }
        }
    }

    fn table(&self, table: &Table, loops: &[(&Table, Flaw)]) -> Markup {
        let role = self
            .roles()
            .iter()
            .find(|(_, name)| *name == table.name)
            .and_then(|it| paste::roles_of(self.kind).iter().find(|role| role.name == it.0));
        let used = self.cast.as_ref().ok().zip(role);
        let used = used.and_then(|((tables, _), role)| tables.find(role.name));
        let used = used.filter(|used| used.rows.len() == table.rows.len());
        let effects = role.filter(|_| used.is_some()).map_or(&[][..], |role| role.effects);
        let used = used.unwrap_or(table);
        let its_loops = loops.iter().filter(|(own, _)| std::ptr::eq(*own, table));
        let flaws =
            self.written.flaws_of(table).into_iter().chain(its_loops.map(|it| it.1.clone()));
        let odds =
            used.odds(self.paste.depth.clamp(0, MOST_DEPTH)).map(|it| it.0).unwrap_or_default();
        let likeliest = odds.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
        html! {
            section.table {
                h3 {
                    (table.name) " " small { (used.dice()) }
                    @if let Some(role) = role { " " span.badge { (role.name) } }
                }
                (self.doubts(flaws))
                table {
                    @for row in table.rows.iter().take(MOST_ROWS) {
                        @let chance = odds.iter().find(|own| own.0.index == row.index);
                        @let key = keys::all_written(&row.spans);
                        @let label = if key.is_empty() { "·" } else { &key };
                        tr {
                            th scope="row" { (link_to(&table.file, row.line, label)) }
                            td.words { (table.wording(row)) }
                            @if !effects.is_empty() {
                                (marks(table, &used.rows[row.index], effects))
                            }
                            (chance_cells(chance.map_or(0.0, |own| own.1), likeliest))
                        }
                    }
                }
                @if table.rows.len() > MOST_ROWS {
                    p.aside { "And " (table.rows.len() - MOST_ROWS) " more rows." }
                }
            }
        }
    }

    fn creatures(&self, all: &[&StatBlock]) -> Markup {
        html! {
            @if !all.is_empty() {
                section.table.creatures {
                    h3 { "Creatures" }
                    table {
                        @for block in all.iter().take(MOST_CREATURES) {
                            tr {
                                th scope="row" { (link_to(&block.file, block.line, &block.name)) }
                                td.words { (Beast::of(&self.written, block).stat_line()) }
                                td.chance { (danger_in_words(block)) }
                            }
                        }
                    }
                    @if all.len() > MOST_CREATURES { (not_shown()) }
                }
            }
        }
    }
}

fn chance_cells(chance: f64, likeliest: f64) -> Markup {
    html! {
        td.odds { span.bar-of-odds style=(format!("width:{:.0}%", chance / likeliest * 100.0)) {} }
        td.chance { @if chance == 0.0 { "–" } @else { (format!("{:.1}%", chance * 100.0)) } }
    }
}

/// What a row does in a crawl, and whether the players are told it.
fn marks(table: &Table, row: &Row, effects: &[&str]) -> Markup {
    let own = row.effects.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    let unusual = Some(own.as_str()).filter(|own| !own.is_empty() && !effects.contains(own));
    let id = format!("{}-{}", table.line, row.index);
    let number = row.index + 1;
    html! {
        td {
            select.idle[own.is_empty()] id={ "effect-" (id) } data-table=(table.name)
                data-row=(row.index) aria-label={ "Effect of row " (number) } {
                option value="none" { "no effect" }
                @for effect in effects.iter().copied().chain(unusual) {
                    option selected[effect == own] { (effect) }
                }
            }
        }
        // Such a table says for itself what is whose.
        @if table.column("Referee").is_none() {
            td { label.switch title="Read this row out to the players" {
                input type="checkbox" id={ "aloud-" (id) } data-table=(table.name)
                    data-row=(row.index) checked[row.is_aloud]
                    aria-label={ "Read row " (number) " aloud" };
                "aloud"
            } }
        }
    }
}
