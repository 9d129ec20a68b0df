//! What the party draws on its map, by the light that it has.

use super::mapping::far_end;
use super::outing::Outing;
use crate::dungeon::{Feature, Frame, SeenDoor, Sketch, Trick, TrickKind, WayKind, railed, rails};
use crate::geometry::{
    Edge, Point, distance_to_segment, merge, middle_of, once_over, overlap, sight, without,
};

/// How far a light shows: forty feet.
const REACH: f64 = 400.0;

impl Outing<'_, '_> {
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
        let model = &**self.edit;
        let place = &self.edit.places[at];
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
        for (beyond, brink) in self.brinks_of(at) {
            let ways = self.atlas.ways_of[at].iter().map(|way| &model.ways[*way]);
            gaps.extend(railed(&brink, ways).into_iter().map(|edge| (edge, Some(beyond))));
        }
        gaps
    }

    /// The places that one sees into over a rail, each with the edges between them.
    fn brinks_of(&self, at: usize) -> Vec<(usize, Vec<Edge>)> {
        let place = &self.edit.places[at];
        let others = if place.height.is_some() { &self.edit.places[..] } else { &[] };
        let brinks = others.iter().map(|other| place.brink_with(other)).enumerate();
        brinks.filter(|(_, brink)| !brink.is_empty()).collect()
    }

    fn rails_round(&self, at: usize) -> impl Iterator<Item = Feature> {
        self.brinks_of(at).into_iter().flat_map(move |(beyond, _)| {
            // Both sides draw the higher one's, so that they are the same.
            let [own, other] = [at, beyond].map(|place| &self.edit.places[place]);
            let brink =
                if own.rise_to(other) < 0 { own.brink_with(other) } else { other.brink_with(own) };
            rails(railed(&brink, self.atlas.ways_of[at].iter().map(|way| &self.edit.ways[*way])))
        })
    }

    fn walls_of(&self, at: usize) -> Vec<Edge> {
        let place = &self.edit.places[at];
        let gaps = self.gaps_of(at).into_iter().map(|(gap, _)| gap).collect::<Vec<_>>();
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
        let at = self.at();
        let frame = self.edit.expedition.frame;
        if self.here().is_open_to_view() {
            self.copy_whole(at, frame);
        }
        // They cannot see into a stretched passage, or out of one;
        // and that is all that it shows of itself.
        let mut near = vec![at];
        let mut edges = Vec::new();
        let mut owners = Vec::new();
        let mut next = 0;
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
        let model = &**self.edit;
        let place = &self.edit.places[at];
        let old = self.sketch_in(at, frame);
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
                || !place.is_room() && feature.outline.points().any(is_shown)
        });
        let things: Vec<Feature> = things
            .filter_map(|feature| self.as_it_looks(at, feature))
            .chain(self.rails_round(at).filter(|_| is_entered))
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
            sketch.number = model.sketches[twin].number;
            sketch.description = model.sketches[twin].description.clone();
        } else if is_entered && sketch.number.is_none() {
            sketch.description = self
                .illusion_in(at)
                .map_or_else(|| place.glance(), |trick| trick.semblance.clone());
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
}
