//! Creatures and treasure, in words.

use super::{Key, Line};
use crate::dungeon::{Creature, Magic, Place, Tale, Treasure};
use crate::tables::Beast;
use crate::words::{capitalised, closed, counted, grouped, sentence};

impl<'a> Key<'a> {
    pub(super) fn creature(&self, creature: &Creature, place: &Place) -> Line {
        let beast = Beast::named(&self.rules.tables, &creature.name);
        let losses = losses(place, creature);
        let creature = &place.rest_of(creature);
        let mut line = Line::default().strong(creature.counted(&self.rules.tables)).plain(losses);

        if let Some(fate) = place.played.fates.get(&creature.name) {
            return line.plain(format!(": {}.", fate.words()));
        }
        if place.played.is_out {
            line = line.plain(" (out, after the party)");
        }
        let depth = self.index.depth_of(place);
        let is_too_strong = creature.list.is_some_and(|list| self.rules.is_too_strong(list, depth));
        let is_over_the_budget = self.rules.is_over_the_budget(&place.stock.creatures, depth)
            && !place.stock.creatures.iter().any(|band| band.deadly);
        if creature.deadly || is_too_strong || is_over_the_budget {
            line = line.plain(" ").strong("(deadly for this depth)");
        }
        let activity = creature.activity(&beast);
        // What those who can be seen are doing is read aloud.
        line = line.plain(if activity.is_empty() || creature.look.is_some() {
            ".".into()
        } else {
            closed(&format!(", {activity}"))
        });
        let room_for = place.outline.area() * if beast.is_a_loner() { 0.7 } else { 2.0 };
        if !place.outline.is_empty() && f64::from(creature.count) > room_for.max(4.0) {
            line = line.plain(" Not all fit here: the rest are within call.");
        }
        line.then(figures(&beast, creature))
    }

    /// Those of a place's creatures who have names.
    pub(super) fn chiefs(&self, place: &Place) -> Vec<Line> {
        let tell = |band: Creature| {
            let name = band.chief.as_ref()?;
            let faction = band.faction.as_ref().and_then(|id| self.index.model.faction(id));
            let person = faction.and_then(|it| it.people().find(|person| person.name == *name));
            let kind = Beast::named(&self.rules.tables, &band.name).called(1);
            let hit_points = band.points_left().last().map(|last| format!(", hp {last}"));
            let figures =
                Line::default().aside(format!("{kind}{}", hit_points.unwrap_or_default()));
            let line = Line::default().strong(capitalised(name)).in_brackets(figures).plain(".");
            Some(line.and(person.map_or("", |person| &person.about)))
        };
        place.at_large().filter_map(tell).collect()
    }

    /// Whose a prize was.
    pub(super) fn tale(&self, place: &Place) -> Option<Line> {
        let told = |tale: &Tale| Line::default().strong(sentence(&tale.name)).and(&tale.text);
        place.stock.tale.as_ref().map(told)
    }

    pub(super) fn valuables(&self, hoard: &Treasure) -> Line {
        let coins =
            [(hoard.silver, "sp"), (hoard.gold, "gp")].into_iter().filter(|(count, _)| *count > 0);
        let mut parts: Vec<String> =
            coins.map(|(count, coin)| format!("{} {coin}", grouped(count))).collect();
        if !hoard.gems.is_empty() {
            let mut gems = hoard.gems.clone();
            gems.sort_unstable_by(|a, b| b.cmp(a));
            let lot = |lot: &[u32]| {
                if lot.len() == 1 {
                    grouped(lot[0])
                } else {
                    format!("{} × {}", lot.len(), grouped(lot[0]))
                }
            };
            let lots: Vec<String> = gems.chunk_by(u32::eq).map(lot).collect();
            parts.push(match lots[..] {
                [_] => format!("{} of {} gp", counted(gems.len(), "gem", "gems"), grouped(gems[0])),
                _ => format!("{} gems ({} gp)", gems.len(), lots.join(" + ")),
            });
        }
        if !hoard.jewellery.is_empty() {
            parts.push(format!(
                "{} of jewellery",
                counted(hoard.jewellery.len(), "piece", "pieces")
            ));
        }
        let worth = format!("{} gp", grouped(hoard.worth(self.rules.silver_to_gold)));
        let kept =
            hoard.container.as_ref().map(|container| format!(", {container}")).unwrap_or_default();
        let list = if parts.is_empty() { ".".into() } else { format!(": {}.", parts.join("; ")) };
        Line::default().plain("Worth ").strong(worth).plain(kept + &list)
    }

    pub(super) fn jewellery(hoard: &Treasure) -> Option<Line> {
        let pieces: Vec<String> =
            hoard.jewellery.iter().map(|jewel| jewel.priced() + ".").collect();
        (!pieces.is_empty()).then(|| Line::default().plain(pieces.join(" ")))
    }

    pub(super) fn magic(&self, magic: &Magic, place: &Place) -> Line {
        let mut line = Line::default().strong(capitalised(&magic.name));
        if ["potion", "scroll", "ring"].contains(&magic.kind.as_str())
            && !magic.name.to_lowercase().contains(&magic.kind)
        {
            line = line.plain(format!(" (a {})", magic.kind));
        }
        match (&magic.leads_to, magic.shows.as_deref()) {
            (Some(there), shows) => {
                let shows = shows.map_or("treasure", |shows| {
                    if shows == "both" { "treasure and magic" } else { shows }
                });
                let there = self.mention(self.index.place(there), place.level.as_ref());
                line.plain(format!(", which shows the way to the {shows} in "))
                    .then(there)
                    .plain(".")
            }
            (None, _) if magic.power.is_empty() => line.plain("."),
            (None, _) => line.plain(closed(&format!(": {}", magic.power))),
        }
    }
}

#[cfg(feature = "app")]
pub fn danger_in_words(block: &crate::tables::StatBlock) -> String {
    use crate::tables::Scale;

    let Some(danger) = block.danger else { return "of no known danger".into() };
    let parts = (1.0 / danger.figure).round();
    // With some slack, since a third may be written as 0.33.
    let is_one_part = parts >= 2.0 && (danger.figure * parts - 1.0).abs() < 0.05;
    let hundredths = (danger.figure * 100.0).round();
    let figure = if is_one_part { format!("1/{parts}") } else { (hundredths / 100.0).to_string() };
    match danger.scale {
        Scale::HitDice => format!("danger {figure}"),
        Scale::Challenge => format!("challenge {figure}"),
        Scale::Guess => format!("danger about {figure}"),
    }
}

/// Such as " (and 2 more slain)", to follow what is left of a band.
pub(super) fn losses(place: &Place, band: &Creature) -> String {
    let losses: Vec<String> = place
        .losses_of(band)
        .map(|loss| format!("{} more {}", loss.count, loss.fate.words()))
        .collect();
    if losses.is_empty() { String::new() } else { format!(" (and {})", losses.join(", ")) }
}

/// The stat line and hit points of a band, to follow its name.
pub(super) fn figures(beast: &Beast, band: &Creature) -> Line {
    // Where a game does not roll them, they are in the stat line.
    let usual = beast.hit_points().ok().flatten().filter(|dice| !dice.is_random());
    let is_usual =
        |points: &u32| usual.as_ref().is_some_and(|it| it.range(0).0 == i64::from(*points));
    let is_told = band.stats.is_empty() && band.points_left().all(|it| is_usual(&it));
    let hit_points: Vec<String> =
        band.points_left().filter(|_| !is_told).map(|points| points.to_string()).collect();
    let hit_points =
        if hit_points.is_empty() { String::new() } else { format!("hp {}", hit_points.join(", ")) };
    let figures: Vec<String> =
        [band.stat_line(beast), hit_points].into_iter().filter(|part| !part.is_empty()).collect();
    if figures.is_empty() {
        Line::default()
    } else {
        Line::default().plain(" ").aside(format!("{}.", figures.join("; ")))
    }
}
