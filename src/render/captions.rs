//! The captions in a map's blank rock:
//! its districts' names, its working edge, and the referee's own.

use super::fonts::{ITALIC, TITLE};
use super::labels::Labels;
use super::lettering::Type;
use super::svg::{lines, placed, put, rect};
use super::{FLOOR, LETTERING};
use crate::dungeon::{HIDDEN_ROOM, Label, Level, Place};
use crate::geometry::{Bounds, Point, pt};

fn lettering() -> Type {
    Type::new(&ITALIC, 56)
}

/// What one of the referee's labels covers.
pub(super) fn spot_of(label: &Label) -> Bounds {
    Bounds::about(label.at, Point::new(lettering().width(&label.text) + 24, 62))
}

impl Labels<'_> {
    /// The referee's own, which stand where they were put.
    pub(super) fn written(&mut self, level: &Level) {
        for label in &level.labels {
            let spot = spot_of(label);
            let words = lettering().centred(label.at, &label.text);
            match self.rock.is_solid(spot, 0.0) {
                true => put!(self.svg, "<g fill=\"{LETTERING}\">{words}</g>\n"),
                false => {
                    put!(
                        self.svg,
                        "<rect {} rx=\"20\" fill=\"{FLOOR}\" fill-opacity=\".88\"/>{words}\n",
                        rect(spot)
                    )
                }
            }
            self.in_rock.push(spot);
        }
    }

    pub(super) fn working_edge(&mut self, level: &Level) {
        let Some([a, b]) = level.working_edge else { return };
        let (beyond, turn) = if a.x == b.x { (pt(1.2, 0), 90) } else { (pt(0, 1.2), 0) };
        let words = placed(
            a.towards(b, 0.5) + beyond,
            turn,
            &Type::new(&TITLE, 62).spaced(30).centred(Point::default(), "UNDER CONSTRUCTION"),
        );
        put!(
            self.svg,
            "<path d=\"{}\" stroke=\"{LETTERING}\" stroke-width=\"6\" stroke-dasharray=\"40 18 6 \
             18\"/><g fill=\"{LETTERING}\">{words}</g>\n",
            lines([[a, b]])
        );
        self.bare.push(Bounds::of([a + beyond.scaled(0.1), b + beyond]));
    }

    /// Each district's name, in blank rock along one of its sides, if there is any.
    pub(super) fn districts(&mut self, level: &Level) {
        let mut rooms: Vec<&Place> = self
            .index
            .places_on(level)
            .iter()
            .copied()
            .filter(|place| place.district_name.is_some())
            .collect();
        rooms.sort_by_key(|room| room.rank());
        let text = Type::new(&TITLE, 42).spaced(8);
        for district in rooms.chunk_by(|a, b| a.district_name == b.district_name) {
            let words = district[0].district_name.as_deref().unwrap_or_default().to_uppercase();
            let boxes: Vec<Bounds> = district
                .iter()
                .filter(|room| room.role.as_deref() != Some(HIDDEN_ROOM))
                .map(|room| room.outline.bounds())
                .collect();
            let sides = [(pt(0, -1), 0), (pt(0, 1), 0), (pt(-1, 0), -90), (pt(1, 0), 90)];
            let width = text.width(&words);
            let mut spots: Vec<(i32, Bounds, i32)> = Vec::new();
            for (outward, turn) in sides {
                let size = if turn == 0 { Point::new(width, 44) } else { Point::new(44, width) };
                spots
                    .extend(alongside(&boxes, outward, width).map(|(merit, at)| {
                        (merit - i32::abs(turn), Bounds::about(at, size), turn)
                    }));
            }
            spots.sort_by_key(|(merit, ..)| -merit);
            let is_plainly_theirs = |spot: Bounds| {
                let gap = |room: &&&Place| room.outline.distance(spot.centre()) as i64;
                let nearest = rooms.iter().min_by_key(gap);
                nearest.is_some_and(|room| room.district_name == district[0].district_name)
            };
            let mut free = spots.into_iter().filter(|(_, spot, _)| self.is_free(*spot, 70.0));
            if let Some((_, spot, turn)) = free.find(|(_, spot, _)| is_plainly_theirs(*spot)) {
                self.in_rock.push(spot.grown(20));
                let name = placed(spot.centre(), turn, &text.centred(Point::default(), &words));
                put!(self.svg, "<g fill=\"{LETTERING}\" fill-opacity=\".8\">{name}</g>\n");
            }
        }
    }
}

/// Points just clear of some rooms on their `outward` side, for words `width` long.
/// The more that they face, the better.
fn alongside(
    rooms: &[Bounds],
    outward: Point,
    width: i32,
) -> impl Iterator<Item = (i32, Point)> + '_ {
    let along = outward.right();
    let span = |room: &Bounds, axis: Point| {
        let ends = [room.min, room.max].map(|corner| (corner.dot(axis) / 100) as i32);
        (ends[0].min(ends[1]), ends[0].max(ends[1]))
    };
    let (first, last) =
        span(&Bounds::of(rooms.iter().flat_map(|room| [room.min, room.max])), along);
    (first..=last).step_by(50).filter_map(move |middle| {
        let faced = |room: &Bounds| {
            span(room, along).1.min(middle + width / 2)
                - span(room, along).0.max(middle - width / 2)
        };
        let front = rooms
            .iter()
            .filter(|room| faced(room) > -50)
            .map(|room| span(room, outward).1)
            .max()?;
        let frontage: i32 = rooms
            .iter()
            .filter(|room| span(room, outward).1 > front - 160)
            .map(|room| faced(room).max(0))
            .sum();
        let at = (along.scaled(middle.into()) + outward.scaled((front + 112).into())).scaled(0.01);
        (frontage * 10 > width * 6).then_some((
            frontage.min(width) * 500 / width.max(1) - (middle - (first + last) / 2).abs() / 2,
            at,
        ))
    })
}
