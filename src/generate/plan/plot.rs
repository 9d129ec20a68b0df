//! What is going on in a level: the cause of its theme, in one room, and the ways to that.

use super::factions::Founded;
use super::planner::{Aim, Planner};
use crate::dungeon::{Concern, LinkKind, Plot, Tie};
use crate::error::Result;
use crate::generate::dress::theme_of;
use crate::tables::{Call, Kit, KitKind};
use crate::words::{capitalised, grouped};

/// In squares.
const ROOM_FOR_A_HEART: f64 = 6.0;
/// A level with fewer rooms has no space for a plot.
const FEWEST_ROOMS: usize = 12;
/// The parts that show each faction's stake in its own rooms.
const SHOWS: [&str; 3] = ["first shows", "second shows", "third shows"];

impl<'a> Planner<'a> {
    /// That of its theme, unless the level has been given words of another kind.
    pub fn plot_kit(&mut self, level: usize) -> Result<Option<Kit<'a>>> {
        let theme = theme_of(&mut self.roller, &self.model.levels[level])?;
        let description = capitalised(&self.roller.fill(theme.cell("Description"))?);
        let is_themed = self.model.levels[level].description == description;
        let has_room = self.model.levels[level].is_a_lair
            || self.terrain.rooms_on(level).len() >= FEWEST_ROOMS;
        // The themes of format 1 have no column for it, but call a table of the same name.
        let detail = Call::all_in(theme.cell("Detail")).next().map_or("", |call| call.table);
        let name = Some(theme.cell("Plot")).filter(|name| !name.is_empty());
        let name = name.or(detail.strip_prefix("Level detail: ")).unwrap_or_default();
        let kit = self.roller.tables.kit(KitKind::Plot, name);
        Ok(kit.filter(|_| is_themed && has_room))
    }

    /// A large, empty room that no faction holds, and that is not the first that one comes to.
    pub fn room_for_a_heart(&mut self, level: usize) -> Option<usize> {
        self.host(level, |planner, room| {
            let stock = &planner.place(room).stock;
            let drawbacks = [
                (planner.area(room) < ROOM_FOR_A_HEART, 12),
                (!stock.creatures.is_empty(), 12),
                (stock.held_by.is_some(), 6),
                (planner.terrain.spot(room).remoteness < 3, 8),
                (planner.terrain.spot(room).remoteness < 4, 5),
                (!planner.place(room).is_open_to_view(), 12),
            ];
            Some(drawbacks.into_iter().filter(|(has, _)| *has).map(|(_, weight)| weight).sum())
        })
    }

    pub fn lay_the_heart(
        &mut self,
        level: usize,
        kit: Kit<'a>,
        factions: &[Founded],
    ) -> Result<()> {
        let Some((heart, piece)) = self.room_for_a_heart(level).zip(kit.part("heart")) else {
            return Ok(());
        };
        self.lay(heart, piece, &[], None)?;
        let mut template = self.line(kit, "going on", &[])?;
        let rulings =
            self.roller.tables.kit(KitKind::Plan, "rulings").filter(|_| !factions.is_empty());
        template.extend(rulings.map(|rulings| format!(" {}", rulings.words("heart"))));
        let reward = format!("{} gp", grouped(self.figure("Reward")?));
        let plot = Plot {
            ending: String::new(),
            heart: self.id(heart),
            thing: piece.cell("Thing").into(),
            text: template.clone(),
            template,
            hook: self.line(kit, "hook", &[("gp", &reward)])?,
            rule: self.line(kit, "rule", &[])?,
            if_left: self.line(kit, "if left", &[])?,
            omens: kit.parts("omen").map(|it| self.say(it.words(), &[])).collect::<Result<_>>()?,
        };
        self.model.levels[level].plan.get_or_insert_default().plot = Some(plot);
        for ((founded, stake), shows) in factions.iter().zip(kit.parts("stake")).zip(SHOWS) {
            let name = self.model.factions[founded.at].name.clone();
            let reward = format!("{} gp", grouped(self.model.factions[founded.at].reward));
            let stake = self.say(stake.words(), &[("they", &name), ("gp", &reward)])?;
            self.model.factions[founded.at].stake = stake;
            let tie = Some(Tie::Post(self.model.factions[founded.at].id.clone()));
            for ((room, _), sign) in founded.posts.iter().skip(1).zip(kit.parts(shows)) {
                self.lay(*room, sign, &[], tie.clone())?;
            }
        }
        Ok(())
    }

    /// Its tool, its clues and its scenes. Gives the heart, and what a link to it is about.
    pub fn spread_the_plot(
        &mut self,
        level: usize,
        kit: Kit<'a>,
        first: Option<&Founded>,
    ) -> Result<Option<(usize, Concern)>> {
        let Some(plot) = self.model.levels[level].plot() else { return Ok(None) };
        let concern = Concern::Thing(plot.thing.clone());
        let Some(heart) = self.terrain.position(&plot.heart) else { return Ok(None) };
        for (name, kind) in [("tool", LinkKind::Remedy), ("clue", LinkKind::Clue)] {
            for piece in kit.parts(name) {
                let keeper = (kind == LinkKind::Remedy)
                    .then(|| self.keeper_of_the_tool(level, heart, first));
                if let Some(host) =
                    keeper.flatten().or_else(|| self.host_toward(level, heart, kind))
                {
                    let aim = Aim { kind, to: heart, concern: Some(concern.clone()) };
                    self.lay_link(host, aim, piece, &[])?;
                    if let Some(first) = first.filter(|_| kind == LinkKind::Remedy) {
                        self.tell_of_the_tool(first, host, piece.cell("Thing"))?;
                    }
                }
            }
        }
        for scene in kit.parts("scene") {
            if let Some(host) = self.bare_room(level) {
                self.lay(host, scene, &[], None)?;
            }
        }
        Ok(Some((heart, concern)))
    }

    /// The leader of those who want it used knows where it is.
    fn tell_of_the_tool(&mut self, first: &Founded, room: usize, thing: &str) -> Result<()> {
        let seat = first.posts[0].0;
        let kit = self.roller.tables.kit(KitKind::Plan, "rulings").filter(|_| seat != room);
        let Some(kit) = kit else { return Ok(()) };
        let leader = self.model.factions[first.at].leader.name.clone();
        let words = self.line(kit, "tool", &[("leader", &leader), ("thing", thing)])?;
        let concern = Some(Concern::Thing(thing.into()));
        self.link(seat, Aim { kind: LinkKind::Clue, to: room, concern }, words);
        Ok(())
    }

    /// A lair well away from the heart, so that the matter cannot be settled without meeting
    /// anyone.
    fn keeper_of_the_tool(
        &mut self,
        level: usize,
        heart: usize,
        first: Option<&Founded>,
    ) -> Option<usize> {
        let seekers = first.map(|first| self.model.factions[first.at].id.clone());
        let away = self.terrain.distances_from(heart);
        self.host(level, |planner, room| {
            let place = planner.place(room);
            // Nobody would need strangers to fetch it from their own rooms.
            let is_a_lair = room != heart && place.has_company() && place.stock.held_by != seekers;
            is_a_lair.then(|| 4_u32.saturating_sub(away.to(room)) * 4)
        })
    }

    /// An ordinary room that has no thing in it yet.
    pub fn bare_room(&mut self, level: usize) -> Option<usize> {
        self.host(level, |planner, room| planner.is_bare(room).then_some(0))
    }

    pub fn is_bare(&self, room: usize) -> bool {
        let place = self.place(room);
        place.things.iter().all(|thing| thing.name.is_empty())
            && !place.stock.placed
            && place.stock.creatures.is_empty()
            && !self.terrain.spot(room).is_tricky
    }
}
