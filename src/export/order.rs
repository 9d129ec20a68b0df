//! What can be asked for in an export.

use serde::Deserialize;

use crate::render::{Heat, Style};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Order {
    /// What to write
    #[cfg_attr(feature = "cli", arg(long, value_name = "F", ignore_case = true))]
    pub format: Format,
    /// Only this level; for svg and png, "section" is the cross-section
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID"))]
    pub level: Option<String>,
    /// Tint each level's map
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHAT", ignore_case = true))]
    pub overlay: Option<Heat>,
    /// An earlier visit to a depth-crawl; or, for a recap, an earlier expedition
    #[cfg_attr(feature = "cli", arg(long, visible_alias = "expedition", value_name = "N"))]
    pub visit: Option<u32>,
    /// Who is to read it
    #[cfg_attr(
        feature = "cli",
        arg(long = "for", value_name = "WHOM", default_value = "referee", ignore_case = true)
    )]
    #[serde(rename = "for")]
    pub reader: Reader,
    /// How the maps are drawn
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "STYLE", default_value = "ink", ignore_case = true)
    )]
    pub style: Look,
    /// The width of a png, in pixels [default: 40 to the square]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PIXELS",
        value_parser = clap::value_parser!(u32).range(100..=30_000)))]
    pub width: Option<u32>,
    /// The paper of a pdf or a battle map
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)
    )]
    pub paper: Paper,
    /// Only this room of a battle map, such as 1-12
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLACE"))]
    pub room: Option<String>,
    /// The feet to one of a tabletop's squares, for uvtt and foundry
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value = "10"))]
    pub feet: Feet,
    /// In uvtt, make secret doors doors, which players will see [default: they are walls]
    #[cfg_attr(feature = "cli", arg(long))]
    pub secret_doors: bool,
    /// The folder that the files are to be in, which a Foundry module must be named for.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub folder: String,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Maps and key as one page
    #[default]
    Html,
    /// A book to print; for the players, their handout
    Pdf,
    /// A level or a room to print at one inch to five feet
    BattleMap,
    /// Universal VTT, for Owlbear Rodeo, Roll20 and other tabletops
    #[cfg_attr(feature = "cli", value(alias = "dd2vtt"))]
    Uvtt,
    /// A module for Foundry VTT
    Foundry,
    /// A folder of linked notes
    Obsidian,
    /// The key, as a spreadsheet
    Csv,
    /// A picture of each level, and the cross-section; or a crawl's graph
    Svg,
    /// The same, in pixels
    Png,
    /// The key
    #[cfg_attr(feature = "cli", value(alias = "md"))]
    Markdown,
    /// Everything, for `import` or another program
    Json,
    /// The route, meetings and treasure of an expedition or a visit, as Markdown
    Recap,
    /// The last bulletin, and only the entries that it changed, as a page to print
    Changes,
    /// The graph, as a Mermaid flowchart
    Mermaid,
    /// The graph, for draw.io
    Drawio,
    /// The graph, for Excalidraw
    Excalidraw,
    /// The graph, for tldraw
    Tldraw,
    /// The graph, as an Obsidian canvas
    Canvas,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Html | Self::Changes => "html",
            Self::Pdf | Self::BattleMap => "pdf",
            Self::Uvtt => "dd2vtt",
            Self::Foundry | Self::Obsidian => "zip",
            Self::Csv => "csv",
            Self::Markdown | Self::Recap => "md",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Mermaid => "mmd",
            Self::Drawio => "drawio",
            Self::Excalidraw => "excalidraw",
            Self::Tldraw => "tldr",
            Self::Canvas => "canvas",
        }
    }

    /// Whether it has a file for each level.
    #[cfg(feature = "cli")]
    pub fn goes_by_level(self) -> bool {
        !matches!(
            self,
            Self::Html
                | Self::Markdown
                | Self::Json
                | Self::Changes
                | Self::Recap
                | Self::Pdf
                | Self::BattleMap
                | Self::Csv
        )
    }

    /// Whether it is for a terminal or a pipe, if no file is named.
    #[cfg(feature = "cli")]
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Png | Self::Pdf | Self::BattleMap | Self::Foundry | Self::Obsidian)
    }

    pub(super) fn is_a_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    #[default]
    Ink,
    Blueprint,
    #[cfg_attr(feature = "cli", value(alias = "graph"))]
    GraphPaper,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Feet {
    #[cfg_attr(feature = "cli", value(name = "5"))]
    #[serde(rename = "5")]
    Five,
    #[default]
    #[cfg_attr(feature = "cli", value(name = "10"))]
    #[serde(rename = "10")]
    Ten,
}

impl From<Look> for Style {
    fn from(look: Look) -> Self {
        match look {
            Look::Ink => Self::Ink,
            Look::Blueprint => Self::Blueprint,
            Look::GraphPaper => Self::GraphPaper,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Reader {
    #[default]
    Referee,
    /// Only what the party has seen
    Players,
}
