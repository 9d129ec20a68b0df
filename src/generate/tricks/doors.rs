//! Doors that are not what they seem.

use super::Fitter;
use crate::dungeon::{HIDDEN_ROOM, PlaceKind, TrickKind};
use crate::generate::layout::{Access, Door, Gate, Ground, block};
use crate::geometry::Bounds;

impl Fitter<'_> {
    /// On a formal room's axis if it can be, where a door is looked for.
    pub(super) fn false_door(&mut self) -> Option<()> {
        let draft = &mut *self.draft;
        let is_solid = |gate: &Gate| {
            block(gate.outside - gate.wind.right(), gate.outside + gate.wind + gate.wind.right())
                .all(|at| draft.grid.is_rock(at))
        };
        let fitting = self.gates.iter().filter(|gate| {
            gate.is_flat()
                && draft.is_free(gate.space)
                && draft.spaces[gate.space].kind == PlaceKind::Room
        });
        let gate = *fitting
            .filter(|gate| is_solid(gate) && draft.is_usable(gate))
            .take(12)
            .min_by_key(|gate| draft.spaces[gate.space].access == Access::Anywhere)?;
        let link = draft.aside([gate.space; 2], Door::Plain, gate.wall().to_vec());
        TrickKind::FalseDoor.rig(draft.quirk(link));
        draft.grid.change(
            block(gate.outside - gate.wind.right(), gate.outside + gate.wind.right()),
            Ground::Rock,
            Ground::Kept,
        );
        draft.device(TrickKind::FalseDoor, vec![gate.space], vec![link]);
        Some(())
    }

    /// A one-way, stubborn or fleeting door:
    /// of several doors that have a way round, the one whose way round is longest.
    pub(super) fn wilful_door(&mut self, kind: TrickKind) -> Option<()> {
        let draft = &mut *self.draft;
        let is_ordinary = |link: &&usize| {
            let link = &draft.links[**link];
            let is_straight = link.at.len() == 2 && link.at[0].distance(link.at[1]) < 110.0;
            link.door == Door::Plain
                && link.is_plain()
                && is_straight
                && link.ends.iter().all(|end| draft.is_free(*end))
                && link.ends.iter().any(|end| draft.spaces[*end].is_room())
        };
        let detours = self.links.iter().filter(is_ordinary).filter_map(|link| {
            Some((draft.detour(draft.links[*link].ends, &[*link], &[])?, *link))
        });
        let (_, link) = detours.take(5).max()?;
        if self.stream.percent(50) {
            draft.links[link].ends.reverse();
        }
        let host = draft.links[link].ends.into_iter().find(|end| draft.spaces[*end].is_room())?;
        kind.rig(draft.quirk(link));
        draft.device(kind, vec![host], vec![link]);
        Some(())
    }

    /// One secret door, at the end of the thin wall between two hidden rooms.
    pub(super) fn fickle_door(&mut self) -> Option<()> {
        let draft = &mut *self.draft;
        let fits = |gate: &&Gate| {
            let wind = gate.wind;
            let side = gate.wind.right();
            let space = &draft.spaces[gate.space];
            let threshold = (gate.outside - wind).through(gate.outside - wind + side).grown(-20);
            gate.is_flat()
                && space.kind == PlaceKind::Room
                && space.walls.is_empty()
                && draft.grid.get(gate.outside - wind + side) == Ground::Floor(gate.space)
                && block(gate.outside - side, gate.outside + side * 2 + wind * 2)
                    .all(|at| draft.grid.is_rock(at))
                && !block(gate.outside - side * 2, gate.outside + side * 3 + wind * 3)
                    .any(|at| draft.grid.is_dug(at))
                && !space.features.iter().any(|feature| feature.is_in_the_way(threshold))
                && draft.is_free(gate.space)
                && draft.is_usable(gate)
        };
        let gate = *self.gates.iter().find(fits)?;
        let wind = gate.wind;
        let side = gate.wind.right();
        let at: Vec<_> = gate.wall().iter().map(|end| *end + side.point().scaled(0.5)).collect();
        let areas: [Bounds; 2] = [gate.outside - side, gate.outside + side]
            .map(|near| near.through(near + side + wind * 2));
        let rooms = areas.map(|area| draft.room(HIDDEN_ROOM, area.outline()));
        let links = rooms.map(|room| {
            draft.spaces[room].hidden = true;
            draft.link([gate.space, room], Door::Secret, at.clone());
            let link = draft.links.len() - 1;
            TrickKind::FickleDoor.rig(draft.quirk(link));
            link
        });
        draft.dig_beside(gate.space);
        draft.device(TrickKind::FickleDoor, vec![gate.space, rooms[0], rooms[1]], links.to_vec());

        draft.own(&rooms);
        Some(())
    }
}
