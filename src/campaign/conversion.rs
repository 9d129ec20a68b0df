//! Changing a dungeon's game. What the referee has written is left as it is.

use crate::dungeon::{Creature, Model, Topic};
use crate::error::Result;
use crate::tables::{Beast, Roller, Tables};

/// Has what was rolled under the `old` tables speak as the `new` do.
pub fn convert(model: &mut Model, old: &Tables, new: &Tables) -> Result<()> {
    // A depth-crawl keeps an encounter's stat line among its words.
    let findings = model.places.iter_mut().flat_map(|place| &mut place.findings);
    let mut stat_lines = Vec::new();
    for finding in
        findings.filter(|finding| [Topic::Encounter, Topic::Pending].contains(&finding.topic))
    {
        let line = crate::words::sentence(&Beast::named(old, &finding.name).stat_line());
        let rest = finding.referee.strip_suffix(&line).filter(|_| !line.is_empty());
        stat_lines.push(rest.is_some());
        finding.referee.truncate(rest.map_or(finding.referee.len(), str::len));
    }
    model.rewrite_what_was_rolled(|text, depth| {
        let ours = old.terms.unspoken(text).into_owned();
        *text = new.for_depth(&new.terms.spoken(&ours), depth.into()).into();
    });
    let findings = model.places.iter_mut().flat_map(|place| &mut place.findings);
    let findings =
        findings.filter(|finding| [Topic::Encounter, Topic::Pending].contains(&finding.topic));
    for (finding, _) in findings.zip(stat_lines).filter(|(_, had_one)| *had_one) {
        finding.referee += &crate::words::sentence(&Beast::named(new, &finding.name).stat_line());
    }

    let mut roller = Roller::new(new, &model.seed, "conversion", 1);
    let places = model.places.iter_mut().filter(|place| !place.stock.creatures.is_empty());
    for place in places.filter(|place| !place.marks.is_stocked_by_hand) {
        roller.turn_to(&format!("conversion/{}", place.id));
        for band in &mut place.stock.creatures {
            roll_again(band, old, &mut roller)?;
        }
    }
    for band in model.expedition.bands_with_the_party() {
        roll_again(band, old, &mut roller)?;
    }
    Ok(())
}

/// Its hit points, if the game has other dice for them.
fn roll_again(band: &mut Creature, old: &Tables, roller: &mut Roller) -> Result<()> {
    let [before, now] = [old, roller.tables].map(|it| Beast::named(it, &band.name).hit_points());
    if band.stats.is_empty() && before? != now? {
        *band = band.with_hit_points(roller)?;
    }
    Ok(())
}
