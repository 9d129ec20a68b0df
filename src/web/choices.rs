//! Choices in play that need more than a button:
//! part of a band, part of a hoard, and a lift's depth.

use maud::{Markup, html};

use super::scene::Scene;
use crate::dungeon::{MOST_DEPTH, Model, Procedure};
use crate::error::Result;
use crate::play::depthcrawl::entrances;
use crate::words::{capitalised, grouped};

pub fn of_bands(scene: &Scene) -> Result<Markup> {
    let model = scene.model;
    let tables = scene.campaign.tables()?;
    let wanderers = &model.expedition.met;
    let bands =
        if wanderers.is_empty() { model.here().at_large().collect() } else { wanderers.clone() };
    let can_be_parted = bands.len() > 1 || bands.iter().any(|band| band.count > 1);
    Ok(html! {
        @if can_be_parted && model.procedure != Procedure::Depthcrawl {
            details #some-creatures {
                summary { "Only some of the creatures" }
                @for band in &bands {
                    form.command data-words="clear {count} {band} {fate}" {
                        input type="hidden" name="band" value=(band.name);
                        label.field {
                            "Of " (band.counted(tables))
                            input type="number" name="count" value="1" min="1" max=(band.count) required;
                        }
                        select name="fate" aria-label="What became of them" {
                            @for fate in ["slain", "fled", "friendly"] { option { (fate) } }
                        }
                        button.small { "Mark them" }
                    }
                }
            }
        }
    })
}

pub fn of_treasure(model: &Model) -> Markup {
    let here = model.here();
    let left = here.treasure_left().filter(|_| !here.looted && !model.is_a_crawl());
    let Some(left) = left else { return html! {} };
    let coins =
        [(left.silver, "sp"), (left.gold, "gp")].into_iter().filter(|(count, _)| *count > 0);
    let mut worths = left.gems.clone();
    worths.sort_unstable_by(|a, b| b.cmp(a));
    worths.dedup();
    let gems = worths
        .iter()
        .map(|worth| (format!("gem worth {worth}"), format!("A gem of {} gp", grouped(*worth))));
    let jewellery = left.jewellery.iter().map(|jewel| (jewel.name.clone(), jewel.priced()));
    let magic = left.magic.iter().map(|magic| (magic.name.clone(), capitalised(&magic.name)));
    let all_gems = (left.gems.len() > 1).then(|| ("gems".into(), "All the gems".into()));
    html! {
        details #some-treasure {
            summary { "Only some of the treasure" }
            @for (count, coin) in coins {
                form.command data-words={ "take {count} " (coin) } {
                    label.field {
                        "Of " (grouped(count)) " " (coin)
                        input type="number" name="count" value=(count) min="1" max=(count) required;
                    }
                    button.small { "Take them" }
                }
            }
            ul.pieces {
                @for (words, label) in all_gems.into_iter().chain(gems).chain(jewellery).chain(magic) {
                    li { span { (label) } button.small type="button" data-do={ "take " (words) } { "Take" } }
                }
            }
        }
    }
}

/// For each entrance that goes to any layer, while the party is outside a depth-crawl.
pub fn lifts(scene: &Scene) -> Result<Markup> {
    let is_outside =
        scene.model.procedure == Procedure::Depthcrawl && scene.model.here().is_surface();
    let all = if is_outside { entrances(scene.campaign.tables()?) } else { Vec::new() };
    Ok(html! {
        @for lift in all.iter().filter(|entrance| entrance.any_depth) {
            form.command data-words="enter {entrance} {layer}" {
                input type="hidden" name="entrance" value=(lift.name);
                label.field {
                    (capitalised(lift.name)) ", to layer"
                    input type="number" name="layer" value="0" min="0" max=(MOST_DEPTH) required;
                }
                button.small { "Go in" }
            }
        }
    })
}
