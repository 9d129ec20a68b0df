//! What happens in a pointcrawl or a depth-crawl. An exit is given by its letter.

use crate::dice::{Dice, RollRemark};
use crate::dungeon::{Creature, Finding, Mention, Model, Place, PlaceId, Treasure, Way};

pub enum CrawlEvent {
    Remark(RollRemark),
    Stranded,
    HasAWayHome,
    Put(Mention),
    Added {
        place: Mention,
        exit: String,
        from: Mention,
    },
    Removed(Mention),
    /// `from` is given if it is not the party's place.
    Linked {
        exit: String,
        from: Option<Mention>,
        to: Mention,
        one_way: bool,
    },
    Unlinked([Mention; 2]),
}

pub enum PointcrawlEvent {
    CameIn(Mention),
    Went {
        exit: Option<String>,
        to: Mention,
        is_a_return: bool,
    },
    Looped {
        exit: String,
        far_exit: String,
        to: Mention,
    },
    /// Each room's number, and whether its creatures are still there.
    PassedThrough(Vec<(String, bool)>),
    Left,
    TurnPassed,
    /// `signs` are those of its contents and hazards.
    Saw {
        look: String,
        signs: Vec<String>,
        bands: Vec<Creature>,
        exits: Vec<(String, Way)>,
    },

    Furnished(Mention),
    Empty,
    /// The row, with its counts rolled.
    Holds {
        row: String,
    },
    Hazard {
        name: String,
    },
    Exits {
        count: usize,
    },

    KeyUsed {
        exit: String,
        key: String,
    },
    LockPicked {
        exit: String,
    },
    Forced {
        exit: String,
    },
    Found {
        is_a_search: bool,
        haul: Treasure,
        keys: Vec<String>,
        exits: Vec<String>,
    },

    BossMet {
        name: String,
    },
    BossDealtWith,
    BossIs {
        name: String,
    },
    BossIsNowIn(Mention),
    NoBoss,

    Budget {
        rooms: Option<u32>,
    },
    Unrolled {
        rooms: usize,
        boss: Option<Mention>,
    },
    Closed {
        rooms: usize,
    },
}

pub enum DepthcrawlEvent {
    VisitBegan {
        number: u32,
        entrance: Option<String>,
        layer: u32,
    },
    /// `by` is the name of the way, if it has one.
    Went {
        gait: Gait,
        by: String,
        to: Whereabouts,
    },
    Stayed(Mention),
    Meandered(Whereabouts),
    Left(Egress),
    Crossed {
        region: String,
        hallways: String,
    },
    FoundBearings,
    Returned {
        name: Option<String>,
    },
    Attended {
        careless: bool,
        dice: Dice,
    },

    Rolled(Box<Finding>),
    Replaced {
        name: String,
    },
    Settled,
    Residents(Vec<String>),
    ResidentsGone(Vec<String>),

    WayOpened {
        exit: String,
        name: String,
        lead: Lead,
        one_way: bool,
        or_out: Option<String>,
    },
    WayIsIdle {
        name: String,
    },
    AlreadyIn {
        name: String,
    },
    /// The way that they came by has no letter.
    WayLost {
        exit: Option<String>,
        lead: Lead,
    },
    NoWayToLose,
}

#[derive(Clone, Copy)]
pub enum Gait {
    Deeper,
    NoLower,
    Back,
    Onward,
}

pub enum Egress {
    Unnamed,
    Named(String),
    AnyEntrance,
}

pub struct Whereabouts {
    pub place: Mention,
    pub has_a_name: bool,
    pub layer: u32,
    pub zone: Option<String>,
}

impl Whereabouts {
    pub fn of(place: &Place) -> Self {
        Self {
            place: Mention::in_a_crawl(place),
            has_a_name: place.name.is_some(),
            layer: place.location.layer.unwrap_or(0),
            zone: place.location.zone.clone(),
        }
    }
}

/// Where a way leads, as the referee knows it.
pub enum Lead {
    Place(Mention),
    /// A location that is not yet on the map.
    Named(String),
    Zone(String),
    NewLocation {
        layer: u32,
    },
    Unexplored,
    Out {
        to: Option<String>,
    },
}

impl Lead {
    pub fn of(model: &Model, way: &Way, here: &PlaceId) -> Self {
        match way.beyond(here).map(|id| model.place(id)) {
            Some(there) if there.is_surface() => Self::Out { to: way.leads.clone() },
            Some(there) => Self::Place(Mention::in_a_crawl(there)),
            None => match (&way.exit.to_name, &way.exit.to_zone, way.to_depth) {
                (Some(name), ..) => Self::Named(name.clone()),
                (_, Some(zone), _) if model.place(here).location.zone.is_none() => {
                    Self::Zone(zone.clone())
                }
                (.., Some(layer)) => Self::NewLocation { layer },
                _ => Self::Unexplored,
            },
        }
    }
}
