//! Which architect draws each kind of district.

use super::{
    Centre, caverns, cells, clusters, crypts, halls, hypostyle, labyrinth, quarters, rotunda,
    special, temple, warren,
};
use crate::dice::Stream;
use crate::generate::District;
use crate::generate::districts::{Size, motifs};
use crate::generate::layout::{Door, NORTH, Plan, SOUTH};
use crate::geometry::{Point, pt};

/// One way of building a kind of district.
#[derive(Clone, Copy, PartialEq)]
pub enum Scheme {
    Usual(District),
    Streets,
    Court(District),
    Honeycomb,
    Towers,
    Hypostyle,
    Centre(Centre, District),
}

impl Scheme {
    /// How a kind is built on three levels in a row, if it is built at all.
    pub fn rota(kind: District) -> [Option<Self>; 3] {
        let usual = Some(Self::Usual(kind));
        match kind {
            District::Warren => [usual, Some(Self::Streets), Some(Self::Court(kind))],
            District::Temple => [usual, Some(Self::Hypostyle), None],
            District::Labyrinth => [usual, Some(Self::Honeycomb), None],
            District::Rotunda => [usual, Some(Self::Towers), None],
            District::Halls => [usual, usual, Some(Self::Court(kind))],
            District::Cells => [usual, None, None],
            District::Crypts => [usual, Some(Self::Court(kind)), None],
            _ => [usual; 3],
        }
    }

    pub fn district(self) -> District {
        match self {
            Self::Usual(district) | Self::Court(district) | Self::Centre(_, district) => district,
            Self::Streets => District::Warren,
            Self::Honeycomb => District::Labyrinth,
            Self::Towers => District::Rotunda,
            Self::Hypostyle => District::Temple,
        }
    }

    /// As [`District::least_room`].
    pub fn least_room(self, size: Size) -> (i32, i32) {
        match self {
            Self::Usual(district) => district.least_room(size),
            _ => (6 + size, 7 + size),
        }
    }

    pub fn plan(self, stream: &mut Stream, size: Size) -> Plan {
        match self {
            Self::Usual(district) => district.plan(stream, size),
            Self::Streets => quarters::streets(stream, size),
            Self::Court(district) => quarters::court(stream, district, size),
            Self::Honeycomb => clusters::honeycomb(stream, size),
            Self::Towers => clusters::towers(stream, size),
            Self::Hypostyle => hypostyle::plan(stream, size),
            Self::Centre(centre, district) => centre.plan(stream, district, size),
        }
    }
}

/// Formal districts on one axis, from north to south, joined by an avenue.
pub fn procession(stream: &mut Stream, schemes: &[Scheme], size: Size) -> Plan {
    let mut whole = Plan::default();
    for scheme in schemes {
        let size = (size - stream.between(0, 1)).max(0);
        let mut next = match scheme {
            Scheme::Usual(District::Temple) => temple::plan(stream, size, true),
            Scheme::Usual(District::Halls) => halls::plan(stream, size, !whole.spaces.is_empty()),
            other => other.plan(stream, size),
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
    fn plan(self, stream: &mut Stream, size: Size) -> Plan {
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
            Self::Rotunda => rotunda::plan(stream, size),
            Self::Halls => halls::plan(stream, size, false),
            Self::Cells => cells::plan(stream, size),
        }
    }
}
