//! Traffic over a level's map: where the party has been, or where parties are likely to go.

use std::collections::BTreeMap;

use super::LETTERING;
use super::fonts::ITALIC;
use super::lettering::Type;
use super::svg::{put, shapes};
use crate::dungeon::{Index, Level, PlaceId};
use crate::generate::forecast;
use crate::geometry::{Point, middle_of, pt};

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Heat {
    /// Where the party has been
    Traffic,
    /// Where parties are likely to go
    Forecast,
    /// The ground that each faction holds
    Factions,
    /// What each room has to do with others
    Links,
}

/// From pale yellow to deep red.
fn colour(share: f64) -> String {
    let mix = |cool: f64, hot: f64| (cool + (hot - cool) * share.clamp(0.0, 1.0)) as u8;
    format!("#{:02x}{:02x}{:02x}", mix(255.0, 214.0), mix(232.0, 58.0), mix(130.0, 30.0))
}

pub fn heat(index: &Index, level: &Level, heat: Heat) -> String {
    match heat {
        Heat::Factions => super::plan::ground(index, level),
        Heat::Links => super::plan::links(index, level),
        Heat::Traffic => traffic(index, level, None),
        Heat::Forecast => traffic(index, level, Some(forecast(index, level))),
    }
}

fn traffic(index: &Index, level: &Level, likely: Option<BTreeMap<PlaceId, f64>>) -> String {
    let mut svg = String::new();
    let places = index.places_on(level);
    let most = places.iter().map(|place| place.played.used).max().unwrap_or(0).max(2);

    let trodden = |used: u32| {
        if used == 0 { 0.0 } else { 0.05 + 0.95 * f64::from(used - 1) / f64::from(most - 1) }
    };
    put!(svg, "\n<g class=\"heat\" style=\"mix-blend-mode:multiply\" fill-opacity=\".75\">");
    for place in places {
        let share = likely.as_ref().map_or(trodden(place.played.used), |likely| likely[&place.id]);
        if share >= 0.05 {
            put!(svg, r#"<path d="{}" fill="{}"/>"#, shapes([&place.outline]), colour(share));
        }
    }
    for way in
        index.ways_from(level).filter(|way| likely.is_none() && way.used > 0 && way.is_in_a_wall())
    {
        let at = middle_of(&way.at);
        put!(
            svg,
            r#"<circle cx="{}" cy="{}" r="24" fill="{}"/>"#,
            at.x,
            at.y,
            colour(trodden(way.used) + 0.3)
        );
    }
    let corner = pt(0, level.size[1]) + pt(0, 2.2);
    for step in 0..5 {
        put!(
            svg,
            r#"<rect x="{}" y="{}" width="60" height="50" fill="{}"/>"#,
            corner.x + step * 60,
            corner.y - 25,
            colour(f64::from(step) / 4.0)
        );
    }
    let words = match likely {
        None => format!("Entered from once to {most} times"),
        Some(_) => "The chance that a party finds it in one game, from 5% to certain".into(),
    };
    put!(
        svg,
        "</g><g fill=\"{LETTERING}\">{}</g>",
        Type::new(&ITALIC, 48).starting(corner + Point::new(330, 0), &words)
    );
    svg
}
