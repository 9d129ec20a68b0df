//! What the referee's map and the players' have in common: rock, floor, furniture and walls.

use super::picture::Use;
use super::rock::{self, Rock};
use super::svg::{lines, put, shapes};
use super::textures::{self, Patch};
use super::{FLOOR, GREY, INK, Style, WALL, symbols, walls};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, Index, Level, Place, Way, rails};
use crate::geometry::{Bounds, Outline, Point, knitted};

pub struct Terrain<'a> {
    pub purpose: Use,
    pub rock: &'a Rock,
    pub features: &'a [&'a Feature],
    /// What labels have taken, of the rock and of the floor.
    pub in_rock: &'a [Bounds],
    pub on_floor: &'a [Bounds],
}

impl Terrain<'_> {
    pub fn draw(&self, index: &Index, level: &Level, style: Style) -> String {
        let mut places = index.places_on(level).to_vec();
        places.retain(|place| place.outline.bounds().overlaps(self.rock.area));
        let places = &places[..];
        let features = self.features;
        let (walls, shadows) = walls::walls_and_shadows(index, places);
        let mut stream = Stream::new(&index.model.seed, &format!("hatching/{}", level.id));
        let mut svg = if style == Style::Ink {
            self.rock.hatched(&mut stream, self.in_rock, self.purpose)
        } else {
            String::new()
        };

        // Several maps share one page, so each has its own ids.
        let id = index.model.levels.iter().position(|other| other.id == level.id).unwrap_or(0);
        let dots: String =
            (0..5).map(|step| format!("M{0} 50h0M50 {0}h0", step * 20 + 10)).collect();
        let grid = match style {
            Style::Ink => {
                format!(
                    "d=\"{dots}\" stroke=\"{INK}\" stroke-opacity=\".9\" stroke-width=\"4.4\" \
                     stroke-linecap=\"round\""
                )
            }
            _ => format!(r#"d="M0 50h100M50 0v100" stroke="{}" stroke-width="3""#, Style::RULING),
        };
        // A browser or a PDF reader may leave a seam where two floors meet. Pixels have none.
        let overlap = match self.purpose {
            Use::Pixels => String::new(),
            _ => format!(r#" stroke="{FLOOR}" stroke-width="2""#),
        };
        if style == Style::GraphPaper {
            // The whole sheet is ruled, and the rock is only smudged along the walls.
            put!(
                svg,
                "<use href=\"#walls{id}\" stroke=\"{GREY}\" stroke-width=\"52\" \
                 stroke-linejoin=\"round\"/><path d=\"{}\" fill=\"url(#grid{id})\"/>",
                shapes([&level.bounds().grown(100).outline()])
            );
        }
        put!(
            svg,
            "\n\
             <defs><path id=\"floor{id}\" d=\"{floor}\"/>\n\
             <path id=\"walls{id}\" fill=\"none\" stroke-linecap=\"square\" \
             stroke-miterlimit=\"2\" d=\"{walls}\"/>\n\
             <clipPath id=\"inside{id}\"><use href=\"#floor{id}\"/></clipPath>\n\
             <pattern id=\"grid{id}\" x=\"50\" y=\"50\" width=\"100\" height=\"100\" \
             patternUnits=\"userSpaceOnUse\"><path {grid}/></pattern></defs>\n\
             <use href=\"#floor{id}\" fill=\"{FLOOR}\"{overlap}/>\n",
            floor = shapes(places.iter().map(|place| &place.outline)),
            walls = lines(walls),
        );

        let mut features = features.to_vec();
        features.sort_by_key(|feature| feature.kind);
        let signs: Vec<&Feature> =
            features.extract_if(.., |feature| feature.kind == FeatureKind::Sign).collect();
        let (flat, standing) = features
            .split_at(features.partition_point(|feature| feature.kind <= FeatureKind::Stairs));
        let (flowing, flat) = flat.split_at(flat.partition_point(|feature| feature.kind.flows()));
        if style == Style::Ink {
            put!(svg, r#"<path fill="{GREY}" d="{}"/>"#, lines(shadows));
        }
        svg += &heights(places);
        // A pattern is the quicker in a browser or a PDF, and much the slower for pixels.
        match (self.purpose, style) {
            (Use::Pixels, Style::Ink) => put!(
                svg,
                "<path d=\"{}\" stroke=\"{INK}\" stroke-opacity=\".9\" stroke-width=\"3.9\" \
                 stroke-dasharray=\"4 16\"/>",
                ruling(places)
            ),
            _ => put!(svg, r##"<use href="#floor{id}" fill="url(#grid{id})"/>"##),
        }
        put!(svg, "<g {}>", symbols::pen());
        svg += &flows(flowing, id, self.purpose);
        svg += &underpasses(index, level);
        for feature in flat.iter().filter(|feature| feature.kind != FeatureKind::Stairs) {
            let clip = if feature.outline.is_empty() {
                String::new()
            } else {
                format!(r#" clip-path="url(#inside{id})""#)
            };
            put!(svg, "<g{clip}>{}</g>", symbols::draw(feature));
        }
        svg += &rock::scree(&mut stream, places, self.on_floor);
        let rails = places.iter().flat_map(|place| rails(index.rails_of(place)));
        svg.extend(rails.map(|rail| symbols::draw(&rail)));
        svg.extend(
            flat.iter()
                .filter(|feature| feature.kind == FeatureKind::Stairs)
                .chain(standing)
                .map(|feature| symbols::draw(feature) + "\n"),
        );
        put!(svg, "</g><use href=\"#walls{id}\" stroke=\"{INK}\" stroke-width=\"{WALL}\"/>\n");
        // A sign may stand where walls meet.
        put!(
            svg,
            "<g {}>{}</g>",
            symbols::pen(),
            signs.iter().map(|sign| symbols::draw(sign)).collect::<String>()
        );

        svg
    }
}

/// A sunken floor is shaded, and a raised one has boards.
fn heights(places: &[&Place]) -> String {
    let mut svg = String::new();
    for place in places {
        let shape = || shapes([&place.outline]);
        match place.height.unwrap_or(0) {
            0 => {}
            ..=-1 => put!(svg, r#"<path d="{}" fill="{GREY}" fill-opacity=".62"/>"#, shape()),
            _ => {
                let bounds = place.outline.bounds();
                let board = |y: i32| {
                    let ends = place.outline.crossings(y);
                    let runs =
                        ends.chunks_exact(2).map(|run| [run[0], run[1]].map(|x| Point::new(x, y)));
                    runs.collect::<Vec<_>>()
                };
                let boards = lines((bounds.min.y + 13..bounds.max.y).step_by(25).flat_map(board));
                put!(svg, r#"<path d="{boards}" stroke="{GREY}" stroke-width="5"/>"#);
            }
        }
    }
    svg
}

/// A stream belongs to each place that it crosses, but has one shore.
fn flows(features: &[&Feature], id: usize, purpose: Use) -> String {
    let clipped = |marks: String| format!(r#"<g clip-path="url(#inside{id})">{marks}</g>"#);
    let as_drawn = |feature: &Feature| match feature.kind {
        FeatureKind::Current => FeatureKind::Water,
        kind => kind,
    };
    let mut svg = String::new();
    for alike in features.chunk_by(|a, b| as_drawn(a) == as_drawn(b)) {
        let kind = as_drawn(alike[0]);
        let wholes = knitted(alike.iter().map(|it| &it.outline));
        if kind == FeatureKind::Water {
            svg.extend(wholes.iter().map(|whole| symbols::spread(kind, whole)));
            continue;
        }
        let ground: String = wholes.iter().flat_map(|it| textures::ground(kind, it)).collect();
        let marks = alike.iter().flat_map(|feature| {
            let part = &feature.outline;
            let near = wholes.iter().filter(|whole| whole.bounds().overlaps(part.bounds()));
            near.map(move |whole| textures::marks(kind, Patch { part, whole }))
        });
        // In pixels, a clipped group needs a canvas of its own size, and so each is kept small.
        let marks = match purpose {
            Use::Pixels => marks.map(clipped).collect(),
            _ => clipped(marks.collect()),
        };
        svg += &textures::layered(kind, &ground, &marks);
    }
    svg
}

/// Each in broken lines, as it runs under other floors.
fn underpasses(index: &Index, level: &Level) -> String {
    let ends = |way: &Way| way.underpass([index.place(&way.from), index.place(way.to.as_ref()?)]);
    let sides = |[from, to]: [Point; 2]| {
        let aside = (to - from).right().sized(42.0);
        [[from + aside, to + aside], [from - aside, to - aside]]
    };
    let open = index.ways_from(level).filter(|way| !way.is_hidden());
    let sides = lines(open.filter_map(ends).flat_map(sides));
    match sides.is_empty() {
        true => sides,
        false => format!(r#"<path d="{sides}" stroke-width="5" stroke-dasharray="14 13"/>"#),
    }
}

/// The lines of the grid where they cross a floor, each starting where one of its dots does.
fn ruling(places: &[&Place]) -> String {
    let across = |floor: &Outline| {
        let rows =
            (floor.bounds().min.y + 99).div_euclid(100)..=floor.bounds().max.y.div_euclid(100);
        let runs = |y: i32| {
            floor
                .crossings(y)
                .chunks_exact(2)
                .map(|run| [(run[0] + 9).div_euclid(20) * 20 + 8, run[1]].map(|x| Point::new(x, y)))
                .collect::<Vec<_>>()
        };
        rows.flat_map(|row| runs(row * 100)).filter(|[from, to]| from.x < to.x).collect::<Vec<_>>()
    };
    let down = |floor: &Outline| {
        across(&floor.map(Point::flipped)).into_iter().map(|run| run.map(Point::flipped))
    };
    lines(
        places
            .iter()
            .flat_map(|place| across(&place.outline).into_iter().chain(down(&place.outline))),
    )
}
