//! What is done in a pointcrawl or a depth-crawl.

use serde::{Deserialize, Serialize};

use crate::dungeon::{PlaceId, Topic, WayId};

/// A place that is not given is the party's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum CrawlAction {
    /// With an empty name, it is rolled.
    Add {
        name: String,
        from: Option<PlaceId>,
    },
    Remove {
        place: PlaceId,
    },
    Link {
        from: Option<PlaceId>,
        to: PlaceId,
        one_way: bool,
    },
    Unlink {
        from: Option<PlaceId>,
        to: PlaceId,
    },
    /// Rolls a result again; or takes a row, by its number or name, in its place.
    Redo {
        topic: Topic,
        row: Option<String>,
        place: Option<PlaceId>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Toward {
    Way(WayId),
    Place(PlaceId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum PointcrawlAction {
    Go {
        to: Toward,
    },
    Back,
    Leave,
    Enter,
    Stay,
    /// With no way, the only one that is locked.
    Force {
        way: Option<WayId>,
    },
    PickLock {
        way: Option<WayId>,
    },
    Search,
    Budget {
        rooms: Option<u32>,
    },
    Unroll {
        rooms: Option<u32>,
    },
}

/// A move that does not say whether it is `careless` is made as the last `Attend` said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum DepthcrawlAction {
    Deeper {
        careless: Option<bool>,
    },
    Back {
        careless: Option<bool>,
    },
    /// With `out`, a way that may lead in or out leads out.
    Go {
        to: Toward,
        out: bool,
        careless: Option<bool>,
    },
    Stay {
        careless: Option<bool>,
    },
    Meander,
    Attend {
        careless: bool,
    },
    Encounter,
    Leave {
        entrance: Option<String>,
    },
    Enter {
        entrance: Option<String>,
        layer: Option<u32>,
    },
}
