//! A dungeon as boxes and lines, laid out:
//! what the drawn graph and every diagram format are made from.

mod of_crawl;
mod of_level;
mod routes;
mod tree;

use crate::geometry::{Bounds, Point};

pub struct Diagram {
    pub title: String,
    pub subtitle: String,
    pub flow: Flow,
    pub nodes: Vec<Node>,
    pub links: Vec<Connector>,
    /// The layers of a depth-crawl, from the top.
    pub bands: Vec<Band>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Down,
    Right,
    /// As on a level's map.
    Free,
}

pub struct Band {
    pub title: String,
    pub aside: String,
    pub top: i32,
    pub bottom: i32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    Place,
    /// What is behind an unexplored exit.
    Open,
    /// Where passages meet, or end.
    Junction,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Badge {
    Creature,
    Boss,
    Pending,
    Hazard,
    Treasure,
    Key,
}

#[derive(Default)]
pub struct Node {
    pub form: Form,
    /// Its position in the model.
    pub place: Option<usize>,
    /// A place's number, or an open exit's letter.
    pub key: String,
    pub name: String,
    pub lines: Vec<String>,
    pub badges: Vec<Badge>,
    pub has_party: bool,
    pub has_way_out: bool,
    /// No line leads home from it.
    pub is_cut_off: bool,
    pub is_unseen: bool,
    /// The side region that it is in.
    pub zone: Option<String>,
    pub area: Bounds,
}

#[derive(Default)]
pub struct Connector {
    pub from: usize,
    pub to: usize,
    /// On the card at each end.
    pub letters: [String; 2],
    /// What kind of way it is, where that needs saying.
    pub noun: String,
    pub one_way: bool,
    pub secret: bool,
    pub locked: bool,
    /// It has been erased.
    pub is_gone: bool,
    /// One of those that the layout hangs from.
    pub is_main: bool,
    /// Too long to follow by eye. A picture names its far end instead.
    pub is_far: bool,
    /// From the edge of one box to the edge of the other, by its bends.
    pub course: Vec<Point>,
}

impl Node {
    /// What the last line of its words may say.
    pub const FLAGS: [&str; 4] = ["Boss", "Way out", "Cut off", "The party is here"];

    /// All that it says, a line each, for a format that has no symbols.
    pub fn words(&self) -> Vec<String> {
        let head = match (self.form, self.name.as_str()) {
            (Form::Open, _) => format!("{}: unexplored", self.key),
            (_, "") => self.key.clone(),
            (_, name) if self.key.is_empty() => name.into(),
            (_, name) => format!("{}: {name}", self.key),
        };
        let flags =
            [self.badges.contains(&Badge::Boss), self.has_way_out, self.is_cut_off, self.has_party];
        let flags: Vec<&str> = flags
            .into_iter()
            .zip(Self::FLAGS)
            .filter(|(is, _)| *is)
            .map(|(_, words)| words)
            .collect();
        let all = [head]
            .into_iter()
            .chain(self.zone.clone())
            .chain(self.lines.iter().cloned())
            .chain([flags.join(". ")]);
        all.map(|line| line.replace(char::is_control, " "))
            .filter(|line| !line.trim().is_empty())
            .collect()
    }
}

impl Connector {
    pub fn words(&self, to: &Node) -> String {
        let letters: Vec<&str> = self
            .letters
            .iter()
            .map(String::as_str)
            .filter(|letter| !letter.is_empty() && to.form != Form::Open)
            .collect();
        let flags = [(self.secret, "secret"), (self.locked, "locked"), (self.is_gone, "gone")];
        let flags = flags
            .into_iter()
            .filter(|(is, word)| *is && !self.noun.contains(word))
            .map(|(_, word)| word.to_owned());
        let parts = [letters.join("/"), self.noun.clone()].into_iter().chain(flags);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

impl Diagram {
    pub fn bounds(&self) -> Bounds {
        let corners = self.nodes.iter().flat_map(|node| [node.area.min, node.area.max]);
        Bounds::of(
            corners.chain(
                self.links
                    .iter()
                    .filter(|link| !link.is_far)
                    .flat_map(|link| link.course.iter().copied()),
            ),
        )
    }
}
