//! The ways out of a place, by direction, and where each one goes.

use super::{Key, Line};
use crate::dungeon::{End, Index, Level, Place, Trick, TrickKind, Way, WayKind};
use crate::geometry::middle_of;
use crate::view::landmarks::{landmark, onward};
use crate::words::{WINDS, capitalised, listed, wind_of};

/// Of those that one passage leads to.
const MOST_ROOMS_TOLD: usize = 4;

/// Where a way that jumps comes out, as seen from one of its ends.
pub enum Destination<'a> {
    Surface(Option<&'a str>),
    Level(&'a Level, &'a Place),
    Unbuilt(u32),
    Nowhere,
}

impl<'a> Destination<'a> {
    /// With whether it is up (-1), down (1) or neither (0).
    pub fn of(index: &Index<'a>, way: &'a Way, here: &Place) -> (Self, i32) {
        match (way.beyond(&here.id).map(|id| index.place(id)), way.to_depth) {
            (Some(there), _) => {
                let surface = Self::Surface(way.leads.as_deref());
                (
                    index.level_of(there).map_or(surface, |level| Self::Level(level, there)),
                    index.position_of(there).cmp(&index.position_of(here)) as i32,
                )
            }
            (None, Some(depth)) if way.end == Some(End::Unbuilt) => {
                (Self::Unbuilt(depth), depth.cmp(&index.depth_of(here)) as i32)
            }
            (None, _) => (Self::Nowhere, 0),
        }
    }
}

/// Which of the eight winds a way in a wall looks out to.
fn wind(place: &Place, way: &Way) -> usize {
    wind_of(way.outward(place).heading())
}

pub(super) fn wall_of(place: &Place, way: &Way) -> &'static str {
    WINDS[wind(place, way)]
}

/// Whether a way is to be told of in a place.
/// Of those that share one doorway, a nexus shows only the one that is open now.
fn is_shown(index: &Index, way: &Way) -> bool {
    index
        .trick_with(way)
        .filter(|trick| trick.kind == TrickKind::Nexus)
        .is_none_or(|trick| trick.opens(way))
}

impl<'a> Key<'a> {
    pub(super) fn exits(&self, place: &'a Place) -> Option<Line> {
        let usable = self.index.ways_of(place).iter().copied().filter(|way| {
            (way.leaves(&place.id) || way.is_in_a_wall()) && is_shown(&self.index, way)
        });
        let (mut in_walls, jumps): (Vec<&Way>, Vec<&Way>) =
            usable.partition(|way| way.is_in_a_wall());
        in_walls.sort_by_key(|way| (wind(place, way), middle_of(&way.at)));
        let by_wind = in_walls.chunk_by(|a, b| wind(place, a) == wind(place, b)).map(|ways| {
            let each = ways.iter().map(|way| self.through(place, way));
            Line::default()
                .strong(capitalised(WINDS[wind(place, ways[0])]))
                .plain(" ")
                .then(Line::joined(each, "; "))
        });
        let line =
            Line::joined(by_wind.chain(jumps.into_iter().map(|way| self.jump(place, way))), ". ");
        (!line.0.is_empty()).then(|| line.plain("."))
    }

    /// One exit by itself, such as "North: door to 12".
    #[cfg(feature = "app")]
    pub(super) fn exit(&self, place: &'a Place, way: &'a Way) -> Line {
        match &way.leads {
            Some(name) if place.is_surface() => Line::default()
                .plain(format!("{}: ", capitalised(name)))
                .then(self.jump(place, way)),
            _ if !way.is_in_a_wall() => self.jump(place, way),
            _ => Line::default()
                .plain(format!("{}: ", capitalised(wall_of(place, way))))
                .then(self.through(place, way)),
        }
    }

    /// What a way is called: by its trick's name, if it is the trick.
    pub(super) fn noun(&self, way: &Way) -> String {
        let is_the_trick = |trick: &&Trick| {
            trick.kind.is_a_door() || (!way.is_in_a_wall() && trick.kind != TrickKind::Bolthole)
        };
        self.index
            .trick_with(way)
            .filter(is_the_trick)
            .map_or_else(|| way.noun().into(), |trick| trick.kind.name().to_lowercase())
    }

    /// Such as "door to 12", or "door, passage to 4, 7".
    fn through(&self, place: &'a Place, way: &'a Way) -> Line {
        let rise = way.beyond(&place.id).map_or(0, |id| place.rise_to(self.index.place(id)));
        let noun = match rise {
            1.. if way.kind == WayKind::Opening => "steps up".into(),
            ..=-1 if way.kind == WayKind::Opening => "steps down".into(),
            _ => self.noun(way),
        };
        let noun = noun + if way.leaves(&place.id) { "" } else { " (no exit)" };
        let Some(beyond) = way.beyond(&place.id).map(|id| self.index.place(id)) else {
            return Line::default().plain(if way.end == Some(End::Unbuilt) {
                "the working edge".into()
            } else {
                noun
            });
        };
        let number =
            |room: &Place| Line::default().link(room.key.as_deref().unwrap_or("a room"), room);
        if beyond.is_room() {
            return Line::default().plain(format!("{noun} to ")).then(number(beyond));
        }
        let ahead: Vec<&Place> = onward(&self.index, beyond, place, false).take(30).collect();
        // A flight off a passage is told under the room that it is nearest to.
        let is_told_here = |there: &&&Place| {
            there.id == beyond.id || !there.is_room() && landmark(&self.index, there).id == place.id
        };
        let stairs = ahead.iter().filter(is_told_here).find_map(|there| {
            let mut ways = self.index.ways_of(there).iter();
            Some((*there, *ways.find(|way| !way.is_in_a_wall() && way.leaves(&there.id))?))
        });
        let mut ends: Vec<&Place> = ahead
            .iter()
            .copied()
            .filter(|there| {
                there.is_room()
                    || there.key.is_some()
                        && (there.has_company() || self.index.tricks_of(there).next().is_some())
            })
            .take(MOST_ROOMS_TOLD + 1)
            .collect();
        // A passage that serves many rooms is told by the nearest.
        let going = if ends.len() > MOST_ROOMS_TOLD { "passage past " } else { "passage to " };
        ends.truncate(MOST_ROOMS_TOLD);
        ends.sort_by_key(|end| end.rank());
        let ends: Vec<Line> = ends.into_iter().map(number).collect();
        let shut = if way.kind == WayKind::Opening { String::new() } else { format!("{noun}, ") };
        let line = Line::default().plain(shut);
        let stairs = stairs.map(|(foot, stairs)| {
            Line::default()
                .plain(format!("{} ", self.noun(stairs)))
                .then(self.whither(foot, stairs))
        });
        let mut doors = ahead
            .iter()
            .flat_map(|there| self.index.ways_of(there).iter().map(move |door| (*there, *door)));
        let secret = doors
            .find(|(_, door)| door.secret && door.id != way.id)
            .and_then(|(there, door)| door.beyond(&there.id));
        let rooms =
            (!ends.is_empty()).then(|| Line::default().plain(going).then(Line::joined(ends, ", ")));
        let leads_back = || {
            let mut doors = ahead.iter().flat_map(|there| self.index.ways_of(there));
            doors.any(|door| door.id != way.id && door.touches(&place.id))
        };
        match (rooms, stairs) {
            (None, None) => match secret.map(|id| self.index.place(id)) {
                Some(room) if room.is_room() => {
                    line.plain("passage, secret door to ").then(number(room))
                }
                Some(passage) => line
                    .plain("passage, secret door ")
                    .then(self.mention(passage, place.level.as_ref())),
                None if leads_back() => line.plain("passage round to this room again"),
                None => line.plain("blind passage"),
            },
            (rooms, stairs) => line.then(Line::joined(rooms.into_iter().chain(stairs), ", with ")),
        }
    }

    /// Such as "Spiral stair down to level 2, room 14".
    fn jump(&self, place: &'a Place, way: &'a Way) -> Line {
        Line::default()
            .strong(capitalised(&self.noun(way)))
            .plain(" ")
            .then(self.whither(place, way))
    }

    pub(super) fn whither(&self, place: &'a Place, way: &'a Way) -> Line {
        let (destination, slope) = Destination::of(&self.index, way, place);
        let line = Line::default().plain(["up to ", "to ", "down to "][(slope + 1) as usize]);
        match destination {
            Destination::Surface(name) => line.plain(name.unwrap_or("the surface")),
            Destination::Level(_, there) => line.then(self.mention(there, place.level.as_ref())),
            Destination::Unbuilt(depth) => line.plain(format!("level {depth}, not yet built")),
            Destination::Nowhere => line.plain("a blank wall"),
        }
    }

    /// What is seen over a rail, or up at one.
    pub(super) fn views(&self, place: &'a Place) -> Vec<Line> {
        let tell = |(other, _): (&'a Place, _)| {
            let rise = place.rise_to(other);
            let lead = if rise < 0 { "Looks down" } else { "Looks up" };
            let line = Line::default().plain(format!("{lead} {} ft to ", rise.unsigned_abs()));
            let line = line.then(self.mention(other, place.level.as_ref()));
            let bands = other.at_large().filter_map(|band| band.as_seen());
            match listed(&bands.collect::<Vec<_>>()) {
                bands if bands.is_empty() => line.plain("."),
                bands => line.plain(format!(", in sight of {bands}.")),
            }
        };
        let views = Line::joined(self.index.brinks_of(place).into_iter().map(tell), " ");
        Vec::from_iter((!views.0.is_empty()).then_some(views))
    }

    /// What is written of a place's plain doors, as an imported map's may have.
    pub(super) fn doors(&self, place: &'a Place) -> Vec<Line> {
        let doors = self.index.ways_of(place).iter().filter(|way| {
            !way.secret
                && way.is_in_a_wall()
                && (!way.description.is_empty() || !way.exit.referee.is_empty())
        });
        doors
            .map(|way| {
                Line::default()
                    .strong(crate::words::capitalised(wall_of(place, way)))
                    .and(&way.description)
                    .and(&way.exit.referee)
            })
            .collect()
    }

    /// How each secret door here is found.
    /// One between passages, or off one, is told under the nearest room.
    pub(super) fn secrets(&self, place: &'a Place) -> Vec<Line> {
        let tell = |way: &Way, whereabouts: String| {
            Line::default()
                .plain(format!("{whereabouts}."))
                .and(&way.description)
                .and(&way.exit.referee)
        };
        // A fickle door is one door, though it is two ways.
        let is_first = |way: &Way| {
            self.index
                .ways_of(place)
                .iter()
                .find(|other| other.at == way.at)
                .is_some_and(|first| first.id == way.id)
        };
        let is_door = |way: &&&Way| way.secret && way.is_in_a_wall() && is_first(way);
        let own = self
            .index
            .ways_of(place)
            .iter()
            .filter(is_door)
            .map(|way| tell(way, format!("Door in the {} wall", wall_of(place, way))));
        let outside = self.passage_doors.get(&place.id).into_iter().flatten().map(|way| {
            let there = middle_of(&way.at) - place.outline.centre();
            let feet = (there.length() / 100.0).round() * 10.0;
            let wind = WINDS[wind_of(there.heading())];
            tell(way, format!("Door in a passage, {feet} ft {wind} of this room's middle"))
        });
        own.chain(outside).collect()
    }
}
