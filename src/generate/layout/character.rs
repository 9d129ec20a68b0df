//! What a stretch of a level is to be:
//! which districts it has, which it lacks, and how grand each is.

use super::grid::{Cell, cell};
use crate::dice::Stream;
use crate::dungeon::{Level, TrickKind};
use crate::generate::districts::District::{
    self, Caverns, Cells, Crypts, Halls, Labyrinth, Rotunda, Temple, Warren,
};
use crate::generate::districts::Size;

/// Something to be sited: one district, or several on one avenue.
pub struct Commission {
    pub districts: Vec<District>,
    pub size: Size,
}

/// What sets a level apart.
pub struct Character {
    /// The district that it is known by.
    /// Neighbouring levels differ in it, save that a lake always brings crypts.
    pub signature: District,
    pub special: Option<District>,
    /// The tricks that are built like districts.
    pub works: Vec<TrickKind>,
    /// The corner of the ground to be built on; the rest of the sheet is to its south-east.
    pub from: Cell,
}

impl Character {
    pub fn of(seed: &str, level: &Level, works: Vec<TrickKind>) -> Self {
        let is_aside = *level.id != level.depth.to_string();
        let mut stream =
            Stream::new(seed, &format!("character/{}", if is_aside { &level.id } else { "" }));
        let signatures =
            stream.shuffled([Warren, Temple, Crypts, Labyrinth, Caverns, Rotunda, Halls]);
        // Six levels in eleven have a special area, and every offshoot.
        let specials = stream.shuffled(
            District::SPECIAL
                .map(Some)
                .into_iter()
                .chain([None; 5])
                .filter(|special| special.is_some() || !level.offshoot),
        );
        let special = specials[level.depth as usize % specials.len()];
        let signature = if special == Some(District::Lake) {
            Crypts
        } else {
            signatures[level.depth as usize % signatures.len()]
        };
        Self { signature, special, works, from: cell(0, 0) }
    }
}

/// The commissions for an area of `squares`, the most important first.
/// The last few are for any gaps.
pub fn commissions(
    stream: &mut Stream,
    squares: i32,
    signature: District,
    special: Option<District>,
) -> Vec<Commission> {
    let grandest = match squares {
        ..700 => 0,
        700..1300 => 1,
        _ => 2,
    };
    // A level is as much marked by what it lacks.
    let mut kinds = stream.shuffled(
        [Temple, Rotunda, Halls, Crypts, Labyrinth, Cells]
            .into_iter()
            .filter(|kind| *kind != signature),
    );
    kinds.truncate(kinds.len() - 2);
    for (common, chance) in [(Caverns, 75), (Warren, 92)] {
        if common != signature
            && !(common == Caverns && special.is_some_and(District::is_natural))
            && stream.percent(chance)
        {
            kinds.insert(stream.index(2), common);
        }
    }
    kinds.insert(0, signature);
    kinds.sort_by_key(|kind| *kind == Cells);

    let formal: Vec<District> =
        [Temple, Rotunda, Halls].into_iter().filter(|kind| kinds.contains(kind)).collect();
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
    if let Some(special) = special {
        wanted.insert(
            usize::from(grandest == 2 && special != District::Lake && wanted[0].len() > 1),
            vec![special],
        );
    }
    let sized = |districts: Vec<District>| {
        let is_chief = districts.len() > 1 || districts == [signature] || districts[0].is_special();
        Commission { districts, size: (grandest - stream.between(0, i32::from(!is_chief))).max(0) }
    };
    let mut all: Vec<Commission> = wanted.into_iter().map(sized).collect();
    let fillers = stream.shuffled([Rotunda, Crypts, Warren, Labyrinth]);
    let fillers = fillers
        .into_iter()
        .chain(stream.percent(25).then_some(Cells))
        .filter(|kind| ![Labyrinth, Cells].contains(kind) || !kinds.contains(kind));
    all.extend(fillers.map(|kind| Commission { districts: vec![kind], size: grandest.min(1) }));
    all
}
