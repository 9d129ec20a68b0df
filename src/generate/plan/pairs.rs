//! What fills out a level: echoes, lost things, works that change the map, and oddments.

use super::hosts::A_WALK;
use super::planner::{Aim, Planner};
use super::terrain::Step;
use crate::dungeon::{FeatureKind, LinkKind, Tie, WayKind};
use crate::error::Result;
use crate::tables::KitKind;

/// Of a level's rooms: oddments are laid until this many have something to meddle with.
const MEDDLING_PERCENT: usize = 42;
/// Of the levels that have water.
const DRAINED_PERCENT: u32 = 50;

impl Planner<'_> {
    /// Two pieces of one kit, in rooms a walk apart. The first is the nearer to the stairs.
    pub fn lay_a_pair(&mut self, level: usize, kind: LinkKind) -> Result<()> {
        let (kits, parts) = match kind {
            LinkKind::Echo => (KitKind::Echo, ["safe", "deadly"]),
            _ => (KitKind::Lost, ["owner", "found"]),
        };
        let far = self.host(level, |planner, room| {
            let is_deep = planner.terrain.spot(room).remoteness >= 3;
            planner.is_bare(room).then_some(if is_deep { 0 } else { 5 })
        });
        let Some(far) = far else { return Ok(()) };
        let away = self.terrain.distances_from(far);
        let remoteness = self.terrain.spot(far).remoteness;
        let near = self.host(level, |planner, room| {
            let is_first = planner.terrain.spot(room).remoteness < remoteness;
            let misfit = u32::from(!is_first) * 5 + u32::from(!A_WALK.contains(&away.to(room))) * 4;
            (room != far && planner.is_bare(room)).then_some(misfit)
        });
        let Some(near) = near else { return Ok(()) };
        let Some(kit) = self.deal_kit(kits, |_| true) else { return Ok(()) };
        let words = self.line(kit, "link", &[])?;
        let id = self.link(near, Aim { kind, to: far, concern: None }, words).id.clone();
        for (room, part) in [near, far].into_iter().zip(parts) {
            if let Some(piece) = kit.part(part) {
                self.lay(room, piece, &[], Some(Tie::Link(id.clone())))?;
            }
        }
        Ok(())
    }

    /// A sluice for a flooded room, and a lever for one portcullis.
    pub fn lay_works(&mut self, level: usize) -> Result<()> {
        // A great lake is past draining.
        let has_a_pool = |room: &usize| {
            let place = self.place(*room);
            place.has_water() && place.district.as_deref() != Some("lake") && !place.is_handiwork()
        };
        let water = |room: &usize| {
            let features =
                self.place(*room).features.iter().filter(|it| it.kind == FeatureKind::Water);
            features.map(|water| water.outline.area()).sum::<f64>() as u32
        };
        let rooms = self.terrain.rooms_on(level).iter().copied();
        let pool = rooms.filter(has_a_pool).max_by_key(water);
        if let Some(room) = pool.filter(|_| self.roller.stream.percent(DRAINED_PERCENT)) {
            self.lay_a_work("water", room, None)?;
        }
        let is_a_gate = |door: &Step| {
            let way = &self.model.ways[door.way];
            let is_untouched = way.used == 0 && !self.place(door.place).is_handiwork();
            way.kind == WayKind::Portcullis && !way.varies && !way.one_way && is_untouched
        };
        let gates = self.inward_steps(level).into_iter().filter(is_a_gate);
        let gates =
            gates.filter_map(|gate| Some((self.worth_shutting(&self.shut_off_by(gate)?)?, gate)));
        let best = gates.filter(|(worth, _)| *worth > 1).max_by_key(|(worth, _)| *worth);
        best.map_or(Ok(()), |(_, gate)| self.lay_a_work("portcullis", gate.place, Some(gate.way)))
    }

    fn lay_a_work(&mut self, part: &str, room: usize, way: Option<usize>) -> Result<()> {
        let kind = if way.is_some() { LinkKind::Lever } else { LinkKind::Sluice };
        let Some(host) = self.host_toward(self.level_of(room), room, kind) else { return Ok(()) };
        let kit = self.deal_kit(KitKind::Works, |kit| kit.part(part).is_some());
        let Some(piece) = kit.and_then(|kit| kit.part(part)) else { return Ok(()) };
        let way = way.map(|way| self.model.ways[way].id.clone());
        self.lay_link(host, Aim { kind, to: room, concern: None }, piece, &[])?.way = way;
        Ok(())
    }

    /// For a level whose rooms came with few things of their own, as a drawn one's do.
    pub fn lay_oddments(&mut self, level: usize) -> Result<()> {
        let Some(kit) = self.roller.tables.kit(KitKind::Plan, "oddments") else { return Ok(()) };
        let rooms = self.terrain.rooms_on(level);
        let invites =
            |room: &&usize| self.place(**room).things.iter().any(|it| !it.acts.is_empty());
        let mut inviting = rooms.iter().filter(invites).count();
        // A secret door or a lock should lead to something.
        for &room in rooms {
            let place = self.place(room);
            let is_locked =
                || self.model.links.iter().any(|it| it.way.is_some() && it.to == place.id);
            let is_vacant =
                self.is_bare(room) && place.stock.treasure.is_none() && self.may_write_in(room);
            if is_vacant
                && (self.terrain.spot(room).hidden_by.is_some() || is_locked())
                && let Some(piece) = self.deal_fresh(kit, "thing")
            {
                self.lay(room, piece, &[], None)?;
                inviting += 1;
            }
        }
        for _ in inviting..rooms.len() * MEDDLING_PERCENT / 100 {
            let Some(room) = self.bare_room(level) else { break };
            let Some(piece) = self.deal_fresh(kit, "thing") else { break };
            self.lay(room, piece, &[], None)?;
        }
        Ok(())
    }
}
