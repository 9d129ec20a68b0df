//! The party's map: where they believe that they are, what they draw, and putting it right.

use super::Outing;
use crate::dungeon::{
    DeedKind, Feature, Frame, Place, SeenDoor, Sheet, Sketch, Stretch, Trick, TrickKind, WayKind,
};
use crate::error::{Error, Result};
use crate::geometry::{
    Edge, Point, distance_to_segment, merge, middle_of, once_over, overlap, sight, without,
};

/// How far a light shows: forty feet.
const REACH: f64 = 400.0;

/// The far end of a flight that has `point` near that end, and the heading of one who walks to it.
fn far_end(flight: &Place, point: Point) -> (Edge, i32) {
    let outward = point - flight.outline.centre();
    let edge =
        flight.outline.edges().max_by_key(|(a, b)| (*a + *b).dot(outward)).unwrap_or_default();
    (edge, outward.heading())
}

impl Outing<'_, '_> {
    /// How a distorted passage seems, unless they have seen through it.
    fn stretch_of(&self, at: usize) -> Option<Stretch> {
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
        let (own, trick) = (&self.edit.ways[way], self.trick_with(way));
        let (here, there, frame) =
            (&self.edit.places[from], &self.edit.places[to], self.edit.expedition.frame);
        let (kind, fools) =
            (trick.map(|trick| trick.kind), trick.is_some_and(|trick| !trick.is_known));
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
                        .find(|way| !self.edit.ways[**way].at.is_empty())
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
            _ => return self.notice(way, to, point),
        };
        if believed != frame {
            let name =
                kind.filter(|_| fools).unwrap_or(TrickKind::Distortion).name().to_lowercase();
            let words = format!(
                "Unnoticed, the {name} puts their map wrong, from {} to {}",
                here.in_the_key(),
                there.in_the_key()
            );
            let culprit = self.atlas.trick_with[way]
                .filter(|_| fools)
                .or(self.trick_in(from, TrickKind::Distortion))
                .or(self.trick_in(to, TrickKind::Distortion));
            culprit.into_iter().for_each(|trick| self.edit.at::<Trick>(trick).has_fooled = true);
            self.note_down(DeedKind::Route, format!("by the {name}, unnoticed"), String::new(), 0);
            self.tell(words);
            self.party().frame = believed;
        }
    }

    /// A move that they know of starts a new sheet, unless they have made it before and so know
    /// where it comes out.
    fn notice(&mut self, way: usize, to: usize, point: Point) {
        let (own, here) = (&self.edit.ways[way], self.here());
        let (seeming, noun) = (
            self.atlas.seeming(self.edit, way, here),
            self.trick_with(way)
                .map_or(own.noun().into(), |trick| trick.kind.name().to_lowercase()),
        );
        let title = match (own.kind, &own.leads) {
            (_, Some(entrance)) if here.is_surface() => format!("Under {entrance}"),
            _ if self.trick_with(way).is_some_and(|trick| trick.kind == TrickKind::SinkingRoom) => {
                "Where the room sank to".into()
            }
            (WayKind::Slide, _) => "At the foot of the slide".into(),
            (WayKind::Transporter, _) => "Somewhere else".into(),
            _ => format!("By the {seeming} from sheet {}", self.edit.expedition.frame.sheet + 1),
        };
        let known = self
            .atlas
            .sketches_of(self.edit, &self.edit.places[to].id)
            .next_back()
            .filter(|_| own.used > 0);
        let (known, is_slide) =
            (known.map(|at| self.edit.sketches[at].frame), own.kind == WayKind::Slide);
        self.tell(format!("They go by the {noun}"));
        self.say(if is_slide { "The steps fold flat, and you slide a long way down" } else { "" });
        self.note_down(
            DeedKind::Route,
            format!("by the {noun}"),
            title[..1].to_lowercase() + &title[1..],
            0,
        );
        match known {
            Some(frame) => self.party().frame = frame,
            None => self.begin_sheet(to, point, &title),
        }
    }

    /// With the party's square at its origin, so that the sheet says nothing of where on the level
    /// they are.
    pub(super) fn begin_sheet(&mut self, at: usize, point: Point, title: &str) {
        let level = self.edit.places[at].level.clone().unwrap_or_default();
        self.party().frame = self.add_sheet(level, point, title);
    }

    pub(super) fn add_sheet(&mut self, level: String, point: Point, title: &str) -> Frame {
        let offset = -Point::new(point.x.div_euclid(100) * 100, point.y.div_euclid(100) * 100);
        let frame = Frame { sheet: self.edit.sheets.len(), turns: 0, offset };
        self.edit.push(Sheet { title: title.into(), level, frame });
        frame
    }

    fn sketch_in(&self, at: usize, frame: Frame) -> Option<usize> {
        self.atlas
            .sketches_of(self.edit, &self.edit.places[at].id)
            .rfind(|sketch| self.edit.sketches[*sketch].frame == frame)
    }

    pub(super) fn sketch_here(&self) -> Option<usize> {
        self.sketch_in(self.at(), self.edit.expedition.frame)
    }

    /// The trick that hides how a place truly looks.
    fn illusion_in(&self, at: usize) -> Option<&Trick> {
        self.trick_in(at, TrickKind::IllusionRoom)
            .map(|trick| &self.edit.tricks[trick])
            .filter(|trick| !trick.is_known)
    }

    /// Their sketch of a room that they take this one for:
    /// its twin, or a nexus as they drew it before it turned.
    fn taken_for(&self, at: usize) -> Option<usize> {
        let is_a_nexus = self
            .trick_in(at, TrickKind::Nexus)
            .is_some_and(|nexus| self.edit.tricks[nexus].places[0] == self.edit.places[at].id);
        let mut earlier =
            self.atlas.sketches_of(self.edit, &self.edit.places[at].id).filter(|_| is_a_nexus);
        self.mistaken_for
            .or_else(|| earlier.find(|sketch| self.edit.sketches[*sketch].number.is_some()))
    }

    /// The stretches of a place's outline that can be seen through, each with the place beyond if
    /// there is one.
    fn gaps_of(&self, at: usize) -> Vec<(Edge, Option<usize>)> {
        let (model, place) = (&**self.edit, &self.edit.places[at]);
        let mut gaps = Vec::new();
        for way in &self.atlas.ways_of[at] {
            let own = &model.ways[*way];
            if matches!(own.kind, WayKind::Opening | WayKind::Portcullis)
                && !own.is_hidden()
                && self.atlas.is_there(model, *way)
            {
                gaps.extend(
                    own.at
                        .windows(2)
                        .map(|pair| ((pair[0], pair[1]), self.atlas.beyond(own, &place.id))),
                );
            } else if own.kind == WayKind::Slope && !place.is_room() {
                gaps.extend(own.point_in(&place.id).map(|point| (far_end(place, point).0, None)));
            }
        }
        gaps
    }

    fn walls_of(&self, at: usize) -> Vec<Edge> {
        let (place, gaps) = (
            &self.edit.places[at],
            self.gaps_of(at).into_iter().map(|(gap, _)| gap).collect::<Vec<_>>(),
        );
        place
            .outline
            .edges()
            .flat_map(|edge| without(edge, &gaps))
            .chain(place.inner_walls())
            .collect()
    }

    /// Draws what their light shows from a point. A room that they are in is drawn whole.
    pub(super) fn look(&mut self, eye: Point) {
        if self.is_fleeing || !self.has_light() || self.inside().is_err() {
            return;
        }
        let (at, frame) = (self.at(), self.edit.expedition.frame);
        if self.here().is_open_to_view() {
            self.copy_whole(at, frame);
        }
        // They cannot see into a stretched passage, or out of one;
        // and that is all that it shows of itself.
        let (mut near, mut edges, mut owners, mut next) = (vec![at], Vec::new(), Vec::new(), 0);
        while let Some(place) = near.get(next).copied() {
            let walls = self.walls_of(place);
            owners.extend(walls.iter().map(|_| Some(place)));
            edges.extend(walls);
            for (gap, beyond) in self
                .gaps_of(place)
                .into_iter()
                .filter(|(gap, _)| distance_to_segment(eye, gap.0, gap.1) < REACH)
            {
                match beyond.filter(|beyond| {
                    self.stretch_of(*beyond).is_none() && self.stretch_of(place).is_none()
                }) {
                    Some(beyond) => near.extend((!near.contains(&beyond)).then_some(beyond)),
                    None => (edges.push(gap), owners.push(None)).0,
                }
            }
            next += 1;
        }
        let (lit, walls) = sight(eye, &edges, REACH);
        for place in near
            .into_iter()
            .filter(|place| *place != at || !self.here().is_open_to_view())
            .collect::<Vec<_>>()
        {
            let floor = overlap(&self.edit.places[place].outline, &lit)
                .into_iter()
                .filter(|part| part.area() > 0.03)
                .collect();
            self.draw(
                place,
                frame,
                floor,
                walls
                    .iter()
                    .filter(|(edge, _)| owners[*edge] == Some(place))
                    .map(|(_, wall)| *wall)
                    .collect(),
                place == at && self.here().is_room(),
            );
        }
    }

    pub(super) fn copy_whole(&mut self, at: usize, frame: Frame) {
        self.draw(
            at,
            frame,
            vec![self.edit.places[at].outline.clone()],
            self.walls_of(at),
            self.edit.places[at].is_room(),
        );
    }

    /// Adds some floor and walls to their sketch of a place, with the doors and things that are on
    /// them.
    fn draw(
        &mut self,
        at: usize,
        frame: Frame,
        floor: Vec<crate::geometry::Outline>,
        walls: Vec<Edge>,
        is_entered: bool,
    ) {
        if floor.is_empty() {
            return;
        }
        let (model, place, old) = (&**self.edit, &self.edit.places[at], self.sketch_in(at, frame));
        let blank = || Sketch {
            source: Some(place.id.clone()),
            level: place.level.clone().unwrap_or_default(),
            frame,
            stretch: self.stretch_of(at),
            ..Sketch::default()
        };
        let mut sketch = old.map_or_else(blank, |old| model.sketches[old].clone());
        let is_shown = |point: Point| {
            floor.iter().any(|part| part.contains(point) || part.distance(point) < 8.0)
        };
        let gaps: Vec<Edge> = self
            .gaps_of(at)
            .into_iter()
            .map(|(gap, _)| gap)
            .filter(|(a, b)| is_shown(a.towards(*b, 0.5)))
            .collect();
        let fresh: Vec<Edge> =
            walls.into_iter().flat_map(|wall| without(wall, &sketch.walls)).collect();
        sketch.walls =
            once_over(sketch.walls.iter().flat_map(|wall| without(*wall, &gaps)).chain(fresh));
        let is_on_a_wall = |point, walls: &[Edge]| {
            walls.iter().any(|(a, b)| distance_to_segment(point, *a, *b) < 15.0)
        };
        for way in
            self.atlas.ways_of[at].iter().filter(|way| self.atlas.is_plain_to_see(model, **way))
        {
            let own = self.atlas.doorway(model, *way, place);
            let door = SeenDoor { at: own.at.clone(), kind: own.kind, secret: own.secret };
            if own.kind != WayKind::Opening
                && !own.at.is_empty()
                && own.at.iter().all(|end| is_shown(end.towards(middle_of(&own.at), 0.3)))
                && (own.kind == WayKind::Portcullis
                    || is_on_a_wall(middle_of(&own.at), &sketch.walls))
                && !sketch.doors.contains(&door)
            {
                sketch.doors.push(door);
            }
        }
        let things = place.features.iter().filter(|feature| {
            is_entered && place.is_open_to_view()
                || feature.outline.is_empty() && is_shown(feature.at)
        });
        let things: Vec<Feature> = things
            .filter_map(|feature| self.as_it_looks(at, feature))
            .filter(|thing| !sketch.features.contains(thing))
            .collect();
        sketch.features.extend(things);
        let area =
            |floor: &[crate::geometry::Outline]| floor.iter().map(|part| part.area()).sum::<f64>();
        let merged = merge(sketch.floor.iter().chain(&floor));
        if area(&merged) > place.outline.area() - 0.02 {
            sketch.floor = vec![place.outline.clone()];
        } else if area(&merged) > area(&sketch.floor) + 0.02 {
            sketch.floor = merged;
        }
        if let Some(twin) = self.taken_for(at).filter(|_| is_entered && sketch.number.is_none()) {
            (sketch.number, sketch.description) =
                (model.sketches[twin].number, model.sketches[twin].description.clone());
        } else if is_entered && sketch.number.is_none() {
            sketch.description =
                self.illusion_in(at).map_or(place.description.as_str(), Trick::illusion).into();
            sketch.number = Some(model.expedition.rooms_mapped + 1);
            self.party().rooms_mapped += 1;
        }
        match old {
            Some(old) if self.edit.sketches[old] == sketch => {}
            Some(old) => *self.edit.at(old) = sketch,
            None => _ = self.edit.push(sketch),
        }
    }

    /// A pit is drawn once it is known, and an illusion hides all but the ways out.
    fn as_it_looks(&self, at: usize, feature: &Feature) -> Option<Feature> {
        if self.illusion_in(at).is_some() && !feature.kind.marks_a_way() {
            return None;
        }
        let is_known =
            || self.trick_in(at, TrickKind::Pit).is_some_and(|pit| self.edit.tricks[pit].is_known);
        if feature.trick == Some(TrickKind::Pit) && is_known() {
            Some(feature.clone())
        } else {
            feature.as_it_looks()
        }
    }

    /// `solved`: they see through the illusion that they stand in, if there is one;
    /// or else they put their map right.
    pub(super) fn solve(&mut self) -> Result<()> {
        let illusion = self
            .trick_in(self.at(), TrickKind::IllusionRoom)
            .filter(|at| !self.edit.tricks[*at].is_known);
        let Some(illusion) = illusion else { return self.put_map_right() };
        self.edit.at::<Trick>(illusion).is_known = true;
        let truth = self.here().description.clone();
        let sketches: Vec<usize> = self.atlas.sketches_of(self.edit, &self.here().id).collect();
        for at in sketches {
            let sketch: &mut Sketch = self.edit.at(at);
            if sketch.number.is_some() {
                sketch.description.clone_from(&truth);
            }
        }
        self.look(self.point());
        self.happen("They see through the illusion", "It was an illusion");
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
        let true_frame = |outing: &mut Self, level: &str, frame: Frame, point: Point| {
            let sheets = &outing.edit.sheets;
            let own = home
                .get(frame.sheet)
                .map(|sheet| &sheets[*sheet])
                .into_iter()
                .chain(sheets.iter().rev())
                .find(|sheet| sheet.level == level);
            own.map(|sheet| sheet.frame)
                .unwrap_or_else(|| outing.add_sheet(level.into(), point, "Another level"))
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
                (sketch.frame, sketch.stretch) = (frame, None);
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
        self.happen(
            "They have worked it out, and their map is put right",
            "You put your map right",
        );
        Ok(())
    }
}
