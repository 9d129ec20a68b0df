//! Carries the slips that have been mended in a pack into what was rolled from it.

use std::collections::BTreeSet;

use crate::dungeon::{Concern, Creature, Model, Tie};
use crate::event::EntryEvent;
use crate::tables::{Beast, Correction, Tables};

/// Gives what it has changed, and in how many places.
pub fn correct(model: &mut Model, old: &Tables, new: &Tables) -> Vec<EntryEvent> {
    let mut events = Vec::new();
    let kinds: BTreeSet<String> = bands_of(model).map(|band| band.name.clone()).collect();
    for Correction { from, to } in Correction::of_creatures(&kinds, old, new) {
        let bands = rename(model, &from, &to);
        for count in [2, 1] {
            let [before, now] =
                [(old, &from), (new, &to)].map(|(it, name)| Beast::named(it, name).called(count));
            replace(model, before, now);
        }
        events.push(EntryEvent::CreatureCorrected { from, to, bands });
    }
    for Correction { from, to } in Correction::of_rows(old, new) {
        let texts = replace(model, &from, &to);
        events.extend((texts > 0).then_some(EntryEvent::WordsCorrected { from, to, texts }));
    }
    let is_lost = |band: &&mut Creature| {
        let has_a_line = |tables| !band.stat_line(&Beast::named(tables, &band.name)).is_empty();
        has_a_line(old) && !has_a_line(new)
    };
    let mut names = BTreeSet::new();
    for band in bands_of(model).filter(is_lost) {
        band.stats = Beast::named(old, &band.name).stat_line();
        names.insert(band.name.clone());
    }
    let names: Vec<String> = names.into_iter().collect();
    events.extend((!names.is_empty()).then_some(EntryEvent::StatLinesKept { names }));
    events
}

fn bands_of(model: &mut Model) -> impl Iterator<Item = &mut Creature> {
    let lairs = model.places.iter_mut().filter(|place| !place.stock.creatures.is_empty());
    let wanderers = model.levels.iter_mut().flat_map(|level| &mut level.wanderers).flatten();
    lairs
        .flat_map(|place| &mut place.stock.creatures)
        .chain(wanderers)
        .chain(model.expedition.bands_with_the_party())
}

/// Gives how many bands had the name.
fn rename(model: &mut Model, old: &str, new: &str) -> usize {
    let rename = |name: &mut String| {
        if name == old {
            *name = new.into();
        }
    };
    let count =
        bands_of(model).filter(|band| band.name == old).map(|it| rename(&mut it.name)).count();
    for place in model.places.iter_mut().filter(|place| !place.stock.creatures.is_empty()) {
        if let Some(fate) = place.played.fates.remove(old) {
            place.played.fates.insert(new.into(), fate);
        }
        place.played.losses.iter_mut().for_each(|loss| rename(&mut loss.name));
        place.stock.boss.iter_mut().for_each(rename);
        for tie in place.things.iter_mut().flat_map(|thing| &mut thing.tie) {
            if let Tie::Band(name) = tie {
                rename(name);
            }
        }
    }
    for concern in model.links.iter_mut().flat_map(|link| &mut link.concern) {
        if let Concern::Band(name) = concern {
            rename(name);
        }
    }
    let plans = model.levels.iter_mut().flat_map(|level| &mut level.plan);
    plans.flat_map(|plan| &mut plan.strays).for_each(|stray| rename(&mut stray.name));
    count
}

/// Gives how many texts had the words.
fn replace(model: &mut Model, old: &str, new: &str) -> usize {
    let correction = Correction { from: old.into(), to: new.into() };
    let mut count = 0;
    let mut mend = |text: &mut String| count += usize::from(correction.make_in(text));
    model.rewrite_what_was_rolled(|text, _| mend(text));
    for place in model.places.iter_mut().filter(|place| !place.marks.is_described_by_hand) {
        place.name.iter_mut().for_each(&mut mend);
        for finding in &mut place.findings {
            finding.rows.iter_mut().chain([&mut finding.name]).for_each(&mut mend);
        }
        if !place.findings.is_empty() {
            let location = &mut *place.location;
            let lists = [&mut location.details, &mut location.encounters, &mut location.pending];
            lists.into_iter().chain([&mut location.residents]).flatten().for_each(&mut mend);
        }
    }
    model.notes.iter_mut().for_each(|note| mend(&mut note.row));
    count
}
