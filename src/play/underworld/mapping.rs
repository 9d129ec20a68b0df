//! Where the party believes that it is: on which sheet, fooled by what, and putting that right.

use super::outing::Outing;
use crate::dungeon::{
    Frame, LevelId, Mention, Place, Sheet, Sketch, Stretch, Trick, TrickKind, WayKind,
};
use crate::error::{Error, Result};
use crate::event::{ExpeditionEvent, Exploit, Means, SheetStart};
use crate::geometry::{Edge, Point, middle_of};

/// The far end of a flight that has `point` near that end, and the heading of one who walks to it.
pub(super) fn far_end(flight: &Place, point: Point) -> (Edge, i32) {
    let outward = point - flight.outline.centre();
    let edge =
        flight.outline.edges().max_by_key(|(a, b)| (*a + *b).dot(outward)).unwrap_or_default();
    (edge, outward.heading())
}

impl Outing<'_, '_> {
    /// How a distorted passage seems, unless they have seen through it.
    pub(super) fn stretch_of(&self, at: usize) -> Option<Stretch> {
        let trick = &self.edit.tricks[self.trick_in(at, TrickKind::Distortion)?];
        let area = self.edit.places[at].outline.bounds();
        let along = if area.size().x > area.size().y {
            Point::new(area.size().x, 0)
        } else {
            Point::new(0, area.size().y)
        };
        let by = along.sized(f64::from(trick.seems?.min(1000)) * 10.0) - along;
        (!trick.is_known).then_some(Stretch { start: area.min, end: area.min + along, by })
    }

    /// The frame for a party that goes by a way from one place to another, where it will stand at
    /// `point`.
    pub(super) fn take_bearings(&mut self, way: usize, from: usize, to: usize, point: Point) {
        let own = &self.edit.ways[way];
        let trick = self.trick_with(way);
        let here = &self.edit.places[from];
        let there = &self.edit.places[to];
        let frame = self.edit.expedition.frame;
        let kind = trick.map(|trick| trick.kind);
        let fools = trick.is_some_and(|trick| !trick.is_known);
        let at_door = |way: usize, place: &Place| {
            let door = self.atlas.doorway(self.edit, way, place);
            (middle_of(&door.at), door.outward(place).heading())
        };
        let believed = match kind {
            _ if there.is_surface() => return,
            Some(TrickKind::Nexus) if fools => {
                let (door, heading) = at_door(way, there);
                frame.fooled(at_door(way, here), (door, heading + 180))
            }
            _ if !own.at.is_empty() => {
                // A stretched passage has one frame, which is true at its start.
                // Its other end is further off than it is.
                let shift = |at: usize| {
                    self.stretch_of(at).map_or(Point::default(), |stretch| {
                        stretch.moved(middle_of(&own.at)) - middle_of(&own.at)
                    })
                };
                frame.fooled((shift(from), 0), (shift(to), 0))
            }
            Some(TrickKind::GentleSlope) if fools => {
                let [((a, b), heading), ((c, d), back)] = [(here, self.point()), (there, point)]
                    .map(|(flight, point)| far_end(flight, point));
                frame.fooled((a.towards(b, 0.5), heading), (c.towards(d, 0.5), back + 180))
            }
            Some(TrickKind::Transporter) if fools => {
                let door = |at: usize| {
                    self.atlas.ways_of[at]
                        .iter()
                        .find(|way| self.edit.ways[**way].is_in_a_wall())
                        .map(|way| at_door(*way, &self.edit.places[at]))
                };
                door(from)
                    .zip(door(to))
                    .map_or(frame.fooled((self.point(), 0), (point, 0)), |(was, now)| {
                        frame.fooled(was, now)
                    })
            }
            Some(TrickKind::TransporterPassage) if fools => {
                frame.fooled((self.point(), 0), (point, 0))
            }
            None if own.underpass([here, there]).is_some() => frame,
            _ => return self.notice(way, to, point),
        };
        if believed != frame {
            let by = kind.filter(|_| fools).unwrap_or(TrickKind::Distortion);
            let event = ExpeditionEvent::MapPutWrong {
                by,
                from: Mention::keyed(here),
                to: Mention::keyed(there),
            };
            let culprit = self.atlas.trick_with[way]
                .filter(|_| fools)
                .or(self.trick_in(from, TrickKind::Distortion))
                .or(self.trick_in(to, TrickKind::Distortion));
            culprit.into_iter().for_each(|trick| self.edit.at::<Trick>(trick).has_fooled = true);
            self.note_down(Exploit::WentUnnoticed(by));
            self.emit(event);
            self.party().frame = believed;
        }
    }

    /// A move that they know of starts a new sheet, unless they have made it before and so know
    /// where it comes out.
    fn notice(&mut self, way: usize, to: usize, point: Point) {
        let own = &self.edit.ways[way];
        let here = self.here();
        let trick = self.trick_with(way).map(|trick| trick.kind);
        let means = trick.map_or(Means::Way { noun: own.noun() }, Means::Trick);
        let start = match (own.kind, &own.leads) {
            (_, Some(entrance)) if here.is_surface() => {
                SheetStart::Under { entrance: entrance.clone() }
            }
            _ if trick == Some(TrickKind::SinkingRoom) => SheetStart::Sinking,
            (WayKind::Slide, _) => SheetStart::Slide,
            (WayKind::Transporter, _) => SheetStart::Transporter,
            _ => SheetStart::By {
                way: self.atlas.seeming(self.edit, way, here),
                from_sheet: self.edit.expedition.frame.sheet,
            },
        };
        let known = self
            .atlas
            .sketches_of(self.edit, &self.edit.places[to].id)
            .next_back()
            .filter(|_| own.used > 0);
        let known = known.map(|at| self.edit.sketches[at].frame);
        let is_a_slide = own.kind == WayKind::Slide;
        self.emit(ExpeditionEvent::WentBy { means, is_a_slide });
        self.note_down(Exploit::WentBy { means, start: start.clone() });
        match known {
            Some(frame) => self.party().frame = frame,
            None => self.begin_sheet(to, point, start),
        }
    }

    /// With the party's square at its origin, so that the sheet says nothing of where on the level
    /// they are.
    pub(super) fn begin_sheet(&mut self, at: usize, point: Point, start: SheetStart) {
        let level = self.edit.places[at].level.clone().unwrap_or_default();
        self.party().frame = self.add_sheet(level, point, start);
    }

    pub(super) fn add_sheet(&mut self, level: LevelId, point: Point, start: SheetStart) -> Frame {
        let offset = -Point::new(point.x.div_euclid(100) * 100, point.y.div_euclid(100) * 100);
        let frame = Frame { sheet: self.edit.sheets.len(), turns: 0, offset };
        let sheet = self.edit.push(Sheet { title: String::new(), level, frame });
        self.emit(ExpeditionEvent::SheetBegun { sheet, start });
        frame
    }

    /// They see through the illusion that they stand in, if there is one;
    /// or else they put their map right.
    pub(super) fn solve(&mut self) -> Result<()> {
        let illusion = self
            .trick_in(self.at(), TrickKind::IllusionRoom)
            .filter(|at| !self.edit.tricks[*at].is_known);
        let Some(illusion) = illusion else { return self.put_map_right() };
        self.edit.at::<Trick>(illusion).is_known = true;
        let truth = self.here().glance();
        let sketches: Vec<usize> = self.atlas.sketches_of(self.edit, &self.here().id).collect();
        for at in sketches {
            let sketch: &mut Sketch = self.edit.at(at);
            if sketch.number.is_some() {
                sketch.description.clone_from(&truth);
            }
        }
        self.look(self.point());
        self.halt(ExpeditionEvent::SawThroughIllusion);
        self.report();
        Ok(())
    }

    /// Each sketch goes where it truly lies, and the tricks that fooled them do so no more.
    fn put_map_right(&mut self) -> Result<()> {
        let before = (self.edit.sketches.clone(), self.edit.expedition.frame);
        let fooling: Vec<usize> = (0..self.edit.tricks.len())
            .filter(|at| self.edit.tricks[*at].has_fooled && !self.edit.tricks[*at].is_known)
            .collect();
        fooling.iter().for_each(|trick| self.edit.at::<Trick>(*trick).is_known = true);
        // Two sheets that show one place are one sheet.
        let mut home: Vec<usize> = (0..self.edit.sheets.len()).collect();
        for sketch in before
            .0
            .iter()
            .filter(|sketch| self.edit.sheets[sketch.frame.sheet].level == sketch.level)
        {
            let others = sketch
                .source
                .iter()
                .flat_map(|id| self.atlas.sketches_of(self.edit, id))
                .map(|other| before.0[other].frame.sheet);
            let first = others
                .filter(|sheet| self.edit.sheets[*sheet].level == sketch.level)
                .map(|sheet| home[sheet])
                .min();
            home[sketch.frame.sheet] = home[sketch.frame.sheet].min(first.unwrap_or(usize::MAX));
        }
        let true_frame = |outing: &mut Self, level: &LevelId, frame: Frame, point: Point| {
            let sheets = &outing.edit.sheets;
            let own = home
                .get(frame.sheet)
                .map(|sheet| &sheets[*sheet])
                .into_iter()
                .chain(sheets.iter().rev())
                .find(|sheet| sheet.level == level);
            own.map(|sheet| sheet.frame)
                .unwrap_or_else(|| outing.add_sheet(level.clone(), point, SheetStart::AnotherLevel))
        };
        for (at, sketch) in
            before.0.iter().enumerate().filter(|(_, sketch)| sketch.source.is_some())
        {
            let frame = true_frame(
                self,
                &sketch.level,
                sketch.frame,
                sketch.walls.first().map_or(Point::default(), |wall| wall.0),
            );
            if frame != sketch.frame || sketch.stretch.is_some() {
                let sketch: &mut Sketch = self.edit.at(at);
                sketch.frame = frame;
                sketch.stretch = None;
            }
        }
        // Twins that they took for one room get a number each.
        for (at, sketch) in
            before.0.iter().enumerate().filter(|(_, sketch)| sketch.number.is_some())
        {
            if self.edit.sketches[..at]
                .iter()
                .any(|other| other.number == sketch.number && other.source != sketch.source)
            {
                self.party().rooms_mapped += 1;
                self.edit.at::<Sketch>(at).number = Some(self.edit.expedition.rooms_mapped);
            }
        }
        if let Some(level) = self.here().level.clone() {
            self.party().frame = true_frame(self, &level, before.1, self.point());
        }
        if fooling.is_empty()
            && before.0 == self.edit.sketches
            && before.1 == self.edit.expedition.frame
        {
            return Err(Error::cannot("their map is right as it is"));
        }
        self.halt(ExpeditionEvent::MapPutRight);
        Ok(())
    }
}
