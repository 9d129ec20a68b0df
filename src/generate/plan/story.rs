//! The dungeon's story: its history and relics, the power below, and the goal.

use super::bands::look_in;
use super::dealer::card;
use super::factions::{Founded, as_slots, names_of};
use super::ground::Post;
use super::news::PlanEvent;
use super::planner::{Aim, Planner, source_of};
use crate::dice::Stream;
use crate::dungeon::{
    Awaiting, Concern, Creature, Faction, Goal, LinkKind, Mention, Person, PlaceId, Plot, Relic,
    SURFACE, Story, Tie,
};
use crate::error::Result;
use crate::generate::concept::Choice;
use crate::generate::stock::{add_prize, aim_maps, guardian, restock};
use crate::tables::{Kit, KitKind, Part, Sort};

/// The history names so many of a story's relics, which must then be there.
const NAMED_RELICS: usize = 3;
/// The goal's clues, its warning and its remedy need rooms.
const FEWEST_ROOMS: usize = 6;
/// In squares: more than this does not make a better seat.
const ROOMY: f64 = 16.0;

impl<'a> Planner<'a> {
    fn story_kit(&self) -> Option<Kit<'a>> {
        self.roller.tables.kit_called(&self.model.story.as_ref()?.kit)
    }

    fn power(&self) -> String {
        self.model.story.as_ref().map(|story| story.power.clone()).unwrap_or_default()
    }

    fn following(&self) -> Option<usize> {
        let id = self.model.story.as_ref()?.following.as_ref()?;
        self.model.factions.iter().position(|faction| faction.id == id)
    }

    /// The lowest that is no offshoot, and has rooms enough.
    pub fn goal_level(&self) -> Option<usize> {
        (0..self.model.levels.len()).rev().find(|level| {
            let rooms = self.terrain.rooms_on(*level).iter().filter(|it| self.may_write_in(**it));
            !self.model.levels[*level].offshoot && rooms.count() >= FEWEST_ROOMS
        })
    }

    /// Gives the name that the story has for the dungeon.
    pub fn begin_the_story(&mut self) -> Result<Option<String>> {
        self.roller.turn_to("story");
        let chosen = self.rules.choices.ruler.as_ref();
        let is_chosen = |kit: &Kit| {
            chosen.is_some_and(|it| it.name == kit.words("power") || it.gloss == kit.words("ruler"))
        };
        let kit = self.deal_kit(KitKind::Story, is_chosen);
        let Some(kit) = kit.or_else(|| self.deal_kit(KitKind::Story, |_| true)) else {
            return Ok(None);
        };
        let rolled =
            Choice { name: self.line(kit, "power", &[])?, gloss: self.line(kit, "ruler", &[])? };
        // The ruler that was chosen for a lair stays in the lair.
        let is_under_a_lair = self.model.levels.iter().any(|level| level.is_a_lair);
        let ruler = chosen.filter(|_| !is_under_a_lair).unwrap_or(&rolled);
        self.model.concept.iter_mut().for_each(|concept| concept.ruler = ruler.line());
        let power = ruler.name.clone();
        let slots = [("power", power.as_str())];
        let mut truth = self.line(kit, "history", &slots)?;
        if self.model.history.is_empty() {
            self.model.history = std::mem::take(&mut truth);
        }
        let hooks = kit.parts("hook").map(|hook| self.say(hook.words(), &slots));
        let hooks = hooks.collect::<Result<_>>()?;
        let name = self.line(kit, "name", &slots)?;
        let kit = kit.name().into();
        self.model.story = Some(Story { kit, truth, hooks, power, ..Story::default() });
        Ok(Some(name).filter(|name| !name.is_empty()))
    }

    /// A lair has no story. Its plot is its goal, and its first faction rules it.
    pub fn sum_up_a_lair(&mut self, level: usize, takes_its_name: bool) {
        let level = &self.model.levels[level];
        let aim = |plot: &Plot| Goal { place: plot.heart.clone(), text: plot.hook.clone() };
        let prize = self.model.places.iter().position(|place| place.stock.tale.is_some());
        let prize = prize.map(|room| Goal { place: self.id(room), text: self.as_a_goal(room) });
        self.model.goal = level.plot().map(aim).or(prize);
        if takes_its_name {
            self.model.name.clone_from(&level.name);
        }
        let chosen = self.rules.choices.ruler.as_ref().map(Choice::line);
        let ruler = chosen.or(self.model.factions.first().map(|faction| faction.name.clone()));
        self.model.concept.iter_mut().for_each(|it| it.ruler = ruler.clone().unwrap_or_default());
    }

    /// The strongest of a list of kinds that is no deeper than the list `most`; or the weakest.
    fn kind_from(&self, kinds: &'a str, most: u32) -> Option<&'a str> {
        let listed = kinds.split(',').map(str::trim);
        let listed: Vec<(&str, u32)> =
            listed.filter_map(|kind| Some((kind, self.list_of(kind)?))).collect();
        listed.iter().rfind(|(_, list)| *list <= most).or(listed.first()).map(|(kind, _)| *kind)
    }

    /// Of the referee's own creatures.
    fn worst_that_thinks(&self) -> Option<String> {
        let thinks = |(name, list): &(&str, u32)| {
            self.sort_of(name) < Sort::Beast && *list <= self.party_level() + 2
        };
        let worst = self
            .on_offer()
            .filter(thinks)
            .max_by_key(|(name, list)| (*list, Stream::new(&self.model.seed, name).die(u32::MAX)));
        worst.map(|(name, _)| name.into())
    }

    /// Puts the goal, and the power over it, in a large room far from the stairs.
    pub fn seat_the_power(&mut self, level: usize) -> Result<Option<usize>> {
        self.go_to(level);
        let Some(kit) = self.story_kit() else { return Ok(None) };
        let room = self.host(level, |planner, room| {
            let place = planner.place(room);
            let spot = planner.terrain.spot(room);
            let has_neighbours = !spot.beside.is_empty();
            let is_taken = place.stock.placed
                || place.stock.awaiting < Awaiting::Cast && !place.stock.creatures.is_empty();
            let misfit = (ROOMY - planner.area(room).min(ROOMY)) as u32
                + 3 * 7_u32.saturating_sub(spot.remoteness)
                + u32::from(is_taken) * 100;
            has_neighbours.then_some(misfit)
        });
        let Some((room, piece)) = room.zip(kit.part("goal")) else { return Ok(None) };
        let power = self.power();
        let slots = [("power", power.as_str())];
        let id = self.raise_the_following(kit, room)?;
        self.make_room_for_the_goal(level)?;
        let kind = self.kind_from(kit.words("power creature"), self.party_level() + 2);
        let kind = kind.map(String::from).or_else(|| self.worst_that_thinks());
        let mut band = match kind {
            Some(kind) => self.band(&kind, "leader", Some(room))?,
            None => guardian(self.rules, &mut self.roller)?,
        };
        band.hit_points.truncate(1);
        let doing = self.say(piece.cell("Doing"), &slots)?;
        let faction = Some(id.clone());
        let mut band =
            Creature { count: 1, doing, is_doing_whole: true, deadly: true, faction, ..band };
        self.give_a_chief(&mut band, &power)?;
        self.house(room, vec![band]);
        let stock = &mut self.model.places[room].stock;
        let mut hoard = stock.treasure.take().unwrap_or_default();
        add_prize(&mut self.roller, &mut hoard)?;
        hoard.magic.retain(|magic| !magic.is_map() || magic.leads_to.is_some());
        hoard.concealment = None;
        hoard.container = Some(self.roller.text("Container")?);
        let stock = &mut self.model.places[room].stock;
        stock.treasure = Some(hoard);
        stock.placed = true;
        stock.prize = true;
        stock.held_by = Some(id);
        stock.post = piece.cell("Use").into();
        stock.awaiting = stock.awaiting.min(Awaiting::Words);
        self.lay(room, piece, &slots, Some(Tie::Prize))?;
        let goal = Goal { place: self.id(room), text: self.line(kit, "aim", &slots)? };
        match (&mut self.model.story, &self.model.goal) {
            (Some(story), Some(_)) => story.first_goal = Some(goal),
            _ => self.model.goal = Some(goal),
        }
        Ok(Some(room))
    }

    /// The goal is one of its level's prizes, so a level that has three new ones gives one up.
    fn make_room_for_the_goal(&mut self, level: usize) -> Result<()> {
        let is_a_new_prize = |room: &&usize| {
            let place = self.place(**room);
            let is_rolled =
                place.stock.awaiting >= Awaiting::Cast && !self.terrain.spot(**room).is_tricky;
            is_rolled && place.stock.placed && place.name.is_none()
        };
        let prizes: Vec<usize> =
            self.terrain.rooms_on(level).iter().filter(is_a_new_prize).copied().collect();
        match prizes[..] {
            [_, _, .., last] => {
                restock(self.rules, &mut self.roller, &mut self.model.places[last])?
            }
            _ => return Ok(()),
        }
        // A map of it would now lead to nothing.
        let bare: Vec<PlaceId> = prizes
            .iter()
            .map(|room| self.place(*room))
            .filter(|it| !it.stock.placed)
            .map(|it| it.id.clone())
            .collect();
        let hoards = self.model.places.iter_mut().flat_map(|place| &mut place.stock.treasure);
        for map in hoards.flat_map(|hoard| &mut hoard.magic) {
            map.leads_to.take_if(|goal| bare.contains(goal));
        }
        aim_maps(&mut self.roller, &mut self.model.places, self.rules.silver_to_gold)
    }

    fn raise_the_following(
        &mut self,
        kit: Kit<'a>,
        seat: usize,
    ) -> Result<crate::dungeon::FactionId> {
        if let Some(at) = self.following() {
            self.model.factions[at].leader.place = self.id(seat);
            return Ok(self.model.factions[at].id.clone());
        }
        let power = self.power();
        let slots = [("power", power.as_str())];
        let mut faction = Faction {
            id: format!("f{}", self.model.next_faction_number()).into(),
            name: self.line(kit, "following", &slots)?,
            leader: Person { name: power.clone(), place: self.id(seat), about: String::new() },
            want: self.line(kit, "want", &slots)?,
            price: self.figure("Sum")? as u32,
            kit: kit.name().into(),
            ..Faction::default()
        };
        self.describe(&mut faction, kit, &slots)?;
        let id = faction.id.clone();
        self.model.factions.push(faction);
        self.model.story.iter_mut().for_each(|story| story.following = Some(id.clone()));
        Ok(id)
    }

    /// Clues to the goal on its level and the one above, a warning of the power, and its weakness.
    pub fn lead_to_the_goal(&mut self, goal: usize) -> Result<()> {
        let Some(kit) = self.story_kit() else { return Ok(()) };
        let power = self.power();
        let slots = [("power", power.as_str())];
        let level = self.level_of(goal);
        let is_planned =
            |at: &usize| self.model.levels[*at].plan.is_some() && !self.model.levels[*at].offshoot;
        let above = (0..level).rev().find(is_planned).unwrap_or(level);
        let band =
            self.place(goal).stock.creatures.first().map(|it| Concern::Band(it.name.clone()));
        let clues = kit.parts("clue").zip([above, level, level].into_iter().cycle());
        let clues =
            clues.map(|(piece, level)| (piece, LinkKind::Clue, level, Some(Concern::Prize)));
        let others = [(LinkKind::Warning, level), (LinkKind::Remedy, above)].into_iter();
        let others = others
            .filter_map(|(kind, level)| Some((kit.part(kind.word())?, kind, level, band.clone())));
        for (piece, kind, host_level, concern) in others.chain(clues) {
            self.go_to(host_level);
            let host = self.host_toward(host_level, goal, kind);
            if let Some(host) = host.or_else(|| self.host_toward(level, goal, kind)) {
                self.lay_link(host, Aim { kind, to: goal, concern }, piece, &slots)?;
            }
        }
        let Some(surface) = self.terrain.position(SURFACE) else { return Ok(()) };
        let truths = kit.parts("rumour").map(|tale| (tale, None));
        let lies = kit.parts("lie").zip(kit.parts("truth").map(Some));
        for (tale, truth) in truths.chain(lies) {
            let words = self.say(tale.words(), &slots)?;
            let really = self.say(truth.map_or("", Part::words), &slots)?;
            let aim = Aim { kind: LinkKind::Rumour, to: goal, concern: Some(Concern::Prize) };
            let link = self.link(surface, aim, words);
            link.is_true = Some(truth.is_none());
            link.truth = really;
        }
        Ok(())
    }

    /// One on each of some `levels` that are new, and in any case those that the history names.
    pub fn leave_relics(&mut self, levels: &[usize]) -> Result<()> {
        let Some(kit) = self.story_kit().filter(|_| !levels.is_empty()) else { return Ok(()) };
        let unlaid = kit.parts("relic").enumerate();
        let unlaid: Vec<_> =
            unlaid.filter(|(_, it)| self.dealer.uses_of(&card(*it)) == 0).collect();
        for (turn, (number, piece)) in unlaid.into_iter().enumerate() {
            if turn < levels.len() || number < NAMED_RELICS {
                self.dealer.count(card(piece));
                self.leave_a_relic(levels[turn % levels.len()], piece)?;
            }
        }
        Ok(())
    }

    pub fn leave_a_relic(&mut self, level: usize, piece: Part<'a>) -> Result<Option<usize>> {
        self.go_to(level);
        let Some(room) = self.any_host(level) else { return Ok(None) };
        let power = self.power();
        self.lay(room, piece, &[("power", &power)], None)?;
        let name = self.place(room).things.last().map(|it| it.name.clone()).unwrap_or_default();
        let relic = Relic { name, place: self.id(room), source: source_of(piece) };
        self.model.story.iter_mut().for_each(|story| story.relics.push(relic.clone()));
        Ok(Some(room))
    }

    /// Takes one of a level's `lairs` for an outpost of the power, on every second level from its
    /// own. Gives a band of them that wanders.
    pub fn post_a_servant(
        &mut self,
        lairs: &mut Vec<usize>,
        cast: &mut Vec<String>,
    ) -> Result<Option<Creature>> {
        let Some((kit, at)) = self.story_kit().zip(self.following()) else { return Ok(None) };
        let faction = self.model.factions[at].clone();
        let seat = self.terrain.position(&faction.leader.place).unwrap_or_default();
        let below = self.model.depth_of(self.place(seat)).checked_sub(self.depth());
        let is_its_turn =
            below.is_some_and(|levels| levels % 2 == 1 || levels == 0 && self.depth() % 2 == 1);
        let is_fit = |room: &&usize| {
            let spot = self.terrain.spot(**room);
            !spot.is_tricky && spot.hidden_by.is_none() && !self.place(**room).stock.placed
        };
        let away = self.terrain.distances_from(seat);
        let room = lairs
            .iter()
            .filter(is_fit)
            .min_by_key(|room| (self.area(**room) < 4.0, away.to(**room)));
        let room = room.copied().filter(|_| is_its_turn && lairs.len() > 3);
        let kind = self.kind_from(kit.words("creature"), self.party_level());
        let kind = kind.filter(|kind| self.rules.can_afford(&[(kind, 1)], self.depth()));
        let Some((room, kind)) = room.zip(kind) else { return Ok(None) };
        let Some(piece) = self.deal_fresh(kit, "post") else { return Ok(None) };
        let mut names = names_of(&faction).to_vec();
        names.push(("power", self.power()));
        self.man(room, Post::Guard, Some(piece), &faction, kind, &as_slots(&names))?;
        lairs.retain(|lair| *lair != room);
        cast.push(kind.into());
        let band = self.errand(kit, kind, &faction.id)?;
        let at_home = self.place(room).stock.creatures.first().map_or(1, |band| band.count);
        Ok(Some(Creature { count: band.count.min(at_home), look: look_in(kit), ..band }))
    }

    /// One faction of each level has to do with the power below.
    pub fn bind_to_the_power(&mut self, founded: &Founded) -> Result<()> {
        let Some((kit, following)) = self.story_kit().zip(self.following()) else { return Ok(()) };
        let Some(hold) = self.deal(kit, "hold") else { return Ok(()) };
        let faction = &self.model.factions[founded.at];
        let tie = Some(Tie::Post(faction.id.clone()));
        let names = [faction.name.clone(), self.power()];
        let slots = [("they", names[0].as_str()), ("power", &names[1])];
        let text = self.say(hold.words(), &slots)?;
        self.relate(founded.at, following, "hold", false, text);
        // The row after it is what shows it in their rooms.
        let token = kit.parts("token").find(|token| token.row.index == hold.row.index + 1);
        let rooms = founded.posts.iter().map(|(room, _)| *room);
        let room = rooms.min_by_key(|room| self.place(*room).things.len());
        token.zip(room).map_or(Ok(()), |(token, room)| self.lay(room, token, &slots, tie))
    }

    /// When the dungeon has grown past its goal, that stays, and points to a prize further down.
    pub fn move_the_goal_down(&mut self) -> Result<()> {
        let Some(level) = self.goal_level() else { return Ok(()) };
        let old = self.model.goal.as_ref().and_then(|goal| self.terrain.position(&goal.place));
        let has_a_tale = |room: &&usize| self.place(**room).stock.tale.is_some();
        let prizes = self.terrain.rooms_on(level).iter().filter(has_a_tale);
        let next = prizes.max_by_key(|room| self.terrain.spot(**room).remoteness).copied();
        let Some(next) = next.filter(|_| old.is_none_or(|old| self.level_of(old) < level)) else {
            return Ok(());
        };
        let goal = Goal { place: self.id(next), text: self.as_a_goal(next) };
        let passed = self.model.goal.replace(goal);
        if let Some(story) = self.model.story.as_mut().filter(|story| story.first_goal.is_none()) {
            story.first_goal = passed;
        }
        let kit = self.roller.tables.kit(KitKind::Plan, "onward");
        let piece = kit.and_then(|kit| self.deal(kit, "clue"));
        if let Some((old, piece)) = old.filter(|old| self.may_write_in(*old)).zip(piece) {
            let prize = self.place(next).stock.tale.clone().unwrap_or_default().name;
            let aim = Aim { kind: LinkKind::Clue, to: next, concern: Some(Concern::Prize) };
            self.lay_link(old, aim, piece, &[("prize", &prize)])?.source = None;
        }
        self.events.push(PlanEvent::GoalMoved { to: Mention::keyed(self.place(next)) });
        Ok(())
    }
}
