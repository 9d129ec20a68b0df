//! The map of one level, from the rock up.

use std::collections::BTreeSet;

use super::doors::Door;
use super::labels::Labels;
use super::party_map::party_mark;
use super::rock::{self, Rock};
use super::sheet::Sheet;
use super::svg::{Picture, Use, escaped, lines, placed, put, shapes};
use super::{FLOOR, GREY, INK, Style, WALL, legend, symbols, walls};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, Index, Level, Place};
use crate::geometry::merge;

/// Round the sheet, for hatching and for labels.
const MARGIN: i32 = 300;

pub fn level_map(index: &Index, level: &Level, purpose: Use, style: Style) -> Picture {
    let places = index.places_on(level);
    let outlines = || places.iter().map(|place| &place.outline);
    let area = level.bounds().grown(MARGIN);
    let rock = Rock::new(area, outlines());
    let labels = Labels::new(index, level, &rock, area.grown(-25), purpose);
    let mut stream = Stream::new(&index.model.seed, &format!("hatching/{}", level.id));
    let mut svg = if style == Style::Ink {
        rock.hatched(&mut stream, &[&labels.in_rock[..], &labels.bare].concat())
    } else {
        String::new()
    };

    // Several maps share one page, so each has its own ids.
    let id = index.model.levels.iter().position(|other| other.id == level.id).unwrap_or(0);
    let dots: String = (0..5).map(|step| format!("M{0} 50h0M50 {0}h0", step * 20 + 10)).collect();
    let grid = match style {
        Style::Ink => {
            format!(r#"d="{dots}" stroke="{INK}" stroke-opacity=".9" stroke-width="4.4" stroke-linecap="round""#)
        }
        _ => format!(r#"d="M0 50h100M50 0v100" stroke="{}" stroke-width="3""#, Style::RULING),
    };
    if style == Style::GraphPaper {
        // The whole sheet is ruled, and the rock is only smudged along the walls.
        put!(
            svg,
            r##"<use href="#walls{id}" stroke="{GREY}" stroke-width="52" stroke-linejoin="round"/><path d="{}" fill="url(#grid{id})"/>"##,
            shapes([&area.grown(-MARGIN + 100).corners().to_vec().into()])
        );
    }
    put!(
        svg,
        r##"
<defs><path id="floor{id}" d="{floor}"/>
<path id="walls{id}" fill="none" stroke-linecap="square" stroke-miterlimit="2" d="{walls}"/>
<clipPath id="inside{id}"><use href="#floor{id}"/></clipPath>
<pattern id="grid{id}" x="50" y="50" width="100" height="100" patternUnits="userSpaceOnUse"><path {grid}/></pattern></defs>
<use href="#floor{id}" fill="{FLOOR}" stroke="{FLOOR}" stroke-width="2"/><use href="#floor{id}" fill="url(#grid{id})"/>
"##,
        floor = shapes(outlines()),
        walls = lines(walls::walls(index, level)),
    );

    let mut features: Vec<&Feature> = places.iter().flat_map(|place| &place.features).collect();
    features.sort_by_key(|feature| feature.kind);
    let signs: Vec<&Feature> = features.extract_if(.., |feature| feature.kind == FeatureKind::Sign).collect();
    let (flat, standing) = features.split_at(features.partition_point(|feature| feature.kind <= FeatureKind::Stairs));
    let (water, flat) = flat.split_at(flat.partition_point(|feature| feature.kind == FeatureKind::Water));
    put!(svg, r#"<g clip-path="url(#inside{id})"><g {}>"#, symbols::pen());
    // A stream belongs to each cavern that it crosses, but has one shore.
    svg.extend(
        merge(water.iter().map(|water| &water.outline)).iter().map(|water| symbols::spread(FeatureKind::Water, water)),
    );
    svg.extend(flat.iter().filter(|feature| feature.kind != FeatureKind::Stairs).map(|feature| symbols::draw(feature)));
    put!(svg, r#"</g><g stroke="{GREY}" stroke-width="{WALL}" style="mix-blend-mode:darken">"#);
    for reach in [7, 14].into_iter().filter(|_| style == Style::Ink) {
        put!(svg, r##"<use href="#walls{id}" x="{reach}" y="{reach}"/>"##);
    }
    put!(svg, "</g></g>\n<g {}>", symbols::pen());
    svg += &rock::scree(&mut stream, places, &labels.on_floor);
    svg.extend(
        flat.iter()
            .filter(|feature| feature.kind == FeatureKind::Stairs)
            .chain(standing)
            .map(|feature| symbols::draw(feature) + "\n"),
    );
    put!(svg, "</g><use href=\"#walls{id}\" stroke=\"{INK}\" stroke-width=\"{WALL}\"/>\n");
    // A sign may stand where walls meet.
    put!(svg, "<g {}>{}</g>", symbols::pen(), signs.iter().map(|sign| symbols::draw(sign)).collect::<String>());

    let mut doors = BTreeSet::new();
    // Several varying ways may share one doorway.
    let mut hung = BTreeSet::new();
    for way in index.ways_from(level).filter(|way| hung.insert(&way.at)) {
        let Some(door) = Door::of(way, index.trick_with(way).map(|trick| trick.kind)) else { continue };
        svg += &(door.draw(&way.at, way.outward(index.place(&way.from))) + "\n");
        doors.insert(door);
    }
    if purpose != Use::Alone {
        svg.extend(places.iter().map(|place| link(index, place, purpose)));
    }
    put!(svg, "<g class=\"labels\" fill=\"{INK}\">{}</g>", labels.svg);

    let mut legend = legend::items(
        &doors,
        &features.iter().map(|feature| feature.kind).collect(),
        &signs.iter().filter_map(|sign| sign.trick).collect(),
        &labels.marks,
    );
    let party = index.model.party.point.filter(|_| {
        purpose != Use::OnScreen && index.place(&index.model.party.place).level.as_ref() == Some(&level.id)
    });
    svg.extend(party.map(|party| placed(party, 0, &party_mark())));
    legend.extend(party.map(|_| (party_mark(), "The party".into())));
    let subtitle = level.title().replacen(": ", " · ", 1);
    Sheet { title: &index.model.name, subtitle: &subtitle, area, legend: &legend, is_a_plan: true, style }.around(&svg)
}

/// In the page, a keyed place leads to its entry; and any place that a stair comes to can be led to.
fn link(index: &Index, place: &Place, purpose: Use) -> String {
    let (number, shape) = (index.number(&place.id), shapes([&place.outline]));
    let handle =
        if purpose == Use::OnScreen { format!(" data-handle=\"{}\"", escaped(&place.handle())) } else { String::new() };
    match &place.key {
        Some(key) => {
            let title = escaped(&format!("{key}. {}", place.name.as_deref().unwrap_or("Passage")));
            format!(
                "<a class=\"place\" id=\"map-{number}\"{handle} href=\"#key-{number}\"><title>{title}</title><path d=\"{shape}\"/></a>\n"
            )
        }
        None if purpose == Use::OnScreen || index.ways_of(place).iter().any(|way| way.at.is_empty()) => {
            format!("<g class=\"place\" id=\"map-{number}\"{handle}><path d=\"{shape}\"/></g>\n")
        }
        None => String::new(),
    }
}
