//! Those of a level's cast that belong to no faction: its vermin, its dead, its visitors, and its
//! deadly lairs.

use super::dealer::least_used;
use super::planner::{Aim, Planner};
use crate::dungeon::{Awaiting, Concern, Creature, LinkKind, Stray, Thing, Tie};
use crate::error::Result;
use crate::generate::roster::Roster;
use crate::tables::{Beast, Kit, KitKind, Part, Sort, Template};

/// Kinds of creature on a level, with those of its factions.
const CAST: usize = 10;
const FEWEST_STRAYS: usize = 3;
/// On a vast level.
const MOST_DEADLY: usize = 6;
/// In squares, for one large creature.
const ROOMY: f64 = 6.0;
/// In squares.
const NEXT_DOOR: u32 = 12;

impl<'a> Planner<'a> {
    /// Its own kit, or that for a creature of which nothing is known.
    fn kit_with(&self, name: &str, part: &str) -> Option<Kit<'a>> {
        let own = self.monster_kit(name).filter(|kit| kit.part(part).is_some());
        own.or_else(|| self.roller.tables.kit(KitKind::Monster, "any"))
    }

    /// How badly a kind suits a room.
    fn misfit(&self, name: &str, room: usize) -> u32 {
        let place = self.place(room);

        let likes = self.monster_kit(name).map_or("", |kit| kit.words("likes"));
        let is_at_home =
            place.district.as_deref() == Some(likes) || likes == "water" && place.has_water();
        let is_shut_in = self.terrain.spot(room).hidden_by.is_some();
        let drawbacks = [
            (self.is_large(name) && self.area(room) < ROOMY, 20),
            (!is_at_home, 4),
            (!is_at_home && !likes.is_empty(), 1),
            (is_shut_in && self.sort_of(name) != Sort::Dead, 6),
        ];
        drawbacks.into_iter().filter(|(has, _)| *has).map(|(_, weight)| weight).sum()
    }

    /// Takes one or two of the `lairs` for the worst of the `rolled`, and gives those rooms.
    pub fn house_the_deadly(
        &mut self,
        level: usize,
        lairs: &mut Vec<usize>,
        rolled: &[Creature],
        cast: &mut Vec<String>,
    ) -> Result<Vec<usize>> {
        let worst = rolled.iter().filter_map(|band| band.list).max().unwrap_or(0);
        // Our deepest levels have a worst, though it is not too strong. A referee's need not.
        let least = match self.rules.roster {
            Roster::Ours => worst.min(self.party_level() + 2),
            Roster::Tables | Roster::Bestiary => self.party_level() + 2,
        };
        let mut rooms = Vec::new();
        let usual = self.by_danger("Deadly")?.unwrap_or(2) as usize;
        let wanted = (lairs.len() * usual / 8).min(usual).max(lairs.len() * usual / 24);
        for _ in 0..wanted.min(MOST_DEADLY) {
            let is_a_terror =
                |band: &&Creature| band.list >= Some(least) && !cast.contains(&band.name);
            let terrors: Vec<&Creature> = rolled.iter().filter(is_a_terror).collect();
            let ranked: Vec<(&Creature, u32)> = terrors
                .into_iter()
                .map(|band| {
                    let is_a_monster = self.sort_of(&band.name) != Sort::Folk;
                    (band, self.dealer.uses_of(&band.name) * 2 + u32::from(!is_a_monster))
                })
                .collect();
            let Some((terror, _)) = least_used(&mut self.roller.stream, &ranked, |(_, it)| *it)
            else {
                break;
            };
            let Some(room) = self.lair_for_a_terror(&terror.name, lairs) else { break };
            lairs.retain(|lair| *lair != room);
            cast.push(terror.name.clone());
            self.enrol(level, terror)?;
            self.house_a_stray(room, &terror.name, true)?;
            rooms.push(room);
        }
        Ok(rooms)
    }

    /// Over a prize, or well away from the stairs; and with a room near it for a warning.
    fn lair_for_a_terror(&self, name: &str, lairs: &[usize]) -> Option<usize> {
        let can_be_warned_of = |room: &usize| {
            let near = self.terrain.distances_within(*room, 2);
            let mut rooms = near.places().filter(|other| self.terrain.spot(*other).is_room);
            rooms.any(|other| other != *room && self.may_write_in(other))
        };
        lairs.iter().copied().filter(can_be_warned_of).min_by_key(|room| {
            let stock = &self.place(*room).stock;
            let spot = self.terrain.spot(*room);
            let misfit = self.misfit(name, *room)
                + u32::from(stock.treasure.is_none()) * 4
                + u32::from(!stock.placed) * 4
                + u32::from(spot.is_tricky) * 12
                + 3 * 3_u32.saturating_sub(spot.remoteness);
            (stock.awaiting != Awaiting::Danger, misfit)
        })
    }

    /// Fills out the `cast` from the `rolled`, with no more than one kind of visitor.
    pub fn choose_strays(
        &mut self,
        level: usize,
        rolled: &[Creature],
        cast: &mut Vec<String>,
    ) -> Result<()> {
        let mut kinds: Vec<&Creature> = rolled.iter().collect();
        kinds.retain(|band| !self.is_too_much(&band.name, band.list));
        kinds.sort_by_key(|band| self.dealer.uses_of(&band.name));
        let wanted = CAST.saturating_sub(cast.len()).max(FEWEST_STRAYS);
        let mut chosen = 0;
        for most_folk in [1, wanted] {
            let mut folk = 0;
            for band in &kinds {
                let is_folk = self.sort_of(&band.name) == Sort::Folk;
                if chosen < wanted && !cast.contains(&band.name) && !(is_folk && folk >= most_folk)
                {
                    folk += usize::from(is_folk);
                    chosen += 1;
                    cast.push(band.name.clone());
                    self.enrol(level, band)?;
                }
            }
        }
        Ok(())
    }

    fn enrol(&mut self, level: usize, band: &Creature) -> Result<()> {
        self.dealer.count(band.name.clone());
        let why = self.monster_kit(&band.name).map(|kit| self.line(kit, "why", &[])).transpose()?;
        let list = band.list.unwrap_or_default();
        let block = Beast::named(self.roller.tables, &band.name).block;
        let why = why.or(block.map(|block| block.about.clone())).unwrap_or_default();
        let stray = Stray { name: band.name.clone(), list, why };
        self.model.levels[level].plan.get_or_insert_default().strays.push(stray);
        Ok(())
    }

    /// Gives each lair to whichever of the level's strays suits it best, and has fewest lairs.
    pub fn settle_strays(&mut self, level: usize, lairs: &[usize]) -> Result<()> {
        let rooms = self.terrain.rooms_on(level).iter().map(|room| self.place(*room));
        let settled = rooms.filter(|place| place.stock.awaiting <= Awaiting::Words);
        let bands: Vec<&Creature> = settled.flat_map(|place| &place.stock.creatures).collect();
        let strays = self.model.levels[level].plan.iter().flat_map(|plan| &plan.strays);
        let mut kinds: Vec<(String, u32)> = strays
            .filter(|stray| stray.list > 0 && !self.is_too_much(&stray.name, Some(stray.list)))
            .filter(|stray| !bands.iter().any(|band| band.name == stray.name && band.deadly))
            .map(|it| {
                (it.name.clone(), bands.iter().filter(|band| band.name == it.name).count() as u32)
            })
            .collect();
        // A referee's short table may have none but those of the factions.
        if kinds.is_empty() {
            let fit = self.on_offer().filter(|(name, list)| !self.is_too_much(name, Some(*list)));
            kinds.extend(fit.take(FEWEST_STRAYS).map(|(name, _)| (name.to_owned(), 0)));
        }
        for &room in lairs {
            let best = kinds.iter_mut().min_by_key(|(name, lairs)| {
                let is_rare = self.sort_of(name) == Sort::Folk || self.is_alone(name);
                *lairs * *lairs * if is_rare { 12 } else { 3 } + self.misfit(name, room)
            });
            let Some((name, lairs)) = best else { break };
            *lairs += 1;
            self.house_a_stray(room, name, false)?;
        }
        Ok(())
    }

    fn house_a_stray(&mut self, room: usize, name: &str, deadly: bool) -> Result<()> {
        let part = if deadly { "deadly" } else { "stray" };
        let mut band = self.band(name, part, Some(room))?;
        if let Some(kit) = self.kit_with(name, "name").filter(|_| deadly) {
            let called = self.line(kit, "name", &[])?;
            self.give_a_chief(&mut band, &called)?;
        }
        if let Some(doing) = self.monster_kit(name).and_then(|kit| self.deal(kit, "doing")) {
            // A referee's own table of doings comes before our kit.
            if !self.rules.has_own(&format!("Doing: {name}")) {
                band.doing = self.say(doing.words(), &[])?;
                band.is_doing_whole = true;
            }
        }
        let mut bands = vec![band];
        for (_, follower) in Beast::named(self.roller.tables, name).followers() {
            bands.push(self.band(follower, "guard", Some(room))?);
        }
        self.house(room, bands);
        self.model.places[room].stock.awaiting = Awaiting::Words;
        let den = self.monster_kit(name).and_then(|kit| self.deal_fresh(kit, "den"));
        if let Some(den) = den.filter(|_| !self.terrain.spot(room).is_tricky) {
            let seen = self.say(den.words(), &[])?;
            let tie = Some(Tie::Band(name.into()));
            self.model.places[room].things.push(Thing { seen, tie, ..Thing::default() });
        }
        Ok(())
    }

    /// Says how the strays of a level get on with a faction next door, or behind a secret door.
    pub fn account_for_strays(&mut self, lairs: &[usize]) -> Result<()> {
        let Some(kit) = self.roller.tables.kit(KitKind::Plan, "neighbours") else { return Ok(()) };
        let mut told = Vec::new();
        for &room in lairs {
            let Some(band) = self.place(room).stock.creatures.first().cloned() else { continue };
            let near = self.terrain.distances_within(room, 1);
            let mut near =
                near.places().filter(|other| self.squares_between(room, *other) <= NEXT_DOOR);
            let post = near.find(|other| !self.place(*other).stock.post.is_empty());
            let faction =
                post.and_then(|it| self.model.faction(self.place(it).stock.held_by.as_ref()?));
            let sort =
                if self.place(room).is_room() { self.sort_of(&band.name) } else { Sort::Ooze };
            let sort = sort.word();
            let part = match faction {
                _ if self.terrain.spot(room).is_tricky => continue,
                _ if self.is_first_behind_a_secret_door(room) => format!("shut {sort}"),
                _ if self.terrain.spot(room).hidden_by.is_some() => continue,
                Some(faction) if !told.contains(&(faction.id.clone(), band.name.clone())) => {
                    sort.into()
                }
                _ => continue,
            };
            told.extend(faction.map(|faction| (faction.id.clone(), band.name.clone())));
            let tie = faction.map_or(Tie::Band(band.name.clone()), |it| Tie::Ground(it.id.clone()));
            let they = faction.map(|faction| faction.name.clone()).unwrap_or_default();
            let creatures = Beast::named(self.roller.tables, &band.name).called(2);
            let is_several = band.count > 1;
            let fits =
                |part: &Part| is_several || !Template(part.words()).asks_for_any(&["creatures"]);
            let parts: Vec<Part> = kit.parts(&part).filter(fits).collect();
            if let Some(part) = self.dealer.among(&mut self.roller.stream, &parts) {
                let secret =
                    self.say(part.words(), &[("they", &they), ("creatures", creatures)])?;
                self.model.places[room].things.push(Thing {
                    secret,
                    tie: Some(tie),
                    ..Thing::default()
                });
            }
        }
        Ok(())
    }

    fn is_first_behind_a_secret_door(&self, room: usize) -> bool {
        let spot = self.terrain.spot(room);
        spot.hidden_by.is_some_and(|door| spot.beside.iter().any(|step| step.way == door.way))
    }

    /// A warning near each passage that something lies in wait in.
    pub fn warn_of_oozes(&mut self, level: usize) -> Result<()> {
        for passage in self.terrain.passages_on(level) {
            let place = self.place(passage);
            let ooze =
                place.at_large().next().filter(|_| place.key.is_some() && !place.is_the_referees());
            let Some((ooze, kit)) =
                ooze.and_then(|it| Some((it.name.clone(), self.monster_kit(&it.name)?)))
            else {
                continue;
            };
            if !self.model.levels[level]
                .plan
                .iter()
                .flat_map(|it| &it.strays)
                .any(|it| it.name == ooze)
            {
                self.enrol(level, &Creature { name: ooze.clone(), ..Creature::default() })?;
            }
            self.account_for_strays(&[passage])?;
            let host = self.host_toward(level, passage, LinkKind::Warning);
            if let Some((room, piece)) = host.zip(self.deal_fresh(kit, "warning")) {
                let aim = Aim {
                    kind: LinkKind::Warning,
                    to: passage,
                    concern: Some(Concern::Band(ooze)),
                };
                self.lay_link(room, aim, piece, &[])?;
            }
        }
        Ok(())
    }

    /// A warning near a deadly lair, and somewhere a remedy.
    pub fn foreshadow(&mut self, lair: usize) -> Result<()> {
        let mut bands = self.place(lair).stock.creatures.iter();
        let Some(name) = bands.find(|band| band.deadly).map(|band| band.name.clone()) else {
            return Ok(());
        };
        for kind in [LinkKind::Warning, LinkKind::Remedy] {
            let part =
                self.kit_with(&name, kind.word()).and_then(|kit| self.deal(kit, kind.word()));
            if let Some((part, room)) = part.zip(self.host_toward(self.level_of(lair), lair, kind))
            {
                let aim = Aim { kind, to: lair, concern: Some(Concern::Band(name.clone())) };
                self.lay_link(room, aim, part, &[])?;
            }
        }
        Ok(())
    }
}
