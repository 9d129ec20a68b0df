//! donjon's encounters, such as "Dao (cr 11, mm 143) and 6 x Ogre (cr 2, mm 237);
//! easy, 3800 xp, lost and desperate".

use crate::dungeon::Creature;
use crate::words::{plural, split_outside_brackets};

pub fn read(encounter: &str) -> Vec<Creature> {
    let halves = split_outside_brackets(encounter.trim_end_matches('.'), &["; "]);
    let mut parts = halves.iter().flat_map(|half| split_outside_brackets(half, &[", "])).peekable();
    let mut bands = Vec::new();
    while let Some(part) =
        parts.next_if(|part| !part.starts_with(char::is_lowercase) && !part.ends_with(" xp"))
    {
        bands.extend(split_outside_brackets(part, &[" and "]).into_iter().filter_map(band));
    }
    let rest: Vec<&str> = parts.collect();
    let (rating, doing) =
        rest.split_at(rest.iter().position(|part| part.ends_with(" xp")).map_or(0, |xp| xp + 1));
    if let Some(first) = bands.first_mut() {
        let stats = [first.stats.clone(), rating.join(", ")];
        first.stats =
            stats.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ");
        first.doing = doing.join(", ");
        first.is_doing_whole = !doing.is_empty();
    }
    bands
}

fn band(words: &str) -> Option<Creature> {
    let counted =
        words.split_once(" x ").and_then(|(count, rest)| Some((count.parse().ok()?, rest)));
    let (count, words) = counted.unwrap_or((1, words));
    // Brackets with a number in them are its challenge and its page. Others are part of its name.
    let bracketed = words.strip_suffix(')').and_then(|words| words.rsplit_once(" ("));
    let has_a_number =
        |(_, inside): &(&str, &str)| inside.contains(|letter: char| letter.is_ascii_digit());
    let (name, stats) = bracketed.filter(has_a_number).unwrap_or((words, ""));
    let name = Some(name.trim()).filter(|name| !name.is_empty())?;
    Some(Creature {
        name: name.into(),
        plural: plural(name),
        count,
        stats: stats.to_uppercase(),
        ..Creature::default()
    })
}
