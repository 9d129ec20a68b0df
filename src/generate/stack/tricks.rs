//! The tricks that join levels.

use super::arrivals::twin_room;
use super::{Stack, Stop, StoreyEnd};
use crate::dice::Stream;
use crate::dungeon::{SURFACE, TrickKind, Way, WayKind};
use crate::generate::layout::{Draft, SQUARE_ROOM, Site};

impl Stack {
    /// Fits what a storey wished for, and gives each bolthole's stairs a foot.
    pub fn fit_tricks(&mut self, stream: &mut Stream, storey: usize) {
        for device in 0..self.storeys[storey].draft.devices.len() {
            let draft = &mut self.storeys[storey].draft;
            if draft.devices[device].kind == TrickKind::Bolthole {
                let [room, flight] = [0, 1].map(|part| draft.devices[device].spaces[part]);
                let at = draft.spaces[flight].centre;
                let head = (flight, at + (at - draft.spaces[room].centre).sized(50.0));
                draft.landings.push(head);
                self.lead(stream, (storey, head), 1, device);
            }
        }
        for kind in self.storeys[storey].wishes.between_levels.clone() {
            match kind {
                TrickKind::Transporter => self.transporter(stream, storey),
                TrickKind::SinkingRoom => self.sinking_room(stream, storey),
                _ => self.trick_stairs(stream, storey, kind),
            };
        }
    }

    /// Takes a device's way from its head to a level that is some way down, or up.
    fn lead(
        &mut self,
        stream: &mut Stream,
        head: StoreyEnd,
        levels: i32,
        device: usize,
    ) -> Option<()> {
        let stop = self.stop(head.0, levels)?;
        let from = &self.storeys[head.0];
        let kind = from.draft.devices[device].kind;
        let over = head.1.1 + from.level.origin;
        let way = kind.jump();
        let foot = if let Stop::Storey(there) = stop {
            Some(self.arrive(stream, there, &way, Some(kind), over, levels < 0))
        } else {
            None
        };
        self.link(way, stop, [Some(head), foot]).device = Some((head.0, device));
        Some(())
    }

    /// Those that start as a flight cut in the rock.
    fn trick_stairs(&mut self, stream: &mut Stream, number: usize, kind: TrickKind) -> Option<()> {
        let depth = self.storeys[number].level.depth;
        let worse = i32::from(stream.percent(depth.min(15) * 4));
        let levels = match kind {
            TrickKind::DoublingStairs => Some(stream.pick(&[0, 2, 2, -2]))
                .filter(|levels| self.stop(number, *levels).is_some())
                .unwrap_or(kind.usual_drop()),
            _ if kind.feigns_a_rise() => kind.usual_drop() + worse,
            _ => kind.usual_drop(),
        };
        // Doubling stairs set off the other way from where they end.
        let looks_down =
            if kind == TrickKind::DoublingStairs { levels <= 0 } else { !kind.feigns_a_rise() };
        // Going up, random stairs come out at the head of an honest stair.
        let honest = self.links.iter().find(|link| {
            link.ends[1].is_some_and(|(foot, _)| foot == number)
                && link.way.kind == WayKind::Stairs
                && link.device.is_none()
                && !link.way.one_way
        });
        let above = honest.map(|link| (link.ends[0], link.way.from.clone(), link.way.from_point));
        if kind == TrickKind::RandomStairs && above.is_none() {
            return None;
        }
        let storey = &mut self.storeys[number];
        let flights = storey
            .flights
            .iter()
            .filter(|flight| !flight.is_grand())
            .map(|flight| flight.long(if kind == TrickKind::GentleSlope { 4 } else { 2 }));
        let flights =
            stream.shuffled(flights).into_iter().filter(|flight| storey.draft.can_cut(flight));
        let flight = flights
            .take(8)
            .max_by_key(|flight| flight.merit + storey.solitude(flight.foot).min(8))?;
        let draft = &mut storey.draft;
        let head = draft.cut_flight(&flight, looks_down);
        draft.disguise(head.0, kind);
        let device = draft.devices.len();
        draft.device(kind, vec![head.0], Vec::new());
        draft.own(&[head.0]);
        if let Some((end, to, to_point)) = above.filter(|_| kind == TrickKind::RandomStairs) {
            let up =
                Way { one_way: true, to: Some(to), to_point, from: SURFACE.clone(), ..kind.jump() };
            self.link(up, Stop::Storey(number), [Some((number, head)), end]).device =
                Some((number, device));
        }
        self.lead(stream, (number, head), levels, device)
    }

    fn transporter(&mut self, stream: &mut Stream, number: usize) -> Option<()> {
        let farthest = 1 + self.storeys[number].level.depth.min(9) as i32 / 3;
        let reaches =
            |levels: &i32| !matches!(self.stop(number, *levels), None | Some(Stop::Surface));
        let levels = Some(stream.between(-1, farthest)).filter(reaches).unwrap_or(1);
        let draft = &mut self.storeys[number].draft;
        let head = twin_room(stream, draft)?;
        let device = draft.devices.len();
        draft.device(TrickKind::Transporter, vec![head.0], Vec::new());
        self.lead(stream, (number, head), levels, device)
    }

    /// It needs a room's worth of rock in the same place on both levels, with something near each
    /// to open on.
    fn sinking_room(&mut self, stream: &mut Stream, number: usize) -> Option<()> {
        let stop = self.stop(number, 1)?;
        let mut sites = |draft: &Draft| -> Vec<Site> {
            let gates = stream
                .shuffled(draft.gates())
                .into_iter()
                .filter(|gate| draft.is_free(gate.space))
                .take(400);
            gates
                .flat_map(|gate| {
                    [0, 1, 2].map(|neck| draft.annex_site(stream, &gate, SQUARE_ROOM, &[neck]))
                })
                .flatten()
                .collect()
        };
        let upper = &self.storeys[number];
        let lower = self.storey(stop);
        let tops = sites(&upper.draft);
        let feet = lower.map(|lower| (lower.level.origin, sites(&lower.draft)));
        let (top, foot) = tops.iter().find_map(|top| {
            let Some((origin, feet)) = &feet else { return Some((*top, None)) };
            feet.iter()
                .find(|foot| foot.area().min + *origin == top.area().min + upper.level.origin)
                .map(|foot| (*top, Some(*foot)))
        })?;
        let mut dig = |storey: usize, site: Site| {
            (storey, self.storeys[storey].draft.land_cabin(&site, TrickKind::SinkingRoom))
        };
        let head = dig(number, top);
        let foot = foot.map(|foot| dig(number + 1, foot));
        let draft = &mut self.storeys[number].draft;
        draft.device(TrickKind::SinkingRoom, vec![head.1.0], Vec::new());
        let device = Some((number, draft.devices.len() - 1));
        self.link(TrickKind::SinkingRoom.jump(), stop, [Some(head), foot]).device = device;
        Some(())
    }
}
