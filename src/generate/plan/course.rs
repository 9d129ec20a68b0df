//! The words for the course that a level's plot has cut across it.

use super::planner::Planner;
use crate::dungeon::{Course, FeatureKind, Place, Thing};
use crate::error::Result;
use crate::tables::{Kit, where_named};

/// In squares: a course that takes less of a room only grazes it.
const NOTICEABLE: f64 = 0.8;

impl Place {
    pub fn is_on_a_course(&self) -> bool {
        let parts = self.features.iter().filter(|it| it.kind.is_of_a_course());
        parts.map(|it| if it.outline.is_empty() { 0.5 } else { it.outline.area() }).sum::<f64>()
            >= NOTICEABLE
    }
}

impl<'a> Planner<'a> {
    /// In the level's opening, and in each of some `rooms` that it crosses or has choked.
    pub fn tell_of_the_course(&mut self, level: usize, rooms: &[usize]) -> Result<()> {
        let has = |place: &Place, kind| place.features.iter().any(|it| it.kind == kind);
        let kit = self.plot_kit(level)?;
        for &room in rooms {
            let place = self.place(room);
            let parts = [
                ("on course", place.is_on_a_course()),
                ("blocked", has(place, FeatureKind::Blockage)),
            ];
            for (part, kit) in
                parts.into_iter().filter(|(_, is)| *is).filter_map(|(it, _)| Some((it, kit?)))
            {
                let seen = self.line(kit, part, &[])?;
                self.model.places[room].things.insert(0, Thing { seen, ..Thing::default() });
            }
        }
        let is_drawn = rooms.iter().any(|room| self.place(*room).is_on_a_course());
        let plan = self.model.levels[level].plan.as_ref();
        if let Some(kit) = kit.filter(|_| is_drawn && plan.is_some_and(|it| it.course.is_none())) {
            let course = self.course(kit)?;
            self.model.levels[level].plan.iter_mut().for_each(|it| it.course.clone_from(&course));
        }
        Ok(())
    }

    fn course(&mut self, kit: Kit<'a>) -> Result<Option<Course>> {
        let name = self.line(kit, "course", &[])?;
        let text = self.line(kit, "course is", &[])?;
        let breach = self.line(kit, "breach", &[])?;
        let course = Course { named_at: where_named(&name, &text), name, text, breach };
        Ok(Some(course).filter(|course| !course.name.is_empty()))
    }
}
