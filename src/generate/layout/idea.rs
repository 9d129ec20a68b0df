//! A level's governing idea, as it is drawn: one course of something, across its districts.

use crate::dungeon::FeatureKind;
use crate::error::Result;
use crate::tables::Part;

#[derive(Clone, Copy)]
pub struct Idea {
    /// What lies along it.
    pub kind: FeatureKind,
    pub form: Form,
    /// In squares: of that, and of the way that it cuts through rock.
    pub width: f64,
    pub bore: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// It spreads from a hollow, forks, and thins out.
    Fan,
    /// It runs from a pool to a sinkhole.
    River,
    /// It is widest in the middle.
    Crack,
    /// It was dug from a hollow, with a side turning.
    Working,
    Wall,
}

/// Each by its word in the column `Idea`.
const IDEAS: [(&str, Idea); 12] = [
    ("flood", Idea::new(FeatureKind::Current, Form::River, 1.2, 1.5)),
    ("chasm", Idea::new(FeatureKind::Rift, Form::Crack, 1.05, 2.0)),
    ("siege", Idea::new(FeatureKind::Props, Form::Working, 1.0, 1.1)),
    ("growth", Idea::new(FeatureKind::Growth, Form::Fan, 1.3, 1.4)),
    ("fire", Idea::new(FeatureKind::Embers, Form::Fan, 1.3, 1.4)),
    ("ice", Idea::new(FeatureKind::Ice, Form::Fan, 1.5, 1.4)),
    ("drift", Idea::new(FeatureKind::Drift, Form::Fan, 1.6, 1.4)),
    ("bore", Idea::new(FeatureKind::Slime, Form::Working, 1.0, 1.6)),
    ("collapse", Idea::new(FeatureKind::Scree, Form::Fan, 1.4, 1.4)),
    ("web", Idea::new(FeatureKind::Silk, Form::Fan, 1.3, 1.4)),
    ("wall", Idea::new(FeatureKind::Masonry, Form::Wall, 0.55, 1.6)),
    ("rails", Idea::new(FeatureKind::Track, Form::Working, 0.7, 1.2)),
];

impl Idea {
    const fn new(kind: FeatureKind, form: Form, width: f64, bore: f64) -> Self {
        Self { kind, form, width, bore }
    }

    /// That of a row of `Level theme`, if it names one.
    pub fn of(theme: Part) -> Result<Option<Self>> {
        let word = theme.cell("Idea");
        match IDEAS.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(word)) {
            Some((_, idea)) => Ok(Some(idea)),
            None if word.is_empty() => Ok(None),
            None => Err(theme.table.error(
                theme.row.line,
                format!("the map cannot draw the idea \"{word}\""),
                format!("use one of: {}", IDEAS.map(|(word, _)| word).join(", ")),
            )),
        }
    }

    /// In squares between its pieces, if it is laid in pieces and not spread.
    pub fn pitch(self) -> Option<f64> {
        match self.kind {
            FeatureKind::Track => Some(0.5),
            FeatureKind::Props => Some(0.8),
            _ => None,
        }
    }
}

impl Form {
    /// Whether it cannot be walked on, and so has a ledge beside it and crossings over it.
    pub fn divides(self) -> bool {
        matches!(self, Self::Crack | Self::Wall)
    }

    pub fn was_built(self) -> bool {
        matches!(self, Self::Working | Self::Wall)
    }

    /// How wide it is at a share of its length, where 1 is usual.
    pub fn girth(self, share: f64) -> f64 {
        match self {
            Self::Fan => 1.75 - share * 1.35,
            Self::Crack => 0.35 + libm::sin(share * std::f64::consts::PI) * 0.85,
            Self::River | Self::Working | Self::Wall => 1.0,
        }
    }

    /// On a whole sheet.
    pub fn forks(self) -> usize {
        match self {
            Self::Fan => 3,
            Self::Working | Self::River => 1,
            Self::Crack | Self::Wall => 0,
        }
    }
}
