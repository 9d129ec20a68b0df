//! Furniture, water and labels; and rubbing things out.

use super::Pen;
use super::phrase::{Phrase, point};
use crate::dungeon::{Feature, FeatureKind, Id, Label, Level, MOST_TEXT, Place, WayKind};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, bearing, cut, middle_of, overlap, rect};
use crate::words::{counted, with_article};

/// The kinds that cover an area.
const SPREADS: [FeatureKind; 3] = [FeatureKind::Water, FeatureKind::Chasm, FeatureKind::Dais];

/// What can be stood on a floor.
pub fn furniture() -> impl Iterator<Item = FeatureKind> {
    let stands =
        |kind: &FeatureKind| *kind >= FeatureKind::Pool || [FeatureKind::Mosaic, FeatureKind::Bridge].contains(kind);
    FeatureKind::ALL.iter().copied().filter(stands)
}

impl Pen<'_, '_> {
    pub(super) fn furnish(&mut self, phrase: &Phrase) -> Result<()> {
        let kind = furniture().chain(SPREADS).find(|kind| kind.word() == phrase.name).ok_or_else(|| {
            let known: Vec<&str> = furniture().chain(SPREADS).map(FeatureKind::word).collect();
            Error::new(
                format!("there is nothing called \"{}\" to draw", phrase.name),
                format!(
                    "draw a room, round, polygon, cave, passage, door, stairs or any trick; or one of: {}",
                    known.join(", ")
                ),
            )
        })?;
        if SPREADS.contains(&kind) {
            return self.spread(kind, phrase.area(&format!("draw {} {} 2,2 8,6", self.level, kind.word()))?);
        }
        let at = phrase.one()?;
        let place = self.floor_under(at)?;
        let feature = Feature::new(kind, at).facing(bearing(phrase.numbers.first().copied().unwrap_or(180.0), 1.0));
        self.place_mut(&place.id).features.push(feature);
        self.tell(format!("Put {} in {}", with_article(kind.word()), place.in_the_key()));
        Ok(())
    }

    fn spread(&mut self, kind: FeatureKind, area: Bounds) -> Result<()> {
        let shape = match kind {
            FeatureKind::Dais => rect(area.min, area.max),
            _ => super::rooms::cave(&mut self.work.stream("shore"), &[area.min, area.max], self.sheet().bounds()),
        };
        let places = self.under(&shape);
        if places.is_empty() {
            return Err(Error::new("that is solid rock", "drag it over a floor"));
        }
        for place in places {
            let parts = overlap(&shape, &place.outline).into_iter().map(|part| Feature::spread(kind, part));
            self.place_mut(&place.id).features.extend(parts);
        }
        self.tell(format!("Drew the {}", kind.word()));
        Ok(())
    }

    /// `label LEVEL POINT TEXT`
    pub(super) fn label(&mut self, words: &str) -> Result<()> {
        let [level, at, text] = words.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return Err(Error::new(
                "a label takes a level, a point and some words",
                "write it like: label 1 12,4 The Old Mine",
            ));
        };
        self.level = self.edit.levels_called(Some(level))?[0].id.clone();
        let at = point(at.trim_end_matches(':'))?;
        self.on_the_sheet(at)?;
        if text.chars().count() > MOST_TEXT {
            return Err(Error::new(
                "that label is too long",
                format!("keep it to {MOST_TEXT} letters, and put the rest in a note"),
            ));
        }
        let position = self.position();
        self.edit.at::<Level>(position).labels.push(Label { at, text: text.into() });
        self.tell(format!("Wrote \"{text}\" on level {}", self.level));
        Ok(())
    }

    /// Moves the piece of furniture that is at `grip`. False if there is none.
    pub(super) fn nudge(&mut self, id: &str, by: Point, grip: Point) -> Result<bool> {
        let is_it = |feature: &Feature| {
            furniture().any(|kind| kind == feature.kind) && feature.bounds().grown(8).contains(grip)
        };
        let Some(at) = self.edit.place(id).features.iter().rposition(is_it) else { return Ok(false) };
        let mut feature = self.place_mut(id).features.remove(at);
        feature.at = feature.at + by;
        let place = self.floor_under(feature.at)?;
        self.tell(format!("Moved the {}", feature.kind.word()));
        self.place_mut(&place.id).features.push(feature);
        Ok(true)
    }

    pub(super) fn erase(&mut self, id: &str) -> Result<()> {
        self.tell(format!("Erased {}", self.name_of(id)));
        self.remove_place(id)
    }

    /// The uppermost thing at a point: a label, a door, a trick, a way to another level, furniture, or the place itself.
    pub(super) fn erase_at(&mut self, point: Point) -> Result<()> {
        let is_on_it = |label: &Label| {
            (label.at.y - point.y).abs() < 40
                && (label.at.x - point.x).abs() < 30 + 12 * label.text.chars().count() as i32
        };
        if let Some(label) = self.sheet().labels.iter().rposition(is_on_it) {
            let position = self.position();
            let label = self.edit.at::<Level>(position).labels.remove(label);
            self.tell(format!("Erased the label \"{}\"", label.text));
            return Ok(());
        }
        if let Some(way) = self.door_at(point, 20.0).cloned() {
            let is_a_passages =
                way.to.as_ref().is_some_and(|to| [to, &way.from].iter().any(|id| !self.edit.place(id).is_room()));
            if is_a_passages && way.kind != WayKind::Opening {
                return self.door("opening", middle_of(&way.at)).map(drop);
            }
            self.remove_way(&way.id);
            self.tell("Walled it up");
            return Ok(());
        }
        let place = self
            .floor_under(point)
            .map_err(|_| Error::new("there is nothing there to erase", "choose a room, a door or a symbol"))?;
        let covers = |feature: &Feature| {
            if feature.outline.is_empty() {
                Bounds::about(feature.at, feature.bounds().size().min(Point::new(110, 110)).max(Point::new(40, 40)))
                    .contains(point)
                    || feature.kind == FeatureKind::Stairs && feature.bounds().contains(point)
            } else {
                feature.outline.contains(point)
            }
        };
        let Some((at, feature)) = place
            .features
            .iter()
            .enumerate()
            .filter(|(_, feature)| covers(feature))
            .max_by_key(|(_, feature)| feature.kind)
        else {
            return self.erase(&place.id);
        };
        let way = self
            .ways_of(&place.id)
            .into_iter()
            .find(|way| way.at.is_empty() && way.point_in(&place.id).is_some_and(|end| feature.marks_a_way_at(end)));
        match (way, feature.trick) {
            (Some(way), _) => {
                self.remove_way(&way.id);
                self.tell(format!("Erased the {}, at both ends", way.noun()));
            }
            (None, Some(kind))
                if self.edit.tricks.iter().any(|trick| trick.kind == kind && trick.places.contains(&place.id)) =>
            {
                self.dissolve(|trick| trick.kind == kind && trick.places.contains(&place.id));
            }
            _ => {
                self.place_mut(&place.id).features.remove(at);
                self.tell(format!("Erased the {}", feature.kind.word()));
            }
        }
        Ok(())
    }

    /// Each place that lies wholly in an area, and as much of each passage as does. What is locked stays.
    pub(super) fn erase_area(&mut self, area: Bounds) -> Result<()> {
        let shape = rect(area.min, area.max);
        let is_inside = |place: &Place| place.outline.points().all(|point| area.contains(point));
        let doomed: Vec<Place> = self
            .under(&shape)
            .into_iter()
            .filter(|place| !place.is_locked && (is_inside(place) || self.yields(place)))
            .collect();
        if doomed.is_empty() {
            return Err(Error::new(
                "no passage and no whole room lies in that area",
                "take in the whole of a room to erase it",
            ));
        }
        for place in &doomed {
            let rest = cut(&place.outline, [&shape]).into_iter().filter(|piece| piece.area() > 0.3).collect();
            let ids: Vec<Id> = self.reshape(&place.id, rest)?;
            ids.iter().for_each(|id| self.rehang_or_wall_up(id));
        }
        let rooms = doomed.iter().filter(|place| place.is_room()).count();
        self.tell(format!(
            "Erased {} and {}",
            counted(rooms, "room", "rooms"),
            counted(doomed.len() - rooms, "stretch of passage", "stretches of passage")
        ));
        Ok(())
    }
}
