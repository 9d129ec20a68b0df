//! Furniture, water and labels.

use super::Pen;
use super::phrase::{Phrase, point};
use crate::dungeon::{Feature, FeatureKind, Label, Level, MOST_TEXT};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, bearing, overlap};
use crate::words::with_article;

/// The kinds that cover an area.
const SPREADS: [FeatureKind; 3] = [FeatureKind::Water, FeatureKind::Chasm, FeatureKind::Dais];

/// What can be stood on a floor.
pub fn furniture() -> impl Iterator<Item = FeatureKind> {
    let stands = |kind: &FeatureKind| {
        *kind >= FeatureKind::Pool || [FeatureKind::Mosaic, FeatureKind::Bridge].contains(kind)
    };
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
            return self.spread(
                kind,
                phrase.area(&format!("draw {} {} 2,2 8,6", self.level, kind.word()))?,
            );
        }
        let at = phrase.one()?;
        let place = self.floor_under(at)?;
        let feature = Feature::new(kind, at)
            .facing(bearing(phrase.numbers.first().copied().unwrap_or(180.0), 1.0));
        self.place_mut(&place.id).features.push(feature);
        self.claim(&place.id);
        self.tell(format!("Put {} in {}", with_article(kind.word()), self.edit.spoken_of(&place)));
        Ok(())
    }

    fn spread(&mut self, kind: FeatureKind, area: Bounds) -> Result<()> {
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
        self.tell(format!("Drew the {}", kind.word()));
        Ok(())
    }

    /// `label LEVEL POINT TEXT`, or `label LEVEL move POINT POINT`
    pub(super) fn label(&mut self, words: &str) -> Result<()> {
        let [level, at, text] = words.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return Err(Error::new(
                "a label takes a level, a point and some words",
                "write it like: label 1 12,4 The Old Mine",
            ));
        };
        self.level = self.edit.level_called(level)?.id.clone();
        if at.eq_ignore_ascii_case("move") {
            return self.move_label(
                Phrase::read("label", words)?.exactly(&format!("label {level} move 12,4 15,6"))?,
            );
        }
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

    fn move_label(&mut self, [from, to]: [Point; 2]) -> Result<()> {
        let label = self
            .label_at(from)
            .ok_or_else(|| Error::new("there is no label there", "take it by its words"))?;
        let Label { at, text } = self.sheet().labels[label].clone();
        let at = at + (to - from);
        self.on_the_sheet(at)?;
        let position = self.position();
        self.edit.at::<Level>(position).labels[label].at = at;
        self.tell(format!("Moved the label \"{text}\""));
        Ok(())
    }

    /// Moves the piece of furniture that is at `grip`. False if there is none.
    pub(super) fn nudge(&mut self, id: &str, by: Point, grip: Point) -> Result<bool> {
        let is_it = |feature: &Feature| {
            furniture().any(|kind| kind == feature.kind) && feature.bounds().grown(8).contains(grip)
        };
        let Some(at) = self.edit.place(id).features.iter().rposition(is_it) else {
            return Ok(false);
        };
        let mut feature = self.place_mut(id).features.remove(at);
        feature.at = feature.at + by;
        let place = self.floor_under(feature.at)?;
        self.tell(format!("Moved the {}", feature.kind.word()));
        self.place_mut(&place.id).features.push(feature);
        self.claim(id);
        self.claim(&place.id);
        Ok(true)
    }
}
