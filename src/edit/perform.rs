//! Hands each stroke to its rule, and holds it to the audit and to the referee's work.

use super::pen::{Pen, area_of, with_pen};
use crate::action::{LevelAction, PencilAction, Stroke};
use crate::dungeon::{Edit, PlaceId, PlaceKind, place_is_gone};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::generate::Rules;
use crate::generate::handiwork::{Handiwork, Leave};
use crate::geometry::Point;

const MOST_POINTS: usize = 400;

pub fn draw(edit: &mut Edit, rules: &Rules, action: &PencilAction) -> Result<Vec<PencilEvent>> {
    with_pen(edit, rules, |pen| {
        pen.turn_to(&action.level)?;
        pen.check_and_make(&action.stroke)
    })
}

pub fn manage_levels(
    edit: &mut Edit,
    rules: &Rules,
    action: &LevelAction,
) -> Result<Vec<PencilEvent>> {
    with_pen(edit, rules, |pen| pen.manage_levels(action))
}

/// Cuts stairs down from the lowest level, if no way waits for the next.
pub fn see_to_a_way_down(edit: &mut Edit, rules: &Rules) -> Result<Vec<PencilEvent>> {
    let Some(lowest) = edit.lowest() else { return Ok(Vec::new()) };
    if edit.ways.iter().any(|way| way.waits_for(lowest.depth + 1)) {
        return Ok(Vec::new());
    }
    let level = lowest.id.clone();
    with_pen(edit, rules, |pen| pen.on(&level, Pen::cut_a_way_down))
}

impl Stroke {
    /// Those that must lie on the sheet.
    fn points(&self) -> &[Point] {
        match self {
            Self::Room { points }
            | Self::Cave { points }
            | Self::Passage { points, .. }
            | Self::Erase { points } => points,
            Self::Spread { points, .. } | Self::Divide { points } | Self::Fill { points, .. } => {
                points
            }
            Self::Round { at, .. }
            | Self::Polygon { at, .. }
            | Self::Door { at, .. }
            | Self::Wall { at }
            | Self::Stairs { at, .. }
            | Self::Trick { at, .. }
            | Self::Furniture { at, .. }
            | Self::Label { at, .. } => std::slice::from_ref(at),
            _ => &[],
        }
    }

    /// What it may do to the referee's work, if it is left to the dice.
    fn leave(&self) -> Option<Leave> {
        match self {
            Self::Fill { .. } | Self::Roll | Self::Join => Some(Leave::JoinOn),
            Self::Stock => Some(Leave::FillBlanks),
            _ => None,
        }
    }

    /// Whether it only alters what is there, so that any passage dug for it is not handiwork.
    fn only_alters(&self) -> bool {
        matches!(
            self,
            Self::Move { .. }
                | Self::Resize { .. }
                | Self::Divide { .. }
                | Self::ErasePlace { .. }
                | Self::Erase { .. }
        )
    }
}

impl Pen<'_, '_> {
    fn check_and_make(&mut self, stroke: &Stroke) -> Result<()> {
        if stroke.points().len() > MOST_POINTS {
            return Err(Error::new(
                format!("a stroke has {MOST_POINTS} points at most"),
                "draw it in parts",
            ));
        }
        stroke.points().iter().try_for_each(|point| self.on_the_sheet(*point))?;
        let known = self.flaws();
        if let Some(leave) = stroke.leave() {
            let handiwork = Handiwork::of(self.edit);
            self.make(stroke)?;
            handiwork.check_spared(self.edit, leave)?;
        } else {
            self.by_hand = !stroke.only_alters();
            let locked = Handiwork::among(self.edit, |place| place.marks.is_locked);
            self.make(stroke)?;
            // What lies round a locked room may be erased, though its doors go too.
            let erases_an_area = matches!(stroke, Stroke::Erase { points } if points.len() == 2);
            locked.check_nothing_erased(self.edit, !erases_an_area && !self.has_erased_a_place)?;
        }
        let flaws = self.flaws();
        let added = flaws.iter().find(|flaw| flaw.is_not_among(&known)).or(flaws.last());
        match added.filter(|_| flaws.len() > known.len()) {
            Some(flaw) => Err(Error::new(
                format!("that cannot be drawn: {}", flaw.message()),
                "draw it a little aside",
            )),
            None => Ok(()),
        }
    }

    fn make(&mut self, stroke: &Stroke) -> Result<()> {
        match stroke {
            Stroke::Room { points } => self.room(PlaceKind::Room, points),
            Stroke::Cave { points } => self.room(PlaceKind::Cavern, points),
            Stroke::Round { at, radius } => self.regular_room(*at, *radius, None),
            Stroke::Polygon { at, radius, sides } => self.regular_room(*at, *radius, Some(*sides)),
            Stroke::Passage { points, width } => self.passage(points, *width),
            Stroke::Door { door, at } => self.door(*door, *at).map(drop),
            Stroke::Wall { at } => self.wall_up(*at),
            Stroke::Stairs { stairs, at, to } => self.stairs(*stairs, *at, to),
            Stroke::Trick { trick, at, other, to, seems } => {
                self.trick(*trick, *at, *other, to, *seems)
            }
            Stroke::Furniture { thing, at, facing } => self.furnish(*thing, *at, *facing),
            Stroke::Spread { thing, points } => self.spread(*thing, area_of(*points)?),
            Stroke::Label { at, text } => self.label(*at, text),
            Stroke::MoveLabel { points } => self.move_label(*points),
            Stroke::Move { place, by, grip } => {
                self.check_is_here(place)?;
                match grip {
                    Some(grip) if self.nudge(place, *by, *grip)? => Ok(()),
                    _ => self.shift(place, *by),
                }
            }
            Stroke::Resize { place, points } => {
                self.check_is_here(place)?;
                self.resize(place, area_of(*points)?)
            }
            Stroke::Divide { points } => self.divide(*points),
            Stroke::ErasePlace { place } => {
                self.check_is_here(place)?;
                self.erase(place)
            }
            Stroke::Erase { points } => match points[..] {
                [point] => self.erase_at(point),
                [one, other] => self.erase_area(area_of([one, other])?),
                _ => Err(Error::new(
                    "that takes 1 point, or 2",
                    "give a spot, or two opposite corners",
                )),
            },
            Stroke::Fill { district, points } => self.fill(*district, area_of(*points)?),
            Stroke::Roll => self.roll(),
            Stroke::Stock => self.stock(),
            Stroke::Join => self.join_up(),
            Stroke::Renumber => {
                self.renumber();
                Ok(())
            }
        }
    }

    fn check_is_here(&self, id: &PlaceId) -> Result<()> {
        if self.places().any(|place| place.id == *id) { Ok(()) } else { Err(place_is_gone()) }
    }
}
