//! The tables page: what a referee's text is understood as, and a dungeon started from it.

use std::collections::BTreeMap;

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::advice::advice;
use super::host::Host;
use super::http::{Request, Upload, go_to};
use super::page;
use super::recipe::Recipe;
use crate::dice::MOST_DEPTH;
use crate::dungeon::Procedure;
use crate::error::{Error, Result};
use crate::formats::pack;
use crate::generate;
use crate::play::crawl;
use crate::tables::{Account, Flaw, Pack, Role, Table, Tables, USUAL_EFFECTS, keys};
use crate::words::{counted, sentence};

/// Of what is shown. All are used.
const MOST_TABLES: usize = 80;
const MOST_ROWS: usize = 200;
const KINDS: [(Procedure, &str); 3] = [
    (Procedure::Depthcrawl, "Depth-crawl"),
    (Procedure::Pointcrawl, "Pointcrawl"),
    (Procedure::Underworld, "Underworld"),
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Paste {
    /// Each a name and a text.
    files: Vec<(String, String)>,
    kind: Option<Procedure>,
    depth: i64,
    /// The `use-` settings.
    roles: BTreeMap<String, String>,
    /// By table and row.
    effects: BTreeMap<String, BTreeMap<usize, String>>,
    /// A built-in pack to copy, or a dungeon to bring the tables into.
    other: String,
}

impl Paste {
    fn as_written(&self) -> Result<Pack> {
        let name = self
            .files
            .first()
            .map_or("", |(name, _)| name.split(['.', '/']).next().unwrap_or_default());
        Pack::new(&format!("my {name}"), self.files.clone())
    }

    /// With the effects that were chosen.
    fn tidy(&self, pack: &Pack) -> Result<String> {
        let mut tables: Vec<Table> = pack.tables()?.cloned().collect();
        for table in &mut tables {
            self.effects
                .get(&table.name)
                .into_iter()
                .flatten()
                .for_each(|(row, effect)| table.set_effect(*row, effect));
        }
        pack::write(pack, &Tables::read(std::slice::from_ref(pack), None)?, Some(&tables))
    }

    fn pack(&self) -> Result<Pack> {
        let pack = self.as_written()?;
        if self.effects.is_empty() {
            Ok(pack)
        } else {
            Pack::new(pack.name(), [("tables.md".into(), self.tidy(&pack)?)])
        }
    }

    fn cast(&self, pack: &Pack, kind: Procedure) -> Result<(Tables, Account)> {
        let own = std::slice::from_ref(pack);
        match kind {
            Procedure::Underworld => {
                generate::Rules::new(&generate::Rules::pile(own)?, &self.roles)
                    .map(|rules| (rules.tables, rules.account))
            }
            _ => crawl::CrawlRules::new(kind, &crawl::CrawlRules::pile(kind, own)?, &self.roles)
                .map(|rules| (rules.tables, rules.account)),
        }
    }

    /// The one that was chosen, or else that which takes most of the tables.
    fn kind(&self, pack: &Pack) -> Procedure {
        let taken =
            |kind: &Procedure| self.cast(pack, *kind).ok().map(|(_, account)| account.cast.len());
        self.kind
            .or_else(|| KINDS.map(|(kind, _)| kind).into_iter().rev().max_by_key(taken))
            .unwrap_or_default()
    }

    fn reading(&self) -> Result<Markup> {
        let written = Tables::read(&[self.as_written()?], None)?;
        let pack = self.pack()?;
        let kind = self.kind(&pack);
        let roles: &[Role] = if kind == Procedure::Underworld {
            generate::Rules::ROLES
        } else {
            crawl::CrawlRules::roles(kind)
        };
        let cast = self.cast(&pack, kind);
        let loops = written.loops();
        let taken = cast.as_ref().map_or(&[][..], |(_, account)| &account.cast);
        let is_lost = |flaw: &Flaw| {
            flaw.code != "missing"
                || cast.as_ref().map_or(true, |(_, account)| {
                    account.warnings.iter().any(|remark| remark.fact == flaw.to_string())
                })
        };
        let doubts = |flaws: Vec<Flaw>| {
            html! {
                @for flaw in flaws.iter().filter(|flaw| is_lost(flaw)).take(12) {
                    p.alert.mild[flaw.is_a_note()] { (sentence(&flaw.to_string())) }
                }
            }
        };
        Ok(html! {
            section.casting {
                h2 { (counted(written.all().count(), "table", "tables")) " understood" }
                div.fields {
                    label.field {
                        "Play as" select #kind {
                            @for (own, name) in KINDS {
                                option value=(own.word()) selected[own == kind] { (name) }
                            }
                        }
                    }
                    @for role in roles {
                        @let chosen = taken.iter().find(|(own, _)| *own == role.name)
                            .map(|(_, table)| table);
                        label.field { (role.name) select id=(role.setting()) data-role {
                            @if chosen.is_none() || self.roles.contains_key(&role.setting()) {
                                option value="" {
                                    @if chosen.is_none() { "Ours" } @else { "By its name" }
                                }
                            }
                            @for table in written.all().take(MOST_TABLES * 3) {
                                option value=(table.name) selected[chosen == Some(&table.name)] {
                                    (table.name)
                                }
                            }
                        } }
                    }
                }
                @if let Err(error) = &cast {
                    p.alert { (sentence(&error.to_string())) " " (advice(error)) }
                }
                (doubts(written.strays.iter().map(|(_, flaw)| flaw.clone()).collect()))
                div.row {
                    button.chief #begin type="button" data-wish="start" disabled[cast.is_err()] {
                        "Start playing"
                    }
                    span.spring {}
                    label.switch {
                        "Odds at depth" input #depth type="number" min="0" max="100"
                            value=(self.depth);
                    }
                }
            }
            @for table in written.all().take(MOST_TABLES) {
                @let role = taken.iter().find(|(_, name)| *name == table.name)
                    .map(|(role, _)| *role);
                @let used = cast.as_ref().ok().zip(role)
                    .and_then(|((tables, _), role)| tables.find(role))
                        .filter(|used| used.rows.len() == table.rows.len());
                @let its_loops = loops.iter().filter(|(own, _)| std::ptr::eq(*own, table))
                    .map(|(_, flaw)| flaw.clone());
                section.table {
                    h3 {
                        (table.name) " " small { (used.unwrap_or(table).dice()) }
                        @if let Some(role) = role { " " span.badge { (role) } }
                    }
                    (doubts(written.flaws_of(table).into_iter().chain(its_loops).collect()))
                    (self.rows(table, used.filter(|_| kind != Procedure::Underworld)))
                }
            }
            @if written.all().count() > MOST_TABLES {
                p.aside { "The rest are not shown here, but are used." }
            }
        })
    }

    /// `used` is the table as a crawl takes it, with its effects.
    fn rows(&self, table: &Table, used: Option<&Table>) -> Markup {
        let odds = used
            .unwrap_or(table)
            .odds(self.depth.clamp(0, MOST_DEPTH))
            .map(|(rows, _)| rows)
            .unwrap_or_default();
        let likeliest = odds.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
        html! {
            table {
                @for row in table.rows.iter().take(MOST_ROWS) {
                    @let chance = odds.iter().find(|own| own.0.index == row.index)
                        .map_or(0.0, |own| own.1);
                    tr {
                        th scope="row" {
                            button.link type="button" data-line=(row.line) data-file=(table.file)
                                title="Edit this row" {
                                    (keys::all_written(&row.spans)) @if row.spans.is_empty() { "·" }
                                }
                        }
                        td.words { (table.wording(row)) }
                        @if let Some(used) = used {
                            @let effect = used.rows[row.index].effects.iter()
                                .map(ToString::to_string).collect::<Vec<_>>().join("; ");
                            td { select.idle[effect.is_empty()] id={ "effect-" (table.line) "-" (row.index) } data-table=(table.name) data-row=(row.index) aria-label={ "Effect of row " (row.index + 1) } {
                                option value="none" { "no effect" }
                                @for usual in USUAL_EFFECTS.into_iter()
                                    .chain(
                                        [effect.as_str()].into_iter()
                                            .filter(
                                                |own| !own.is_empty() && !USUAL_EFFECTS.contains(own)
                                            )
                                    ) {
                                    option selected[usual == effect] { (usual) }
                                }
                            } }
                        }
                        td.odds {
                            span.bar-of-odds style={
                                "width:" (format!("{:.0}", chance / likeliest * 100.0)) "%"
                            } {}
                        }
                        td.chance {
                            @if chance == 0.0 { "–" } @else { (format!("{:.1}%", chance * 100.0)) }
                        }
                    }
                }
            }
            @if table.rows.len() > MOST_ROWS {
                p.aside { "And " (table.rows.len() - MOST_ROWS) " more rows." }
            }
        }
    }
}

pub fn page(host: &impl Host) -> Result<String> {
    let dungeons = host.dungeons()?;
    let body = html! {
        (page::bar("Tables"))
        main {
            section.source {
                h1 { "Your own tables" }
                div.row {
                    label.button.small { "Open files" input #files .unseen type="file" multiple; }
                    select #built-in aria-label="Start from one of our packs" {
                        option value="" { "Copy one of ours…" }
                        @for name in Pack::built_in_names() { option { (name) } }
                    }
                    select #others aria-label="Go back to other tables that you pasted" hidden {}
                    button.small #clear type="button" { "Clear" }
                }
                nav.tabs #names aria-label="Files" hidden {}
                textarea #text disabled aria-label="The text of your tables" spellcheck="false"
                    placeholder="Paste a blog post, a page of a PDF or cells from a spreadsheet. \
                        Or drop a file here.\n\nEvents (roll d6)\n1. A bell tolls, far \
                        below\n2-3. An encounter\n4-6. The lamps gutter" {}
                div.row {
                    button.small type="button" data-wish="tidy" data-needs-tables {
                        "Tidy the text"
                    }
                    button.small type="button" data-wish="save" data-needs-tables {
                        "Download as a pack"
                    }
                    @if !dungeons.is_empty() {
                        select #bring data-needs-tables
                            aria-label="Bring these tables into a dungeon" {
                                option value="" { "Bring into a dungeon…" }
                                @for file in &dungeons { option { (file) } }
                            }
                    }
                }
            }
            div #reading tabindex="0" role="region" aria-label="What was understood" {}
        }
    };
    Ok(page::page("Your own tables", "tables", &["tables"], &body))
}

pub fn file(request: &Request) -> Result<Value> {
    let Upload { name } = request.query()?;
    Ok(json!({ "files": crate::formats::bytes::texts(name, request.body)? }))
}

pub fn work(host: &impl Host, wish: &str, request: &Request) -> Result<Value> {
    let paste: Paste = request.json()?;
    match wish {
        "read" => Ok(json!({ "html": paste.reading()?.into_string() })),
        "tidy" | "save" => Ok(json!({ "text": paste.tidy(&paste.as_written()?)? })),
        "copy" => {
            let pack = Pack::built_in(&paste.other)
                .ok_or_else(|| Error::new("there is no such pack", "choose one from the list"))?;
            Ok(json!({ "text": paste.tidy(&pack)? }))
        }
        "bring" => {
            let pack = paste.pack()?;
            let outcome = host.with(&paste.other, |desk| desk.session.bring_in(&pack))?;
            Ok(go_to(&paste.other, "", outcome.warnings))
        }
        "start" => {
            let pack = paste.pack()?;
            let model = Recipe::of(paste.kind(&pack)).make(host, Some(pack), &paste.roles)?;
            Ok(go_to(&host.add(&model)?, "", Vec::new()))
        }
        _ => Err(Error::new("that cannot be done with tables", "load this page again")),
    }
}
