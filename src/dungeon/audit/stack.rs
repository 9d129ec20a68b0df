//! What a generated stack promises, beyond being sound.

use std::collections::{BTreeMap, BTreeSet};

use super::Fault;
use crate::dungeon::{End, Index, PlaceId, WayKind};

/// A dungeon that starts with the `sample` level has one entrance, and a secret on the way down.
pub fn audit_stack(index: &Index, sample: bool) -> Vec<Fault> {
    let model = index.model;
    let is_main =
        |id: &PlaceId| index.level_of(index.place(id)).is_none_or(|level| !level.offshoot);
    let mut between: BTreeMap<(u32, u32), Vec<WayKind>> = BTreeMap::new();
    for way in model.ways.iter().filter(|way| {
        !way.is_in_a_wall() && is_main(&way.from) && way.to.as_ref().is_none_or(is_main)
    }) {
        let here = index.depth_of(index.place(&way.from));
        let unbuilt = way.to_depth.filter(|_| way.end == Some(End::Unbuilt));
        if let Some(there) = way
            .to
            .as_ref()
            .map(|id| index.depth_of(index.place(id)))
            .or(unbuilt)
            .filter(|there| *there != here)
        {
            between.entry((here.min(there), here.max(there))).or_default().push(way.kind);
        }
    }
    let mut faults = Vec::new();
    let mut require = |holds: bool, code, message: String| {
        faults.extend((!holds).then(|| Fault::new(code, &[], message)))
    };
    let entrances: usize =
        between.iter().filter(|((top, _), _)| *top == 0).map(|(_, kinds)| kinds.len()).sum();
    require(sample || entrances >= 2, "few-entrances", "there are fewer than two entrances".into());
    let levels: Vec<_> = model.levels.iter().filter(|level| !level.offshoot).collect();
    for level in &levels {
        let kinds = between.get(&(level.depth, level.depth + 1)).map_or(&[][..], Vec::as_slice);
        let enough = kinds.len() >= 3 && kinds.iter().collect::<BTreeSet<_>>().len() >= 2;
        require(
            enough,
            "few-ways-down",
            format!("level {} needs three ways down, of two kinds", level.id),
        );
    }
    let deepest = levels.last().map_or(0, |level| level.depth);
    let skips = between.keys().any(|(top, foot)| *top > 0 && *foot <= deepest && foot - top >= 2);
    require(skips || levels.len() < 4, "no-skip", "no way skips a level".into());
    let openly = index.reach(false, |way| !way.secret);
    let lowest = levels.last().map_or(&[][..], |level| index.places_on(level));
    let is_open = lowest.iter().any(|place| openly[index.number(&place.id)]);
    require(sample || is_open, "secret-descent", "the lowest level needs a secret to reach".into());
    faults
}
