//! The one rule that every roll of the dice is held to: it spares what the referee made.
//!
//! The walls, doors, furniture and tricks of such a place always stay.
//!
//! | The place is | Its words and contents | New doors and stairs |
//! |---|---|---|
//! | drawn | may be rolled | may be cut |
//! | edited or noted | stay, but blanks are filled if that is asked for | only to join it on |
//! | locked | stay | never |

use std::collections::BTreeSet;

use crate::dungeon::{End, Index, Model, Place, PlaceId, TrickKind, Way, WayId};
use crate::error::{Error, Result};

/// What the dice have been asked to do to places that are edited or noted.
#[derive(Clone, Copy, PartialEq)]
pub enum Leave {
    Nothing,
    FillBlanks,
    JoinOn,
}

/// A copy of what the referee has made, to hold a later dungeon against.
pub struct Handiwork(Vec<Piece>);

struct Piece {
    place: Place,
    ways: Vec<Way>,
    tricks: Vec<TrickKind>,
}

impl Place {
    pub fn is_handiwork(&self) -> bool {
        self.marks.is_drawn || self.is_the_referees()
    }

    /// Whether the dice may stock it when they are asked to stock what is empty.
    pub fn is_blank(&self) -> bool {
        !self.marks.is_locked
            && !self.marks.is_stocked_by_hand
            && self.stock.creatures.is_empty()
            && self.stock.treasure.is_none()
    }

    /// A blank room that the dice have never been rolled for, since they describe whatever they
    /// stock.
    pub fn awaits_stocking(&self) -> bool {
        let is_the_referees_work = self.marks.is_drawn && self.marks.is_described_by_hand;
        let is_new = self.description.is_empty() || is_the_referees_work;
        self.is_room() && self.is_blank() && is_new
    }
}

impl Handiwork {
    pub fn of(model: &Model) -> Self {
        Self::among(model, Place::is_handiwork)
    }

    pub fn among(model: &Model, counts: impl Fn(&Place) -> bool) -> Self {
        let places: Vec<&Place> = model.places.iter().filter(|place| counts(place)).collect();
        if places.is_empty() {
            return Self(Vec::new());
        }
        let index = Index::new(model);
        let piece = |place: &Place| Piece {
            place: place.clone(),
            ways: index.ways_of(place).iter().map(|way| (*way).clone()).collect(),
            tricks: index.tricks_of(place).map(|trick| trick.kind).collect(),
        };
        Self(places.into_iter().map(piece).collect())
    }

    /// Refuses a dungeon in which the dice have broken the rule.
    pub fn check_spared(&self, after: &Model, leave: Leave) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let index = Index::new(after);
        match self.0.iter().find(|piece| !piece.is_spared(&index, leave)) {
            Some(piece) => Err(Error::new(
                format!(
                    "the dice could not do that without changing {}, which is yours",
                    after.spoken_of(&piece.place)
                ),
                "draw it by hand",
            )),
            None => Ok(()),
        }
    }

    /// Refuses a stroke of the pencil that has taken furniture from one of these places;
    /// or, if they count, doors.
    pub fn check_nothing_erased(&self, after: &Model, doors_count: bool) -> Result<()> {
        let ways: BTreeSet<&WayId> =
            after.ways.iter().filter(|_| !self.0.is_empty()).map(|way| &way.id).collect();
        let has_lost = |piece: &&Piece| {
            after.place(&piece.place.id).features.len() < piece.place.features.len()
                || doors_count && piece.ways.iter().any(|way| !ways.contains(&way.id))
        };
        self.0.iter().find(has_lost).map_or(Ok(()), |piece| Err(locked(&piece.place)))
    }
}

pub fn locked(place: &Place) -> Error {
    Error::new(
        format!("{} is locked, and nothing is taken from it", place.in_the_key()),
        "unlock it first",
    )
}

impl Piece {
    fn is_spared(&self, index: &Index, leave: Leave) -> bool {
        let old = &self.place;
        let Some(new) = index.find(&old.id) else { return false };
        let ways = index.ways_of(new);
        let keeps_its_lines = new.outline == old.outline
            && new.walls == old.walls
            && old.features.iter().all(|feature| new.features.contains(feature))
            && self
                .ways
                .iter()
                .all(|way| ways.iter().any(|other| is_as_it_was(way, other, &old.id)))
            && self.tricks.iter().all(|kind| index.tricks_of(new).any(|trick| trick.kind == *kind));
        if !old.is_the_referees() {
            return keeps_its_lines;
        }
        let may_fill = leave == Leave::FillBlanks && old.is_blank();
        let may_join = leave == Leave::JoinOn && !old.marks.is_locked;
        let has_words = old.name.is_some() || !old.description.is_empty();
        keeps_its_lines
            && new.marks.notes == old.marks.notes
            && (new.name == old.name && new.description == old.description
                || may_fill && !has_words)
            && (new.stock.creatures == old.stock.creatures
                && new.stock.treasure == old.stock.treasure
                || may_fill)
            && (new.features.len() == old.features.len() || may_fill || may_join)
            && (ways.len() == self.ways.len() || may_join)
    }
}

/// As seen from one of its places. One that waited for a level may have had to wind to reach it.
fn is_as_it_was(old: &Way, new: &Way, here: &PlaceId) -> bool {
    new.at == old.at
        && new.point_in(here) == old.point_in(here)
        && (new.kind == old.kind || old.end == Some(End::Unbuilt))
        && new.secret == old.secret
        && new.locked == old.locked
        && new.one_way == old.one_way
}
