//! "Last time": an expedition as a short story, to be read to the players before the next.
//! It opens with its great moment, tells its best scenes, and ends on what is still in the air.

mod ending;
mod headline;
mod scenes;
mod teller;

use crate::dungeon::{Beat, Deed, Model};
use crate::words::sentences;

/// The beats of one expedition, and of those before it.
struct Story<'a> {
    model: &'a Model,
    number: u32,
    beats: Vec<&'a Beat>,
    earlier: Vec<&'a Beat>,
}

/// Its paragraphs.
pub fn last_time(model: &Model, number: u32, experience: u64) -> Vec<String> {
    let beats_of = |is_wanted: &dyn Fn(&Deed) -> bool| {
        let deeds = model.journal.iter().filter(|deed| is_wanted(deed));
        deeds.filter_map(|deed| deed.beat.as_deref()).collect()
    };
    let story = Story {
        model,
        number,
        beats: beats_of(&|deed| deed.expedition == number),
        earlier: beats_of(&|deed| deed.expedition < number),
    };
    let (headline, great_moment) = story.headline();
    let paragraphs = [vec![headline], story.middle(great_moment), story.ending(experience)];
    paragraphs.into_iter().filter(|parts| !parts.is_empty()).map(sentences).collect()
}

impl Story<'_> {
    /// So that one week's story is not worded as the last was.
    fn one_of<T>(&self, wordings: impl Into<Vec<T>>) -> T {
        in_turn(self.number as usize, wordings)
    }
}

fn in_turn<T>(turn: usize, wordings: impl Into<Vec<T>>) -> T {
    let mut wordings = wordings.into();
    wordings.swap_remove(turn % wordings.len())
}
