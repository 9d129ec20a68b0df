//! Where a dungeon's creatures come from: our lists, the referee's tables, or their bestiary.

use std::collections::BTreeMap;

use crate::tables::{Account, Beast, Call, Role, Sighting, Sort, Sorts, StatBlock, Table, Tables};
use crate::words::{counted, sentence};

/// One table of monsters, or one for each level, stands in for the lists.
pub const MONSTERS: Role = Role {
    name: "Monsters",
    nouns: &["monster", "creature", "encounter"],
    takes_depth: false,
    suits: names_monsters,
    effects: &[],
};
pub const LISTS_BY_DEPTH: &str = "Lists by depth";
/// A smaller bestiary joins the theme's cast.
const ENOUGH: usize = 12;
const OUR_LISTS: u32 = 6;
const MOST_LISTS: i64 = 40;
/// Of a table's rows, for a guess at what it is.
const SAMPLE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Roster {
    /// Or the referee's own lists, in the same form.
    Ours,
    /// A level has only what its table has, and as many as that says.
    Tables,
    Bestiary,
}

pub fn list_name(list: u32) -> String {
    format!("Creature list {list}")
}

/// A table of moods, distances or lists to roll on may be called "Encounters" too.
fn names_monsters(tables: &Tables, table: &Table) -> bool {
    let moods: Vec<&str> = tables.words_of_a_sort("mood").collect();
    let is_a_name = |text: &str| {
        let name = Sighting::in_row(tables, text).kinds.swap_remove(0).to_lowercase();
        let first = name.split([' ', ',', ':']).next().unwrap_or_default();
        let is_a_mood = moods.contains(&first) && !Beast::named(tables, &name).is_known();
        let is_only_a_mood = is_a_mood && (!name.contains(' ') || name.contains([',', ':']));
        name.chars().filter(|letter| letter.is_alphabetic()).count() > 2
            && !["feet", "ft", "yards"].contains(&first)
            && !is_only_a_mood
    };
    let rows = &table.rows[..table.rows.len().min(SAMPLE)];
    rows.iter().filter(|row| is_a_name(row.text())).count() * 2 > rows.len()
}

/// The list that a creature's danger puts it on.
pub fn list_by_danger(tables: &Tables, beast: &Beast) -> Option<u32> {
    let table = tables.find_or_usual("Lists by danger")?;
    table.row_for(beast.might()? as i64).text().parse().ok()
}

impl Roster {
    /// Gives the `tables` the lists that it comes to.
    pub fn make(tables: &mut Tables, account: &mut Account) -> Self {
        let has_lists = (1..=OUR_LISTS).any(|list| tables.is_replaced(&list_name(list)));
        let own = tables.own_creatures().filter(|block| block.danger.is_some()).count();
        let roster = match tables.find(MONSTERS.name) {
            Some(table) if own < ENOUGH || !is_of_groups(tables, table) => {
                stand_in(tables, account, has_lists);
                if has_lists { Self::Ours } else { Self::Tables }
            }
            _ if has_lists || own == 0 => Self::Ours,
            _ if own < ENOUGH => {
                join_the_cast(tables, account);
                Self::Ours
            }
            _ => {
                account.withdraw(MONSTERS.name);
                list_the_bestiary(tables, account);
                Self::Bestiary
            }
        };
        account.warnings.extend(strangers(tables).map(Into::into));
        let unrated =
            tables.own_creatures().find(|block| block.danger.is_none() && !block.is_a_row);
        account.warnings.extend(unrated.map(|StatBlock { file, line, name, .. }| {
            format!("{file}, line {line}: the danger of \"{name}\" cannot be told from its figures")
                .into()
        }));
        roster
    }
}

/// One that only sorts a bestiary into kinds says less than the creatures' own dangers do.
fn is_of_groups(tables: &Tables, table: &Table) -> bool {
    let groups =
        table.rows.iter().filter(|row| Sighting::in_row(tables, row.text()).kinds.len() > 1);
    tables.deepest_of(MONSTERS.name).is_none() && groups.count() * 2 > table.rows.len()
}

fn stand_in(tables: &mut Tables, account: &mut Account, has_lists: bool) {
    let deepest = tables.deepest_of(MONSTERS.name).unwrap_or(1).clamp(1, MOST_LISTS) as u32;
    let lists = 1..=deepest.max(OUR_LISTS);
    let remarks: Vec<_> =
        lists.filter_map(|it| tables.stand_in(&list_name(it), MONSTERS.name, it.into())).collect();
    account.taken.extend(remarks.first().map(|remark| sentence(&remark.to_string()).into()));
    if !has_lists && !tables.is_replaced(LISTS_BY_DEPTH) {
        tables.lay_over(Table::of(LISTS_BY_DEPTH, (1..=deepest).map(|list| list.to_string())));
    }
}

/// The names of those that could live in a dungeon, by their lists; and of its oozes.
fn by_lists(tables: &Tables) -> (BTreeMap<u32, Vec<String>>, Vec<String>) {
    let sorts = Sorts::of(tables);
    let is_in_force = |block: &&StatBlock| {
        tables.bestiary.find(&block.name).is_some_and(|it| it.name == block.name)
    };
    let mut all: Vec<Beast> =
        tables.own_creatures().filter(is_in_force).map(|block| Beast::of(tables, block)).collect();
    let is_an_ooze = |beast: &Beast| sorts.sort_of(beast) == Sort::Ooze || beast.haunts_passages();
    let is_fit = |beast: &Beast| sorts.could_lair(beast) && !is_an_ooze(beast);
    let oozes = all.iter().filter(|it| is_an_ooze(it)).map(|it| it.listed_as().into()).collect();
    if all.iter().filter(|beast| is_fit(beast)).count() >= ENOUGH / 2 && all.len() >= ENOUGH {
        all.retain(is_fit);
    }
    let mut lists: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    for beast in all.iter().filter(|beast| !beast.haunts_passages()) {
        if let Some(list) = list_by_danger(tables, beast) {
            lists.entry(list).or_default().push(beast.listed_as().into());
        }
    }
    (lists, oozes)
}

fn list_the_bestiary(tables: &mut Tables, account: &mut Account) {
    let (lists, oozes) = by_lists(tables);
    let count = counted(lists.values().map(Vec::len).sum(), "creature", "creatures");
    account.taken.push(format!("Monsters: {count} of your bestiary, each by its danger.").into());
    let by_depth = tables.find_or_usual("Lists of a bestiary").cloned();
    let last = tables.find_or_usual("Lists by danger").map_or(0, |table| table.rows.len() as u32);
    for list in 1..=last.max(OUR_LISTS) {
        // One that is empty borrows from a weaker list sooner than from a stronger.
        let nearest = lists.range(..=list).next_back().or(lists.first_key_value());
        nearest
            .into_iter()
            .for_each(|(_, names)| tables.lay_over(Table::of(&list_name(list), names.clone())));
    }
    if let Some(mut table) = by_depth.filter(|_| !tables.is_replaced(LISTS_BY_DEPTH)) {
        table.name = LISTS_BY_DEPTH.into();
        tables.lay_over(table);
    }
    if !oozes.is_empty() && !tables.is_replaced("Oozes") {
        tables.lay_over(Table::of("Oozes", oozes));
    }
}

/// Each that is on no list yet comes three times as often as one of ours.
fn join_the_cast(tables: &mut Tables, account: &mut Account) {
    const TIMES: usize = 3;
    let listed = |list: u32| -> Vec<String> {
        let shares = tables.find(&list_name(list)).map(Table::shares).unwrap_or_default();
        let faces = |(row, low, high): (&crate::tables::Row, i64, i64)| {
            vec![row.text().to_owned(); high.saturating_sub(low).clamp(0, 9) as usize + 1]
        };
        shares.into_iter().flat_map(faces).collect()
    };
    let mut ours: Vec<Vec<String>> = (1..=OUR_LISTS).map(listed).collect();
    let known: Vec<String> =
        ours.iter().flatten().map(|it| Beast::named(tables, it).listed_as().into()).collect();
    let mut joined = 0;
    for (list, names) in by_lists(tables).0 {
        for name in names.into_iter().filter(|name| !known.contains(name)) {
            joined += 1;
            ours[list.clamp(1, OUR_LISTS) as usize - 1].extend(vec![name; TIMES]);
        }
    }
    if joined > 0 {
        let count = counted(joined, "creature", "creatures");
        account.taken.push(format!("Monsters: ours, and {count} of your bestiary.").into());
        (1..)
            .zip(ours)
            .for_each(|(list, names)| tables.lay_over(Table::of(&list_name(list), names)));
    }
}

/// A warning of the creatures on the lists that the bestiary lacks, which may be slips of the pen.
fn strangers(tables: &Tables) -> Option<String> {
    let lists = (1..=MOST_LISTS as u32).filter_map(|list| tables.find(&list_name(list)));
    let lists = lists.filter(|table| tables.is_the_referees(table));
    let rows = lists.flat_map(|table| table.rows.iter().take(SAMPLE).map(move |row| (table, row)));
    let names = rows.flat_map(|(table, row)| {
        Sighting::in_row(tables, row.text()).kinds.into_iter().map(move |name| (table, row, name))
    });
    let mut unknown = names.filter(|(.., name)| {
        Call::all_in(name).next().is_none() && !Beast::named(tables, name).is_known()
    });
    let (table, row, name) = unknown.next()?;
    let others =
        if unknown.any(|(.., other)| other != name) { "; nor have some others" } else { "" };
    Some(format!(
        "{}, line {}: the Bestiary has no \"{name}\", so it has no stat line{others}",
        table.file, row.line
    ))
}
