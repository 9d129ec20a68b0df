//! A drawing action while it is being worked out.

use crate::dungeon::{
    Edit, Fault, Index, Level, LevelId, Mention, Model, Place, PlaceId, audit_lines,
};
use crate::error::{Error, ErrorKind, Result};
use crate::event::PencilEvent;
use crate::generate::Rules;
use crate::generate::work::Work;
use crate::geometry::{Bounds, Point};

pub(super) struct Pen<'a, 'b> {
    pub edit: &'a mut Edit<'b>,
    pub work: &'a Work<'a>,
    /// The level that is being drawn on.
    pub level: LevelId,
    /// What is added is the referee's, and not the dice's.
    pub by_hand: bool,
    pub has_erased_a_place: bool,
    pub events: Vec<PencilEvent>,
}

/// Between two opposite corners.
pub(super) fn area_of(corners: [Point; 2]) -> Result<Bounds> {
    let area = Bounds::of(corners);
    match area.size().x.min(area.size().y) {
        50.. => Ok(area),
        _ => Err(Error::new(
            "that has no width",
            "give two opposite corners, a square or more apart each way",
        )),
    }
}

pub(super) fn with_pen(
    edit: &mut Edit,
    rules: &Rules,
    draw: impl FnOnce(&mut Pen) -> Result<()>,
) -> Result<Vec<PencilEvent>> {
    let seed = edit.seed.clone();
    let name = edit.action_name();
    let work = Work { rules, seed: &seed, name, step: &|| () };
    let mut pen = Pen {
        edit,
        work: &work,
        level: LevelId::default(),
        by_hand: false,
        has_erased_a_place: false,
        events: Vec::new(),
    };
    draw(&mut pen)?;
    pen.aim_maps()?;
    pen.edit
        .validate_map()
        .map_err(|error| Error::new(error.to_string(), "draw it in smaller parts"))?;
    Ok(pen.events)
}

impl Pen<'_, '_> {
    pub(super) fn turn_to(&mut self, level: &LevelId) -> Result<()> {
        self.level = self.edit.level_called(level)?.id.clone();
        Ok(())
    }

    /// A place that the referee has changed is theirs from then on, and the dice spare it.
    pub(super) fn claim(&mut self, id: &PlaceId) {
        if self.edit.place(id).level.is_some() {
            self.place_mut(id).marks.is_drawn = true;
        }
    }

    /// What is wrong with the level that no drawing may leave.
    pub(super) fn flaws(&self) -> Vec<Fault> {
        let mut faults = audit_lines(&Index::new(self.edit), self.sheet());
        faults.retain(|fault| !fault.is_a_warning());
        faults
    }

    pub(super) fn sheet(&self) -> &Level {
        &self.edit.levels[self.position()]
    }

    pub(super) fn position(&self) -> usize {
        self.edit.levels.iter().position(|level| level.id == self.level).unwrap_or_default()
    }

    pub(super) fn on_the_sheet(&self, point: Point) -> Result<()> {
        let Level { id, size, .. } = self.sheet();
        match self.sheet().bounds().contains(point) {
            true => Ok(()),
            false => Err(Error::of(
                ErrorKind::OffTheSheet { size: *size },
                format!("that runs off the sheet of level {id}"),
            )),
        }
    }

    pub(super) fn places(&self) -> impl Iterator<Item = &Place> {
        self.edit.places.iter().filter(|place| place.level.as_ref() == Some(&self.level))
    }

    pub(super) fn floor_at(&self, point: Point) -> Option<&Place> {
        self.edit.places.iter().find(|place| {
            place.level.as_ref() == Some(&self.level) && place.outline.contains(point)
        })
    }

    pub(super) fn floor_under(&self, point: Point) -> Result<Place> {
        self.floor_at(point)
            .cloned()
            .ok_or_else(|| Error::new("that is solid rock", "choose a spot on a floor"))
    }

    /// Does some drawing on another level.
    pub(super) fn on<T>(&mut self, level: &LevelId, draw: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.level, level.clone());
        let done = draw(self);
        self.level = own;
        done
    }

    pub(super) fn emit(&mut self, event: PencilEvent) {
        self.events.push(event);
    }

    pub(super) fn name_of(&self, id: &PlaceId) -> Mention {
        Mention::of(self.edit, self.edit.place(id))
    }

    /// A map whose hoard has been erased, or that has just been stocked, is given one.
    pub(super) fn aim_maps(&mut self) -> Result<()> {
        let mut magic = self
            .edit
            .places
            .iter()
            .flat_map(|place| &place.stock.treasure)
            .flat_map(|hoard| &hoard.magic);
        if magic.any(|magic| magic.is_map() && magic.leads_to.is_none()) {
            let mut after = Model::clone(self.edit);
            crate::generate::aim_maps(
                &mut self.work.roller("maps", 1),
                &mut after.places,
                self.work.rules.silver_to_gold,
            )?;
            self.edit.adopt(after);
        }
        Ok(())
    }
}
