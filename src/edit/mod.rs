//! Drawing by hand. Each stroke is an action, and none is kept that would lay one place over
//! another.

mod caves;
mod clearing;
mod dice;
mod doors;
mod doorsteps;
mod dressing;
mod erasing;
mod following;
mod joining;
mod levels;
mod moving;
mod passages;
mod phrase;
mod records;
mod rooms;
mod stairs;
pub mod tracing;
mod tricks;

use phrase::Phrase;

pub use dressing::furniture;
pub use joining::needs_joining;

use crate::dungeon::{Edit, Fault, Id, Index, Level, Model, Place, TrickKind, audit_lines};
use crate::error::{Error, Result};
use crate::generate::Rules;
use crate::generate::handiwork::{Handiwork, Leave};
use crate::generate::work::Work;
use crate::geometry::Point;
use crate::words::sentence;

pub const VERBS: [&str; 12] = [
    "draw", "label", "move", "resize", "divide", "erase", "fill", "roll", "stock", "renumber",
    "level", "join",
];

/// A drawing action while it is being worked out.
struct Pen<'a, 'b> {
    edit: &'a mut Edit<'b>,
    work: &'a Work<'a>,
    /// The level that is being drawn on.
    level: Id,
    /// What is added is the referee's, and not the dice's.
    by_hand: bool,
    has_erased_a_place: bool,
    told: Vec<String>,
}

/// Does one of the [`VERBS`], and says what it did.
pub fn act(edit: &mut Edit, rules: &Rules, verb: &str, words: &str) -> Result<Vec<String>> {
    with_pen(edit, rules, |pen| match verb {
        "level" => pen.manage_levels(words),
        "label" => pen.label(words),
        _ => pen.stroke(verb, words),
    })
}

/// Cuts stairs down from the lowest level, if no way waits for the next; and says so.
pub fn see_to_a_way_down(edit: &mut Edit, rules: &Rules) -> Result<Vec<String>> {
    let Some(lowest) = edit.lowest() else { return Ok(Vec::new()) };
    if edit.ways.iter().any(|way| way.waits_for(lowest.depth + 1)) {
        return Ok(Vec::new());
    }
    let level = lowest.id.clone();
    with_pen(edit, rules, |pen| pen.on(&level, Pen::cut_a_way_down))
}

fn with_pen(
    edit: &mut Edit,
    rules: &Rules,
    draw: impl FnOnce(&mut Pen) -> Result<()>,
) -> Result<Vec<String>> {
    let (seed, name) = (edit.seed.clone(), edit.action_name());
    let work = Work { rules, seed: &seed, name, step: &|| () };
    let mut pen = Pen {
        edit,
        work: &work,
        level: Id::new(),
        by_hand: false,
        has_erased_a_place: false,
        told: Vec::new(),
    };
    draw(&mut pen)?;
    pen.aim_maps()?;
    pen.edit
        .validate()
        .map_err(|error| Error::new(error.to_string(), "draw it in smaller parts"))?;
    Ok(pen.told.iter().map(|words| sentence(words)).collect())
}

impl Pen<'_, '_> {
    fn stroke(&mut self, verb: &str, words: &str) -> Result<()> {
        let phrase = Phrase::read(verb, words)?;
        let is_on_a_place =
            ["move", "resize"].contains(&verb) || verb == "erase" && phrase.points.is_empty();
        let place = is_on_a_place.then(|| self.edit.room_called(&phrase.subject)).transpose()?;
        let level = place.map_or(Some(&phrase.subject), |place| place.level.as_ref());
        let level = level.ok_or_else(|| {
            Error::new("the surface is not on the map", "name a room, such as 1-12")
        })?;
        let id = place.map(|place| place.id.clone()).unwrap_or_default();
        self.level = self.edit.level_called(level)?.id.clone();
        if !["move", "resize"].contains(&verb) {
            phrase.points.iter().try_for_each(|point| self.on_the_sheet(*point))?;
        }
        self.by_hand = verb == "draw";
        let known = self.flaws().len();
        if ["fill", "roll", "stock", "join"].contains(&verb) {
            let handiwork = Handiwork::of(self.edit);
            let leave = self.leave_to_the_dice(verb, &phrase)?;
            handiwork.check_spared(self.edit, leave)?;
        } else {
            let locked = Handiwork::among(self.edit, |place| place.is_locked);
            self.mark(verb, &phrase, &id)?;
            // What lies round a locked room may be erased, though its doors go too.
            let erases_floors = verb == "erase" && phrase.points.len() != 1;
            locked.check_nothing_erased(self.edit, !erases_floors && !self.has_erased_a_place)?;
        }
        match self.flaws().get(known) {
            Some(flaw) => Err(Error::new(
                format!("that cannot be drawn: {}", flaw.message()),
                "draw it a little aside",
            )),
            None => Ok(()),
        }
    }

    fn leave_to_the_dice(&mut self, verb: &str, phrase: &Phrase) -> Result<Leave> {
        match verb {
            "fill" => self
                .fill(&phrase.name, phrase.area("fill 1 crypts 2,2 20,18")?)
                .map(|()| Leave::JoinOn),
            "roll" => self.roll().map(|()| Leave::JoinOn),
            "join" => self.join_up().map(|()| Leave::JoinOn),
            _ => self.stock().map(|()| Leave::FillBlanks),
        }
    }

    /// A mark of the referee's own. `id` is empty unless it is on a place that they named.
    fn mark(&mut self, verb: &str, phrase: &Phrase, id: &Id) -> Result<()> {
        match verb {
            "draw" => self.draw(phrase),
            "move"
                if phrase.points.len() == 2
                    && self.nudge(id, phrase.points[0], phrase.points[1])? =>
            {
                Ok(())
            }
            "move" if phrase.points.len() == 2 => self.shift(id, phrase.points[0]),
            "move" => self.shift(id, phrase.exactly::<1>("move 1-4 2,0")?[0]),
            "resize" => self.resize(id, phrase.area("resize 1-4 2,2 8,6")?),
            "divide" => self.divide(phrase.exactly("divide 1 5,2 5,8")?),
            "erase" if phrase.points.is_empty() => self.erase(id),
            "erase" if phrase.points.len() == 2 => self.erase_area(phrase.area("erase 1 2,2 8,6")?),
            "erase" => self.erase_at(phrase.exactly::<1>("erase 1 4.5,3.5")?[0]),
            _ => {
                self.renumber();
                Ok(())
            }
        }
    }

    /// A place that the referee has changed is theirs from then on, and the dice spare it.
    fn claim(&mut self, id: &str) {
        if self.edit.place(id).level.is_some() {
            self.place_mut(id).is_drawn = true;
        }
    }

    fn draw(&mut self, phrase: &Phrase) -> Result<()> {
        let name = phrase.name.as_str();
        let trick = TrickKind::ALL
            .iter()
            .find(|kind| kind.word() == name || name == "slope" && kind.word() == "gentle-slope");
        match name {
            "room" | "round" | "round-room" | "polygon" | "cave" => self.room(phrase),
            "passage" => self.passage(phrase),
            _ if doors::KINDS.contains(&name) => self.door(name, phrase.one()?).map(drop),
            _ if stairs::KINDS.contains(&name) => self.stairs(phrase),
            _ => match trick {
                Some(kind) => self.trick(*kind, phrase),
                None => self.furnish(phrase),
            },
        }
    }

    /// What is wrong with the level that no drawing may leave.
    fn flaws(&self) -> Vec<Fault> {
        let mut faults = audit_lines(&Index::new(self.edit), self.sheet());
        faults.retain(|fault| !fault.is_a_warning());
        faults
    }

    fn sheet(&self) -> &Level {
        &self.edit.levels[self.position()]
    }

    fn position(&self) -> usize {
        self.edit.levels.iter().position(|level| level.id == self.level).unwrap_or_default()
    }

    fn on_the_sheet(&self, point: Point) -> Result<()> {
        let Level { id, size: [width, height], .. } = self.sheet();
        match self.sheet().bounds().contains(point) {
            true => Ok(()),
            false => Err(Error::new(
                format!("that runs off the sheet of level {id}"),
                "keep to the paper, or give the level a larger sheet",
            )
            .when_typed(format!(
                "keep between 0,0 and {width},{height}, or give the level a larger sheet"
            ))),
        }
    }

    fn places(&self) -> impl Iterator<Item = &Place> {
        self.edit.places.iter().filter(|place| place.level.as_ref() == Some(&self.level))
    }

    fn floor_at(&self, point: Point) -> Option<&Place> {
        self.edit.places.iter().find(|place| {
            place.level.as_ref() == Some(&self.level) && place.outline.contains(point)
        })
    }

    fn floor_under(&self, point: Point) -> Result<Place> {
        self.floor_at(point)
            .cloned()
            .ok_or_else(|| Error::new("that is solid rock", "choose a spot on a floor"))
    }

    /// Does some drawing on another level.
    fn on<T>(&mut self, level: &str, draw: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.level, level.into());
        let done = draw(self);
        self.level = own;
        done
    }

    fn tell(&mut self, words: impl Into<String>) {
        self.told.push(words.into());
    }

    fn name_of(&self, id: &str) -> String {
        self.edit.spoken_of(self.edit.place(id))
    }

    /// A map whose hoard has been erased, or that has just been stocked, is given one.
    fn aim_maps(&mut self) -> Result<()> {
        let mut magic = self
            .edit
            .places
            .iter()
            .flat_map(|place| &place.treasure)
            .flat_map(|hoard| &hoard.magic);
        if magic.any(|magic| magic.is_map() && magic.leads_to.is_none()) {
            let mut after = Model::clone(self.edit);
            crate::generate::aim_maps(
                &mut self.work.roller("maps", 1),
                &mut after.places,
                self.work.rules.silver_to_gold,
            )?;
            self.edit.adopt(after);
        }
        Ok(())
    }
}
