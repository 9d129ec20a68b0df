//! Choices in play that need more than a button: part of a band, part of a hoard, a lift's depth,
//! and the party's gear.

use maud::{Markup, html};

use super::controls::{button, posted};
use super::scene::Scene;
use crate::action::{
    DepthcrawlAction, ExpeditionAction, Outfit, PartyAction, TreasureKind, Verdict, Wanted,
};
use crate::dungeon::{Creature, Fate, MOST_DEPTH, Model, Procedure, Treasure};
use crate::error::Result;
use crate::play::depthcrawl::entrances;
use crate::play::treasure::left_in;
use crate::words::{capitalised, grouped};

pub fn of_bands(scene: &Scene) -> Result<Markup> {
    let model = scene.model;
    let tables = scene.campaign.tables()?;
    let wanderers = &model.expedition.met;
    let bands =
        if wanderers.is_empty() { model.here().at_large().collect() } else { wanderers.clone() };
    let can_be_parted = bands.len() > 1 || bands.iter().any(|band| band.count > 1);
    let mark = |band: &Creature| {
        PartyAction::Mark(Verdict {
            fate: Fate::Slain,
            count: None,
            band: Some(band.name.clone()),
            place: None,
        })
    };
    Ok(html! {
        @if can_be_parted && model.procedure != Procedure::Depthcrawl {
            details #some-creatures {
                summary { "Only some of the creatures" }
                @for band in &bands {
                    form.command data-action=(posted(mark(band))) {
                        label.field {
                            "Of " (band.counted(tables))
                            input type="number" name="count" value="1" min="1" max=(band.count)
                                required;
                        }
                        select name="fate" aria-label="What became of them" {
                            @for fate in [Fate::Slain, Fate::Fled, Fate::Friendly] {
                                option { (fate.words()) }
                            }
                        }
                        button.small { "Mark them" }
                    }
                }
            }
        }
    })
}

pub fn of_treasure(model: &Model) -> Markup {
    let Some(left) = left_in(model.here()).filter(|_| !model.is_a_crawl()) else { return html! {} };
    let coins = [(left.silver, TreasureKind::Silver, "sp"), (left.gold, TreasureKind::Gold, "gp")];
    let take = |wanted| PartyAction::Take { wanted: vec![wanted] };
    html! {
        details #some-treasure {
            summary { "Only some of the treasure" }
            @for (count, kind, coin) in coins.into_iter().filter(|(count, ..)| *count > 0) {
                form.command data-action=(posted(take(Wanted::Kind { kind, count: None }))) {
                    label.field {
                        "Of " (grouped(count)) " " (coin)
                        input type="number" name="count" data-part="wanted.0.count" value=(count)
                            min="1" max=(count) required;
                    }
                    button.small { "Take them" }
                }
            }
            ul.pieces {
                @for (label, wanted) in pieces_of(&left) {
                    li { span { (label) } (button("Take", take(wanted))) }
                }
            }
        }
    }
}

fn pieces_of(hoard: &Treasure) -> Vec<(String, Wanted)> {
    let all_gems = Wanted::Kind { kind: TreasureKind::Gems, count: None };
    let all_gems = (hoard.gems.len() > 1).then(|| ("All the gems".into(), all_gems));
    let mut worths = hoard.gems.clone();
    worths.sort_unstable_by(|a, b| b.cmp(a));
    worths.dedup();
    let gems = worths.into_iter().map(|worth| {
        (format!("A gem of {} gp", grouped(worth)), Wanted::GemsWorth { worth, count: 1 })
    });
    let piece = |name: &String| Wanted::Piece { name: name.clone() };
    let jewellery = hoard.jewellery.iter().map(|jewel| (jewel.priced(), piece(&jewel.name)));
    let magic = hoard.magic.iter().map(|magic| (capitalised(&magic.name), piece(&magic.name)));
    all_gems.into_iter().chain(gems).chain(jewellery).chain(magic).collect()
}

/// For each entrance that goes to any layer, while the party is outside a depth-crawl.
pub fn lifts(scene: &Scene) -> Result<Markup> {
    let is_outside =
        scene.model.procedure == Procedure::Depthcrawl && scene.model.here().is_surface();
    let all = if is_outside { entrances(scene.campaign.tables()?) } else { Vec::new() };
    let enter = |name: &str| DepthcrawlAction::Enter { entrance: Some(name.into()), layer: None };
    Ok(html! {
        @for lift in all.iter().filter(|entrance| entrance.any_depth) {
            form.command data-action=(posted(enter(lift.name))) {
                label.field {
                    (capitalised(lift.name)) ", to layer"
                    input type="number" name="layer" value="0" min="0" max=(MOST_DEPTH) required;
                }
                button.small { "Go in" }
            }
        }
    })
}

pub fn gear(scene: &Scene) -> Result<Markup> {
    let party = &scene.model.expedition;
    let size = party.size.unwrap_or(scene.campaign.underworld_rules()?.party);
    let counts =
        [("size", size), ("torches", party.torches), ("oil", party.oil), ("spikes", party.spikes)];
    let kinds = [
        ("elf", "An elf", party.elf),
        ("dwarf", "A dwarf or halfling", party.dwarf),
        ("laden", "Laden", party.laden),
    ];
    let equip = posted(ExpeditionAction::Equip(Outfit::default()));
    Ok(html! {
        details #gear open[party.number == 0] {
            summary { "The party" }
            form.gear data-draft=(scene.draft_key("party", "")) data-action=(equip) {
                @for (name, count) in counts {
                    label.field {
                        (capitalised(name))
                        input type="number" name=(name) value=(count) min="0" max="1000" required;
                    }
                }
                div.row.wide {
                    @for (name, label, is) in kinds {
                        label.switch { input type="checkbox" name=(name) checked[is]; (label) }
                    }
                    button.small { "Save" }
                }
            }
        }
    })
}
