//! What a faction wants: a real thing, captive or foe, in a real room.

use super::factions::{as_slots, names_of};
use super::planner::{Aim, Planner};
use crate::dungeon::{Concern, FactionId, LinkKind, Tie};
use crate::error::Result;
use crate::tables::{Beast, Kit};
use crate::words::grouped;

#[derive(Clone, Copy)]
enum Want {
    Thing,
    Captive,
    Room,
}

const WANTS: [Want; 3] = [Want::Thing, Want::Captive, Want::Room];

impl<'a> Planner<'a> {
    /// Factions with neighbouring `turn`s try for different kinds first. Says if it got one.
    pub fn give_a_want(&mut self, faction: usize, turn: usize) -> Result<bool> {
        let own = &self.model.factions[faction];
        let kit = self.roller.tables.kit_called(&own.kit);
        let seat = self.terrain.position(&own.leader.place).filter(|at| self.place(*at).is_room());
        let Some((kit, seat)) = kit.zip(seat) else { return Ok(false) };
        for next in 0..WANTS.len() {
            let want = WANTS[(turn + next) % WANTS.len()];
            if let Some(room) = self.room_for(want, faction, seat, kit) {
                self.want(want, faction, seat, room, kit)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn room_for(&mut self, want: Want, faction: usize, seat: usize, kit: Kit) -> Option<usize> {
        let own = &self.model.factions[faction];
        let hostile = own.relations.iter().filter(|relation| relation.is_hostile);
        let rivals: Vec<FactionId> = hostile.map(|relation| relation.with.clone()).collect();
        let away = self.terrain.distances_from(seat);
        let wanted = self.model.links.iter().filter(|link| link.is_a_want());
        let wanted: Vec<usize> =
            wanted.filter_map(|link| self.terrain.position(&link.to)).collect();
        kit.part(part_of(want))?;
        self.host(self.level_of(seat), |planner, room| {
            let stock = &planner.place(room).stock;
            let is_a_rivals = stock.held_by.as_ref().is_some_and(|id| rivals.contains(id));
            let is_a_lair = planner.place(room).has_company();
            let is_a_strays = is_a_lair && stock.held_by.is_none();
            let is_deadly = stock.creatures.iter().any(|band| band.deadly);
            match want {
                _ if wanted.contains(&room) => None,
                Want::Captive if is_a_rivals && is_a_lair && planner.area(room) >= 4.0 => {
                    Some(away.to(room).abs_diff(8))
                }
                Want::Thing if is_a_lair && (is_a_rivals || is_a_strays) => Some(0),
                Want::Thing if stock.held_by.is_none() => Some(20),
                // They could see to mere vermin themselves.
                Want::Room if is_a_strays && is_deadly => Some(away.to(room) * 3),
                _ => None,
            }
        })
    }

    fn want(
        &mut self,
        want: Want,
        faction: usize,
        seat: usize,
        room: usize,
        kit: Kit<'a>,
    ) -> Result<()> {
        let mut names = names_of(&self.model.factions[faction]).to_vec();
        let place = self.place(room);
        let holder = place.stock.held_by.as_ref().and_then(|id| self.model.faction(id));
        names.extend(holder.map(|holder| ("holder", holder.name.clone())));
        let foe = place.stock.creatures.first().cloned();
        names.extend(foe.as_ref().map(|foe| {
            (
                "foe",
                format!("the {}", Beast::named(self.roller.tables, &foe.name).called(foe.count)),
            )
        }));
        let (kind, concern, piece) = match want {
            Want::Thing => (LinkKind::Lost, None, kit.part("wanted")),
            Want::Captive => {
                let holder = place.stock.held_by.clone().map(Concern::Faction);
                names.push(("captive", self.line(kit, "captive", &[])?));
                (LinkKind::Captive, holder, kit.part("held"))
            }
            Want::Room => (LinkKind::Errand, foe.map(|foe| Concern::Band(foe.name)), None),
        };
        let reward = format!("{} gp", grouped(self.model.factions[faction].reward));
        let slots = as_slots(&names);
        let words =
            self.line(kit, part_of(want), &[&[("gp", reward.as_str())], &slots[..]].concat())?;
        let id = self.model.factions[faction].id.clone();
        self.model.factions[faction].want.clone_from(&words);
        let link = self.link(seat, Aim { kind, to: room, concern }, words);
        link.faction = Some(id);
        let tie = Tie::Link(link.id.clone());
        piece.map_or(Ok(()), |piece| self.lay(room, piece, &slots, Some(tie)))
    }
}

fn part_of(want: Want) -> &'static str {
    match want {
        Want::Thing => "want thing",
        Want::Captive => "want captive",
        Want::Room => "want room",
    }
}
