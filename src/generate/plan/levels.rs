//! The order in which one level is planned.

use super::factions::{Founded, as_slots, names_of};
use super::ground::Post;
use super::news::PlanEvent;
use super::planner::{Aim, Planner};
use crate::dungeon::{Awaiting, Concern, Creature, LinkKind, Place, SURFACE, Tie};
use crate::error::Result;

use crate::generate::stock::wandering_band;
use crate::tables::{Amount, Kit};

/// How many bands the cast is chosen from, at the least.
const AUDITIONS: usize = 24;
/// The village knows nothing of what lies deeper.
pub const RUMOURED_DEPTH: u32 = 2;
const RUMOURED_PRIZES: usize = 2;
const ROOMS_TO_A_PAIR: usize = 60;
const MOST_PAIRS: usize = 8;

impl<'a> Planner<'a> {
    /// Of a level: those that await at least this much.
    pub fn awaiting(&self, level: usize, least: Awaiting) -> Vec<usize> {
        let rooms = self.terrain.rooms_on(level).iter().copied();
        rooms.filter(|room| self.place(*room).stock.awaiting >= least).collect()
    }

    fn lairs_to_cast(&self, level: usize) -> Vec<usize> {
        let mut rooms = self.awaiting(level, Awaiting::Cast);
        rooms.retain(|room| !self.place(*room).stock.creatures.is_empty());
        rooms
    }

    pub fn plan_level(&mut self, level: usize) -> Result<()> {
        self.go_to(level);
        self.roller.turn_to(&format!("cast/{}", self.model.levels[level].id));
        self.model.levels[level].plan.get_or_insert_default();
        let mut lairs = self.lairs_to_cast(level);
        let plot = self.plot_kit(level)?;
        let mut rolled = self.audition(&lairs)?;
        // The plot may have told of the end of a kind.
        rolled.retain(|band| {
            plot.is_none_or(|kit| self.listed_as(kit.words("without")) != band.name)
        });
        if self.model.levels[level].is_a_lair && self.rules.danger < Amount::Many {
            // There is no way round anything in so few rooms.
            let weakest = rolled.iter().filter_map(|band| band.list).min();
            rolled.retain(|band| band.list <= weakest.map(|list| list + 1));
        }
        let is_spoken_for = |room: &usize| self.place(*room).stock.awaiting == Awaiting::Danger;
        let open: Vec<usize> = lairs.iter().copied().filter(|room| !is_spoken_for(room)).collect();
        let factions = self.found_factions(level, &open, &rolled)?;
        lairs.retain(|room| self.place(*room).stock.held_by.is_none());
        let mut cast: Vec<String> =
            factions.iter().flat_map(Founded::kinds).map(String::from).collect();
        let settled = self.terrain.rooms_on(level).iter().map(|room| &self.place(*room).stock);
        let settled = settled.filter(|stock| stock.awaiting <= Awaiting::Words);
        cast.extend(settled.flat_map(|stock| &stock.creatures).map(|band| band.name.clone()));
        cast.sort();
        cast.dedup();
        let deadly = self.house_the_deadly(level, &mut lairs, &rolled, &mut cast)?;
        let servant = self.post_a_servant(&mut lairs, &mut cast)?;
        self.choose_strays(level, &rolled, &mut cast)?;
        lairs.sort_by_key(|room| (self.area(*room) * -100.0) as i64);
        self.settle_strays(level, &lairs)?;
        self.account_for_strays(&[&deadly[..], &lairs].concat())?;
        plot.map_or(Ok(()), |kit| self.lay_the_heart(level, kit, &factions))?;
        self.roller.turn_to(&format!("links/{}", self.model.levels[level].id));
        let prizes = self.rooms_with_prizes(level);
        deadly.into_iter().try_for_each(|lair| self.foreshadow(lair))?;
        self.warn_of_oozes(level)?;
        for (number, room) in prizes.iter().enumerate() {
            let kit = self.make_a_prize(*room, prizes.len())?;
            let kit = kit.filter(|_| self.depth() == 1 && number < RUMOURED_PRIZES);
            kit.map_or(Ok(()), |kit| self.rumour(kit, *room, Concern::Prize))?;
        }
        if let Some(kit) = plot
            && let Some((heart, concern)) = self.spread_the_plot(level, kit, factions.first())?
        {
            self.rumour(kit, heart, concern)?;
        }
        self.tie_factions_in(level, &factions)?;
        self.raise_a_barricade(&factions)?;
        self.lay_works(level)?;
        let pairs = (self.terrain.rooms_on(level).len() + ROOMS_TO_A_PAIR / 2) / ROOMS_TO_A_PAIR;
        for _ in 0..pairs.min(MOST_PAIRS) {
            self.lay_a_pair(level, LinkKind::Echo)?;
            self.lay_a_pair(level, LinkKind::Lost)?;
        }
        factions.iter().try_for_each(|founded| self.leave_signs(founded))?;
        self.send_out_wanderers(level, &factions, servant)?;
        self.site_locks(level);
        let names = factions.iter().map(|it| self.model.factions[it.at].name.clone()).collect();
        let level = self.model.levels[level].id.clone();
        self.events.push(PlanEvent::Planned { level, factions: names });
        Ok(())
    }

    /// What the dice put in some lairs, and as many more bands as make a choice.
    pub fn audition(&mut self, lairs: &[usize]) -> Result<Vec<Creature>> {
        let firsts = lairs.iter().flat_map(|room| self.place(*room).stock.creatures.first());
        let mut rolled: Vec<Creature> = firsts.cloned().collect();
        while rolled.len() < AUDITIONS && !lairs.is_empty() {
            let bands = wandering_band(self.rules, &mut self.roller, self.rules.party)?;
            rolled.extend(bands.into_iter().next());
        }
        Ok(self.roller.stream.shuffled(rolled))
    }

    fn rooms_with_prizes(&self, level: usize) -> Vec<usize> {
        let mut rooms = self.awaiting(level, Awaiting::Words);
        // Three other rooms must hold its clues.
        let has_hosts = self.terrain.rooms_on(level).iter().filter(|it| self.may_write_in(**it));
        let has_hosts = has_hosts.count() > 3;
        rooms.retain(|room| {
            let place = self.place(*room);
            let is_a_lair_by_design =
                matches!(place.role.as_deref(), Some("pit lair" | "bolthole"));
            let stock = &place.stock;
            has_hosts
                && stock.placed
                && stock.treasure.is_some()
                && !stock.prize
                && !is_a_lair_by_design
        });
        rooms
    }

    fn tie_factions_in(&mut self, level: usize, factions: &[Founded<'a>]) -> Result<()> {
        self.make_dealings(level, factions)?;
        let first_turn = self.roller.stream.index(3);
        for (number, founded) in factions.iter().enumerate() {
            self.give_a_want(founded.at, first_turn + number)?;
            let concern = Concern::Faction(self.model.factions[founded.at].id.clone());
            if self.depth() == 1 {
                self.rumour(founded.kit, founded.posts[0].0, concern)?;
            }
        }
        let vassal = factions.get(self.roller.stream.index(factions.len()));
        vassal.map_or(Ok(()), |founded| self.bind_to_the_power(founded))
    }

    fn rumour(&mut self, kit: Kit<'a>, about: usize, concern: Concern) -> Result<()> {
        let Some(surface) = self.terrain.position(SURFACE) else { return Ok(()) };
        let owner = self.place(about).stock.held_by.as_ref().and_then(|id| self.model.faction(id));
        let names = owner.map(names_of).map(Vec::from).unwrap_or_default();
        let words = self.line(kit, "rumour", &as_slots(&names))?;
        if self.depth() <= RUMOURED_DEPTH && !words.is_empty() {
            let aim = Aim { kind: LinkKind::Rumour, to: about, concern: Some(concern) };
            self.link(surface, aim, words).is_true = Some(true);
        }
        Ok(())
    }

    /// For rooms that are new or stocked afresh, on a level that has its plan.
    pub fn take_in_rooms(&mut self, level: usize) -> Result<()> {
        self.go_to(level);
        self.roller.turn_to(&format!("newcomers/{}", self.model.levels[level].id));
        let mut unheld = Vec::new();
        for room in self.lairs_to_cast(level) {
            unheld.extend((!self.reoccupy(room)?).then_some(room));
        }
        self.settle_strays(level, &unheld)?;
        let prizes = self.rooms_with_prizes(level);

        for room in &prizes {
            self.make_a_prize(*room, prizes.len().max(2))?;
        }
        self.site_locks(level);
        Ok(())
    }

    /// A faction that is still at large mans a lair on its own ground.
    fn reoccupy(&mut self, room: usize) -> Result<bool> {
        let Some(id) = self.place(room).stock.held_by.clone() else { return Ok(false) };
        let rooms = self.terrain.rooms_on(self.level_of(room)).iter().map(|at| self.place(*at));
        let bands: Vec<Creature> = rooms.clone().flat_map(Place::at_large).collect();
        let kit = self.model.faction(&id).and_then(|it| self.roller.tables.kit_called(&it.kit));
        let is_rank_and_file = |band: &Creature| {
            let others = kit
                .into_iter()
                .flat_map(|kit| ["beast", "leader creature"].map(|it| kit.words(it)));
            band.faction.as_ref() == Some(&id) && others.into_iter().all(|other| other != band.name)
        };
        let (Some(band), Some(faction)) =
            (bands.into_iter().find(is_rank_and_file), self.model.faction(&id))
        else {
            self.model.places[room].stock.held_by = None;
            return Ok(false);
        };
        let tie = Some(Tie::Post(id.clone()));
        let is_in_use = |thing: &str| {
            rooms
                .clone()
                .flat_map(|place| &place.things)
                .any(|it| it.tie == tie && it.name == thing)
        };
        let spare = kit.into_iter().flat_map(|kit| kit.parts("hall").chain(kit.parts("guard")));
        let part = spare.into_iter().find(|part| !is_in_use(part.cell("Thing")));
        let faction = faction.clone();
        let names = names_of(&faction);
        let kind = [("creatures", band.name.as_str())];
        let slots = [&as_slots(&names)[..], &kind].concat();
        self.man(room, Post::Hall, part, &faction, &band.name, &slots)?;
        Ok(true)
    }
}
