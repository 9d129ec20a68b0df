//! Which creature, how many, and how tough.

use super::super::rules::Rules;
use crate::dice::Dice;
use crate::dungeon::{Creature, MOST_CREATURES, Place};
use crate::error::Result;
use crate::generate::roster::{LISTS_BY_DEPTH, Roster, list_name};
use crate::tables::{Beast, Call, Past, Roller, Sighting, counted};

/// The most of one kind that go about together, before depth and party count.
const A_BAND: u32 = 6;
/// In hit dice: a creature with no number of its own comes alone, if it has so many.
const A_LONERS_MIGHT: f64 = 7.0;

/// The kinds in a list's row, and how many there are before depth and party count.
pub struct Listed {
    pub kinds: Vec<String>,
    pub number: Dice,
    /// A referee's own table gives that number, so it stands.
    pub is_fixed: bool,
}

pub fn listed(rules: &Rules, text: &str) -> Listed {
    let Sighting { kinds, number } = Sighting::in_row(&rules.tables, text);
    let is_fixed = number.is_some() && rules.roster == Roster::Tables;
    let beast = Beast::named(&rules.tables, &kinds[0]);
    // A bestiary's numbers are often those of a whole tribe, and many have none.
    let is_reckoned = match beast.number() {
        Some(number) => rules.roster != Roster::Ours && number.range(1).1 > A_BAND.into(),
        None => rules.roster != Roster::Ours && beast.might().is_none_or(|it| it < A_LONERS_MIGHT),
    };
    let usual = beast.number().cloned().filter(|_| !is_reckoned);
    let usual = usual.unwrap_or(Dice::plain(1, if is_reckoned { A_BAND } else { 1 }));
    Listed { kinds, number: number.unwrap_or(usual), is_fixed }
}

impl Listed {
    /// How many are met, where its dice show `rolled`.
    pub(super) fn met(&self, rolled: i64, list: u32, level: i64, party: u32) -> u32 {
        match self.is_fixed {
            true => rolled.clamp(1, MOST_CREATURES) as u32,
            false => how_many(rolled, list, level, party),
        }
    }
}

/// The lists that a depth draws on, one for each face of the die that picks among them.
pub fn lists_at(rules: &Rules, depth: i64) -> Result<Vec<u32>> {
    let table = rules.tables.get(LISTS_BY_DEPTH)?;
    // A table for a level is for that level, whoever comes to it.
    let is_by_danger = rules.roster != Roster::Tables;
    let row = table.row_for(if is_by_danger { rules.tables.party_level(depth) } else { depth });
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
fn how_many(rolled: i64, list: u32, depth: i64, party: u32) -> u32 {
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
    let lists = lists_at(rules, roller.depth)?;
    let list = if prize {
        lists.iter().copied().max().unwrap_or(1)
    } else {
        lists[roller.throw("list", &Dice::plain(1, lists.len() as u32))? as usize - 1]
    };
    let table = roller.tables.get(&list_name(list))?;
    for _ in 0..200 {
        let row = roller.draw(table, "creature", &table.dice(), Past::NONE)?.rows[0];
        let mut listed = listed(rules, row.text());
        if Call::all_in(row.text()).any(|call| rules.tables.called(call.table).is_some()) {
            let given = counted(row.text()).0;
            let called =
                roller.fill(if given.is_some() { counted(row.text()).1 } else { row.text() })?;
            let inner = self::listed(rules, &called);
            listed = if given.is_some() { Listed { kinds: inner.kinds, ..listed } } else { inner };
        }
        let which =
            if listed.kinds.len() > 1 { roller.stream.index(listed.kinds.len()) } else { 0 };
        let name = roller.fill(&listed.kinds[which])?;
        let beast = Beast::named(&rules.tables, &name);
        if beast.haunts_passages() {
            continue;
        }
        let list = rules.list_of(&name, list, roller.depth as u32);
        let rolled = roller.throw("count", &listed.number)?;
        let count = listed.met(rolled, list, roller.party_level(), party);
        let mut all =
            vec![Creature { list: Some(list), ..Creature::muster(roller, &name, count)? }];
        for (number, follower) in beast.followers() {
            let count = number.map_or(1, |dice| roller.dice(&dice).clamp(1, MOST_CREATURES));
            all.push(Creature::muster(roller, follower, count as u32)?);
        }
        rules.fit_to_the_budget(&mut all, roller.depth as u32);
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
    let mut bands = vec![Creature::muster(roller, &name, 1)?];
    rules.fit_to_the_budget(&mut bands, roller.depth as u32);
    Ok(bands)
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
