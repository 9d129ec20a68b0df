//! Which creature, how many, and how tough.

use super::super::rules::Rules;
use crate::dice::Dice;
use crate::dungeon::{Creature, MOST_CREATURES, Place};
use crate::error::Result;
use crate::tables::{Beast, Past, Roller, Tables, counted};

/// The name in a list's row, and how many there are before depth and party count.
pub fn band<'a>(tables: &Tables, text: &'a str) -> Result<(&'a str, Dice)> {
    let (given, name) = counted(text);
    let number = if given.is_some() { given } else { Beast::named(tables, name).dice("Number")? };
    Ok((name, number.map_or_else(|| "1".parse(), Ok)?))
}

/// The lists that a depth draws on, one for each face of the die that picks among them.
pub fn lists_at(tables: &Tables, depth: i64) -> Result<Vec<u32>> {
    let table = tables.get("Lists by depth")?;
    let row = table.row_for(depth);
    let lists: Option<Vec<u32>> = row
        .text()
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect();
    lists.filter(|lists| !lists.is_empty()).ok_or_else(|| {
        table.error(row.line, "these are not the numbers of lists", "write them like 1 1 2 2 3 4")
    })
}

/// Doubled for each list below the depth, three times at most; halved for each above;
/// then fitted to the party.
pub(super) fn how_many(rolled: i64, list: u32, depth: i64, party: u32) -> u32 {
    let rolled = rolled.clamp(1, MOST_CREATURES);
    let below = depth - i64::from(list);
    let at_depth =
        if below >= 0 { rolled << below.min(3) } else { (rolled >> (-below).min(16)).max(1) };
    (at_depth as u32 * party).div_ceil(3).min(MOST_CREATURES as u32)
}

/// The creatures of a room, and any followers.
/// The guards of a `prize` come from the depth's worst list.
pub(super) fn lair(rules: &Rules, roller: &mut Roller, prize: bool) -> Result<Vec<Creature>> {
    draw_band(rules, roller, prize, rules.party)
}

/// One band of those that might guard a prize.
pub fn guardian(rules: &Rules, roller: &mut Roller) -> Result<Creature> {
    Ok(lair(rules, roller, true)?.swap_remove(0))
}

/// Drawn as for a room, for a party of this size.
pub fn wandering_band(rules: &Rules, roller: &mut Roller, party: u32) -> Result<Vec<Creature>> {
    let bands = draw_band(rules, roller, false, party)?;
    Ok(bands.into_iter().map(|band| Creature { doing: String::new(), ..band }).collect())
}

fn draw_band(rules: &Rules, roller: &mut Roller, prize: bool, party: u32) -> Result<Vec<Creature>> {
    let lists = lists_at(&rules.tables, roller.depth)?;
    let list = if prize {
        lists.iter().copied().max().unwrap_or(1)
    } else {
        lists[roller.throw("list", &Dice::plain(1, lists.len() as u32))? as usize - 1]
    };
    let table = roller.tables.get(&format!("Creature list {list}"))?;
    for _ in 0..200 {
        let row = roller.draw(table, "creature", &table.dice(), Past::NONE)?.rows[0];
        let (name, number) = band(&rules.tables, row.text())?;
        let name = roller.fill(name)?;
        let beast = Beast::named(&rules.tables, &name);
        if beast.cell("Haunts").is_some_and(|haunts| haunts.eq_ignore_ascii_case("passages")) {
            continue;
        }
        let count = how_many(roller.throw("count", &number)?, list, roller.depth, party);
        let mut all =
            vec![Creature { list: Some(list), ..Creature::muster(roller, &name, count)? }];
        for (number, follower) in beast.followers() {
            let count = number.map_or(1, |dice| roller.dice(&dice).clamp(1, MOST_CREATURES));
            all.push(Creature::muster(roller, follower, count as u32)?);
        }
        return Ok(all);
    }
    Err(table.error(
        table.line,
        "every creature here haunts passages",
        "add one that lives in rooms",
    ))
}

/// Rolls up the creatures that a drawing names, such as "1d2 trolls".
pub(super) fn enlist(roller: &mut Roller, room: &mut Place) -> Result<()> {
    for creature in &mut room.stock.creatures {
        let (dice, name) = counted(&creature.name);
        let count =
            dice.map_or(creature.count, |dice| roller.dice(&dice).clamp(1, MOST_CREATURES) as u32);
        *creature = Creature { list: creature.list, ..Creature::muster(roller, name, count)? };
    }
    Ok(())
}

pub(super) fn ooze(rules: &Rules, roller: &mut Roller) -> Result<Vec<Creature>> {
    let name = rules.tables.get("Oozes")?.roll(&mut roller.stream, roller.depth).text();
    let name = roller.fill(name)?;
    Ok(vec![Creature::muster(roller, &name, 1)?])
}

#[cfg(test)]
mod tests {
    use super::how_many;

    #[test]
    fn numbers_follow_depth_and_party() {
        // (rolled, list, depth, party) and the number met.
        for (rolled, list, depth, party, met) in [
            (4, 1, 1, 3, 4),
            (4, 1, 2, 3, 8),
            (1, 6, 13, 3, 8),
            (5, 2, 1, 3, 2),
            (6, 4, 1, 3, 1),
            (1, 3, 3, 4, 2),
            (5, 2, 3, 5, 17),
            (1, 1, 1, 1, 1),
        ] {
            assert_eq!(
                how_many(rolled, list, depth, party),
                met,
                "{rolled} of list {list} at depth {depth} for {party}"
            );
        }
    }
}
