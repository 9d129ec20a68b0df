//! How to run a trick, as the key tells it.

use super::exits::wall_of;
use super::{Key, Line};
use crate::dungeon::{Place, Trick, TrickKind, Way};
use crate::words::capitalised;

impl<'a> Key<'a> {
    /// The whole of each trick that is told here, and a pointer to each that this place is only
    /// part of.
    pub(super) fn tricks(&self, place: &'a Place) -> Vec<Line> {
        let arriving = self
            .index
            .ways_of(place)
            .iter()
            .filter(|way| !way.is_in_a_wall() && way.from != place.id)
            .filter_map(|way| self.index.trick_with(way));
        let mut tricks: Vec<&Trick> = self
            .index
            .tricks_of(place)
            .chain(arriving.filter(|trick| trick.kind != TrickKind::Trapdoor))
            .collect();
        tricks.dedup_by_key(|trick| &trick.id);
        let tell = |trick: &'a Trick| {
            let host = trick.places.first().map_or(place, |id| self.index.place(id));
            if host.id == place.id {
                return self.running(trick, place);
            }
            let part = if self.index.tricks_of(place).any(|own| own.id == trick.id)
                && trick.kind != TrickKind::TransporterPassage
            {
                "Part"
            } else {
                "The far end"
            };
            let name = trick.kind.name().to_lowercase();
            Line::default()
                .plain(format!("{part} of the {name}: see "))
                .then(self.mention(host, place.level.as_ref()))
                .plain(".")
        };
        tricks.into_iter().map(tell).collect()
    }

    fn running(&self, trick: &'a Trick, host: &'a Place) -> Line {
        let ways: Vec<&Way> = self
            .index
            .ways_of(host)
            .iter()
            .copied()
            .filter(|way| trick.ways.contains(&way.id))
            .collect();
        let mut line = Line::default().strong(trick.kind.name());
        line = match ways.first().filter(|way| trick.kind.is_a_door() && way.is_in_a_wall()) {
            Some(door) => line.plain(format!(", in the {} wall.", wall_of(host, door))),
            None => line.plain("."),
        };
        if let (TrickKind::OneWayDoor | TrickKind::StubbornDoor, Some(door)) =
            (trick.kind, ways.first())
        {
            let freely = if trick.kind == TrickKind::OneWayDoor { "only" } else { "freely" };
            line = line.and(&format!(
                "It opens {freely} for those {} this room.",
                if door.from == host.id { "leaving" } else { "entering" }
            ));
        }
        if let Some(seems) = trick.seems {
            let size = host.outline.bounds().size();
            line =
                line.and(&format!("It is {} ft long, and seems {seems}.", size.x.max(size.y) / 10));
        }
        line = line.and(&trick.description);
        let names = [trick.kind.word().to_owned()].into_iter().chain(
            trick.variants.iter().map(|variant| format!("{}, {variant}", trick.kind.word())),
        );
        let depth = self.index.depth_of(host);
        line = names.fold(line, |line, name| line.and(&self.rules.how_to_run(&name, depth)));
        for state in &trick.states {
            let opened =
                ways.iter().find(|way| state.opens == [way.id.clone()] && trick.roll.is_some());
            if let Some(way) = opened {
                let there = way.to.as_ref().filter(|_| way.is_in_a_wall()).map(|id| {
                    let there = self.index.place(id);
                    Line::default()
                        .plain(if there.key.is_none() { "the passage " } else { "" })
                        .then(self.mention(there, host.level.as_ref()))
                });
                line = line
                    .plain(" ")
                    .strong(format!("{}:", capitalised(&state.name)))
                    .plain(" ")
                    .then(there.unwrap_or_else(|| self.whither(host, way)))
                    .plain(".");
            }
        }
        match (trick.kind, trick.states.get(trick.state)) {
            (TrickKind::ShiftingWall, Some(now)) => {
                line.and(&format!("It now blocks the {} arm.", now.name))
            }
            (TrickKind::Nexus | TrickKind::FleetingDoor, Some(now)) => {
                line.and(&format!("It is now {}.", now.name))
            }
            _ => line,
        }
    }
}
