//! The party's moves: deeper, back, along a line, astray, and out.

use super::entrances::{entrance_called, entrances};
use super::regions::region;
use super::results::spend_turn;
use super::{offers, results};
use crate::action::Toward;
use crate::dungeon::{Index, Location, Model, Place, SURFACE, Topic, Way};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{DepthcrawlEvent, Egress, Gait, Whereabouts};
use crate::play::crawl::{Play, exit_position, exits_of};
use crate::words::loosely;

pub fn deeper(play: &mut Play, careless: bool) -> Result<()> {
    let here = play.inside()?;
    let way = play.add_way(here, offers::downward(play, here, 1));
    let is_deeper = play.edit.ways[way].to_depth != play.edit.places[here].location.layer;
    along(play, way, if is_deeper { Gait::Deeper } else { Gait::NoLower }, careless)
}

/// The line by which the party first came here;
/// or, if that is gone, the one to the shallowest place above.
pub fn way_back(model: &Model) -> Option<usize> {
    let here = model.here();
    let known = exits_of(model, &here.id)
        .into_iter()
        .filter_map(|(at, way)| Some((at, way, model.place(way.beyond(&here.id)?))));
    let ranked = known.filter_map(|(at, way, there)| match way.letter_at(&here.id) {
        "" => Some((None, at)),
        _ => (!there.is_surface() && there.location.layer < here.location.layer)
            .then_some((there.location.layer, at)),
    });
    ranked.min().map(|(_, at)| at)
}

pub fn back(play: &mut Play, careless: bool) -> Result<()> {
    play.inside()?;
    let stranded = if play.edit.party.stranded { "the party is stranded, and " } else { "" };
    let way = way_back(play.edit)
        .ok_or_else(|| Error::cannot(format!("{stranded}no line leads back from here")))?;
    along(play, way, Gait::Back, careless)
}

/// By a way, or to a location that is one line away.
pub fn go(play: &mut Play, to: &Toward, out: bool, careless: bool) -> Result<()> {
    let here = play.edit.places[play.inside()?].id.clone();
    let way = match to {
        Toward::Way(way) => exit_position(play.edit, way)?,
        Toward::Place(place) => {
            line_to(play.edit, &play.edit.places[play.edit.find_place(place)?])?
        }
    };
    if out && play.edit.ways[way].beyond(&here) != Some(SURFACE) {
        let way: &mut Way = play.edit.at(way);
        let outside =
            way.exit.or_out.take().ok_or_else(|| Error::cannot("that exit does not lead out"))?;
        way.to = Some(SURFACE.clone());
        way.leads = Some(outside);
        way.end = None;
        way.to_depth = None;
    }
    along(play, way, Gait::Onward, careless)
}

/// Each move rolls an event, so a longer route is only pointed out.
fn line_to(model: &Model, there: &Place) -> Result<usize> {
    let here = model.here();
    let index = Index::new(model);
    let cause = match index.route(&here.id, &there.id, |_| true).as_deref() {
        Some([line]) => return Ok(model.way_at(&line.id)),
        Some([]) => "the party is there already".into(),
        Some(route) => {
            let next = index.place(route[0].beyond(&here.id).unwrap_or(SURFACE));
            let cause = format!("{} is {} moves away", there.label(), route.len());
            let number_of = |place: &Place| place.key.clone().unwrap_or("outside".into());
            return Err(Error::of(
                ErrorKind::TooFar { next: number_of(next), goal: number_of(there) },
                cause,
            ));
        }
        None => format!("no line leads from here to {}", there.label()),
    };
    Err(Error::cannot(cause))
}

pub fn leave(play: &mut Play, entrance: Option<&str>) -> Result<()> {
    let here = play.edit.places[play.inside()?].id.clone();
    let goal = entrance
        .map(|name| entrance_called(&play.rules.tables, name))
        .transpose()?
        .map(|entrance| entrance.name);
    let outs: Vec<_> = exits_of(play.edit, &here)
        .into_iter()
        .filter(|(_, way)| way.beyond(&here) == Some(SURFACE))
        .collect();
    let suits = |way: &Way| {
        goal.is_none() || [goal, Some(offers::ANYWHERE)].contains(&way.leads.as_deref())
    };
    let way = match outs.iter().rfind(|(_, way)| suits(way)) {
        Some((way, _)) => *way,
        None if outs.is_empty() => line_to(play.edit, play.edit.place(SURFACE))?,
        None => {
            return Err(Error::cannot(format!(
                "no way out of here leads to {}",
                goal.unwrap_or_default()
            )));
        }
    };
    if let Some(goal) = goal {
        play.edit.at::<Way>(way).leads = Some(goal.into());
    }
    along(play, way, Gait::Onward, false)
}

pub fn stay(play: &mut Play, careless: bool) -> Result<()> {
    let here = play.inside()?;
    play.pass_turn();
    play.emit(DepthcrawlEvent::Stayed(play.mention(here)));
    spend_turn(play, here, careless)
}

pub fn meander(play: &mut Play) -> Result<()> {
    let here = play.inside()?;
    let drift = play.roller.throw("drift", &play.rules.drift)?;
    let way = offers::downward(play, here, drift);
    let at = play.add_place(behind(&way, true))?;
    play.pass_turn();
    play.arrive(None, at);
    play.emit(DepthcrawlEvent::Meandered(Whereabouts::of(play.edit.here())));
    results::locate(play, at, None)?;
    spend_turn(play, at, true)
}

/// The blank location that an unexplored way leads to.
fn behind(way: &Way, lost: bool) -> Place {
    let location = Location {
        layer: way.to_depth.or(Some(0)),
        zone: way.exit.to_zone.clone(),
        lost,
        ..Location::default()
    };
    Place { location: location.into(), ..Place::default() }
}

fn along(play: &mut Play, at: usize, gait: Gait, careless: bool) -> Result<()> {
    let here = play.inside()?;
    let way = play.edit.ways[at].clone();
    let known = way.beyond(&play.edit.places[here].id).map(|id| play.edit.place_at(id));
    let fixed = way.exit.to_name.as_deref();
    let entrances = entrances(&play.rules.tables);
    let entrance = entrances
        .iter()
        .find(|entrance| fixed.is_some_and(|name| loosely(name) == loosely(entrance.location)));
    let is_lost = play.edit.places[here].location.lost && entrance.is_none();
    let there = known.map_or_else(|| play.add_place(behind(&way, is_lost)), Ok)?;
    if known.is_none() {
        let id = play.edit.places[there].id.clone();
        let way: &mut Way = play.edit.at(at);
        way.to = Some(id.clone());
        way.end = None;
        way.to_depth = None;
        way.exit.to_name = None;
        way.exit.to_zone = None;
        way.exit.or_out = None;
        if let Some(entrance) = entrance {
            let door = Way { to: Some(id), leads: Some(entrance.name.into()), ..Way::default() };
            play.add_way(play.edit.place_at(SURFACE), door);
        }
    }
    play.pass_turn();
    play.arrive(Some(at), there);
    if play.inside().is_err() {
        play.emit(DepthcrawlEvent::Left(match way.leads {
            Some(outside) if outside == offers::ANYWHERE => Egress::AnyEntrance,
            Some(outside) => Egress::Named(outside),
            None => Egress::Unnamed,
        }));
        return Ok(());
    }
    let to = Whereabouts::of(&play.edit.places[there]);
    play.emit(DepthcrawlEvent::Went { gait, by: way.description.clone(), to });
    let [left, reached] =
        [here, there].map(|at| region(play.rules, play.edit, &play.edit.places[at]));
    if let Some(reached) =
        reached.filter(|reached| left.is_none_or(|left| left.name != reached.name))
    {
        play.emit(DepthcrawlEvent::Crossed {
            region: reached.name.into(),
            hallways: reached.hallways.into(),
        });
    }
    if !way.one_way {
        find_bearings(play, here, there);
    }
    if known.is_none() {
        results::locate(play, there, fixed)?;
    } else {
        look_again(play, there);
    }
    spend_turn(play, there, careless)
}

/// A two-way line between lost ground and known ground tells the party how deep all that it has
/// walked is.
fn find_bearings(play: &mut Play, from: usize, to: usize) {
    let is_lost = |at: &usize| play.edit.places[*at].location.lost;
    let mut todo: Vec<usize> = [from, to].into_iter().filter(is_lost).collect();
    if todo.len() != 1 {
        return;
    }
    while let Some(at) = todo.pop() {
        play.edit.at::<Place>(at).location.lost = false;
        let id = &play.edit.places[at].id;
        let walked = play.edit.ways.iter().filter(|way| way.used > 0 && way.touches(id));
        let next = walked.filter_map(|way| way.beyond(id)).map(|id| play.edit.place_at(id));
        todo.extend(next.filter(|next| play.edit.places[*next].location.lost));
    }
    play.emit(DepthcrawlEvent::FoundBearings);
}

fn look_again(play: &mut Play, at: usize) {
    let place = play.edit.places[at].clone();
    play.emit(DepthcrawlEvent::Returned { name: place.name.clone() });
    let residents = &place.location.residents;
    if !residents.is_empty() {
        play.emit(DepthcrawlEvent::Residents(residents.clone()));
    }
    let lasting = place.findings.iter().filter(|finding| match finding.topic {
        Topic::Encounter => residents.contains(&finding.name),
        topic => [Topic::Location, Topic::Detail].contains(&topic),
    });
    lasting.for_each(|finding| play.recall(finding));
    play.recall_here();
}
