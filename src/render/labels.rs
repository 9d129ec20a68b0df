//! The words on a map: room numbers with their marks, and where each stair leads.

use std::collections::BTreeSet;

use super::fonts::{BOLD, ITALIC};
use super::lettering::Type;
use super::marks::{Mark, pointer_size};
use super::picture::Use;
use super::rock::Rock;
use super::svg::{placed, put};
use super::walls::stair_head;
use super::{FLOOR, LETTERING};
use crate::dungeon::{FeatureKind, Floor, Index, Level, Place, TrickKind, Way, WayKind};
use crate::geometry::{Bounds, Point, bearing};
use crate::view::Destination;

/// The width that a mark takes beside a number.
const MARK: i32 = 45;

/// Steps away from a point, the shortest first.
fn nudges() -> impl Iterator<Item = Point> {
    let mut steps: Vec<Point> =
        (-12..=12).flat_map(|x| (-12..=12).map(move |y| Point::new(x * 20, y * 20))).collect();
    steps.sort_by_key(|step| step.dot(*step));
    steps.into_iter()
}

pub struct Labels<'a> {
    pub(super) index: &'a Index<'a>,
    pub(super) rock: &'a Rock,
    purpose: Use,
    /// Where a label may go: the sheet and its margin.
    area: Bounds,
    pub svg: String,
    /// The rock that words have taken.
    pub in_rock: Vec<Bounds>,
    /// The floor that numbers and pointers have taken.
    pub on_floor: Vec<Bounds>,
    /// Rock that is left without hatching, where stairs climb out.
    pub bare: Vec<Bounds>,
    pub marks: BTreeSet<Mark>,
    /// Where each number is, and each sign that leads somewhere;
    /// with the position of the place that it names.
    pub numbers: Vec<(Bounds, usize)>,
    pub signs: Vec<(Bounds, usize)>,
}

impl<'a> Labels<'a> {
    pub fn new(
        index: &'a Index<'a>,
        level: &Level,
        rock: &'a Rock,
        area: Bounds,
        purpose: Use,
    ) -> Self {
        let mut labels = Self {
            index,
            rock,
            purpose,
            area,
            svg: String::new(),
            in_rock: Vec::new(),
            on_floor: Vec::new(),
            bare: Vec::new(),
            marks: BTreeSet::new(),
            numbers: Vec::new(),
            signs: Vec::new(),
        };
        labels.written(level);
        for place in index.places_on(level) {
            let ways = index.ways_of(place);
            let doors =
                ways.iter().filter(|way| way.is_in_a_wall() && way.kind != WayKind::Opening);
            let reach = |way: &Way| {
                if index.trick_with(way).is_some_and(|trick| trick.kind.is_a_door()) {
                    42
                } else if way.secret {
                    27
                } else {
                    17
                }
            };
            let doors = doors.map(|way| Bounds::of(way.at.iter().copied()).grown(reach(way)));
            let mut floor =
                Floor::new(&place.outline, &place.walls, &place.features, doors.collect());
            for way in ways.iter().filter(|way| !way.is_in_a_wall()) {
                labels.signpost(place, way, &mut floor);
            }
            labels.number(place, &floor);
            labels.height(place, floor);
        }
        labels.working_edge(level);
        labels.districts(level);
        labels
    }

    fn number(&mut self, place: &Place, floor: &Floor) {
        let Some(key) = &place.key else { return };
        let marks = [
            (place.has_company(), Mark::Creature),
            (place.stock.treasure.is_some() && !place.played.looted, Mark::Treasure),
        ];
        let marks: Vec<Mark> =
            marks.into_iter().filter(|(there, _)| *there).map(|(_, mark)| mark).collect();
        let text = Type::new(&BOLD, 58);
        let count = marks.len() as i32;
        let width = text.width(key);
        // Each way of setting it: its size, the middle of the number, the first mark, and the step
        // to the next.
        let beside = (
            Point::new(width + count * MARK + 8, 52),
            Point::new(-count * MARK / 2, 0),
            Point::new((width - count * MARK + MARK) / 2 + 2, 0),
            Point::new(MARK, 0),
        );
        let under = (
            Point::new(width.max(count * MARK), 96),
            Point::new(0, -23),
            Point::new((1 - count) * MARK / 2, 24),
            Point::new(MARK, 0),
        );
        let column = (
            Point::new(width.max(MARK), 46 + count * 44),
            Point::new(0, -count * 22),
            Point::new(0, 46 - count * 22),
            Point::new(0, 44),
        );
        let centre = place.centre.unwrap_or_else(|| place.outline.centre());
        let searches = [
            (1.0, 110, false),
            (1.0, 100_000, false),
            (0.8, 100_000, false),
            (0.9, 100_000, true),
            (0.62, 100_000, true),
        ];
        let searches =
            &searches[..if place.is_room() && place.outline.area() > 3.0 { 5 } else { 3 }];
        let found = searches.iter().copied().find_map(|(scale, reach, over_flat_things)| {
            let search = if over_flat_things { Floor::spot_over_flat_things } else { Floor::spot };
            [beside, under, column].into_iter().take(marks.len() + 1).find_map(|set| {
                Some((search(floor, set.0.scaled(scale), centre, reach)?.centre(), scale, set))
            })
        });
        // A closet, or a passage that its trick fills, has its label in the rock.
        let outside = || {
            self.in_the_margin(beside.0, place.features.first().map_or(centre, |sign| sign.at))
                .map(|spot| (spot.centre(), 1.0, beside))
        };
        let (at, scale, (size, number, first, step)) =
            found.or_else(outside).unwrap_or((centre, 0.62, beside));
        let mut label = format!(
            r#"<rect x="{}" y="{}" width="{}" height="{}" rx="16" fill="{FLOOR}"/>"#,
            -size.x / 2,
            -size.y / 2,
            size.x,
            size.y
        );
        label += &text.centred(number, key);
        for (mark, along) in marks.iter().zip(0..) {
            label += &placed(first + step.scaled(along.into()), 0, &mark.draw(""));
        }
        put!(self.svg, "<g transform=\"translate({} {})scale({scale})\">{label}</g>\n", at.x, at.y);
        self.marks.extend(marks);
        self.numbers.push((Bounds::about(at, size.scaled(scale)), self.index.number(&place.id)));
        self.on_floor.push(Bounds::about(at, size.scaled(scale)));
    }

    /// Under the number, which has just been set.
    fn height(&mut self, place: &Place, mut floor: Floor) {
        let Some(feet) = place.height.filter(|feet| *feet != 0) else { return };
        let Some(number) = self.on_floor.last().copied() else { return };
        let words = format!("{}′ {}", feet.unsigned_abs(), if feet < 0 { "down" } else { "up" });
        let text = Type::new(&ITALIC, 44);
        floor.taken.push(number);
        let size = Point::new(text.width(&words), 40);
        if let Some(spot) =
            floor.spot_over_flat_things(size, number.centre() + Point::new(0, 50), 150)
        {
            self.on_floor.push(spot);
            self.svg += &text.centred(spot.centre(), &words);
        }
    }

    /// Words in the rock beyond a flight of stairs; for anything else, a pointer beside it.
    fn signpost(&mut self, place: &Place, way: &'a Way, floor: &mut Floor) {
        let Some(point) = way.point_in(&place.id) else { return };
        // Its broken lines show where it goes.
        let beyond = way.beyond(&place.id).map(|id| self.index.place(id));
        if beyond.is_some_and(|beyond| !way.secret && way.underpass([place, beyond]).is_some()) {
            return;
        }
        let (destination, slope) = Destination::of(self.index, way, place);
        let trick = self.index.trick_with(way).map(|trick| trick.kind);
        // Where a one-way trick comes out has only its sign;
        // and random stairs have one label for both their ways.
        if way.one_way && (way.from != place.id || trick == Some(TrickKind::RandomStairs)) {
            return;
        }
        let (short, long, link) = match destination {
            Destination::Level(_, there) if slope == 0 && there.key.is_some() => {
                let key = there.key.clone().unwrap_or_default();
                let noun = if there.is_room() { "room" } else { "passage" };
                (key.clone(), format!("{noun} {key}"), Some(self.index.number(&there.id)))
            }
            Destination::Level(_, there) if slope == 0 => {
                ("?".into(), "this level".into(), Some(self.index.number(&there.id)))
            }
            Destination::Surface(name) => {
                ("Out".into(), name.unwrap_or("the surface").into(), None)
            }
            Destination::Level(level, there) => (
                level.id.to_string(),
                format!("Level {}", level.id),
                Some(self.index.number(&there.id)),
            ),
            Destination::Unbuilt(depth) => (depth.to_string(), format!("Level {depth}"), None),
            Destination::Nowhere => return,
        };
        let flight = place.features.iter().find(|feature| {
            matches!(feature.kind, FeatureKind::Stairs | FeatureKind::Sign)
                && feature.bounds().contains(point)
                && feature.at != point
        });
        let beyond = flight.map(|flight| {
            let outward = bearing(flight.facing.into(), 1.0);
            let outward = if outward.dot(point - flight.at) < 0 { -outward } else { outward };
            (point - outward.scaled(0.5), outward)
        });
        if let Some((a, b)) = flight.and_then(stair_head).filter(|_| slope < 0) {
            self.bare.push(Bounds::of([
                a,
                b,
                a.towards(b, 0.5) + (b - a).right().sized(-30.0),
                a.towards(b, 0.5) + (b - a).right().sized(30.0),
            ]));
        }
        let words = (!place.is_room() && way.kind != WayKind::Transporter).then(|| {
            self.words_in_rock(
                beyond.unwrap_or((point, Point::default())),
                match (way.kind, trick) {
                    (WayKind::Slide, _) => "Slides to",
                    (WayKind::Slope, _) => "Slopes to",
                    (_, Some(TrickKind::RandomStairs)) if way.from == place.id => "Up, or to",
                    _ => ["Up to", "To", "Down to"][(slope + 1) as usize],
                },
                &long,
            )
        });
        let is_in_words = matches!(words, Some(Some(_)));
        let sign = words.flatten().unwrap_or_else(|| {
            let mark = [Mark::Up, Mark::Across, Mark::Down][(slope + 1) as usize];
            let size = pointer_size(&short);
            let spot = floor
                .spot(size, point, 170)
                .or_else(|| floor.spot_over_flat_things(size, point, 250))
                .or_else(|| self.in_the_margin(size, point))
                .unwrap_or(Bounds::about(point, size));
            floor.taken.push(spot.grown(4));
            self.on_floor.push(spot);
            self.marks.insert(mark);
            placed(spot.centre(), 0, &mark.draw(&short))
        });
        let spot = if is_in_words { self.in_rock.last() } else { self.on_floor.last() };
        self.signs.extend(spot.copied().zip(link));
        match link.filter(|_| matches!(self.purpose, Use::InPage | Use::OnScreen)) {
            Some(number) => put!(self.svg, "<a class=\"sign\" href=\"#map-{number}\">{sign}</a>\n"),
            None => put!(self.svg, "{sign}\n"),
        }
    }

    fn words_in_rock(
        &mut self,
        (from, outward): (Point, Point),
        verb: &str,
        whither: &str,
    ) -> Option<String> {
        let text = Type::new(&ITALIC, 48);
        let mut rows = vec![verb.to_owned()];
        for word in whither.split(' ') {
            match rows.last_mut().filter(|row| *row != verb || word == "the") {
                Some(row) if text.width(row) + text.width(word) < 215 => {
                    *row += &format!(" {word}")
                }
                _ => rows.push(word.into()),
            }
        }
        let size =
            Point::new(rows.iter().map(|row| text.width(row)).max()? + 8, rows.len() as i32 * 48);
        let ideal = from
            + outward.scaled(1.36)
            + Point::new(outward.x * size.x / 200, outward.y * size.y / 200);
        let spot = nudges()
            .map(|nudge| Bounds::about(ideal + nudge, size))
            .find(|spot| self.is_free(*spot, 30.0))?;
        self.in_rock.push(spot);
        let rows = rows.iter().zip(0..).map(|(row, line)| {
            text.centred(Point::new(spot.centre().x, spot.min.y + 22 + line * 48), row)
        });
        Some(format!("<g fill=\"{LETTERING}\">{}</g>", rows.collect::<String>()))
    }

    /// The nearest free rock to a point, taken.
    fn in_the_margin(&mut self, size: Point, near: Point) -> Option<Bounds> {
        let spot = nudges()
            .map(|nudge| Bounds::about(near + nudge, size))
            .find(|spot| self.is_free(*spot, 22.0))?;
        self.in_rock.push(spot);
        Some(spot)
    }

    pub(super) fn is_free(&self, spot: Bounds, margin: f64) -> bool {
        let on_the_sheet = self.area.contains(spot.min) && self.area.contains(spot.max);
        on_the_sheet
            && !self.in_rock.iter().any(|taken| taken.grown(25).overlaps(spot))
            && self.rock.is_solid(spot, margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Underworld;
    use crate::geometry::pt;
    use crate::render::walls::walls_and_shadows;

    #[test]
    fn no_label_and_no_furniture_lies_over_a_wall() {
        for (seed, side) in [("1", 48), ("2", 48), ("3", 20), ("4", 30)] {
            let (model, _) =
                Underworld::new(seed).levels(8).size(side, side).build(&|| ()).unwrap();
            let index = Index::new(&model);
            for level in &model.levels {
                let places = index.places_on(level);
                let area = Bounds::of([pt(-3, -3), pt(side + 3, side + 3)]);
                let rock = Rock::new(area, places.iter().map(|place| &place.outline));
                let labels = Labels::new(&index, level, &rock, area, Use::Alone);
                let features = places.iter().flat_map(|place| &place.features).filter(|feature| {
                    feature.kind > FeatureKind::Stairs && feature.kind != FeatureKind::Sign
                });
                let things = features
                    .map(|feature| feature.bounds().grown(-feature.size.x / 6))
                    .chain(labels.on_floor)
                    .chain(labels.in_rock);
                let (walls, _) = walls_and_shadows(&index, index.places_on(level));
                for thing in things {
                    let crosses = |wall: &Vec<Point>| {
                        wall.windows(2).any(|pair| thing.is_crossed(pair[0], pair[1]))
                    };
                    assert!(
                        !walls.iter().any(crosses),
                        "seed {seed}, level {}: {thing:?}",
                        level.id
                    );
                }
            }
        }
    }
}
