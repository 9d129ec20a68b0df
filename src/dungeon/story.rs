//! What a whole dungeon, a level and a prize are each about.

use serde::{Deserialize, Serialize};

use super::{FactionId, PlaceId, Source, is_default};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub place: PlaceId,
    pub text: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Story {
    pub kit: String,
    /// What really happened, in a dungeon that had a history before it had a story.
    #[serde(skip_serializing_if = "is_default")]
    pub truth: String,
    pub hooks: Vec<String>,
    /// The name of the power below, and its following.
    pub power: String,
    pub following: Option<FactionId>,
    /// The story's own goal, once the dungeon has grown past it.
    #[serde(skip_serializing_if = "is_default")]
    pub first_goal: Option<Goal>,
    pub relics: Vec<Relic>,
}

/// A thing that the history has left.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Relic {
    pub name: String,
    pub place: PlaceId,
    pub source: Source,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LevelPlan {
    pub plot: Option<Plot>,
    #[serde(skip_serializing_if = "is_default")]
    pub course: Option<Course>,
    /// Those of its cast that belong to no faction.
    pub strays: Vec<Stray>,
    /// The kits and rows that it has used, which other levels then avoid.
    pub dealt: Vec<String>,
}

/// What runs across a level, such as a flood. The places that it crosses have it as a feature.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Course {
    pub name: String,
    pub text: String,
    /// Where its name starts in that, in bytes.
    pub named_at: Option<usize>,
    /// What it is like where it has broken through.
    pub breach: String,
}

/// What is going on in a level.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Plot {
    /// Where its cause is, and the name of that thing.
    pub heart: PlaceId,
    pub thing: String,
    pub text: String,
    /// As a link's.
    pub template: String,
    /// Who above ground would have it seen to.
    pub hook: String,
    /// How it bears on play all over the level.
    pub rule: String,
    pub if_left: String,
    /// The last faces of the level's wandering table.
    pub omens: Vec<String>,
    /// How the party put an end to it, in the referee's words. Empty while it goes on.
    #[serde(skip_serializing_if = "is_default")]
    pub ending: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Stray {
    pub name: String,
    /// 0 for one that haunts passages.
    pub list: u32,
    /// Why they are here.
    pub why: String,
}

/// Whose a prize was.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Tale {
    pub name: String,
    pub text: String,
}

/// A dungeon in four lines. Each is a name, and perhaps a comma and a gloss.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Concept {
    /// The title of its theme.
    pub theme: String,
    pub builder: String,
    pub purpose: String,
    pub ruin: String,
    pub ruler: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ConceptLine {
    Builder,
    Purpose,
    Ruin,
    Ruler,
}

impl ConceptLine {
    pub const ALL: [Self; 4] = [Self::Builder, Self::Purpose, Self::Ruin, Self::Ruler];

    /// The setting that chooses it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Builder => "builder",
            Self::Purpose => "purpose",
            Self::Ruin => "ruin",
            Self::Ruler => "ruler",
        }
    }

    pub fn lead(self) -> &'static str {
        match self {
            Self::Builder => "Built by",
            Self::Purpose => "Built for",
            Self::Ruin => "Ruined by",
            Self::Ruler => "Ruled by",
        }
    }
}

impl Concept {
    pub fn lines(&self) -> [(ConceptLine, &str); 4] {
        ConceptLine::ALL.map(|line| match line {
            ConceptLine::Builder => (line, self.builder.as_str()),
            ConceptLine::Purpose => (line, self.purpose.as_str()),
            ConceptLine::Ruin => (line, self.ruin.as_str()),
            ConceptLine::Ruler => (line, self.ruler.as_str()),
        })
    }
}
