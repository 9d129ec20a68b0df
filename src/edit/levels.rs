//! Adding, naming, resizing and removing levels, and numbering their rooms afresh.

use super::pen::Pen;
use crate::action::LevelAction;
use crate::dungeon::{
    End, Index, Level, LevelId, MOST_NOTE, MOST_SQUARES, MOST_TEXT, Place, PlaceId, SIDES,
    SPARE_SQUARES, Sheet, Sketch, Way,
};
use crate::error::{Error, Result};
use crate::event::{LevelPart, PencilEvent};
use crate::generate::layout::{self, Draft, cell};
use crate::geometry::{Bounds, pt};
use crate::words::{grouped, in_lines, letters, on_one_line};

fn sheet_size([width, height]: [u32; 2]) -> Result<[i32; 2]> {
    if !SIDES.contains(&width) || !SIDES.contains(&height) {
        let hint = format!("each side is from {} to {} squares", SIDES.start(), SIDES.end());
        return Err(Error::new(format!("a sheet cannot be {width}x{height}"), hint));
    }
    Ok([width as i32, height as i32])
}

fn no_longer_than(most: usize, part: &str, text: String) -> Result<String> {
    if text.chars().count() > most {
        return Err(Error::new(format!("that {part} is too long"), "shorten it"));
    }
    Ok(text)
}

impl Pen<'_, '_> {
    pub(super) fn manage_levels(&mut self, action: &LevelAction) -> Result<()> {
        let part = match action {
            LevelAction::Add { size } => {
                let size = size.map_or_else(|| Ok(self.edit.usual_sheet()), sheet_size)?;
                return self.add_blank(size);
            }
            LevelAction::Remove { level } => {
                self.turn_to(level)?;
                return self.remove_level();
            }
            LevelAction::Resize { level, size } => {
                self.turn_to(level)?;
                self.resize_sheet(sheet_size(*size)?)?;
                LevelPart::Size
            }
            LevelAction::Rename { level, name } => {
                self.turn_to(level)?;
                let position = self.position();
                self.edit.at::<Level>(position).name =
                    no_longer_than(MOST_TEXT, "name", on_one_line(name))?;
                LevelPart::Name
            }
            LevelAction::Describe { level, text } => {
                self.turn_to(level)?;
                let position = self.position();
                self.edit.at::<Level>(position).description =
                    no_longer_than(MOST_NOTE, "description", in_lines(text))?;
                LevelPart::Description
            }
        };
        self.emit(PencilEvent::LevelChanged { level: self.level.clone(), part });
        Ok(())
    }

    fn has_paper_for(&self, squares: i32) -> Result<()> {
        match self.edit.squares().saturating_add_signed(squares.into())
            > MOST_SQUARES + SPARE_SQUARES
        {
            true => Err(Error::new(
                format!("a dungeon has {} squares at most", grouped(MOST_SQUARES)),
                "start another beneath it",
            )),
            false => Ok(()),
        }
    }

    fn add_blank(&mut self, size: [i32; 2]) -> Result<()> {
        self.add_level(size)?;
        self.emit(PencilEvent::LevelAdded { level: self.level.clone(), size });
        Ok(())
    }

    /// Under the lowest, and in line with it. It becomes the level that is drawn on.
    pub(super) fn add_level(&mut self, size: [i32; 2]) -> Result<()> {
        self.has_paper_for(size[0] * size[1])?;
        let (depth, origin) =
            self.edit.lowest().map_or((1, pt(0, 0)), |lowest| (lowest.depth + 1, lowest.origin));
        self.level = self.edit.free_level_id(depth);
        self.edit.push(Level { id: self.level.clone(), depth, size, origin, ..Level::default() });
        Ok(())
    }

    fn resize_sheet(&mut self, size: [i32; 2]) -> Result<()> {
        let old = self.sheet().size;
        let position = self.position();
        self.has_paper_for(size[0] * size[1] - old[0] * old[1])?;
        let marks = self
            .sheet()
            .labels
            .iter()
            .map(|label| label.at)
            .chain(self.sheet().working_edge.into_iter().flatten());
        let reach =
            Bounds::of(self.places().flat_map(|place| place.outline.points()).chain(marks)).max;
        if reach.x > size[0] * 100 || reach.y > size[1] * 100 {
            let hint =
                format!("what is drawn needs {}x{}", (reach.x + 99) / 100, (reach.y + 99) / 100);
            return Err(Error::new("that sheet is too small for the level", hint));
        }
        self.edit.at::<Level>(position).size = size;
        Ok(())
    }

    /// The ways that came down to the lowest level wait for another.
    fn remove_level(&mut self) -> Result<()> {
        let level = self.sheet().clone();
        let position = self.position();
        let ids: Vec<PlaceId> = self.places().map(|place| place.id.clone()).collect();
        let is_lowest = self.edit.lowest() == Some(&level);
        if self.edit.levels.iter().all(|other| other.offshoot || other.id == level.id) {
            return Err(Error::new(
                "a dungeon must keep one level",
                "add another first, or erase what is on this one",
            ));
        }
        for at in (0..self.edit.ways.len()).filter(|_| is_lowest) {
            let way = &self.edit.ways[at];
            if way.to.as_ref().is_some_and(|to| ids.contains(to))
                && !ids.contains(&way.from)
                && way.from_point.is_some()
            {
                let way: &mut Way = self.edit.at(at);
                way.to = None;
                way.to_point = None;
                way.end = Some(End::Unbuilt);
                way.to_depth = Some(level.depth);
            }
        }
        ids.iter().try_for_each(|id| self.remove_place(id))?;
        self.edit.withdraw::<Level>(position);
        // The party's sheets stay as they drew them, and are no longer of any level.
        while let Some(at) = self
            .edit
            .sketches
            .iter()
            .position(|sketch| sketch.level == level.id && sketch.source.is_some())
        {
            self.edit.at::<Sketch>(at).source = None;
        }
        while let Some(at) = self.edit.sheets.iter().position(|sheet| sheet.level == level.id) {
            self.edit.at::<Sheet>(at).level = LevelId::default();
        }
        self.events = vec![PencilEvent::LevelRemoved(level.into())];
        Ok(())
    }

    /// From the first way in, a district at a time, as the dice number them. No id changes.
    pub(super) fn renumber(&mut self) {
        let index = Index::new(self.edit);
        let places = index.places_on(self.sheet());
        let mut draft =
            Draft::thaw(&index, self.sheet(), cell(self.sheet().size[0], self.sheet().size[1]));
        draft.old = 0;
        for (space, place) in draft.spaces.iter_mut().zip(places) {
            space.district = places
                .iter()
                .position(|first| first.district_name == place.district_name)
                .unwrap_or_default();
        }
        let rooms = layout::numbered(&draft)
            .into_iter()
            .map(|room| places[room])
            .zip((1..).map(|number: u32| number.to_string()));
        let mut lettered: Vec<&Place> = places
            .iter()
            .copied()
            .filter(|place| !place.is_room() && place.key.is_some())
            .collect();
        lettered.sort_by_key(|place| place.outline.bounds().min.y);
        let keys: Vec<(usize, String)> = rooms
            .chain(lettered.into_iter().zip((0..).map(letters)))
            .map(|(place, key)| (index.number(&place.id), key))
            .collect();
        let entries = keys.len();
        keys.into_iter().for_each(|(at, key)| self.edit.at::<Place>(at).key = Some(key));
        self.emit(PencilEvent::Renumbered { level: self.level.clone(), entries });
    }
}
