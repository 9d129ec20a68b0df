//! A hoard's parts: as they would be typed, and as they were.

use super::lines::items;
use super::numbers::{parts_thousands, whole};
use crate::action::Field;
use crate::dungeon::{Jewel, Magic, Model, Place, Treasure};
use crate::error::{Error, Result};
use crate::event::EntryEvent;
use crate::words::{closed, on_one_line};

/// In one hoard.
const MOST_GEMS: u32 = 10_000;
const GEMS_HINT: &str = "write each gem's worth in gp, like 100 50 50 or 3 × 50; \
    a gem with a name goes under jewellery";
const SHOWS_THE_WAY: &str = ", which shows the way to the ";

#[derive(Clone, Copy, PartialEq)]
enum Coin {
    Silver,
    Gold,
    /// Copper, electrum or platinum, which a hoard has no place for.
    Other,
}

/// A number, and the coin that was written after it.
struct Sum {
    amount: u32,
    coin: Option<Coin>,
}

impl Sum {
    fn read(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches(['.', ';']).to_lowercase();
        let (figures, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let coin = match unit
            .trim_end_matches(" pieces")
            .trim_end_matches(" coins")
            .replace('.', "")
            .as_str()
        {
            "" => None,
            "sp" | "s" | "silver" => Some(Coin::Silver),
            "gp" | "g" | "gold" => Some(Coin::Gold),
            "cp" | "ep" | "pp" | "copper" | "electrum" | "platinum" => Some(Coin::Other),
            _ => return None,
        };
        Some(Self { amount: whole(figures.trim())?, coin })
    }

    /// What a gem or a jewel is worth.
    fn in_gold(&self, typed: &str) -> Result<u32> {
        match self.coin {
            None | Some(Coin::Gold) => Ok(self.amount),
            Some(_) => Err(Error::new(
                format!("what is \"{typed}\" worth in gold?"),
                "give its worth in gp",
            )),
        }
    }
}

#[cfg(feature = "app")]
pub fn written(hoard: &Treasure, field: Field) -> String {
    let coins = |count: u32| if count == 0 { String::new() } else { count.to_string() };
    let lines = |lines: Vec<String>| lines.join("\n");
    match field {
        Field::Silver => coins(hoard.silver),
        Field::Gold => coins(hoard.gold),
        Field::Gems => hoard.gems.iter().map(u32::to_string).collect::<Vec<_>>().join(" "),
        Field::Jewellery => lines(hoard.jewellery.iter().map(Jewel::priced).collect()),
        Field::Magic => lines(hoard.magic.iter().map(magic_written).collect()),
        Field::Container => hoard.container.clone().unwrap_or_default(),
        _ => hoard.concealment.clone().unwrap_or_default(),
    }
}

fn magic_written(magic: &Magic) -> String {
    if magic.power.is_empty() {
        magic.name.clone()
    } else {
        format!("{}: {}", magic.name, magic.power)
    }
}

/// Gives what the referee should hear of how it was read.
pub fn write_in(
    model: &Model,
    place: &Place,
    hoard: &mut Treasure,
    field: Field,
    text: &str,
) -> Result<Vec<EntryEvent>> {
    let words = Some(text.to_owned()).filter(|text| !text.is_empty());
    match field {
        Field::Silver | Field::Gold | Field::Gems if text.starts_with("Worth ") => {
            return whole_line(hoard, text);
        }
        Field::Silver => hoard.silver = coins(text, Coin::Silver)?,
        Field::Gold => hoard.gold = coins(text, Coin::Gold)?,
        Field::Gems => hoard.gems = gems(text)?,
        Field::Jewellery => {
            hoard.jewellery = items(text)
                .flat_map(pieces)
                .map(|piece| jewel(piece, &hoard.jewellery))
                .collect::<Result<_>>()?;
            let worthless = hoard.jewellery.iter().filter(|jewel| jewel.value == 0);
            let names: Vec<String> = worthless.map(|jewel| jewel.name.clone()).collect();

            return Ok((!names.is_empty())
                .then_some(EntryEvent::NoWorth { names })
                .into_iter()
                .collect());
        }
        Field::Magic => {
            hoard.magic = items(text)
                .map(|item| magic(model, place, item, &hoard.magic))
                .collect::<Result<_>>()?
        }
        Field::Container => {
            hoard.container = words.map(|words| on_one_line(words.trim_end_matches('.')))
        }
        _ => hoard.concealment = words,
    }
    Ok(Vec::new())
}

/// The key's own line: "Worth 330 gp, in a sack: 300 sp; 2 gems of 50 gp; 1 piece of jewellery."
fn whole_line(hoard: &mut Treasure, text: &str) -> Result<Vec<EntryEvent>> {
    let text = on_one_line(text);
    let text = text.trim_end_matches('.');
    let has_a_list =
        |(_, list): &(&str, &str)| list.starts_with(|letter: char| letter.is_ascii_digit());
    let (head, list) = text.rsplit_once(": ").filter(has_a_list).unwrap_or((text, ""));
    let (worth, container) = head.split_once(" gp").unwrap_or_default();
    if list.is_empty() && worth != "Worth 0" {
        return Err(Error::new(
            format!("what is it that is \"{text}\"?"),
            "write the coins and gems themselves",
        ));
    }
    let mut typed = Treasure { silver: 0, gold: 0, gems: Vec::new(), ..hoard.clone() };
    typed.container = container.strip_prefix(", ").map(String::from).or(typed.container);
    let mut remarks = vec![EntryEvent::ReadAsTheWholeHoard];
    for part in list.split("; ").filter(|part| !part.is_empty()) {
        match Sum::read(part).and_then(|sum| sum.coin) {
            Some(Coin::Silver) => typed.silver = coins(part, Coin::Silver)?,
            Some(_) => typed.gold = coins(part, Coin::Gold)?,
            None if part.ends_with("of jewellery") => remarks.push(EntryEvent::JewelleryIsApart),
            None => typed.gems = gems(part)?,
        }
    }
    *hoard = typed;
    Ok(remarks)
}

fn coins(text: &str, wanted: Coin) -> Result<u32> {
    if items(text).next().is_none() {
        return Ok(0);
    }
    let sum = Sum::read(text).ok_or_else(|| {
        Error::new(format!("\"{text}\" is not an amount"), "write one whole number, like 1,500")
    })?;
    let asked = |metal: &str, other: &str| {
        let hint = format!("write it under {other}; or, if it is {metal}, give the number alone");
        Err(Error::new(format!("\"{text}\" is written under {metal}: which is it?"), hint))
    };
    match sum.coin.filter(|coin| *coin != wanted) {
        None => Ok(sum.amount),
        Some(Coin::Gold) => asked("silver", "gold"),
        Some(Coin::Silver) => asked("gold", "silver"),
        Some(Coin::Other) => Err(Error::new(
            format!("a hoard has only silver and gold, and not \"{text}\""),
            "give its worth in one of those",
        )),
    }
}

/// "100 50 50", "3 gems of 50 gp" or "3 gems (2 × 100 + 50 gp)".
fn gems(text: &str) -> Result<Vec<u32>> {
    let text = items(text).collect::<Vec<_>>().join(" ").to_lowercase();
    let text = text.trim_end_matches('.');
    let unclear = |cause: String| Error::new(cause, GEMS_HINT);
    let Some((count, worths)) = text.split_once("gem") else { return worths(text) };
    let count = whole(count.trim())
        .filter(|count| *count <= MOST_GEMS)
        .ok_or_else(|| unclear(format!("\"{text}\" cannot be read")))? as usize;
    let lots = worths.trim_start_matches(['s', ' ', ':']);
    // "3 gems worth 150 gp" may be each, or in all.
    let is_each = count == 1 || lots.starts_with("of ") || lots.contains("each");
    let lots = ["of ", "worth ", "each", "(", ")"]
        .iter()
        .fold(lots.to_owned(), |lots, word| lots.replace(word, " "));
    match self::worths(&lots)? {
        each if each.len() == 1 && is_each => Ok(each.repeat(count)),
        all if all.len() == count => Ok(all),
        _ => Err(unclear(format!("what is each of the {count} gems worth?"))),
    }
}

fn worths(text: &str) -> Result<Vec<u32>> {
    let parted = |(at, letter): (usize, char)| match letter {
        ',' if parts_thousands(text, at) => ',',
        ',' | ';' | '+' => ' ',
        '×' | '*' => 'x',
        letter => letter,
    };
    let lots = on_one_line(
        &text
            .char_indices()
            .map(parted)
            .collect::<String>()
            .replace("gp", " ")
            .replace(" and ", " "),
    );
    let mut all = Vec::new();
    for lot in lots.replace(" x", "x").replace("x ", "x").split_whitespace() {
        let (count, worth) = lot.split_once('x').unwrap_or(("1", lot));
        let read = whole(count)
            .zip(whole(worth))
            .filter(|(count, _)| *count <= MOST_GEMS.saturating_sub(all.len() as u32));
        let (count, amount) = read.ok_or_else(|| {
            Error::new(format!("\"{lot}\" is not what a gem is worth"), GEMS_HINT)
        })?;
        // 50,100 is likelier to be two gems than one; 50,000 is not.
        if worth.contains(',') && amount >= 10_000 && amount % 1000 != 0 && !text.contains("gp") {
            return Err(Error::new(
                format!("\"{worth}\" may be one amount, or several"),
                "put a space between two amounts, or gp after one",
            ));
        }
        all.extend(std::iter::repeat_n(amount, count as usize));
    }
    Ok(all)
}

/// The key sets its jewels in one line: "A jet ring (300 gp). A torc (500 gp)."
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let line = rest.take()?;
        let end = ["gp). ", "gp), ", "gp); ", "gp, ", "gp; ", "gp. "]
            .iter()
            .filter_map(|end| Some(line.find(end)? + end.len()))
            .min();
        rest = end.map(|end| &line[end..]);
        Some(line[..end.unwrap_or(line.len())].trim_end_matches([' ', '.', ',', ';']))
    })
}

/// "Silver torc (500 gp)", "Silver torc: 500" or "Silver torc, worth 500 gp".
fn jewel(piece: &str, before: &[Jewel]) -> Result<Jewel> {
    if let Some(same) = before.iter().find(|old| old.priced() == piece) {
        return Ok(same.clone());
    }
    let bare = piece.trim_end_matches(')');
    let starts_a_word =
        |(at, _): &(usize, char)| bare[..*at].ends_with([' ', '(', ':', '-', '–', '—']);
    let priced = bare
        .char_indices()
        .filter(starts_a_word)
        .find_map(|(at, _)| Some((bare[..at].trim_end(), Sum::read(&bare[at..])?)));
    // A number with no coin and no mark before it may be part of the name.
    let priced = priced.filter(|(name, sum)| {
        sum.coin.is_some() || name.ends_with([':', '(']) || name.ends_with("worth")
    });
    let unclear = || {
        Error::new(
            format!("what is \"{piece}\" worth?"),
            "write one piece to a line, like Silver torc (500 gp)",
        )
    };
    let (name, value) = match priced {
        Some((name, sum)) => (
            name.trim_end_matches("worth").trim_end_matches([' ', '(', ':', ',', '-', '–', '—']),
            sum.in_gold(piece)?,
        ),
        None if piece.contains(|letter: char| letter.is_ascii_digit()) => return Err(unclear()),
        None => (piece.trim_end_matches(':'), 0),
    };
    if !name.contains(char::is_alphabetic) {
        return Err(unclear());
    }
    Ok(Jewel { name: name.into(), value })
}

/// "Ring: what it does". One that was there `before` under that name keeps its kind, and a map its
/// goal.
fn magic(model: &Model, place: &Place, item: &str, before: &[Magic]) -> Result<Magic> {
    if let Some(same) = before.iter().find(|old| magic_written(old) == item) {
        return Ok(same.clone());
    }
    let (item, goal) =
        item.split_once(SHOWS_THE_WAY).map_or((item, None), |(name, goal)| (name, Some(goal)));
    let (name, power) = item.split_once(':').unwrap_or((item.trim_end_matches('.'), ""));
    let kind_of =
        |kind: &'static str| Some((name.trim().strip_suffix(&format!("(a {kind})"))?.trim(), kind));
    let (name, kind) = ["potion", "scroll", "ring"]
        .into_iter()
        .find_map(kind_of)
        .unwrap_or((name.trim(), "other"));
    let old = before.iter().find(|old| old.name.to_lowercase() == name.to_lowercase());
    let mut magic =
        old.cloned().unwrap_or(Magic { kind: kind.into(), name: name.into(), ..Magic::default() });
    match goal {
        Some(goal) => aim(model, place, &mut magic, goal)?,
        None if closed(&magic.power) != closed(power.trim()) => {
            magic.power = power.trim().trim_end_matches('.').into()
        }
        None => {}
    }
    Ok(magic)
}

/// `goal` is such as "treasure and magic in level 2, room 12."
fn aim(model: &Model, place: &Place, map: &mut Magic, goal: &str) -> Result<()> {
    let (shows, there) = goal.trim_end_matches('.').split_once(" in ").unwrap_or((goal, ""));
    let level = there
        .strip_prefix("level ")
        .and_then(|rest| rest.split(',').next())
        .or(place.level.as_deref());
    let key = there.rsplit(' ').next().unwrap_or_default();
    map.leads_to =
        Some(model.room_called(&format!("{}-{key}", level.unwrap_or_default()))?.id.clone());
    map.shows = Some(if ["treasure", "magic"].contains(&shows) { shows } else { "both" }.into());
    map.kind = "map".into();
    Ok(())
}
