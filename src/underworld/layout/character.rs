//! What a stretch of a level is to be: which districts it has, which it lacks, and how grand each is.

use crate::dice::Stream;
use crate::underworld::districts::District::{self, Caverns, Cells, Crypts, Halls, Labyrinth, Rotunda, Temple, Warren};
use crate::underworld::districts::Size;

/// Something to be sited: one district, or several on one avenue.
pub struct Commission {
    pub districts: Vec<District>,
    pub size: Size,
}

/// The district that a level is known by. Neighbouring levels never share one.
pub fn signature(seed: &str, depth: u32) -> District {
    let order = Stream::new(seed, "signatures").shuffled([Warren, Temple, Crypts, Labyrinth, Caverns, Rotunda, Halls]);
    order[depth as usize % order.len()]
}

/// The commissions for an area of `squares`, the most important first. The last few are for any gaps.
pub fn commissions(stream: &mut Stream, squares: i32, signature: District) -> Vec<Commission> {
    let grandest = match squares {
        ..700 => 0,
        700..1300 => 1,
        _ => 2,
    };
    // A level is as much marked by what it lacks.
    let mut kinds = stream
        .shuffled([Temple, Rotunda, Halls, Crypts, Labyrinth, Cells].into_iter().filter(|kind| *kind != signature));
    kinds.truncate(kinds.len() - 2);
    for (common, chance) in [(Caverns, 75), (Warren, 85)] {
        if common != signature && stream.percent(chance) {
            kinds.insert(stream.index(2), common);
        }
    }
    kinds.insert(0, signature);
    kinds.sort_by_key(|kind| *kind == Cells);

    let formal: Vec<District> = [Temple, Rotunda, Halls].into_iter().filter(|kind| kinds.contains(kind)).collect();
    let mut wanted: Vec<Vec<District>> = kinds.iter().map(|kind| vec![*kind]).collect();
    if grandest == 2 && formal.len() > 1 && stream.percent(45) {
        wanted.retain(|one| !formal.contains(&one[0]));
        wanted.insert(0, formal);
    }
    if grandest == 0 {
        // On a scrap of paper the warren is what makes a level of it.
        wanted.insert(stream.index(2), vec![Warren]);
    } else if [Crypts, Caverns, Rotunda, Warren].contains(&signature) {
        wanted.insert(wanted.len().min(4), vec![signature]);
    }
    let sized = |districts: Vec<District>| {
        let is_chief = districts.len() > 1 || districts == [signature];
        Commission { districts, size: (grandest - stream.between(0, i32::from(!is_chief))).max(0) }
    };
    let mut all: Vec<Commission> = wanted.into_iter().map(sized).collect();
    let fillers = stream.shuffled([Rotunda, Crypts, Warren, Labyrinth]);
    let fillers =
        fillers.into_iter().chain([Cells]).filter(|kind| ![Labyrinth, Cells].contains(kind) || !kinds.contains(kind));
    all.extend(fillers.map(|kind| Commission { districts: vec![kind], size: grandest.min(1) }));
    all
}
