//! Starting a dungeon from its form: the preview, and the making.

use serde::Deserialize;
use serde_json::{Value, json};

use super::host::Host;
use super::http::{Request, go_to};
use crate::dungeon::{ConceptLine, Index, Model, Procedure};
use crate::error::{Error, Result};
use crate::generate::{Rules, Underworld, concept};
use crate::play::crawl::CrawlRules;
use crate::render::{self, Style, Use};
use crate::session::{Crawl, Session};
use crate::tables::{Account, Pack, Roller};
use crate::view::CrawlKey;

/// A preview is made whole, since a level depends on those below it.
/// Past this many squares that is too slow.
const MOST_PREVIEWED: u32 = 120_000;
/// Its rooms: about as many as a party gets through in an evening.
pub const USUAL_LAIR: u32 = 10;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Lair,
    #[default]
    Underworld,
    Pointcrawl,
    Depthcrawl,
}

/// As the form has it: an empty field takes its default.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Recipe {
    kind: Kind,
    name: String,
    seed: String,
    levels: String,
    size: String,
    party: String,
    #[serde(rename = "party-level")]
    party_level: String,
    rules: String,
    rooms: String,
    theme: String,
    entrance: String,
    layer: String,
    builder: String,
    purpose: String,
    ruin: String,
    ruler: String,
    danger: String,
    caves: String,
    tricks: String,
    sample: bool,
    blank: bool,
}

fn number(what: &str, text: &str) -> Result<Option<u32>> {
    let wrong =
        |_| Error::new(format!("\"{text}\" is not a number of {what}"), "give a whole number");
    Some(text.trim())
        .filter(|text| !text.is_empty())
        .map(|text| text.parse().map_err(wrong))
        .transpose()
}

impl Recipe {
    pub fn of(procedure: Procedure, rules: &str) -> Self {
        let kind = match procedure {
            Procedure::Underworld => Kind::Underworld,
            Procedure::Pointcrawl => Kind::Pointcrawl,
            Procedure::Depthcrawl => Kind::Depthcrawl,
        };
        Self { kind, rules: rules.into(), ..Self::default() }
    }

    pub fn procedure(&self) -> Procedure {
        match self.kind {
            Kind::Lair | Kind::Underworld => Procedure::Underworld,
            Kind::Pointcrawl => Procedure::Pointcrawl,
            Kind::Depthcrawl => Procedure::Depthcrawl,
        }
    }

    fn underworld(&self, seed: &str) -> Result<Underworld> {
        let [levels, width, height] = self.extent()?;
        let mut options = Underworld::new(seed).levels(levels).size(width, height);
        if self.kind == Kind::Lair {
            options = options.rooms(number("rooms", &self.rooms)?.unwrap_or(USUAL_LAIR));
        }
        if !self.theme.is_empty() {
            options = options.theme(&self.theme);
        }
        let party = number("characters", &self.party)?.map(|it| it.to_string()).unwrap_or_default();
        let settings = [
            ("party", &party),
            ("party-level", &self.party_level),
            ("builder", &self.builder),
            ("purpose", &self.purpose),
            ("ruin", &self.ruin),
            ("ruler", &self.ruler),
            ("danger", &self.danger),
            ("caves", &self.caves),
            ("tricks", &self.tricks),
        ];
        let given = settings.into_iter().filter(|(_, value)| !value.trim().is_empty());
        options = given.fold(options, |options, (key, value)| options.set(key, value));
        options = if self.blank { options.blank() } else { options };
        Ok(if self.sample { options.sample() } else { options })
    }

    fn extent(&self) -> Result<[u32; 3]> {
        let (width, height) = self.size.split_once('x').unwrap_or_default();
        Ok([
            number("levels", &self.levels)?.unwrap_or(6),
            number("squares", width)?.unwrap_or(41),
            number("squares", height)?.unwrap_or(55),
        ])
    }

    pub fn check_for_a_preview(&self) -> Result<()> {
        if self.extent()?.into_iter().fold(1, u32::saturating_mul) > MOST_PREVIEWED {
            return Err(Error::new("that is too large for a preview", "it can still be made"));
        }
        Ok(())
    }

    fn seed_or<'a>(&'a self, chance: &'a str) -> &'a str {
        Some(self.seed.trim()).filter(|seed| !seed.is_empty()).unwrap_or(chance)
    }

    fn name(&self) -> Option<&str> {
        Some(self.name.trim()).filter(|name| !name.is_empty())
    }

    fn packs(&self, own: Option<Pack>) -> Result<impl Iterator<Item = Pack>> {
        let rules = (!self.rules.is_empty()).then(|| Pack::of_a_game(&self.rules)).transpose()?;
        Ok(rules.into_iter().chain(own))
    }

    /// A lair or an Underworld, with any warnings.
    pub fn make_levels(&self, chance: &str, own: Option<Pack>) -> Result<(Model, Vec<String>)> {
        let options = self.underworld(self.seed_or(chance))?;
        let options = self.packs(own)?.fold(options, Underworld::with_pack);
        let options = self.name().into_iter().fold(options, Underworld::name);
        let (model, Account { warnings, .. }) = options.build(&|| ())?;
        Ok((model, warnings.into_iter().map(|warning| warning.fact).collect()))
    }

    /// Any kind, with any warnings. `chance` is the seed, if it has none.
    pub fn make(&self, chance: &str, own: Option<Pack>) -> Result<(Model, Vec<String>)> {
        if self.procedure() == Procedure::Underworld {
            return self.make_levels(chance, own);
        }
        let seed = self.seed_or(chance);
        let packs = Pack::built_in(&self.theme).into_iter().chain(self.packs(own)?);
        let crawl = match self.kind {
            Kind::Pointcrawl => number("rooms", &self.rooms)?
                .into_iter()
                .fold(Crawl::pointcrawl(seed), Crawl::rooms),
            _ => {
                let entrance = Some(self.entrance.as_str()).filter(|entrance| !entrance.is_empty());
                let crawl = entrance.into_iter().fold(Crawl::depthcrawl(seed), Crawl::entrance);
                number("layers", &self.layer)?.into_iter().fold(crawl, Crawl::depth)
            }
        };
        let crawl = self.name().into_iter().fold(packs.fold(crawl, Crawl::with_pack), Crawl::name);
        let (campaign, outcome) = crawl.start()?;
        Ok((campaign.into_model(), outcome.warnings))
    }
}

pub fn create(host: &impl Host, request: &Request) -> Result<Value> {
    let recipe: Recipe = request.json()?;
    let (model, warnings) = recipe.make(&host.seed(), None)?;
    Ok(go_to(&host.add(&model)?, "", warnings))
}

/// Each line of an Underworld's concept, with the others that might be rolled for it.
fn concept_of(recipe: &Recipe, model: &Model) -> Result<Value> {
    let Some(concept) = &model.concept else { return Ok(Value::Null) };
    let rules = Rules::of(model)?;
    let mut roller = Roller::new(&rules.tables, &model.seed, "offers", 1);
    let told = |(line, words): (ConceptLine, &str)| {
        let offers = concept::offers(&mut roller, line, model.lair().is_some())?;
        Ok(json!({ "name": line.word(), "words": words, "offers": offers }))
    };
    let lines: Vec<Value> = concept.lines().into_iter().map(told).collect::<Result<_>>()?;
    let theme = recipe.underworld(&model.seed)?.theme_name().to_owned();
    Ok(json!({ "theme": theme, "title": concept.theme, "lines": lines }))
}

/// The first level and the concept; or a crawl as it might be after a few turns.
pub fn preview(host: &impl Host, request: &Request) -> Result<Value> {
    let recipe: Recipe = request.query()?;
    recipe.check_for_a_preview()?;
    let mut session = Session::in_memory(recipe.make(&host.seed(), None)?.0);
    let turns: &[&str] = match recipe.procedure() {
        Procedure::Underworld => &[],
        Procedure::Pointcrawl => &["go A", "go B", "back", "back", "go B"],
        Procedure::Depthcrawl => &["deeper", "deeper", "back", "deeper", "deeper"],
    };
    for turn in turns {
        // One that cannot be done is only one turn fewer.
        drop(session.read(turn).and_then(|turn| session.act(&turn)));
    }
    let model = session.campaign().model();
    let picture = match model.levels.first() {
        Some(level) => render::level_map(&Index::new(model), level, Use::Alone, Style::Ink),
        None => render::crawl_graph(
            &CrawlKey::new(model, Some(&CrawlRules::of(model)?)).diagram(),
            Use::Alone,
            Style::Ink,
        ),
    };
    Ok(json!({ "svg": picture.svg(Use::Alone), "concept": concept_of(&recipe, model)? }))
}
