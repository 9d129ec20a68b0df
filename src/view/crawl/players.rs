//! The crawl as the party knows it.
//! All that players are given is made from this copy, which holds no secret to leak.

use std::collections::BTreeMap;

use crate::dungeon::{
    Branch, Creature, End, Exit, Finding, Jewel, Location, Lock, Loss, Model, Party, Place,
    PlaceId, Played, Procedure, SURFACE, Stocking, Topic, Treasure, Visit, Way,
};
use crate::play::crawl::CrawlRules;
use crate::tables::Beast;

/// Places and ways have new ids, by the order in which the party came to them.
pub fn as_players_know(model: &Model, rules: &CrawlRules) -> Model {
    let entered = model.entered();
    let mut ids: BTreeMap<&PlaceId, PlaceId> = entered
        .iter()
        .zip(1..)
        .map(|(place, number)| (&place.id, u32::to_string(&number).into()))
        .collect();
    ids.insert(SURFACE, SURFACE.clone());
    let places = entered.iter().map(|place| place_as_seen(place, rules, &ids));
    let mut ways: Vec<Way> =
        model.ways.iter().flat_map(|way| way_as_seen(model, way, &ids)).collect();
    ways.sort_by_key(|way| {
        (
            way.from.len(),
            way.from.clone(),
            way.exit.letter.len(),
            way.exit.letter.clone(),
            way.to.clone(),
        )
    });
    ways.iter_mut().zip(1..).for_each(|(way, number)| way.id = format!("w{number}").into());

    let mut known = Model {
        name: model.name.clone(),

        party: Party {
            place: ids.get(&model.party.place).unwrap_or(SURFACE).clone(),
            turn: model.party.turn,
            ..Party::default()
        },
        visit: Visit {
            number: model.visit.number,
            entrance: model.visit.entrance.clone(),
            ..Visit::default()
        },
        places: [Place::surface()].into_iter().chain(places).collect(),
        ways,

        ..Model::blank(model.procedure, "", &BTreeMap::new(), Vec::new())
    };
    known.party.stranded =
        crate::dungeon::Index::new(&known).route(&known.party.place, SURFACE, |_| true).is_none();
    known
}

fn place_as_seen(place: &Place, rules: &CrawlRules, ids: &BTreeMap<&PlaceId, PlaceId>) -> Place {
    let id = ids[&place.id].clone();
    let is_told =
        |name: &&String| !place.findings.iter().any(|it| it.is_private && it.name == **name);
    let bare = |names: &[String]| {
        names.iter().filter(is_told).map(|name| crate::words::bare(name).to_owned()).collect()
    };
    let called =
        |band: &Creature| Beast::named(&rules.tables, &band.name).called(band.count).to_owned();
    let finding = |finding: &Finding| {
        let name = match finding.topic {
            _ if finding.is_private && finding.seen.is_empty() => return None,
            Topic::Detail | Topic::Encounter if finding.is_private => "",
            Topic::Detail | Topic::Encounter => crate::words::bare(&finding.name),
            Topic::Event | Topic::Hazard | Topic::Contents if !finding.seen.is_empty() => "",
            _ => return None,
        };
        // The sign of a hazard is only a part of the room, to those who do not know it for one.
        let topic = if finding.topic == Topic::Hazard { Topic::Contents } else { finding.topic };
        let turn = if topic == Topic::Contents { 0 } else { finding.turn };
        Some(Finding {
            topic,
            name: name.into(),
            seen: finding.seen.clone(),
            turn,
            ..Finding::default()
        })
    };
    let bands = &place.stock.creatures;
    let as_seen =
        |band: &Creature| Creature { name: called(band), count: band.count, ..Creature::default() };
    let unvalued = |thing: &Jewel| Jewel { name: thing.name.clone(), value: 0 };
    let loot = place.stock.treasure.as_ref().filter(|_| place.played.looted);
    let stock = Stocking {
        creatures: bands.iter().map(as_seen).collect(),
        treasure: loot.map(|hoard| Treasure {
            goods: hoard.goods.iter().map(unvalued).collect(),
            ..Treasure::default()
        }),
        ..Stocking::default()
    };
    let own = &place.location;
    let location = Location {
        layer: own.layer.filter(|_| !own.lost),
        details: bare(&own.details),
        encounters: bare(&own.encounters),
        zone: own.zone.clone(),
        lost: own.lost,
        ..Location::default()
    };
    let played = Played {
        fates: bands
            .iter()
            .filter_map(|band| Some((called(band), *place.played.fates.get(&band.name)?)))
            .collect(),
        losses: bands
            .iter()
            .flat_map(|band| {
                place.losses_of(band).map(|loss| Loss { name: called(band), ..loss.clone() })
            })
            .collect(),
        entered: place.played.entered,
        looted: place.played.looted,
        came: place.played.came.as_ref().and_then(|came| {
            Some(Branch { from: ids.get(&came.from)?.clone(), letter: came.letter.clone() })
        }),
        ..Played::default()
    };
    Place {
        key: Some(id.to_string()),
        id,
        name: place.name.as_ref().filter(is_told).cloned(),
        description: place.glance(),
        stock: stock.into(),
        played: played.into(),
        location: location.into(),
        findings: place.findings.iter().filter_map(finding).collect(),
        ..Place::default()
    }
}

/// A way that has been walked, or that is a plain way out;
/// else an open exit at each end from which it has been seen.
fn way_as_seen(model: &Model, way: &Way, ids: &BTreeMap<&PlaceId, PlaceId>) -> Vec<Way> {
    let own = |id: &PlaceId| ids.get(id).cloned();
    let lock = way.exit.lock.as_ref().filter(|_| way.locked);
    let lock = lock.map(|lock| Lock { description: lock.description.clone(), ..Lock::default() });
    let locked = Exit { lock, ..Exit::default() };
    let seen = Way {
        kind: way.kind,
        locked: way.locked,
        secret: way.secret,
        found: way.found,
        description: way.description.clone(),

        ..Way::default()
    };
    let ends = own(&way.from).zip(way.to.as_ref().and_then(own));
    if let Some((from, to)) = ends.filter(|_| way.used > 0 || way.touches(SURFACE)) {
        let exit = Exit {
            letter: way.exit.letter.clone(),
            far_letter: way.exit.far_letter.clone(),
            ..locked
        };
        return vec![Way {
            from,
            to: Some(to),
            one_way: way.one_way,
            leads: way.leads.clone(),
            used: 1,
            exit: exit.into(),
            ..seen
        }];
    }
    // In a place that shifts, the far end of a new way was not there when they were.
    let is_in_sight =
        |far: &&PlaceId| model.procedure == Procedure::Pointcrawl || **far == model.party.place;
    let sides = [Some(&way.from), way.to.as_ref().filter(is_in_sight)].into_iter().flatten();
    let open = sides.filter(|side| way.leaves(side) && !way.is_hidden()).filter_map(|side| {
        let clue = if *side == way.from { way.exit.clue.clone() } else { String::new() };
        let exit = Exit { letter: way.letter_at(side).into(), clue, ..locked.clone() }.into();
        Some(Way { from: own(side)?, end: Some(End::Unexplored), exit, ..seen.clone() })
    });
    open.collect()
}
