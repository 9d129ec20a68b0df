//! The exits of the party's place:
//! what each is called, which one is meant, and what can be done at it.

use super::atlas::{Atlas, SeenExit};
use super::outing::Outing;
use crate::action::ExitName;
use crate::dungeon::{End, FeatureKind, Model, Place, PlaceId, TrickKind, Way, WayKind};
use crate::error::{Error, Result};
use crate::event::Seeming;
use crate::geometry::middle_of;
use crate::words::wind_of;

impl Atlas {
    pub(super) fn kind(&self, model: &Model, way: usize) -> Option<TrickKind> {
        self.trick_with[way].map(|trick| model.tricks[trick].kind)
    }

    /// The way that the party would make for at an exit.
    /// In the side room of a nexus, it is where that room's own door is.
    pub(super) fn doorway<'a>(&self, model: &'a Model, way: usize, here: &Place) -> &'a Way {
        let own = &model.ways[way];
        let is_home = |other: &&Way| {
            other.varies
                && other.from == own.from
                && !other.at.is_empty()
                && here.outline.distance(middle_of(&other.at)) < 20.0
        };
        let mut others = self.ways_of[self.place(&here.id)].iter().map(|way| &model.ways[*way]);
        if own.varies && own.from != here.id { others.find(is_home).unwrap_or(own) } else { own }
    }

    /// Whether it leads out of the bottom of a pit that is here.
    pub(super) fn is_pit_door(&self, model: &Model, way: usize, here: &PlaceId) -> bool {
        self.kind(model, way) == Some(TrickKind::Pit) && model.ways[way].from == here
    }

    /// Whether the party must force it from where they are.
    pub(super) fn is_stuck(&self, model: &Model, way: usize, here: &PlaceId) -> bool {
        let own = &model.ways[way];
        let is_stubborn =
            self.kind(model, way) == Some(TrickKind::StubbornDoor) && own.from != here;
        !own.spiked
            && !own.one_way
            && !own.yields
            && (own.locked
                || own.barred && own.from != here
                || own.kind == WayKind::Portcullis
                || is_stubborn
                || own.kind == WayKind::Door && own.end == Some(End::False))
    }

    /// Whether the party sees anything at an exit.
    pub(super) fn is_plain_to_see(&self, model: &Model, way: usize) -> bool {
        let is_rolled_for =
            matches!(self.kind(model, way), Some(TrickKind::FickleDoor | TrickKind::RandomStairs));
        let is_magic = model.ways[way].kind == WayKind::Transporter
            || self.kind(model, way) == Some(TrickKind::SinkingRoom);
        !model.ways[way].is_hidden() && (is_rolled_for || self.is_there(model, way)) && !is_magic
    }

    /// What the party takes a way for.
    pub fn seeming(&self, model: &Model, way: usize, here: &Place) -> Seeming {
        let own = &model.ways[way];
        let flight = own.point_in(&here.id).and_then(|point| {
            let flight = here.features.iter().find(|flight| {
                matches!(flight.kind, FeatureKind::Stairs | FeatureKind::Sign)
                    && flight.bounds().contains(point)
                    && flight.at != point
            })?;
            Some(crate::geometry::bearing(flight.facing.into(), 1.0).dot(point - flight.at) > 0)
        });
        let goes_down = flight.unwrap_or(own.from == here.id);
        match own.kind {
            WayKind::Opening | WayKind::Slope => Seeming::Passage,
            WayKind::Door if own.secret => Seeming::SecretDoor,
            WayKind::Door => Seeming::Door,
            WayKind::Portcullis => Seeming::Portcullis,
            // It is made to look like a flight that leads up.
            WayKind::Slide => Seeming::Up { noun: "stairs" },
            _ if goes_down => Seeming::Down { noun: own.noun() },
            _ => Seeming::Up { noun: own.noun() },
        }
    }
}

/// The wind that an exit lies towards from the party; none for stairs and the like.
pub(super) fn wind(atlas: &Atlas, model: &Model, way: usize, here: &Place) -> Option<usize> {
    let door = atlas.doorway(model, way, here);
    let slope = door.point_in(&here.id).filter(|_| door.kind == WayKind::Slope && !here.is_room());
    let outward =
        if door.at.is_empty() { slope? - here.outline.centre() } else { door.outward(here) };
    Some(wind_of(outward.heading()))
}

impl Outing<'_, '_> {
    pub(super) fn exit_called(&self, name: &ExitName) -> Result<SeenExit> {
        let model = &**self.edit;
        let here = self.here();
        let fits = |exit: &SeenExit| {
            let way = self.atlas.way_of(model, exit);
            let lies_so = match name {
                ExitName::Letter(letter) => return exit.letter.eq_ignore_ascii_case(letter),
                ExitName::Wind(wanted) => {
                    let through = wind(self.atlas, model, way, here)
                        .map(|wind| model.expedition.frame.wind(wind));
                    [self.heading_for(way).0, through].contains(&Some(*wanted))
                }
                ExitName::Up => matches!(self.atlas.seeming(model, way, here), Seeming::Up { .. }),
                ExitName::Down => {
                    matches!(self.atlas.seeming(model, way, here), Seeming::Down { .. })
                }
                ExitName::Unnamed => true,
            };
            lies_so && self.atlas.is_plain_to_see(model, way)
        };
        let mut exits = self.atlas.exits(model, self.at());
        exits.retain(fits);
        let word = name.word();
        Err(Error::cannot(match (name, exits.len()) {
            (_, 1) => return Ok(exits.remove(0)),
            (ExitName::Unnamed, _) => "say which exit, by its letter".into(),
            (ExitName::Letter(_), _) => format!("{} has no exit {word}", here.in_the_key()),
            (_, 0) => format!("they see no exit {word}"),
            _ => format!("more than one exit leads {word}, so give its letter"),
        }))
    }

    /// The wind that the party would set off towards for an exit, as they believe it;
    /// and whether its end is in sight.
    fn heading_for(&self, way: usize) -> (Option<usize>, bool) {
        let model = &**self.edit;
        let here = self.here();
        let door = self.atlas.doorway(model, way, here);
        let spot = if door.at.is_empty() {
            door.point_in(&here.id).unwrap_or(self.point())
        } else {
            middle_of(&door.at)
        };
        let floors = self.sketch_here().into_iter().flat_map(|at| &model.sketches[at].floor);
        let is_lit =
            floors.into_iter().any(|floor| floor.contains(spot) || floor.distance(spot) < 12.0);
        let onward = || {
            here.walk(self.point(), spot)
                .into_iter()
                .map(|bend| bend - self.point())
                .find(|step| step.dot(*step) > 6400)
        };
        let wind = if is_lit {
            wind(self.atlas, model, way, here)
        } else {
            onward().map(|step| wind_of(step.heading()))
        };
        (wind.map(|wind| model.expedition.frame.wind(wind)), is_lit)
    }

    /// The exits as they look from where the party stands, each with its wind.
    pub(super) fn exits_in_sight(&self) -> Vec<(Option<usize>, Seeming)> {
        let model = &**self.edit;
        let here = self.here();
        let seen = self.atlas.exits(model, self.at()).into_iter().filter_map(|exit| {
            let way = self.atlas.way_of(model, &exit);
            match self.heading_for(way) {
                (wind, true) => self
                    .atlas
                    .is_plain_to_see(model, way)
                    .then(|| (wind, self.atlas.seeming(model, way, here))),
                // Whatever is at its end, they see only that it goes on.
                (wind, false) => wind.map(|_| (wind, Seeming::Passage)),
            }
        });
        seen.filter(|_| !model.expedition.in_pit).collect()
    }
}
