//! A level under construction: its sheet is widened, and passages run to the working edge and stop.
//! Later it is finished.

use super::layout::{
    self, Access, Cell, Character, Door, Draft, EAST, Gate, Ground, SOUTH, block, cell,
};
use super::stack::{Stack, Storey};
use super::tricks::Wishes;
use super::work::Work;
use crate::dungeon::{End, Index, Level, Model, SIDES, Way};
use crate::error::Result;
use crate::generate::sheet::SHEET_SQUARES;
use crate::geometry::middle_of;

/// The squares by which the sheet grows.
pub const WIDENING: i32 = 20;
/// The passages run this far into the new ground.
const LEAD: i32 = 2;

/// Whether it fitted.
pub fn begin(work: &Work, model: &mut Model, position: usize) -> Result<bool> {
    let level = &model.levels[position];
    let mut stream = work.stream("construct");
    let old = cell(level.size[0], level.size[1]);
    let mut winds = if old.x <= old.y { [EAST, SOUTH] } else { [SOUTH, EAST] }.into_iter();
    let along = |wind: Cell, at: Cell| at.x * wind.x + at.y * wind.y;
    let attempt = |wind: Cell| {
        let size =
            Some(old + wind * WIDENING).filter(|size| along(wind, *size) <= *SIDES.end() as i32)?;
        let mut draft = Draft::thaw(&Index::new(model), level, size);
        let edge = along(wind, old) + LEAD;
        let course = |gate: &Gate| -> Vec<Cell> {
            (0..edge - along(wind, gate.outside)).map(|step| gate.outside + wind * step).collect()
        };
        let gates = stream.shuffled(draft.gates().into_iter().filter(|gate| gate.wind == wind));
        let is_special =
            |gate: &Gate| draft.districts[draft.spaces[gate.space].district].is_special();
        let scrapes = |at: &Cell| {
            block(*at - wind.right(), *at + wind.right()).any(|near| draft.grid.is_dug(near))
        };
        // A gate that spoils something is used only if there is no other.
        let mut gates: Vec<(bool, Gate)> = gates
            .into_iter()
            .map(|gate| {
                (gate.is_aside || is_special(&gate) || course(&gate).iter().any(scrapes), gate)
            })
            .collect();
        gates.sort_by_key(|(spoils, gate)| (*spoils, course(gate).len() / 4));
        let mut dug: Vec<Cell> = Vec::new();
        for (spoils, gate) in gates {
            let cells = course(&gate);

            let is_clear =
                cells.iter().all(|at| !draft.grid.is_dug(*at)) && (!spoils || dug.is_empty());
            let is_apart =
                dug.iter().all(|other| along(wind.right(), *other - gate.outside).abs() >= 8);
            if dug.len() < 3 && is_clear && is_apart && draft.is_usable(&gate) {
                let pieces = draft.corridor(cells.clone());
                let door = draft.door_for(&mut stream, &gate);
                draft.break_through(&gate, pieces[0], door);
                draft.dig_beside(gate.space);
                let last = cells[cells.len() - 1];
                let half = wind.right().point().scaled(0.5);
                let face = draft.aside(
                    [pieces[pieces.len() - 1]; 2],
                    Door::Open,
                    vec![last.side(wind) - half, last.side(wind) + half],
                );
                let way = draft.quirk(face);
                way.end = Some(End::Unbuilt);
                way.to_depth = Some(level.depth);
                dug.push(gate.outside);
            }
        }
        let working_edge = Some([(wind * edge).point(), (size - wind * (WIDENING - LEAD)).point()]);
        let level = Level {
            size: [size.x, size.y],
            under_construction: true,
            working_edge,
            ..level.clone()
        };
        (!dug.is_empty()).then(|| Storey::new(level, draft, Wishes::default()))
    };
    let Some(storey) = winds.find_map(attempt) else { return Ok(false) };
    work.commit(model, Stack { storeys: vec![storey], links: Vec::new() }, position).map(|()| true)
}

/// Digs districts beyond the working edge, onto the passages that stop there.
/// Says whether it fitted.
pub fn finish(work: &Work, model: &mut Model, position: usize) -> Result<bool> {
    let level = &model.levels[position];
    let index = Index::new(model);
    let size = cell(level.size[0], level.size[1]);
    let faces: Vec<Way> = index
        .ways_from(level)
        .filter(|way| way.end == Some(End::Unbuilt) && way.is_in_a_wall())
        .cloned()
        .collect();
    let mut start = Draft::thaw(&index, level, size);
    let from = level.working_edge.map_or(cell(0, 0), |[corner, _]| Cell::at(corner));
    let built: Vec<Cell> =
        block(cell(0, 0), size).filter(|at| at.x < from.x || at.y < from.y).collect();
    start.grid.change(built, Ground::Rock, Ground::Kept);
    for face in &faces {
        let place = index.place(&face.from);
        let middle = middle_of(&face.at);
        let Some(space) = index.places_on(level).iter().position(|other| other.id == place.id)
        else {
            continue;
        };
        let beyond = middle + face.outward(place).scaled(0.5);
        let piece = start.corridor([Cell::at(beyond)])[0];
        start.link([space, piece], Door::Open, face.at.clone());
        start.spaces[piece].is_loose = true;
        start.admit(piece, Access::Sides);
        start.dig_beside(space);
    }
    let sheets = f64::from((size.x - from.x) * (size.y - from.y)) / SHEET_SQUARES;
    let wishes =
        Wishes::roll(work.rules, &mut work.stream("tricks"), level.depth, sheets)?.on_one_level();
    let seed = format!("{}/{}", work.seed, work.name);
    let character = Character::of(&seed, &work.rules.palette, level, wishes.works.clone());
    let character = Character { from, centre: None, ..character };
    let draft = layout::raise(&mut work.stream("layout"), &start, &character);
    if draft.rooms().all(|room| room < draft.old) {
        return Ok(false);
    }
    let storey = Storey::new(
        Level { under_construction: false, working_edge: None, ..level.clone() },
        draft,
        wishes,
    );
    let first_new = model.ways.len();
    work.commit(model, Stack { storeys: vec![storey], links: Vec::new() }, position)?;
    // Each opening that was waiting keeps its id.
    for face in faces {
        let Some(new) = (first_new..model.ways.len())
            .find(|new| model.ways[*new].at == face.at && model.ways[*new].from == face.from)
        else {
            continue;
        };
        let new = model.ways.remove(new);
        let named = model.tricks.iter_mut().flat_map(|trick| {
            trick.states.iter_mut().flat_map(|state| &mut state.opens).chain(&mut trick.ways)
        });
        named.filter(|id| **id == new.id).for_each(|id| id.clone_from(&face.id));
        model
            .ways
            .iter_mut()
            .filter(|way| way.id == face.id)
            .for_each(|way| *way = Way { id: face.id.clone(), ..new.clone() });
    }
    Ok(true)
}
