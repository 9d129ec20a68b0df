//! The party's moves: deeper, back, along a line, astray, and out.

use super::{entering, offers, region, results};
use crate::dungeon::{Index, Location, Model, Place, SURFACE, Topic, Way};
use crate::error::{Error, Result};
use crate::play::crawl::{Play, exit_called, exits_of, place_called};
use crate::words::{listed, loosely};

pub fn deeper(play: &mut Play, careless: bool) -> Result<()> {
    let here = play.inside()?;
    let way = play.add_way(here, offers::downward(play, here, 1));
    let is_deeper = play.edit.ways[way].to_depth != play.edit.places[here].location.layer;
    along(
        play,
        way,
        if is_deeper { "goes deeper" } else { "can go no lower, and goes on" },
        careless,
    )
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
    along(play, way, "goes back", careless)
}

/// `go`, `back` or `deeper`, with an exit's letter or a location that is one line away.
pub fn go(play: &mut Play, verb: &str, words: &str, careless: bool) -> Result<()> {
    let here = play.edit.places[play.inside()?].id.clone();
    if words.is_empty() {
        return Err(Error::cannot("go takes an exit's letter, or a location's number"));
    }
    let outward = words.strip_suffix(" out");
    let words = outward.unwrap_or(words).trim_start_matches("to ");
    let way = match exit_called(play.edit, words)? {
        Some(way) => way,
        None => line_to(play.edit, &play.edit.places[place_called(play.edit, words)?])?,
    };
    if outward.is_some() && play.edit.ways[way].beyond(&here) != Some(SURFACE) {
        let way: &mut Way = play.edit.at(way);
        let outside =
            way.exit.or_out.take().ok_or_else(|| Error::cannot("that exit does not lead out"))?;
        (way.to, way.leads, way.end, way.to_depth) =
            (Some(SURFACE.into()), Some(outside), None, None);
    }
    along(play, way, if verb == "back" { "goes back" } else { "goes" }, careless)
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
            let far = if there.is_surface() {
                "outside"
            } else {
                there.key.as_ref().unwrap_or(&there.id)
            };
            let hint = format!(
                "the first is: go {}. To skip the journey: put {far}",
                next.key.as_ref().unwrap_or(&next.id)
            );
            return Err(Error::new(
                cause,
                format!("go to {} first; or put them there", next.label()),
            )
            .when_typed(hint));
        }
        None => format!("no line leads from here to {}", there.label()),
    };
    Err(Error::cannot(cause))
}

/// `leave [ENTRANCE]`
pub fn leave(play: &mut Play, words: &str) -> Result<()> {
    let here = play.edit.places[play.inside()?].id.clone();
    let goal = Some(words.trim_start_matches("to ").trim_start_matches("by "))
        .filter(|words| !words.is_empty());
    let goal = goal
        .map(|name| entering::entrance_called(&play.rules.tables, name))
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
    along(play, way, "", false)
}

pub fn stay(play: &mut Play, careless: bool) -> Result<()> {
    let here = play.inside()?;
    play.pass_turn();
    play.tell(format!("The party stays in {}", play.edit.here().label()));
    spend_turn(play, here, careless)
}

pub fn meander(play: &mut Play) -> Result<()> {
    let here = play.inside()?;
    let drift = play.roller.throw("drift", &play.rules.drift)?;
    let way = offers::downward(play, here, drift);
    let at = play.add_place(behind(&way, true))?;
    play.pass_turn();
    play.arrive(None, at);
    play.tell(format!(
        "The party meanders, and comes to {}. They do not know how deep they are",
        on_the_map(play.edit.here())
    ));
    play.say("You lose your way, and cannot tell how deep you have come");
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
    Place { location, ..Place::default() }
}

/// Such as "4 (Ballroom), on layer 2".
fn on_the_map(place: &Place) -> String {
    let zone =
        place.location.zone.as_ref().map(|zone| format!(" of the {zone}")).unwrap_or_default();
    let word = if place.name.is_none() { "location " } else { "" };
    format!("{word}{}, on layer {}{zone}", place.label(), place.location.layer.unwrap_or(0))
}

fn along(play: &mut Play, at: usize, manner: &str, careless: bool) -> Result<()> {
    let (here, way) = (play.inside()?, play.edit.ways[at].clone());
    let known = way.beyond(&play.edit.places[here].id).map(|id| play.edit.place_at(id));
    let fixed = way.exit.to_name.as_deref();
    let entrances = entering::entrances(&play.rules.tables);
    let entrance = entrances
        .iter()
        .find(|entrance| fixed.is_some_and(|name| loosely(name) == loosely(entrance.location)));
    let is_lost = play.edit.places[here].location.lost && entrance.is_none();
    let there = known.map_or_else(|| play.add_place(behind(&way, is_lost)), Ok)?;
    if known.is_none() {
        let id = play.edit.places[there].id.clone();
        let way: &mut Way = play.edit.at(at);
        (way.to, way.end, way.to_depth) = (Some(id.clone()), None, None);
        (way.exit.to_name, way.exit.to_zone, way.exit.or_out) = (None, None, None);
        if let Some(entrance) = entrance {
            let door = Way { to: Some(id), leads: Some(entrance.name.into()), ..Way::default() };
            play.add_way(play.edit.place_at(SURFACE), door);
        }
    }
    play.pass_turn();
    play.arrive(Some(at), there);
    if play.inside().is_err() {
        let to = way
            .leads
            .map(|outside| {
                format!(
                    ", to {}",
                    outside.replace(offers::ANYWHERE, "whichever entrance they choose")
                )
            })
            .unwrap_or_default();
        play.tell(format!("The party leaves{to}. The next visit will draw a new map"));
        play.say("You are out");
        return Ok(());
    }
    let by =
        if way.description.is_empty() { String::new() } else { format!(" by {}", way.description) };
    play.tell(format!("The party {manner}{by} to {}", on_the_map(&play.edit.places[there])));
    let [left, reached] =
        [here, there].map(|at| region(play.rules, play.edit, &play.edit.places[at]));
    if let Some(reached) =
        reached.filter(|reached| left.is_none_or(|left| left.name != reached.name))
    {
        play.tell(format!("They cross into {}", reached.name));
        play.say(reached.hallways);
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
    play.tell("They have their bearings again");
    play.say("You have your bearings again");
}

fn look_again(play: &mut Play, at: usize) {
    let place = play.edit.places[at].clone();
    play.say(format!("You are in {} again", place.name.as_deref().unwrap_or("this place")));
    let residents = &place.location.residents;
    if !residents.is_empty() {
        play.tell(format!("Living here: {}", listed(residents)));
    }
    let lasting = place.findings.iter().filter(|finding| match finding.topic {
        Topic::Encounter => residents.contains(&finding.name),
        topic => [Topic::Location, Topic::Detail].contains(&topic),
    });
    lasting.for_each(|finding| play.recall(finding));
    play.recall_here();
}

/// The turn's one event.
pub fn spend_turn(play: &mut Play, at: usize, careless: bool) -> Result<()> {
    results::roll(play, at, Topic::Event, 0, careless)
}
