//! A pointcrawl that was drawn elsewhere, made ready to play.

use std::collections::{BTreeSet, VecDeque};

use super::rooms::{furnish, open_door};
use super::{contents, exits, walking};
use crate::dungeon::{Branch, Finding, Place, Way};
use crate::error::Result;
use crate::event::PointcrawlEvent;
use crate::play::crawl::Play;
use crate::tables::Effect;

/// Rooms and the ways between them, as another tool has them.
#[derive(Debug, Clone, Default)]
pub struct ReadyMade {
    /// The first is the entrance.
    pub rooms: Vec<SketchedRoom>,
    pub ways: Vec<SketchedWay>,
}

#[derive(Debug, Clone, Default)]
pub struct SketchedRoom {
    pub number: Option<u32>,
    /// A room with no name is rolled.
    pub name: String,
    pub contents: String,
    pub is_boss: bool,
}

#[derive(Debug, Clone, Default)]
pub struct SketchedWay {
    pub from: usize,
    /// None for an exit that leads to nothing yet.
    pub to: Option<usize>,
    pub way: Way,
    /// It may be meant as one way.
    pub is_an_arrow: bool,
}

impl ReadyMade {
    /// The rooms from the entrance outward, each with the way that first reaches it.
    fn outward(&self) -> Vec<(usize, Option<usize>)> {
        let mut ways_of = vec![Vec::new(); self.rooms.len()];
        for (at, way) in self.ways.iter().enumerate() {
            if let Some(to) = way.to {
                ways_of[way.from].push((to, at));
                ways_of[to].push((way.from, at));
            }
        }
        let mut order = Vec::new();
        let mut is_reached = vec![false; self.rooms.len()];
        for root in 0..self.rooms.len() {
            let mut todo = VecDeque::from([(root, None)]);
            while let Some((room, by)) = todo.pop_front() {
                if !std::mem::replace(&mut is_reached[room], true) {
                    order.push((room, by));
                    todo.extend(ways_of[room].iter().map(|(next, way)| (*next, Some(*way))));
                }
            }
        }
        order
    }

    /// An arrow is one way, unless the party could then not get home from its far end.
    fn with_arrows_read(&self) -> Self {
        let mut sources = vec![Vec::new(); self.rooms.len()];
        for (way, to) in self.ways.iter().filter_map(|way| Some((way, way.to?))) {
            sources[to].push(way.from);
            sources[way.from].extend((!way.is_an_arrow && !way.way.one_way).then_some(to));
        }
        let mut leads_home = vec![false; self.rooms.len()];
        let mut todo = vec![0];
        while let Some(room) = todo.pop() {
            if !std::mem::replace(&mut leads_home[room], true) {
                todo.extend(&sources[room]);
            }
        }
        let mut read = self.clone();
        read.ways.iter_mut().for_each(|way| {
            way.way.one_way |= way.is_an_arrow && way.to.is_some_and(|to| leads_home[to])
        });
        read
    }

    pub fn build(&self, play: &mut Play) -> Result<()> {
        self.with_arrows_read().build_as_read(play)
    }

    fn build_as_read(&self, play: &mut Play) -> Result<()> {
        let surface = open_door(play);
        // The pack's history would be of another dungeon.
        play.edit.head().history.clear();
        play.cup().screened = true;
        let order = self.outward();
        let mut places = vec![0; self.rooms.len()];
        let written: BTreeSet<u32> = self.rooms.iter().filter_map(|room| room.number).collect();
        let mut unused = written.clone();
        let mut spare = (1..).filter(|number| !written.contains(number));
        for (room, _) in &order {
            let number = self.rooms[*room]
                .number
                .filter(|number| unused.remove(number))
                .or_else(|| spare.next())
                .unwrap_or(0);
            places[*room] = play.edit.push(Place {
                id: format!("1-{number}").into(),
                key: Some(number.to_string()),
                ..Place::default()
            });
        }
        let mut reaches = vec![None; self.ways.len()];
        order
            .iter()
            .filter_map(|(room, by)| Some((room, (*by)?)))
            .for_each(|(room, by)| reaches[by] = Some(*room));
        for (sketched, reached) in self.ways.iter().zip(reaches) {
            sketched.build(play, &places, reached)?;
        }
        // Those that are written come first, so that a rolled boss does not take the place of
        // theirs.
        let (written, blank): (Vec<usize>, _) =
            (0..self.rooms.len()).partition(|room| !self.rooms[*room].name.is_empty());
        for room in written.into_iter().chain(blank) {
            self.rooms[room].build(play, places[room])?;
        }
        let way = play
            .add_way(surface, Way { to: Some(play.edit.places[1].id.clone()), ..Way::default() });
        play.arrive(Some(way), 1);
        super::cast::cast(play)?;
        play.events.clear();
        play.cup().screened = false;
        play.emit(PointcrawlEvent::CameIn(play.mention(1)));
        walking::describe(play, 1);
        Ok(())
    }
}

impl SketchedWay {
    /// `reached` is the room that hangs from it, if one does.
    fn build(&self, play: &mut Play, places: &[usize], reached: Option<usize>) -> Result<()> {
        let Some(to) = self.to else {
            return exits::open(play, places[self.from], self.way.clone()).map(drop);
        };
        let (from, to) = if reached == Some(self.from) && !self.way.one_way {
            (to, self.from)
        } else {
            (self.from, to)
        };
        let way = if reached == Some(to) {
            play.add_way(
                places[from],
                Way { to: Some(play.edit.places[places[to]].id.clone()), ..self.way.clone() },
            )
        } else {
            play.add_line(places[from], places[to], self.way.clone())
        };
        if let Some(room) = reached {
            let before = play.edit.places[places[if room == to { from } else { to }]].id.clone();
            let letter = play.edit.ways[way].letter_at(&before).into();
            play.edit.at::<Place>(places[room]).hangs = Some(Branch { from: before, letter });
        }
        Ok(())
    }
}

impl SketchedRoom {
    pub(super) fn build(&self, play: &mut Play, at: usize) -> Result<()> {
        if self.name.is_empty() {
            furnish(play, at, None)?;
        } else {
            play.edit.at::<Place>(at).name = Some(self.name.clone());
        }
        if self.contents.is_empty() {
            let has_a_boss = self.is_boss && !self.name.is_empty();
            play.edit.at::<Place>(at).stock.boss = has_a_boss.then(|| self.name.clone());
            return if self.name.is_empty() && at > 1 {
                contents::roll(play, at, None)
            } else {
                Ok(())
            };
        }
        let finding =
            Finding { name: play.roller.fill_counts(&self.contents)?, ..Finding::default() };
        contents::settle(play, at, finding, self.is_boss.then_some(&Effect::Boss).as_slice())
    }
}
