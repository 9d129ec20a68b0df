//! Makes a whole Underworld: raises the levels, stacks them, and then fills, stocks and dresses each.

use super::Underworld;
use super::dress::dress;
use super::layout::{self, Finished, cell};
use super::rules::Rules;
use super::stack::{Descent, Link, Stack, Storey};
use super::stock::{aim_maps, stock};
use crate::dice::Stream;
use crate::dungeon::{End, Id, Index, Level, Model, Place, PlaceKind, SURFACE, Way, audit, audit_stack};
use crate::error::{Error, Result};
use crate::tables::Roller;
use crate::words::capitalised;

/// How many times a level is laid out afresh when its stairs will not fit, and a dungeon when it fails its audit.
const ATTEMPTS: u32 = 30;

/// Each level reports this many steps of progress.
pub const STEPS: u64 = 3;

pub fn generate(options: &Underworld, rules: &Rules, step: &(dyn Fn() + Sync)) -> Result<Model> {
    let mut cause = String::from("its stairs would not fit");
    for attempt in 0..ATTEMPTS {
        let Some(stack) = stack(options, attempt, step) else { continue };
        let model = populate(options, rules, stack, step)?;
        let index = Index::new(&model);
        match audit(&index).into_iter().chain(audit_stack(&index)).next() {
            Some(fault) => cause = fault.message().into(),
            None => return Ok(model),
        }
    }
    Err(Error::new(format!("no sound dungeon came of this seed: {cause}"), "try another seed or a larger sheet"))
}

fn stack(options: &Underworld, attempt: u32, step: &(dyn Fn() + Sync)) -> Option<Stack> {
    let size = cell(options.size.0 as i32, options.size.1 as i32);
    let raise = |depth: u32, again: u32| {
        let mut stream = Stream::new(&options.seed, &format!("layout/{depth}/{attempt}/{again}"));
        Storey::new(layout::raise(&mut stream, size, layout::signature(&options.seed, depth)))
    };
    let depths: Vec<u32> = (1..=options.levels).collect();
    let storeys = crate::each(depths.clone(), |depth| (raise(depth, 0), step()).0);
    let mut stack = Stack::new(depths.len());
    for (depth, first) in depths.into_iter().zip(storeys) {
        let mut stream = Stream::new(&options.seed, &format!("stack/{depth}/{attempt}"));
        let mut tries = [first].into_iter().chain((1..ATTEMPTS).map(|again| raise(depth, again)));
        tries.any(|storey| storey.draft.rooms().count() >= 6 && stack.add(&mut stream, storey)).then_some(())?;
        step();
    }
    Some(stack)
}

fn populate(options: &Underworld, rules: &Rules, stack: Stack, step: &(dyn Fn() + Sync)) -> Result<Model> {
    let storeys: Vec<(u32, Storey)> = (1..).zip(stack.storeys).collect();
    let built = crate::each(storeys, |(depth, storey)| (level(options, rules, depth, storey), step()).0);
    let mut roller = Roller::new(&rules.tables, &options.seed, "dungeon", 0);
    let mut model = options.blank();
    model.name = match &options.name {
        Some(name) => name.clone(),
        None => roller.sentence("Dungeon name")?,
    };
    roller.turn_to("history");
    model.history = roller.sentence("Dungeon history")?;
    model.rumours = (0..6).map(|_| roller.sentence("Rumour")).collect::<Result<_>>()?;
    model.places.push(Place {
        id: SURFACE.into(),
        kind: PlaceKind::Surface,
        name: Some("The surface".into()),
        ..Place::default()
    });
    let mut ids = Vec::new();
    for result in built {
        let (level, finished) = result?;
        model.levels.push(level);
        model.places.extend(finished.places);
        model.ways.extend(finished.ways);
        ids.push(finished.ids);
    }
    roller.turn_to("ways");
    for (number, link) in (1..).zip(&stack.links) {
        model.ways.push(way_between_levels(&mut roller, number, link, &ids)?);
    }
    roller.turn_to("maps");
    aim_maps(&mut roller, &mut model.places, rules.silver_to_gold)?;
    Ok(model)
}

fn level(options: &Underworld, rules: &Rules, depth: u32, mut storey: Storey) -> Result<(Level, Finished)> {
    let id = depth.to_string();
    layout::fill_out(&mut Stream::new(&options.seed, &format!("annexes/{id}")), &mut storey.draft);
    let mut roller = Roller::new(&rules.tables, &options.seed, &format!("names/{id}"), depth.into());
    let themes = rules.tables.get("Level theme")?;
    let theme = roller.row_of_level(themes)?;
    let (name, description) =
        (roller.fill(theme.text())?, capitalised(&roller.fill(themes.cell(theme, "Description"))?));
    let districts =
        storey.draft.districts.iter().map(|district| roller.text(&format!("District: {}", district.word())));
    let mut finished = layout::finish(&storey.draft, &id, &districts.collect::<Result<Vec<_>>>()?);
    for way in finished.ways.iter_mut().filter(|way| way.secret) {
        way.description = roller.sentence("Secret door")?;
    }
    stock(rules, &mut roller, &id, &mut finished.places, &finished.remotest)?;
    dress(&mut roller, themes.cell(theme, "Detail"), &mut finished.places, &finished.ways)?;
    Ok((Level { name, description, origin: storey.origin, ..options.level(depth) }, finished))
}

/// `ids` holds, for each level, the place that each space became.
fn way_between_levels(roller: &mut Roller, number: usize, link: &Link, ids: &[Vec<Id>]) -> Result<Way> {
    let [top, foot] =
        [0, 1].map(|end| link.ends[end].map(|(space, at)| (ids[link.depths[end] - 1][space].clone(), at)));
    let mut way = Way {
        id: format!("w{number}"),
        kind: link.descent.kind(),
        spiral: link.descent == Descent::Spiral,
        from_point: top.as_ref().map(|(_, at)| *at),
        to_point: foot.as_ref().map(|(_, at)| *at),
        end: foot.is_none().then_some(End::Unbuilt),
        to_depth: foot.is_none().then_some(link.depths[1] as u32),
        from: top.map_or_else(|| SURFACE.into(), |(id, _)| id),
        to: foot.map(|(id, _)| id),
        ..Way::default()
    };
    way.description = roller.sentence(&format!("Way: {}", if way.spiral { "spiral" } else { way.noun() }))?;
    if link.depths[0] == 0 {
        let table = roller.tables.get(if link.descent == Descent::Chimney {
            "Entrance: chimney"
        } else {
            "Entrance: stairs"
        })?;
        let row = roller.row(table)?;
        (way.leads, way.above) =
            (Some(roller.fill(row.text())?), capitalised(&roller.fill(table.cell(row, "Description"))?));
    }
    Ok(way)
}
