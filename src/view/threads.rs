//! Things and links in an entry. Each link is told at both its ends, with the other's number.

use super::Line;
use super::NoteKind;
use super::exits::wall_of;
use super::landmarks::mention;
use crate::dungeon::{Concern, Index, Link, LinkKind, Place, PlaceId, Thing, Way, WayKind};
use crate::tables::Tables;
use crate::words::{capitalised, closed, listed, sentence};

/// Serves the key of an Underworld, and that of a crawl.
pub(super) struct Threads<'k, 'a> {
    pub index: &'k Index<'a>,
    pub tables: &'k Tables,
}

impl<'a> Threads<'_, 'a> {
    fn room(&self, id: &PlaceId, from: &Place) -> Line {
        match self.index.place(id) {
            place if place.level.is_none() => Line::default().link(place.label(), place),
            place => mention(self.index, place, from.level.as_ref()),
        }
    }

    /// What lies at one end of a link because of it.
    fn thing_at(&self, end: &PlaceId, link: &Link) -> Option<&'a Thing> {
        self.index.place(end).things.iter().find(|thing| thing.link() == Some(&link.id))
    }

    /// Such as "the moth key in room 12".
    fn source(&self, link: &Link, from: &Place) -> Line {
        let thing = self.thing_at(&link.from, link).filter(|thing| !thing.name.is_empty());
        let thing = thing.map(|thing| format!("the {} in ", thing.name)).unwrap_or_default();
        Line::default().plain(thing).then(self.room(&link.from, from))
    }

    fn owner(&self, link: &Link) -> &'a str {
        let owner = link.faction.as_ref().and_then(|id| self.index.model.faction(id));
        owner.map_or("those", |owner| &owner.name)
    }

    /// Each thing that has more to it than is seen from the door.
    pub(super) fn closer_looks(&self, place: &'a Place) -> Vec<Line> {
        let link_of =
            |thing: &Thing| self.index.links_at(place).find(|it| Some(&it.id) == thing.link());
        let lines = place.things.iter().filter_map(|thing| {
            let link = link_of(thing);
            let has_more = !thing.closer.is_empty() || !thing.acts.is_empty() || link.is_some();
            has_more.then(|| self.closer_look(thing, link, place))
        });
        lines.collect()
    }

    fn closer_look(&self, thing: &Thing, link: Option<&'a Link>, place: &'a Place) -> Line {
        let told_here = link.filter(|link| link.from == place.id).map_or("", |link| &link.text);
        let [closer, afterwards] =
            if thing.closer.is_empty() { [told_here, ""] } else { [&thing.closer, told_here] };
        let name = if thing.name.is_empty() { "Closer" } else { &thing.name };
        let mut line = Line::default().strong(sentence(name)).and(closer);
        for act in &thing.acts {
            let done = if act.is_done { " (done)" } else { "" };
            line = line.led(&(capitalised(&act.deed) + done), &closed(&act.result));
        }
        match link {
            Some(link) if link.from == place.id => {
                line.and(afterwards).in_brackets(self.onward(link, place))
            }
            Some(link) => line.in_brackets(self.backward(link, place)),
            None => line,
        }
    }

    /// What a link is to the referee, at the end that it starts from.
    fn onward(&self, link: &'a Link, place: &'a Place) -> Line {
        let to = self.index.place(&link.to);
        let about = match &link.concern {
            Some(Concern::Thing(name)) => format!("the {name} in "),
            Some(Concern::Band(name)) => {
                let band = to.stock.creatures.iter().find(|band| band.name == *name);
                format!("the {} in ", band.map_or(name.as_str(), |it| it.called(self.tables)))
            }
            Some(Concern::Prize) => {
                format!("{}, in ", to.stock.tale.as_ref().map_or("the goal", |tale| &tale.name))
            }
            Some(Concern::Faction(_)) | None => self
                .thing_at(&link.to, link)
                .map(|it| format!("the {} in ", it.name))
                .unwrap_or_default(),
        };
        let lead = match link.kind {
            LinkKind::Key | LinkKind::Lever | LinkKind::Password => "Opens",
            LinkKind::Sluice => "Drains, with any stream that joins it,",
            LinkKind::Clue | LinkKind::Rumour => "Clue to",
            LinkKind::Warning => "Warns of",
            LinkKind::Alarm => "Brings those in",
            LinkKind::Remedy => "For",
            LinkKind::Echo => "The same trick as",
            LinkKind::Lost | LinkKind::Captive | LinkKind::Errand => "See",
        };
        let ways = self.index.ways_of(to).iter();
        let way = ways.copied().find(|way| Some(&way.id) == link.way.as_ref());
        let target = match way {
            Some(way) => self.doorway(way, to, place),
            None => Line::default().plain(about).then(self.room(&link.to, place)),
        };
        let via =
            link.via.iter().map(|via| Line::default().plain(", from ").then(self.room(via, place)));
        via.fold(Line::default().plain(format!("{lead} ")).then(target), Line::then).plain(".")
    }

    /// Such as "the north door of room 30".
    fn doorway(&self, way: &'a Way, behind: &'a Place, from: &Place) -> Line {
        let outer = way.beyond(&behind.id).map(|id| self.index.place(id));
        let room = outer.filter(|_| !behind.is_room()).unwrap_or(behind);
        let noun = if way.kind == WayKind::Portcullis { "portcullis" } else { "door" };
        let words = format!("the {} {noun} of ", wall_of(room, way));
        Line::default().plain(words).then(self.room(&room.id, from))
    }

    /// What a link is at the end that it leads to.
    fn backward(&self, link: &'a Link, place: &'a Place) -> Line {
        let owner = self.owner(link);
        let lead = match link.kind {
            LinkKind::Lost if link.is_a_want() => format!("Wanted by {owner}, in"),
            LinkKind::Captive => format!("Wanted back by {owner}, in"),
            LinkKind::Errand if link.is_a_want() => {
                format!("{} want them gone: see", capitalised(owner))
            }
            LinkKind::Errand => "The errand is given in".into(),
            LinkKind::Lost => "Belongs with".into(),
            LinkKind::Echo => "Learnt safely from".into(),
            LinkKind::Alarm => "They answer the alarm from".into(),
            LinkKind::Warning => "Warned of by".into(),
            LinkKind::Remedy => "Answered by".into(),

            LinkKind::Sluice => "Its water can be drained by".into(),
            LinkKind::Key | LinkKind::Lever | LinkKind::Password => "Opened by".into(),
            LinkKind::Clue | LinkKind::Rumour => "Clue:".into(),
        };
        Line::default().plain(format!("{lead} ")).then(self.source(link, place)).plain(".")
    }

    /// The links that start here and have no thing to be told under, each with its label.
    pub(super) fn told_here(&self, place: &'a Place) -> Vec<(NoteKind, Line)> {
        let bare = |link: &&Link| link.from == place.id && self.thing_at(&place.id, link).is_none();
        let tell = |link: &'a Link| {
            let kind = match link.kind {
                _ if link.is_a_want() => NoteKind::Want,
                LinkKind::Alarm => NoteKind::Alarm,
                LinkKind::Clue => NoteKind::Clue,
                _ => NoteKind::Link,
            };
            (kind, Line::default().plain(closed(&link.text)).in_brackets(self.onward(link, place)))
        };
        self.index.links_at(place).filter(bare).map(tell).collect()
    }

    /// All that points here, but for what a thing or a door tells of.
    pub(super) fn pointed_to(&self, place: &'a Place) -> Option<Line> {
        let inward = self.index.links_at(place).filter(|link| {
            link.to == place.id && link.way.is_none() && self.thing_at(&place.id, link).is_none()
        });
        let of_kind = |kind: LinkKind| inward.clone().filter(move |link| link.kind == kind);
        let clues =
            Line::joined(of_kind(LinkKind::Clue).map(|it| self.room(&it.from, place)), "; ");
        let clues =
            (!clues.0.is_empty()).then(|| Line::default().plain("Clues: ").then(clues).plain("."));
        let rumours = &self.index.model.rumours;
        let numbers = of_kind(LinkKind::Rumour)
            .filter_map(|link| rumours.iter().position(|rumour| *rumour == link.text));
        let mut numbers: Vec<usize> = numbers.collect();
        numbers.sort_unstable();
        let numbers: Vec<String> = numbers.iter().map(|at| (at + 1).to_string()).collect();
        let noun = if numbers.len() == 1 { "Rumour" } else { "Rumours" };
        let rumoured = (!numbers.is_empty())
            .then(|| Line::default().plain(format!("{noun} {}.", listed(&numbers))));
        let others =
            inward.clone().filter(|it| ![LinkKind::Clue, LinkKind::Rumour].contains(&it.kind));
        let all =
            clues.into_iter().chain(rumoured).chain(others.map(|it| self.backward(it, place)));
        Some(Line::joined(all, " ")).filter(|line| !line.0.is_empty())
    }

    /// The doors here that have an opener, or a bar.
    pub(super) fn locks(&self, place: &'a Place) -> Vec<Line> {
        let tell = |way: &&'a Way| {
            let ends = way.ends().map(|id| self.index.place(id));
            let openers =
                ends.flat_map(|end| self.index.links_at(end).filter(|link| link.to == end.id));
            let openers = openers.filter(|link| link.way.as_ref() == Some(&way.id));
            let openers = Line::joined(openers.map(|link| self.backward(link, place)), " ");
            let bar = if way.from == place.id {
                "Barred on this side."
            } else {
                "Barred on the far side."
            };
            let wall = Line::default().strong(sentence(wall_of(place, way)));
            match (way.barred, openers.0.is_empty()) {
                (true, _) => Some(wall.and(bar)),
                (_, true) => None,
                _ if way.yields => Some(wall.and(&way.fastening).and("The party can open it.")),
                _ => Some(wall.and(&way.fastening).plain(" ").then(openers)),
            }
        };
        self.index.ways_of(place).iter().filter(|way| way.is_in_a_wall()).filter_map(tell).collect()
    }
}
