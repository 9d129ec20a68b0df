//! Mixing hand and dice: rolling the rest of a level, filling an area, and stocking what is empty.

use std::collections::BTreeSet;

use super::pen::Pen;
use crate::dungeon::{Index, Level, Link, Place, PlaceId, Way, WayKind};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::generate::districts::District;
use crate::generate::layout::{self, Cell, Draft, Finished, Ground, block, cell, covered};
use crate::generate::stack::Storey;
use crate::generate::tricks::Wishes;
use crate::geometry::Bounds;

/// The longest side of an area that is filled with one district.
const WIDEST: i32 = 80;
/// Each is another plan, and only the smallest may fit.
const FILL_ATTEMPTS: u32 = 40;

impl Pen<'_, '_> {
    /// Every id in use, and each that a room of this level would have by its number.
    pub(super) fn taken(&self) -> BTreeSet<String> {
        let keyed = self
            .places()
            .filter_map(|place| Some(format!("{}-{}", self.level, place.key.as_ref()?)));
        self.edit.ids().map(String::from).chain(keyed).collect()
    }

    pub(super) fn lay(&mut self, finished: Finished) {
        for mut place in finished.places {
            place.marks.is_drawn = self.by_hand;
            self.edit.push(place);
        }
        finished.ways.into_iter().for_each(|way| _ = self.edit.push(way));
        finished.tricks.into_iter().for_each(|trick| _ = self.edit.push(trick));
    }

    /// A blank draft of the sheet, on which all that is drawn is kept clear of.
    fn spare_rock(&self) -> Draft {
        let mut draft = Draft::new(cell(self.sheet().size[0], self.sheet().size[1]));
        let floors = self.places().flat_map(|place| covered(&place.outline));
        draft.grid.change(
            floors.flat_map(|(at, _)| block(at - cell(1, 1), at + cell(1, 1))),
            Ground::Rock,
            Ground::Kept,
        );
        draft
    }

    /// Fills out, stocks and lays down a draft, and joins it to what is there.
    /// Gives its rooms' ids.
    fn adopt(&mut self, draft: Draft, wishes: Wishes) -> Result<Vec<PlaceId>> {
        let old: Vec<&Place> = self.places().collect();
        let position = self.position();
        let (storey, finished) = self.work.level(
            Storey::new(self.sheet().clone(), draft, wishes),
            &old,
            &self.taken(),
            &self.work.name,
        )?;
        let ids: Vec<PlaceId> = finished.places.iter().map(|place| place.id.clone()).collect();
        let had_places = !old.is_empty();
        *self.edit.at::<Level>(position) = storey.level;
        self.lay(finished);
        let ways = self.edit.ways.len();
        self.join_parts(&|place| ids.contains(&place.id))?;
        // A second way in makes a loop.
        let doors: Vec<_> =
            self.edit.ways[ways..].iter().flat_map(|way| way.at.first().copied()).collect();
        let old: Vec<PlaceId> =
            self.places().map(|place| &place.id).filter(|id| !ids.contains(id)).cloned().collect();
        if let Some(line) = self
            .course_from(&old, &doors)
            .filter(|line| had_places && crate::geometry::length_of(line) < 900.0)
        {
            self.tunnel(&line, 1.0)?;
        }
        Ok(ids.into_iter().filter(|id| self.edit.place(id).is_room()).collect())
    }

    pub(super) fn fill(&mut self, district: District, area: Bounds) -> Result<()> {
        let window = [Cell::at(area.min + crate::geometry::pt(0.99, 0.99)), Cell::at(area.max)];
        let size = window[1] - window[0];
        if size.x.max(size.y) > WIDEST || size.x.min(size.y) < 5 {
            return Err(Error::new(
                format!("an area to fill is from 5 to {WIDEST} squares a side"),
                "mark another, or roll the whole level",
            ));
        }
        let start = self.spare_rock();
        let drafts = (0..FILL_ATTEMPTS).map(|again| {
            layout::raise_one(
                &mut self.work.stream(&format!("fill/{again}")),
                &start,
                district,
                window,
            )
        });
        let draft =
            drafts.into_iter().find(|draft| draft.rooms().count() > 0).ok_or_else(|| {
                let (short, long) = district.room_to_fill();
                let is_large_enough = size.x.min(size.y) >= short && size.x.max(size.y) >= long;
                let cause = if is_large_enough {
                    "too little of that area is bare rock"
                } else {
                    "there is no room there"
                };
                Error::new(
                    format!("{cause} for the {}", district.word()),
                    format!("mark {short} by {long} squares of clear rock, or more"),
                )
            })?;
        let rooms = self.adopt(draft, Wishes::default())?;
        self.emit(PencilEvent::Filled { district, rooms: rooms.len() });
        Ok(())
    }

    /// What a roll leaves: the referee's work and all that it depends on, the party's place, and
    /// the ways to other levels.
    fn kept_from_a_roll(&self) -> BTreeSet<PlaceId> {
        let model = &**self.edit;
        let is_handiwork = |id: &PlaceId| model.place(id).is_handiwork();
        let leaves = |way: &Way| {
            way.kind != WayKind::Transporter && way.to_depth.is_some()
                || way
                    .to
                    .as_ref()
                    .is_some_and(|to| model.place(to).level != model.place(&way.from).level)
        };
        let jumps = model.ways.iter().filter(|way| !way.is_in_a_wall());
        let landings =
            jumps.filter(|way| leaves(way) || way.ends().any(is_handiwork)).flat_map(Way::ends);
        let hoards = model
            .places
            .iter()
            .filter(|place| place.is_the_referees())
            .flat_map(|place| &place.stock.treasure);
        let goals = hoards.flat_map(|hoard| &hoard.magic).flat_map(|map| &map.leads_to);
        let own = self.places().filter(|place| place.is_handiwork()).map(|place| &place.id);
        let mut kept: BTreeSet<PlaceId> =
            own.chain(landings).chain(goals).chain([&model.party.place]).cloned().collect();
        // A trick stays whole, and one may hold a place of another.
        loop {
            let count = kept.len();
            for trick in model.tricks.iter().filter(|trick| trick.level == self.level) {
                let ends: Vec<&PlaceId> =
                    trick.ways.iter().flat_map(|id| model.ways[model.way_at(id)].ends()).collect();
                let is_theirs = trick.places.iter().chain(ends.iter().copied()).any(is_handiwork);
                if is_theirs || trick.places.iter().any(|id| kept.contains(id)) {
                    kept.extend(
                        trick.places.iter().chain(ends.into_iter().filter(|_| is_theirs)).cloned(),
                    );
                }
            }
            if kept.len() == count {
                return kept;
            }
        }
    }

    /// New rooms will have these ids before the plan is mended, and must not inherit their links.
    fn cut_links_to(&mut self, gone: &BTreeSet<PlaceId>) {
        for at in 0..self.edit.links.len() {
            let link = &self.edit.links[at];
            if gone.contains(&link.from) || gone.contains(&link.to) {
                let link: &mut Link = self.edit.at(at);
                let ends = [&mut link.from, &mut link.to].into_iter();
                ends.filter(|end| gone.contains(*end)).for_each(|end| *end = PlaceId::default());
            }
        }
    }

    pub(super) fn roll(&mut self) -> Result<()> {
        let kept = self.kept_from_a_roll();
        let mut doomed: BTreeSet<PlaceId> =
            self.places().map(|place| place.id.clone()).filter(|id| !kept.contains(id)).collect();
        let doorsteps = self.leave_doorsteps(&mut doomed);
        doomed.iter().try_for_each(|id| self.remove_place(id))?;
        self.cut_links_to(&doomed);
        self.square_off(&doorsteps);
        let start = self.spare_rock();
        let level = self.sheet().clone();
        let wishes = Wishes::roll(
            self.work.rules,
            &mut self.work.stream("tricks"),
            level.depth,
            start.sheets(),
        )?
        .on_one_level();
        let seed = format!("{}/{}", self.work.seed, self.work.name);
        let character = self.work.character(&seed, &level, wishes.works.clone())?;
        let draft = layout::raise(&mut self.work.stream("layout"), &start, &character);
        if draft.rooms().count() == 0 {
            return Err(Error::new(
                format!("level {} has no rock left to roll in", level.id),
                "unlock some rooms, or give it a larger sheet",
            ));
        }
        let stayed = self.places().filter(|place| place.is_room()).count();
        let position = self.position();
        let rooms = self.adopt(draft, wishes)?;
        self.join_doorsteps(&doorsteps)?;
        self.join_parts(&|_| true)?;
        self.join_round_one_way_doors()?;
        let sheet: &mut Level = self.edit.at(position);
        sheet.under_construction = false;
        sheet.working_edge = None;
        self.events =
            vec![PencilEvent::Rolled { level: level.id, rooms: rooms.len(), rooms_kept: stayed }];
        self.take_up_waiting_ways().map(drop)
    }

    /// Rooms that came up empty long ago are left so, while there are new ones to fill.
    pub(super) fn stock(&mut self) -> Result<()> {
        let mut places: Vec<Place> =
            self.places().filter(|place| place.is_room() && place.is_blank()).cloned().collect();
        if places.iter().any(Place::awaits_stocking) {
            places.retain(Place::awaits_stocking);
        }
        if places.is_empty() {
            return Err(Error::new(
                format!("level {} has no empty room", self.level),
                "draw one, or re-roll a room from its entry",
            ));
        }
        let index = Index::new(self.edit);
        let has_a_prize = self.places().any(|place| place.stock.placed);
        let mut remotest: Vec<usize> =
            (0..places.len()).filter(|_| !has_a_prize && places.len() >= 4).collect();
        let landing =
            self.places().find(|place| index.ways_of(place).iter().any(|way| !way.is_in_a_wall()));
        let steps = index.steps_from(&landing.unwrap_or(&places[0]).id);
        remotest.sort_by_key(|room| {
            let is_secret = index.ways_of(&places[*room]).iter().all(|way| way.secret);
            std::cmp::Reverse((
                index.tricks_of(&places[*room]).next().is_none(),
                is_secret,
                steps[index.number(&places[*room].id)],
            ))
        });
        let ways = index.ways_from(self.sheet()).cloned().collect();
        let mut finished =
            Finished { places, ways, tricks: Vec::new(), ids: Vec::new(), remotest, vault: None };
        finished.places.iter_mut().filter(|place| place.role.is_none()).for_each(Place::cast);
        let mut level = self.sheet().clone();
        let position = self.position();
        self.work.fill(
            &mut self.work.roller("stock", level.depth),
            &mut level,
            &[],
            &mut finished,
        )?;
        *self.edit.at::<Level>(position) = level;
        let count = |has: fn(&&Place) -> bool| finished.places.iter().filter(has).count();
        let lairs = count(|room| !room.stock.creatures.is_empty());
        let hoards = count(|room| room.stock.treasure.is_some());
        self.emit(PencilEvent::Stocked { rooms: finished.places.len(), lairs, hoards });
        for place in finished.places {
            let at = self.edit.place_at(&place.id);
            *self.edit.at(at) = place;
        }
        Ok(())
    }
}
