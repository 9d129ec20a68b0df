//! Which architect draws each kind of district.

use super::{caverns, cells, crypts, halls, labyrinth, rotunda, special, temple, warren};
use crate::dice::Stream;
use crate::generate::District;
use crate::generate::districts::{Size, motifs};
use crate::generate::layout::{Door, NORTH, Plan, SOUTH};
use crate::geometry::{Point, pt};

/// Formal districts on one axis, from north to south, joined by an avenue.
pub fn procession(stream: &mut Stream, districts: &[District], size: Size) -> Plan {
    let mut whole = Plan::default();
    for district in districts {
        let size = (size - stream.between(0, 1)).max(0);
        let mut next = match district {
            District::Temple => temple::plan(stream, size, true),
            District::Rotunda => rotunda::plan(stream, size, true),
            _ => halls::plan(stream, size, !whole.spaces.is_empty()),
        };
        let take = |plan: &mut Plan, wind| {
            let index = plan.portals.iter().rposition(|portal| portal.2 == wind)?;
            Some(plan.portals.remove(index))
        };
        let Some(((from, start, _), (to, end, _))) =
            take(&mut whole, SOUTH).and_then(|out| Some((out, take(&mut next, NORTH)?)))
        else {
            whole.append(next);
            continue;
        };
        let height = |plan: &Plan, pick: fn(i32, i32) -> i32| {
            plan.spaces
                .iter()
                .flat_map(|space| space.outline.points())
                .map(|point| point.y)
                .reduce(pick)
        };
        let clear = height(&whole, i32::max).unwrap_or(0) - height(&next, i32::min).unwrap_or(0);
        let shift = Point::new(start.x - end.x, 0)
            + pt(0, (f64::from(clear) / 100.0).ceil() + f64::from(stream.between(1, 2)));
        let to = to + whole.append(next.moved(false, 0, shift));
        motifs::avenue(
            &mut whole,
            stream.pick(motifs::LININGS),
            [from, to],
            [Door::Open; 2],
            [start, end + shift],
        );
    }
    whole
}

impl District {
    pub fn plan(self, stream: &mut Stream, size: Size) -> Plan {
        match self {
            Self::Warren => warren::plan(stream, size),
            Self::Temple => temple::plan(stream, size, false),
            Self::Crypts => crypts::plan(stream, size),
            Self::Labyrinth => labyrinth::plan(stream, size),
            Self::Caverns | Self::Lake | Self::Fungus => caverns::reservation(stream, self, size),
            Self::Museum => special::museum(stream, size),
            Self::Bowling => special::bowling(stream, size),
            Self::Arena => special::arena(stream, size),
            Self::Necropolis => special::necropolis(stream, size),
            Self::Rotunda => rotunda::plan(stream, size, false),
            Self::Halls => halls::plan(stream, size, false),
            Self::Cells => cells::plan(stream, size),
        }
    }
}
