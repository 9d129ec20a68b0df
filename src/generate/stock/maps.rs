//! Points each treasure map at a real hoard.

use super::hoards;
use crate::dungeon::Place;
use crate::error::Result;
use crate::tables::Roller;

/// How many hoards on each side of a map's own are looked at: those of a few levels.
const NEARBY: usize = 40;

/// Each that shows none yet. A map with nothing of the right sort to show is a magic item instead;
/// or, where the referee has stocked the room, it keeps its name and shows nothing.
pub fn aim_maps(roller: &mut Roller, places: &mut [Place], silver_to_gold: u32) -> Result<()> {
    aim_maps_but_in(|place| place.marks.is_locked, roller, places, silver_to_gold)
}

/// The same for growth and revamps, which leave alone all that the referee has a hand in.
pub fn aim_rolled_maps(
    roller: &mut Roller,
    places: &mut [Place],
    silver_to_gold: u32,
) -> Result<()> {
    aim_maps_but_in(Place::is_the_referees, roller, places, silver_to_gold)
}

fn aim_maps_but_in(
    is_spared: fn(&Place) -> bool,
    roller: &mut Roller,
    places: &mut [Place],
    silver_to_gold: u32,
) -> Result<()> {
    let hoards: Vec<usize> =
        (0..places.len()).filter(|place| places[*place].stock.treasure.is_some()).collect();
    for (position, here) in hoards
        .iter()
        .copied()
        .enumerate()
        .filter(|(_, here)| !is_spared(&places[*here]))
        .collect::<Vec<_>>()
    {
        let Some(mut hoard) = places[here].stock.treasure.take() else { continue };
        for map in hoard.magic.iter_mut().filter(|magic| magic.is_map() && magic.leads_to.is_none())
        {
            let wants_magic = map.shows.as_deref() != Some("treasure");
            // Maps are drawn of what is worth finding, and mostly of what lies farther down.
            let nearby =
                &hoards[position.saturating_sub(NEARBY / 4)..(position + NEARBY).min(hoards.len())];
            let mut fitting: Vec<(u64, usize)> = (nearby
                .iter()
                .filter_map(|there| Some((places[*there].stock.treasure.as_ref()?, *there))))
            .filter(|(other, _)| !wants_magic || other.magic.iter().any(|magic| !magic.is_map()))
            .map(|(other, there)| (other.worth(silver_to_gold), there))
            .collect();
            fitting.sort_unstable();
            match &fitting[fitting.len().saturating_sub(8)..] {
                [] if places[here].marks.is_stocked_by_hand => map.shows = None,
                [] => *map = hoards::item(roller)?,
                best => map.leads_to = Some(places[roller.stream.pick(best).1].id.clone()),
            }
        }
        places[here].stock.treasure = Some(hoard);
    }
    Ok(())
}
