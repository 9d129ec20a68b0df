//! Gives each lock that the dice made an opener, which a party can reach without forcing any.

use std::collections::{BTreeMap, BTreeSet};

use super::hosts::A_WALK;
use super::news::PlanEvent;
use super::planner::{Aim, Planner};
use super::terrain::Step;
use crate::dungeon::{LinkKind, Mention, SURFACE, Way, WayId};
use crate::error::Result;
use crate::tables::KitKind;

/// A walk in from the surface, which opens each lock once it has come by the opener.
struct Walk {
    is_reached: Vec<bool>,
    todo: Vec<usize>,
    opened: BTreeSet<usize>,
    /// The locks that it has come to, each with the place behind it.
    before: BTreeMap<usize, usize>,
    /// For each place, the ways that something in it opens.
    openers: BTreeMap<usize, Vec<usize>>,
}

fn needs_an_opener(way: &Way) -> bool {
    way.locked && !way.yields && (way.is_new || !way.fastening.is_empty())
}

impl Planner<'_> {
    pub fn see_to_locks(&mut self) -> Result<()> {
        if !self.model.ways.iter().any(needs_an_opener) {
            return Ok(());
        }
        let mut walk = self.set_out();
        loop {
            self.walk_on(&mut walk);
            let has_none = |way: &&usize| !walk.openers.values().any(|ways| ways.contains(way));
            // One whose opener lies further on may yet be opened, so it is left until last.
            let next = walk.before.keys().find(has_none).or(walk.before.keys().next());
            let Some((way, behind)) = next.copied().and_then(|way| walk.before.remove_entry(&way))
            else {
                break;
            };
            self.lay_an_opener(way, behind, &walk.is_reached)?;
            walk.opened.insert(way);
            walk.todo.push(behind);
        }

        Ok(())
    }

    fn set_out(&self) -> Walk {
        let locks = self.model.ways.iter().enumerate().filter(|(_, way)| needs_an_opener(way));
        let locks: BTreeMap<&WayId, usize> = locks.map(|(at, way)| (&way.id, at)).collect();
        let mut openers: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for link in self.model.links.iter().filter(|link| link.kind.opens_a_way()) {
            let way = link.way.as_ref().and_then(|id| locks.get(id));
            if let Some((place, way)) = self.terrain.position(&link.from).zip(way) {
                openers.entry(place).or_default().push(*way);
            }
        }
        Walk {
            is_reached: vec![false; self.model.places.len()],
            todo: self.terrain.position(SURFACE).into_iter().collect(),
            opened: BTreeSet::new(),
            before: BTreeMap::new(),
            openers,
        }
    }

    fn walk_on(&self, walk: &mut Walk) {
        while let Some(here) = walk.todo.pop() {
            if std::mem::replace(&mut walk.is_reached[here], true) {
                continue;
            }
            for way in walk.openers.remove(&here).unwrap_or_default() {
                walk.opened.insert(way);
                walk.todo.extend(walk.before.remove(&way));
            }
            for &Step { way, place } in &self.terrain.spot(here).onward {
                if needs_an_opener(&self.model.ways[way]) && !walk.opened.contains(&way) {
                    walk.before.entry(way).or_insert(place);
                } else {
                    walk.todo.push(place);
                }
            }
        }
    }

    /// In a room that has been reached. Any that the lock had before is moved there.
    fn lay_an_opener(&mut self, way: usize, behind: usize, is_reached: &[bool]) -> Result<()> {
        let id = self.model.ways[way].id.clone();
        let level = self.level_of(behind);
        self.go_to(level);
        let ends: Vec<usize> =
            self.model.ways[way].ends().filter_map(|end| self.terrain.position(end)).collect();
        // With a way round, the walk may have come to the door from its inner side.
        let behind = match is_reached[behind] {
            true => ends.iter().copied().max_by_key(|end| self.terrain.spot(*end).remoteness),
            false => None,
        }
        .unwrap_or(behind);
        let away = self.terrain.distances_from(behind);
        let remoteness = self.terrain.spot(behind).remoteness;
        let host = self.host(level, |planner, room| {
            // An opener is best met after its lock.
            let is_met_later = planner.terrain.spot(room).remoteness >= remoteness;
            let misfit = u32::from(!A_WALK.contains(&away.to(room))) * 5 + u32::from(!is_met_later);
            (is_reached[room] && !ends.contains(&room)).then_some(misfit)
        });
        let is_new = self.model.ways[way].is_new;
        let old = self.model.links.iter().find(|link| link.way.as_ref() == Some(&id));
        // The referee's own opener stays where it was put, and the lock is then theirs.
        let host = host.filter(|_| old.is_none_or(|link| !link.is_edited));
        let old =
            old.filter(|link| !link.is_edited).map(|link| (link.id.clone(), link.source.clone()));
        let source = old.as_ref().and_then(|(_, source)| source.as_ref());
        let kit = source.and_then(|source| self.roller.tables.kit_called(&source.kit));
        old.iter().for_each(|(link, _)| self.remove_link(link));
        let kit = host.and_then(|_| kit.or_else(|| self.deal_kit(KitKind::Lock, |_| true)));
        let opener = kit.and_then(|kit| {
            LinkKind::OPENERS.into_iter().find_map(|kind| Some((kit, kind, kit.part(kind.word())?)))
        });
        let Some((host, (kit, kind, piece))) = host.zip(opener) else {
            let of = Mention::of(self.model, self.place(behind));
            self.events.extend((!is_new).then_some(PlanEvent::LockLeftToForce { of }));
            let way = &mut self.model.ways[way];
            way.fastening.clear();
            way.locked = !is_new;
            return Ok(());
        };
        self.model.ways[way].fastening = self.line(kit, "lock", &[])?;
        self.lay_link(host, Aim { kind, to: behind, concern: None }, piece, &[])?.way = Some(id);
        let to = Mention::keyed(self.place(host));
        self.events.extend((!is_new).then_some(PlanEvent::LinkMoved { kind, to }));
        Ok(())
    }
}
