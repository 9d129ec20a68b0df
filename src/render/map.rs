//! The map of one level: the referee's, with its labels and legend;
//! and the bare one that players may see.

use std::collections::BTreeSet;

use super::doors::DoorSymbol;
use super::ground::Terrain;
use super::labels::Labels;
use super::legend::{self, LegendItem};
use super::party_map::party_mark;
use super::picture::{Picture, Use};
use super::rock::Rock;
use super::sheet::MapPage;
use super::svg::{escaped, placed, put, rect, shapes};
use super::{INK, PAPER, Style};
use crate::dungeon::{Feature, FeatureKind, Index, Level, Place, Way, WayKind};
use crate::geometry::Bounds;
use crate::words::counted;

/// Round the sheet, for hatching and for labels.
const MARGIN: i32 = 300;

/// The referee's map, before it is put on its paper.
pub struct MapArt {
    /// All that is drawn lies in it.
    pub inked: Bounds,
    /// The same, less any blank part of the sheet.
    pub used: Bounds,
    body: String,
    pub legend: Vec<LegendItem>,
    /// The same, less what needs no telling.
    short_legend: Vec<LegendItem>,
    /// Where each place's number is, with that place's position in the model.
    pub numbers: Vec<(Bounds, usize)>,
    /// Where each stair's sign is, with the position of the place that it leads to.
    pub signs: Vec<(Bounds, usize)>,
}

impl MapArt {
    pub fn of(index: &Index, level: &Level, purpose: Use, style: Style) -> Self {
        let places = index.places_on(level);
        let area = level.bounds().grown(MARGIN);
        let rock = Rock::new(area, places.iter().map(|place| &place.outline));
        let labels = Labels::new(index, level, &rock, area.grown(-25), purpose);
        let features: Vec<&Feature> = places.iter().flat_map(|place| &place.features).collect();
        let in_rock = &[&labels.in_rock[..], &labels.bare].concat();
        let mut svg = Terrain {
            purpose,
            rock: &rock,
            features: &features,
            in_rock,
            on_floor: &labels.on_floor,
        }
        .draw(index, level, style);
        let doors = hang(&mut svg, index, level, |way| {
            DoorSymbol::of(way, index.trick_with(way).map(|trick| trick.kind))
        });
        if !matches!(purpose, Use::Alone | Use::Pixels | Use::Print) {
            svg.extend(places.iter().map(|place| link(index, place, purpose)));
        }
        put!(svg, "<g class=\"labels\" fill=\"{INK}\">{}</g>", labels.svg);

        let mut kinds: BTreeSet<FeatureKind> = features.iter().map(|it| it.kind).collect();
        let has_rails = places.iter().any(|place| !index.rails_of(place).is_empty());
        kinds.extend(has_rails.then_some(FeatureKind::Rail));
        let tricks = features.iter().filter_map(|sign| sign.trick).collect();
        let mut legend = legend::items(&doors, &kinds, &tricks, &labels.marks);
        kinds.retain(|kind| legend::needs_telling(*kind));
        let marks = labels.marks.iter().copied().filter(|mark| mark.needs_telling()).collect();
        let mut short_legend = legend::items(&doors, &kinds, &tricks, &marks);
        let party = index.model.party.point.filter(|_| {
            purpose != Use::OnScreen
                && index.place(&index.model.party.place).level.as_ref() == Some(&level.id)
        });
        svg.extend(party.map(|party| placed(party, 0, &party_mark())));
        for items in [&mut legend, &mut short_legend] {
            items.extend(party.map(|_| (party_mark(), "The party".into())));
        }
        let inked = Bounds::of(
            in_rock.iter().chain([&level.bounds().grown(60)]).flat_map(|taken| taken.corners()),
        )
        .grown(20);
        let floors = places.iter().map(|place| place.outline.bounds().grown(65));
        let used = Bounds::of(floors.chain(in_rock.iter().copied()).flat_map(Bounds::corners));
        let used = if places.is_empty() { inked } else { used };
        Self {
            inked,
            used,
            body: svg,
            legend,
            short_legend,
            numbers: labels.numbers,
            signs: labels.signs,
        }
    }

    /// With no border, title or legend.
    pub fn picture(&self, style: Style) -> Picture {
        Picture::on_white(self.inked, &self.body, style)
    }
}

pub fn level_map(index: &Index, level: &Level, purpose: Use, style: Style) -> Picture {
    let MapArt { body, short_legend: legend, used, .. } = MapArt::of(index, level, purpose, style);
    let subtitle = match index.model.lair() {
        Some(_) => {
            let rooms = index.places_on(level).iter().filter(|place| place.is_room()).count();
            format!("A lair of {}", counted(rooms, "room", "rooms"))
        }
        None => level.title_parted_by(" · "),
    };
    let mut area = level.bounds().grown(MARGIN);
    if level.is_a_lair && purpose != Use::OnScreen {
        area.min.y = area.min.y.max(used.min.y - MARGIN / 2);
        area.max.y = area.max.y.min(used.max.y + MARGIN / 2);
    }
    MapPage {
        title: &index.model.name,
        subtitle: &subtitle,
        area,
        legend: &legend,
        is_a_plan: true,
        style,
    }
    .around(&body)
}

/// What anyone who stood there would see: no number, trap or secret.
/// Only as pixels does it have tinted paper.
pub fn bare_map(index: &Index, level: &Level, area: Bounds, purpose: Use, style: Style) -> Picture {
    let places = index.places_on(level);
    // A window in a book needs only its own ground. The parts of a tabletop's map must match.
    let ground = if purpose == Use::Print { area } else { level.bounds() }.grown(MARGIN);
    let near = places.iter().filter(|place| place.outline.bounds().overlaps(ground));
    let rock = Rock::new(ground, near.clone().map(|place| &place.outline));
    let seen = near.flat_map(|place| {
        let hides = |way: &&Way, feature: &Feature| {
            way.is_hidden()
                && way.point_in(&place.id).is_some_and(|end| feature.marks_a_way_at(end))
        };
        let open = place
            .features
            .iter()
            .filter(move |feature| !index.ways_of(place).iter().any(|way| hides(way, feature)));
        open.filter_map(Feature::as_it_looks)
    });
    let seen: Vec<Feature> = seen.collect();
    let mut svg = if purpose == Use::Pixels {
        format!("<rect {} fill=\"{PAPER}\"/>", rect(area))
    } else {
        String::new()
    };
    svg += &Terrain {
        purpose,
        rock: &rock,
        features: &seen.iter().collect::<Vec<_>>(),
        in_rock: &[],
        on_floor: &[],
    }
    .draw(index, level, style);
    hang(&mut svg, index, level, |way| match way.kind {
        _ if !way.is_in_a_wall() || way.is_hidden() => None,
        WayKind::Portcullis => Some(DoorSymbol::Bars),
        kind => (kind == WayKind::Door).then_some(DoorSymbol::Plain),
    });
    Picture::on_white(area, &svg, style)
}

/// Draws a level's doors, and says which kinds it has.
fn hang(
    svg: &mut String,
    index: &Index,
    level: &Level,
    symbol: impl Fn(&Way) -> Option<DoorSymbol>,
) -> BTreeSet<DoorSymbol> {
    // Several varying ways may share one doorway.
    let mut doors = BTreeSet::new();
    let mut hung = BTreeSet::new();
    for way in index.ways_from(level).filter(|way| hung.insert(&way.at)) {
        let Some(door) = symbol(way) else { continue };
        *svg += &(door.draw(&way.at, way.outward(index.place(&way.from))) + "\n");
        doors.insert(door);
    }
    doors
}

/// In the page, a keyed place leads to its entry;
/// and any place that a stair comes to can be led to.
fn link(index: &Index, place: &Place, purpose: Use) -> String {
    let number = index.number(&place.id);
    let shape = shapes([&place.outline]);
    let handle = if purpose == Use::OnScreen {
        format!(
            " data-id=\"{}\" data-handle=\"{}\"{}",
            escaped(&place.id),
            escaped(&place.handle()),
            if place.is_room() { " data-room=\"\"" } else { "" }
        )
    } else {
        String::new()
    };
    match &place.key {
        Some(key) => {
            let title = escaped(&format!("{key}. {}", place.name.as_deref().unwrap_or("Passage")));
            format!(
                "<a class=\"place\" id=\"map-{number}\"{handle} \
                 href=\"#key-{number}\"><title>{title}</title><path d=\"{shape}\"/></a>\n"
            )
        }
        None if purpose == Use::OnScreen
            || index.ways_of(place).iter().any(|way| !way.is_in_a_wall()) =>
        {
            format!("<g class=\"place\" id=\"map-{number}\"{handle}><path d=\"{shape}\"/></g>\n")
        }
        None => String::new(),
    }
}
