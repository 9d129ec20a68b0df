//! One creature, as it was understood. Every reader of bestiaries ends here.

use crate::dice::Dice;

#[derive(Debug, Clone, Default)]
pub struct StatBlock {
    /// As it is listed, such as "Rat, Giant".
    pub name: String,
    /// As it is spoken of: "giant rat", and "giant rats".
    pub one: String,
    pub many: String,
    pub stats: Stats,
    pub danger: Option<Danger>,
    pub number: Option<Dice>,
    pub hit_points: Option<Dice>,
    pub experience: Option<u32>,
    /// From 2 to 12.
    pub morale: Option<u32>,
    /// Of one of ours: its fastest, in feet in a turn of the 1974 game.
    pub pace: Option<u32>,
    pub is_undead: bool,
    pub haunts_passages: bool,
    /// It only swims, or is met only out of doors.
    pub is_out_of_place: bool,
    pub retinue: String,
    /// Such as "Medium humanoid", with what it strikes with.
    pub kind: String,
    pub has_speech: bool,
    /// The opening of its description.
    pub about: String,
    /// It is a row of a table, and so is written out with that.
    pub is_a_row: bool,
    pub file: String,
    pub line: usize,
}

impl StatBlock {
    /// Its hit dice, level or challenge.
    #[cfg(feature = "cli")]
    pub fn stated_danger(&self) -> Option<f64> {
        self.danger.filter(|danger| danger.scale != Scale::Guess).map(|danger| danger.figure)
    }
}

#[derive(Debug, Clone)]
pub enum Stats {
    /// In the words of its own game, which are never changed.
    Written(String),
    /// From which any game's line is made.
    Ours(Figures),
}

impl Default for Stats {
    fn default() -> Self {
        Self::Written(String::new())
    }
}

/// Those of the 1974 game. Any may be empty.
#[derive(Debug, Clone, Default)]
pub struct Figures {
    pub hit_dice: String,
    /// What is added to its hit dice.
    pub plus: i64,
    pub armour_class: String,
    /// Each way that it moves, with the feet in a turn. Walking has no word.
    pub moves: Vec<(String, String)>,
    pub attack: String,
    pub morale: String,
    pub build: String,
    pub class: String,
    pub special: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Danger {
    pub figure: f64,
    pub scale: Scale,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scale {
    /// Or levels, which are much the same.
    HitDice,
    Challenge,
    /// In hit dice, but worked out from its hit points alone.
    Guess,
}
