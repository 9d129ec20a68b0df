//! What a stretch of a level is to be: which districts it has, and how grand each is.

use crate::dice::Stream;
use crate::underworld::districts::{District, Size};

/// Something to be sited: one district, or several on one avenue.
pub struct Commission {
    pub districts: Vec<District>,
    pub size: Size,
}

/// The commissions for an area of `squares`, the most important first. The last few are for any gaps.
pub fn commissions(stream: &mut Stream, squares: i32, depth: u32) -> Vec<Commission> {
    use District::{Caverns, Cells, Crypts, Halls, Labyrinth, Rotunda, Temple, Warren};
    let grandest = match squares {
        ..700 => 0,
        700..1300 => 1,
        _ => 2,
    };
    let mut wanted: Vec<Vec<District>> = Vec::new();
    let mut formal = stream.shuffled([Temple, Rotunda, Halls]);
    if grandest == 2 && stream.percent(55) {
        let procession: &[District] =
            stream.pick(&[&[Temple, Rotunda][..], &[Temple, Halls], &[Rotunda, Halls], &[Temple, Rotunda, Halls]]);
        formal.retain(|district| !procession.contains(district));
        wanted.push(procession.to_vec());
    } else {
        wanted.extend(formal.pop().map(|district| vec![district]));
    }
    // The builders thin out with depth, and the caves and the dead take over.
    let deep = depth.min(10);
    let mut early = vec![];
    let mut late = formal;
    for (district, chance) in
        [(Caverns, 72 + deep * 2), (Warren, 90 - deep * 2), (Crypts, 35 + deep * 2), (Labyrinth, 35)]
    {
        if stream.percent(chance) {
            early.push(district);
        } else if district != Caverns {
            late.push(district);
        }
    }
    late.push(Cells);
    stream.shuffle(&mut early);
    stream.shuffle(&mut late);
    wanted.extend(early.into_iter().chain(late).map(|district| vec![district]));
    if grandest == 0 {
        // On a scrap of paper the warren is what makes a level of it.
        wanted.insert(stream.index(2), vec![Warren]);
    }
    let sized =
        |(rank, districts)| Commission { districts, size: (grandest - stream.between(0, i32::from(rank > 0))).max(0) };
    let mut all: Vec<Commission> = wanted.into_iter().enumerate().map(sized).collect();
    all.push(Commission { districts: vec![Warren], size: grandest.min(1) });
    all
}
