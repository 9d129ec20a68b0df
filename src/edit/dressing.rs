//! Furniture, water and labels.

use super::pen::Pen;
use crate::dungeon::{Feature, FeatureKind, Label, Level, MOST_TEXT, PlaceId};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::geometry::{Bounds, Point, bearing, overlap};
use crate::words::on_one_line;

/// The kinds that cover an area.
pub const SPREADS: [FeatureKind; 3] = [FeatureKind::Water, FeatureKind::Chasm, FeatureKind::Dais];

/// What can be stood on a floor.
pub fn furniture() -> impl Iterator<Item = FeatureKind> {
    let stands = |kind: &FeatureKind| {
        *kind >= FeatureKind::Pool || [FeatureKind::Mosaic, FeatureKind::Bridge].contains(kind)
    };
    FeatureKind::ALL.iter().copied().filter(stands)
}

impl Pen<'_, '_> {
    pub(super) fn furnish(
        &mut self,
        kind: FeatureKind,
        at: Point,
        facing: Option<f64>,
    ) -> Result<()> {
        if furniture().all(|known| known != kind) {
            return Err(Error::new(
                format!("the {} is not furniture", kind.word()),
                "choose something else",
            ));
        }
        let place = self.floor_under(at)?;
        let feature = Feature::new(kind, at).facing(bearing(facing.unwrap_or(180.0) % 360.0, 1.0));
        self.place_mut(&place.id).features.push(feature);
        self.claim(&place.id);
        self.emit(PencilEvent::Furnished { thing: kind, place: self.name_of(&place.id) });
        Ok(())
    }

    pub(super) fn spread(&mut self, kind: FeatureKind, area: Bounds) -> Result<()> {
        if !SPREADS.contains(&kind) {
            return Err(Error::new(
                format!("the {} does not cover an area", kind.word()),
                "choose something else",
            ));
        }
        let shape = match kind {
            FeatureKind::Dais => area.outline(),
            _ => super::caves::cave(
                &mut self.work.stream("shore"),
                &[area.min, area.max],
                self.sheet().bounds(),
            ),
        };
        let places = self.under(&shape);
        if places.is_empty() {
            return Err(Error::new("that is solid rock", "drag it over a floor"));
        }
        for place in places {
            let parts =
                overlap(&shape, &place.outline).into_iter().map(|part| Feature::spread(kind, part));
            self.place_mut(&place.id).features.extend(parts);
            self.claim(&place.id);
        }
        self.emit(PencilEvent::Spread(kind));
        Ok(())
    }

    pub(super) fn label(&mut self, at: Point, text: &str) -> Result<()> {
        let text = on_one_line(text);
        if text.is_empty() {
            return Err(Error::new("the label has no words yet", "write them first"));
        }
        if text.chars().count() > MOST_TEXT {
            return Err(Error::new(
                "that label is too long",
                format!("keep it to {MOST_TEXT} letters, and put the rest in a note"),
            ));
        }
        let position = self.position();
        self.edit.at::<Level>(position).labels.push(Label { at, text: text.clone() });
        self.emit(PencilEvent::Labelled { text, level: self.level.clone() });
        Ok(())
    }

    /// The position of the uppermost label that covers a point.
    pub(super) fn label_at(&self, point: Point) -> Option<usize> {
        let labels = &self.sheet().labels;
        let covers = |label: &Label| {
            let half_width = 30 + 12 * label.text.chars().count() as i32;
            (label.at.y - point.y).abs() < 40 && (label.at.x - point.x).abs() < half_width
        };
        labels
            .iter()
            .rposition(|label| label.at == point)
            .or_else(|| labels.iter().rposition(covers))
    }

    pub(super) fn move_label(&mut self, [from, to]: [Point; 2]) -> Result<()> {
        let label = self
            .label_at(from)
            .ok_or_else(|| Error::new("there is no label there", "take it by its words"))?;
        let Label { at, text } = self.sheet().labels[label].clone();
        let at = at + (to - from);
        self.on_the_sheet(at)?;
        let position = self.position();
        self.edit.at::<Level>(position).labels[label].at = at;
        self.emit(PencilEvent::LabelMoved { text });
        Ok(())
    }

    /// Moves the piece of furniture that is at `grip`. False if there is none.
    pub(super) fn nudge(&mut self, id: &PlaceId, by: Point, grip: Point) -> Result<bool> {
        let is_it = |feature: &Feature| {
            furniture().any(|kind| kind == feature.kind) && feature.bounds().grown(8).contains(grip)
        };
        let Some(at) = self.edit.place(id).features.iter().rposition(is_it) else {
            return Ok(false);
        };
        let mut feature = self.place_mut(id).features.remove(at);
        feature.at = feature.at + by;
        let place = self.floor_under(feature.at)?;
        self.emit(PencilEvent::ThingMoved(feature.kind));
        self.place_mut(&place.id).features.push(feature);
        self.claim(id);
        self.claim(&place.id);
        Ok(true)
    }
}
