//! The party's own map of an Underworld.
//! It is made from their sketches alone, and is all that players are given.

use serde::Serialize;

use crate::dungeon::{Feature, Model, SeenDoor, Sketch};
use crate::geometry::{Edge, Outline, Point, merge, once_over};

#[derive(Serialize)]
pub struct PartyMap<'a> {
    pub name: &'a str,
    pub sheets: Vec<PartySheet<'a>>,
}

/// All its points are where the party believes them to be.
#[derive(Serialize)]
pub struct PartySheet<'a> {
    pub number: usize,
    pub title: &'a str,
    pub floor: Vec<Outline>,
    pub walls: Vec<Edge>,
    pub doors: Vec<SeenDoor>,
    pub features: Vec<Feature>,
    pub rooms: Vec<PartyRoom<'a>>,
    pub party: Option<Point>,
}

#[derive(Serialize)]
pub struct PartyRoom<'a> {
    pub number: u32,
    pub description: &'a str,
    pub outline: Outline,
}

fn drawn(sketch: &Sketch, point: Point) -> Point {
    sketch.frame.drawn(sketch.stretch.map_or(point, |stretch| stretch.moved(point)))
}

/// Their sketch of the floor that they stand on.
/// They have none of where they have only fled, or groped in the dark.
fn underfoot(model: &Model) -> Option<&Sketch> {
    let point = model.party.point?;
    let is_under = |floor: &Outline| floor.contains(point) || floor.distance(point) < 20.0;
    model.sketches.iter().rfind(|sketch| {
        sketch.frame == model.expedition.frame
            && sketch.source.as_ref() == Some(&model.party.place)
            && sketch.floor.iter().any(is_under)
    })
}

/// All that the players may be told of how their place in an Underworld looks.
#[cfg(feature = "app")]
pub fn look_of_their_place(model: &Model) -> &str {
    match model.expedition.light {
        0 => "It is dark.",
        _ => underfoot(model).map_or("", |sketch| &sketch.description),
    }
}

impl<'a> PartyMap<'a> {
    /// The position of the sheet that they are drawing on, or else of the last.
    #[cfg(feature = "app")]
    pub fn in_hand(&self) -> Option<usize> {
        self.sheets
            .iter()
            .position(|sheet| sheet.party.is_some())
            .or(self.sheets.len().checked_sub(1))
    }

    pub fn of(model: &'a Model) -> Self {
        let mut on_sheet = vec![Vec::new(); model.sheets.len()];
        model.sketches.iter().for_each(|sketch| on_sheet[sketch.frame.sheet].push(sketch));
        let frame = model.expedition.frame;
        let party =
            model.party.point.zip(underfoot(model)).map(|(point, sketch)| drawn(sketch, point));
        let sheets = model
            .sheets
            .iter()
            .zip(on_sheet)
            .zip(1..)
            .filter(|((_, sketches), _)| !sketches.is_empty());
        let sheets = sheets.map(|((sheet, sketches), number)| {
            PartySheet::of(
                number,
                &sheet.title,
                &sketches,
                party.filter(|_| frame.sheet + 1 == number),
            )
        });
        Self { name: &model.name, sheets: sheets.collect() }
    }
}

impl<'a> PartySheet<'a> {
    /// The floors are merged, since the joins between passages would show where the pits and the
    /// secrets are.
    fn of(number: usize, title: &'a str, sketches: &[&'a Sketch], party: Option<Point>) -> Self {
        let mut floors = Vec::new();
        let mut walls = Vec::new();
        let mut doors = Vec::new();
        let mut features = Vec::new();
        let mut rooms = Vec::<PartyRoom>::new();
        for sketch in sketches {
            let at = |point: Point| drawn(sketch, point);
            floors.extend(sketch.floor.iter().map(|floor| floor.map(at)));
            walls.extend(sketch.walls.iter().map(|(a, b)| (at(*a), at(*b))));
            for door in &sketch.doors {
                let mut line: Vec<Point> = door.at.iter().copied().map(at).collect();
                if line.first() > line.last() {
                    line.reverse();
                }
                doors.push(SeenDoor { at: line, ..door.clone() });
            }
            if let Some((number, floor)) = sketch.number.zip(sketch.floor.first()) {
                // A room that they find changed is drawn afresh, over the old one.
                let outline = floor.map(at);
                for old in rooms
                    .extract_if(.., |old| old.outline.centre().distance(outline.centre()) < 30.0)
                {
                    features.retain(|thing: &Feature| !old.outline.contains(thing.at));
                }
                rooms.push(PartyRoom { number, description: &sketch.description, outline });
            }
            features.extend(sketch.features.iter().map(|thing| Feature {
                at: at(thing.at),
                outline: thing.outline.map(at),
                facing: (thing.facing.rem_euclid(360) + 90 * i16::from(sketch.frame.turns % 4))
                    % 360,
                ..thing.clone()
            }));
        }
        doors.sort_by(|a, b| a.at.cmp(&b.at));
        doors.dedup();
        features.sort_by_key(|thing| (thing.kind, thing.at));
        features.dedup();
        rooms.sort_by_key(|room| room.number);
        walls.sort_unstable();
        Self {
            number,
            title,
            floor: merge(&floors),
            walls: once_over(walls.into_iter()),
            doors,
            features,
            rooms,
            party,
        }
    }
}
