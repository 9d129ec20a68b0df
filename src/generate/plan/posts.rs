//! A faction's rooms: who mans each, how the alarm is raised, and the signs of them nearby.

use super::bands::look_in;
use super::factions::{Founded, as_slots, names_of};
use super::ground::Post;
use super::planner::{Aim, Planner, Slots};
use crate::dungeon::{Concern, Faction, LinkKind, Thing, Tie};
use crate::error::Result;
use crate::tables::{KitKind, Part};
use crate::words::grouped;

impl<'a> Planner<'a> {
    /// Houses a band of a faction in a room, which then shows the use of `part`.
    pub fn man(
        &mut self,
        room: usize,
        post: Post,
        part: Option<Part<'a>>,
        faction: &Faction,
        creature: &str,
        slots: Slots,
    ) -> Result<()> {
        let kit = self.roller.tables.kit_called(&faction.kit);
        let words = |name: &str| kit.map_or("", |kit| kit.words(name));
        let kind = if post == Post::Kennel { words("beast") } else { creature };
        let mut band = self.band(kind, post.word(), Some(room))?;
        band.faction = Some(faction.id.clone());
        if post != Post::Kennel {
            band.look = kit.and_then(look_in).or(band.look);
        }
        if let Some(part) = part {
            band.doing = self.say(part.cell("Doing"), slots)?;
            band.is_doing_whole = true;
            self.model.places[room].stock.post = part.cell("Use").into();
            self.lay(room, part, slots, Some(Tie::Post(faction.id.clone())))?;
        }
        let mut bands = vec![band];
        let id = self.id(room);
        if let Some(person) = faction.people().find(|person| person.place == id) {
            let own_kind = if post == Post::Seat { words("leader creature") } else { "" };
            if !own_kind.is_empty() && own_kind != kind {
                let mut leader = self.band(own_kind, "leader", Some(room))?;
                leader.hit_points.truncate(1);
                leader.count = 1;
                leader.faction = Some(faction.id.clone());
                // The faction's kit says how its leader looks.
                leader.look = None;
                leader.doing.clear();
                bands.push(leader);
            }
            let last = bands.len() - 1;
            self.give_a_chief(&mut bands[last], &person.name)?;
        }
        self.house(room, bands);
        self.model.places[room].stock.held_by = Some(faction.id.clone());
        Ok(())
    }

    /// The first guards call on the nearest room that has fighters.
    pub fn raise_the_alarm(&mut self, faction: &Faction, posts: &[(usize, Post)]) {
        let Some((guard, _)) = posts.iter().find(|(_, post)| *post == Post::Guard) else { return };
        let away = self.terrain.distances_from(*guard);
        let helpers = posts.iter().filter(|(_, post)| matches!(post, Post::Seat | Post::Hall));
        if let Some((to, _)) =
            helpers.min_by_key(|(room, _)| away.to(*room) * 3 + self.squares_between(*guard, *room))
        {
            let concern = Some(Concern::Faction(faction.id.clone()));
            let aim = Aim { kind: LinkKind::Alarm, to: *to, concern };
            self.link(*guard, aim, faction.alarm.clone()).faction = Some(faction.id.clone());
        }
    }

    /// Traces of them in their empty rooms.
    pub fn leave_signs(&mut self, founded: &Founded<'a>) -> Result<()> {
        let faction = &self.model.factions[founded.at];
        let id = faction.id.clone();
        let names = names_of(faction);
        let bare = founded.ground.iter().filter(|room| self.place(**room).things.is_empty());
        let bare: Vec<usize> = bare.copied().collect();
        for (room, part) in bare.into_iter().zip(founded.kit.parts("sign")) {
            self.lay(room, part, &as_slots(&names), Some(Tie::Ground(id.clone())))?;
        }
        Ok(())
    }

    /// What they promise for their want and for their stake is in the leader's room.
    pub fn hide_a_purse(&mut self, faction: &Faction, seat: usize) -> Result<()> {
        let Some(kit) = self.roller.tables.kit(KitKind::Plan, "purses") else { return Ok(()) };
        let sum = format!("{} gp", grouped(faction.purse()));
        let secret = self.line(kit, "purse", &[("leader", &faction.leader.name), ("gp", &sum)])?;
        let tie = Some(Tie::Post(faction.id.clone()));
        self.model.places[seat].things.push(Thing { secret, tie, ..Thing::default() });
        Ok(())
    }
}
