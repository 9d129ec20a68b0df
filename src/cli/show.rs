//! `undercroft show`

use std::fmt;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::report;
use crate::campaign::Campaign;
use crate::cli::terminal::{say, say_json};
use crate::dungeon::Party;
use crate::error::Result;
use crate::formats::text::{self, wrapped};
use crate::store;
use crate::syntax::place_called;
use crate::view::{CrawlKey, EitherKey, Form, Key, Line, Section, Totals};
use crate::words::{counted, grouped};

/// Show where things stand, or one room's card
#[derive(Args)]
pub struct Show {
    /// A dungeon file
    file: PathBuf,
    /// In a crawl, a place's number or name. In an Underworld, level-number:
    /// 2-14 is room 14 on level 2
    place: Option<String>,
    /// An earlier visit to a depth-crawl
    #[arg(long, value_name = "N")]
    visit: Option<u32>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let mut campaign = store::session(&self.file)?.into_campaign();
        let is_past = self.visit.is_some_and(|visit| visit != campaign.model().visit.number);
        if let Some(visit) = self.visit {
            campaign = Campaign::new(campaign.into_model().on_visit(visit)?);
        }
        let model = campaign.model();
        match self.place {
            Some(name) => say(&place(&campaign, &name, self.json)?),
            None if !self.json && (is_past || !model.is_a_crawl() && model.here().is_surface()) => {
                say(&overview(&campaign)?)
            }
            None if !self.json => say(&(overview(&campaign)?
                + &report::card(&campaign, false)?
                + &report::next(&campaign)?)),
            None if !model.is_a_crawl() => say_json(&Summary::of(&Key::new(model)?)?),
            None => {
                let key = CrawlKey::new(model, Some(campaign.crawl_rules()?));
                say_json(&json!({
                    "name": model.name,
                    "seed": model.seed,
                    "party": model.party,
                    "visit": model.visit.number,
                    "standing": key.standing(),
                    "card": key.card(model.here(), false),
                    "next": report::next_as_json(&campaign)?,
                }))
            }
        }
    }
}

/// One place's card.
pub fn place(campaign: &Campaign, name: &str, json: bool) -> Result<String> {
    let place = place_called(campaign.model(), name)?;
    let entry = EitherKey::of(campaign)?.entry(place);
    Ok(if json { crate::formats::pretty(&entry) } else { text::entry(&entry) })
}

/// An Underworld's levels, or a line for each place of a crawl.
pub fn overview(campaign: &Campaign) -> Result<String> {
    let model = campaign.model();
    if !model.is_a_crawl() {
        return Ok(Summary::of(&Key::new(model)?)?.to_string());
    }
    let key = CrawlKey::new(model, Some(campaign.crawl_rules()?));
    let mut text = wrapped("", &model.name) + &wrapped("", &key.colophon());
    if !model.visits.is_empty() {
        text += &format!(
            "{} on file: add --visit and its number.\n",
            counted(model.visits.len(), "earlier visit is", "earlier visits are")
        );
    }
    text.push('\n');
    for node in key.diagram().nodes.iter().filter(|node| node.form == Form::Place) {
        let place = &model.places[node.place.unwrap_or_default()];
        let mut words = node.words();
        words.splice(
            ..1,
            [node.name.clone()]
                .into_iter()
                .chain(place.location.layer.map(|layer| format!("layer {layer}"))),
        );
        let open = key.index.ways_of(place).iter().filter(|way| way.to.is_none());
        let mut open: Vec<&str> = open.map(|way| way.exit.letter.as_str()).collect();
        open.sort_unstable();
        words.extend((!open.is_empty()).then(|| format!("open: {}", open.join(", "))));
        text += &wrapped(&format!("{:>4}. ", node.key), &words.join(" · "));
    }
    Ok(text)
}

#[derive(Serialize)]
pub struct Summary<'a> {
    name: &'a str,
    seed: &'a str,
    #[serde(skip)]
    colophon: String,
    party: &'a Party,
    opening: Vec<Section>,
    entrances: Vec<Line>,
    levels: Vec<LevelSummary<'a>>,
}

#[derive(Serialize)]
struct LevelSummary<'a> {
    id: &'a str,
    name: &'a str,
    totals: Totals,
}

impl<'a> Summary<'a> {
    pub fn of(key: &Key<'a>) -> Result<Self> {
        let model = key.index.model;
        let levels = model.levels.iter().map(|level| {
            Ok(LevelSummary { id: &level.id, name: &level.name, totals: key.totals(level)? })
        });
        let levels = levels.collect::<Result<_>>()?;
        Ok(Self {
            name: &model.name,
            seed: &model.seed,
            colophon: key.colophon(),
            party: &model.party,
            opening: key.opening(),
            entrances: key.entrances(),
            levels,
        })
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}{}", wrapped("", self.name), wrapped("", &self.colophon))?;
        writeln!(f, "Level  {:<28} Rooms  Lairs  Hoards  Treasure (gp)", "")?;
        for LevelSummary { id, name, totals } in &self.levels {
            let Totals { rooms, lairs, hoards, worth, .. } = totals;
            let row = format!(
                "{id:>5}  {name:<28} {rooms:>5}  {lairs:>5}  {hoards:>6}  {:>13}",
                grouped(*worth)
            );
            writeln!(f, "{}", row.replace(char::is_control, " "))?;
        }
        writeln!(f, "\n{}Ways in", text::sections(&self.opening))?;
        self.entrances
            .iter()
            .try_for_each(|entrance| f.write_str(&wrapped("   ", &entrance.to_string())))
    }
}
