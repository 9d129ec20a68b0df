//! What stands in a place and is drawn on the map.

use serde::{Deserialize, Serialize};

use super::{TrickKind, is_default};
use crate::geometry::{Bounds, Outline, Point, pt};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub kind: FeatureKind,
    /// Its centre.
    pub at: Point,
    /// Across its front, then front to back.
    pub size: Point,
    /// Where its front looks, in degrees clockwise from north. Stairs face downhill.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: i16,
    /// The shape of water, a chasm or a dais.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outline: Outline,
    /// Of a sign: the trick that it stands for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trick: Option<TrickKind>,
}

macro_rules! kinds {
    ($($kind:ident $word:literal $across:literal $deep:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub enum FeatureKind {
            $(#[serde(rename = $word)] $kind,)*
        }

        impl FeatureKind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name in packs and in JSON.
            pub fn word(self) -> &'static str {
                match self { $(Self::$kind => $word,)* }
            }

            /// The size that its symbol is drawn for.
            pub fn size(self) -> Point {
                match self { $(Self::$kind => pt($across, $deep),)* }
            }
        }
    };
}

// From the floor up, which is the order of drawing.
kinds! {
    Water "water" 1.0 1.0,
    Current "current" 1.0 1.0,
    Ice "ice" 1.0 1.0,
    Drift "drift" 1.0 1.0,
    Embers "embers" 1.0 1.0,
    Growth "growth" 1.0 1.0,
    Silk "silk" 1.0 1.0,
    Slime "slime" 1.0 1.0,
    Scree "scree" 1.0 1.0,
    Masonry "masonry" 1.0 1.0,
    Rift "rift" 1.0 1.0,
    Track "track" 0.62 0.5,
    Props "props" 1.0 0.2,
    Chasm "chasm" 1.0 1.0,
    Rockfall "rockfall" 1.0 1.0,
    Blockage "blockage" 1.0 1.0,
    Sink "sink" 0.7 0.7,
    Dais "dais" 1.0 1.0,
    Tier "tier" 1.0 1.0,
    Rail "rail" 1.0 1.0,
    Steps "steps" 1.0 1.5,
    Mosaic "mosaic" 1.3 1.3,
    Bridge "bridge" 0.7 2.0,
    Stairs "stairs" 1.0 2.0,
    Spiral "spiral" 1.3 1.3,
    Trapdoor "trapdoor" 0.7 0.7,
    Hatch "hatch" 0.7 0.7,
    Shaft "shaft" 1.1 1.1,
    Chimney "chimney" 1.1 1.1,
    Flue "flue" 1.0 1.0,
    Arrival "arrival" 0.62 0.62,
    Sign "sign" 0.72 0.72,
    Pool "pool" 1.1 0.9,
    Straw "straw" 0.7 0.5,
    Rubble "rubble" 0.8 0.7,
    Bones "bones" 0.6 0.5,
    Web "web" 0.75 0.75,
    Chains "chains" 0.6 0.3,
    Pillar "pillar" 0.38 0.38,
    Pier "pier" 0.4 0.4,
    Altar "altar" 0.9 0.45,
    Tomb "tomb" 0.46 0.9,
    Statue "statue" 0.54 0.54,
    Throne "throne" 0.6 0.6,
    Table "table" 1.0 0.5,
    Bed "bed" 0.44 0.78,
    Shelves "shelves" 1.2 0.26,
    Chest "chest" 0.52 0.34,
    Barrel "barrel" 0.38 0.38,
    Crate "crate" 0.42 0.42,
    Basin "basin" 0.66 0.66,
    Well "well" 0.8 0.8,
    Fountain "fountain" 1.0 1.0,
    Brazier "brazier" 0.46 0.46,
    Hearth "hearth" 0.9 0.4,
    Anvil "anvil" 0.54 0.3,
    Cage "cage" 0.66 0.66,
    Rack "rack" 0.9 0.28,
    Bench "bench" 0.85 0.22,
    Lectern "lectern" 0.44 0.34,
    Urn "urn" 0.36 0.36,
    Fungus "fungus" 0.66 0.6,
    Stalagmite "stalagmite" 0.5 0.5,
    Boulder "boulder" 0.6 0.54,
    Crystal "crystal" 0.56 0.56,
    Case "case" 1.0 0.6,
    Boat "boat" 0.5 1.1,
    Toadstool "toadstool" 1.0 1.0,
    Skittle "skittle" 0.4 0.4,
    Ball "ball" 0.8 0.8,
    Barricade "barricade" 1.5 0.4,
    Brickwork "brickwork" 1.0 0.26,
}

impl FeatureKind {
    /// Whether it is part of what runs across a whole level.
    pub fn is_of_a_course(self) -> bool {
        (Self::Current..=Self::Props).contains(&self)
    }

    /// Whether its pieces in neighbouring places are drawn as one.
    pub fn flows(self) -> bool {
        self <= Self::Rift
    }

    /// Whether it stands for stairs, a trick or the like, and so is no mere furniture.
    pub fn marks_a_way(self) -> bool {
        (Self::Stairs..=Self::Sign).contains(&self)
    }
}

impl Feature {
    pub fn name(&self) -> String {
        self.trick.map_or(self.kind.word().into(), |trick| trick.name().to_lowercase())
    }

    pub fn new(kind: FeatureKind, at: Point) -> Self {
        Self { kind, at, size: kind.size(), facing: 0, outline: Outline::default(), trick: None }
    }

    pub fn sign(trick: TrickKind, at: Point) -> Self {
        Self { trick: Some(trick), ..Self::new(FeatureKind::Sign, at) }
    }

    /// Water, a chasm or a dais.
    pub fn spread(kind: FeatureKind, outline: Outline) -> Self {
        let bounds = outline.bounds();
        Self { kind, at: bounds.centre(), size: bounds.size(), facing: 0, outline, trick: None }
    }

    pub fn facing(self, towards: Point) -> Self {
        Self { facing: towards.heading() as i16, ..self }
    }

    pub fn sized(self, across: f64, deep: f64) -> Self {
        Self { size: pt(across, deep), ..self }
    }

    pub fn bounds(&self) -> Bounds {
        let size = match self.facing.rem_euclid(180) {
            _ if self.size.x == self.size.y => self.size,
            0 => self.size,
            90 => Point::new(self.size.y, self.size.x),
            _ => Bounds::of(
                Bounds::about(Point::default(), self.size)
                    .corners()
                    .map(|corner| corner.turned(self.facing.into())),
            )
            .size(),
        };
        Bounds::about(self.at, size)
    }

    /// A trick's sign is the referee's: a slide looks like stairs, and most look like nothing.
    pub fn as_it_looks(&self) -> Option<Self> {
        match (self.kind, self.trick) {
            (_, Some(kind)) if kind.is_a_flight() && kind != TrickKind::GentleSlope => {
                Some(Self { kind: FeatureKind::Stairs, trick: None, ..self.clone() })
            }
            (FeatureKind::Sign | FeatureKind::Arrival, _) => None,
            _ => Some(self.clone()),
        }
    }

    /// Whether it is the symbol of a way that has an end at a point.
    pub fn marks_a_way_at(&self, point: Point) -> bool {
        self.kind.marks_a_way() && self.bounds().grown(5).contains(point)
    }

    /// Whether something in `area` would touch it. A thing may stand wholly on a dais.
    pub fn is_in_the_way(&self, area: Bounds) -> bool {
        // A chasm's lip is drawn outside its edge.
        let area = match self.kind {
            FeatureKind::Chasm | FeatureKind::Rift => area.grown(18),
            _ => area,
        };
        if self.trick == Some(TrickKind::Nexus) {
            // Its arrows go round the number.
            return area.corners().iter().any(|corner| {
                (self.size.x / 2 - 25..self.size.x / 2 + 25)
                    .contains(&(corner.distance(self.at) as i32))
            });
        }
        // Most are far off, and need not be turned to tell.
        area.grown(self.size.x.max(self.size.y)).contains(self.at)
            && self.bounds().overlaps(area)
            && (self.outline.is_empty()
                || self.outline.edges().any(|(a, b)| area.is_crossed(a, b))
                || (!matches!(self.kind, FeatureKind::Dais | FeatureKind::Tier)
                    && self.outline.contains(area.centre())))
    }
}
