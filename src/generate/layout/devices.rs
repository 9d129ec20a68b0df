//! A trick while its level is still a plan: the spaces and links that make it.

use super::plan::{Access, Door, Link, Plan};
use crate::dungeon::{TrickKind, Way, WayKind};
use crate::generate::layout::plan::Device;
use crate::geometry::{Point, middle_of};

impl Link {
    /// Whether it is always there, both ways, for anyone to see.
    pub fn is_plain(&self) -> bool {
        self.door != Door::Secret && self.quirk.is_none()
    }

    /// The way that it will be, less its id and its ends.
    pub fn way(&self) -> Way {
        let kind = match self.door {
            Door::Open => WayKind::Opening,
            Door::Bars => WayKind::Portcullis,
            Door::Plain | Door::Locked | Door::Secret => WayKind::Door,
        };
        let plain = || Way {
            kind,
            secret: self.door == Door::Secret,
            locked: self.door == Door::Locked,
            ..Way::default()
        };
        Way { at: self.at.clone(), ..self.quirk.as_deref().cloned().unwrap_or_else(plain) }
    }
}

impl Plan {
    pub fn device(
        &mut self,
        kind: TrickKind,
        spaces: Vec<usize>,
        links: Vec<usize>,
    ) -> &mut Device {
        self.devices.push_mut(Device {
            kind,
            spaces,
            links,
            now: 0,
            variants: Vec::new(),
            seems: None,
        })
    }

    /// Gives spaces over to a trick: nothing else may use them or break into them.
    pub fn own(&mut self, spaces: &[usize]) {
        for space in spaces {
            self.spaces[*space].trick = Some(spaces[0]);
            self.spaces[*space].access = Access::Closed;
        }
    }

    /// Makes a link part of a trick, and gives its way to be altered.
    pub fn quirk(&mut self, link: usize) -> &mut Way {
        let way = self.links[link].way();
        self.links[link].quirk.get_or_insert(Box::new(way))
    }

    /// A link that will be a way, but that no walk follows.
    pub fn aside(&mut self, ends: [usize; 2], door: Door, at: Vec<Point>) -> usize {
        self.links.push(Link { ends, door, middle: middle_of(&at), at, quirk: None });
        self.links.len() - 1
    }

    /// A way under other spaces.
    pub fn tunnel(&mut self, ends: [usize; 2], [from, to]: [Point; 2]) {
        let link = self.aside(ends, Door::Open, Vec::new());
        *self.quirk(link) = Way {
            kind: WayKind::Tunnel,
            from_point: Some(from),
            to_point: Some(to),
            ..Way::default()
        };
    }

    /// A trick's jump between two points of the level.
    pub fn jump(&mut self, ends: [usize; 2], points: [Point; 2], kind: TrickKind) -> usize {
        let link = self.aside(ends, Door::Open, Vec::new());
        *self.quirk(link) =
            Way { from_point: Some(points[0]), to_point: Some(points[1]), ..kind.jump() };
        link
    }
}
