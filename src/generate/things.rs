//! A row of a pack as a thing in a room, with its sums and harm suited to the depth.

use crate::dungeon::{Act, Thing};
use crate::error::Result;
use crate::tables::{Part, Roller, Template};
use crate::words::{capitalised, grouped};

/// The figures of the plan that grow with depth.
pub const BY_DEPTH: &str = "Worth by depth";

/// With its calls rolled, and these slots, `{gp}`, `{gp x5}` and `{damage}` filled in.
pub fn filled(roller: &mut Roller, text: &str, slots: &[(&str, &str)]) -> Result<String> {
    let opens_with_a_call = Template(text).opens_with_a_call();
    let text = roller.fill(text)?;
    let text = if opens_with_a_call { capitalised(&text) } else { text };
    // A crawl's pack has no depths, and writes its sums outright.
    let table = Template(&text).has_slots().then(|| roller.tables.find(BY_DEPTH)).flatten();
    let Some(table) = table else { return Ok(text) };
    let row = table.needs(&["Sum", "Harm"])?.row_for(roller.party_level());
    let sum = table.dice_in(row, "Sum")?;
    Ok(Template(&text).filled(|slot| match (slots.iter().find(|(name, _)| *name == slot), slot) {
        (Some((_, value)), _) => Some((*value).into()),
        (None, "gp") => Some(format!("{} gp", grouped(roller.dice(&sum)))),
        (None, "damage") => Some(table.cell(row, "Harm").into()),
        (None, slot) => {
            let times: i64 = slot.strip_prefix("gp x")?.parse().ok()?;
            Some(format!("{} gp", grouped(roller.dice(&sum).saturating_mul(times))))
        }
    }))
}

pub fn thing_of(roller: &mut Roller, part: Part, slots: &[(&str, &str)]) -> Result<Thing> {
    let mut cell = |column: &str| filled(roller, part.cell(column), slots);
    let mut acts = Vec::new();
    for (deed, result) in [("Do", "Result"), ("Or do", "Or result")] {
        let act = Act { deed: cell(deed)?, result: capitalised(&cell(result)?), ..Act::default() };
        acts.extend((!act.deed.is_empty()).then_some(act));
    }
    let mut thing = Thing {
        name: cell("Thing")?,
        seen: capitalised(&cell("Words")?),
        closer: capitalised(&cell("Closer")?),
        acts,
        ..Thing::default()
    };
    thing.find_its_name("");
    Ok(thing)
}
