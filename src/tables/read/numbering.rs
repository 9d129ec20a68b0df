//! What every reader does with its rows:
//! gives them their totals and their die, and reads their effects.

use crate::dice::Dice;
use crate::tables::keys::TotalRange;
use crate::tables::phrases::Again;
use crate::tables::{Effect, Flaw, Row, Table, effect};

pub const USUAL_SIDES: [i64; 8] = [4, 6, 8, 10, 12, 20, 30, 100];

/// Gives each row as many totals as its weight, and gives the die that rolls them.
pub fn share_out(rows: &mut [Row], weights: &[f64]) -> Dice {
    let weights: Vec<f64> = weights
        .iter()
        .map(|weight| if weight.is_finite() { weight.clamp(0.0, 1e9) } else { 0.0 })
        .collect();
    let is_whole = |scale: &f64| {
        weights.iter().all(|weight| ((weight * scale).round() - weight * scale).abs() < 1e-6)
    };
    let most = 800_000.0 / weights.iter().sum::<f64>().max(1.0);
    let scale = [1.0, 10.0, 100.0, 1000.0].into_iter().find(is_whole).unwrap_or(1000.0).min(most);
    let mut total = 0;
    for (row, weight) in rows.iter_mut().zip(weights) {
        let width = ((weight * scale).round() as i64).max(i64::from(weight > 0.0));
        row.spans = Vec::from_iter((width > 0).then_some((total + 1, total + width)));
        total += width;
    }
    Dice::plain(1, total.max(1) as u32)
}

/// The least and the greatest key that is written.
pub fn reach(rows: &[Row]) -> TotalRange {
    let ends = || {
        rows.iter()
            .flat_map(|row| &row.spans)
            .flat_map(|(low, high)| [*low, *high])
            .filter(|end| end.unsigned_abs() < 1 << 40)
    };
    (ends().min().unwrap_or(1), ends().max().unwrap_or(1))
}

/// Rows 1 to 8 imply 1d8, rows 2 to 12 imply 2d6, and rows 11 to 66 a d66.
pub fn implied_die(rows: &[Row]) -> Dice {
    let (low, high) = reach(rows);
    let is_open = |end: i64| rows.iter().any(|row| row.span().0 == end || row.span().1 == end);
    let is_read_as_digits = || {
        rows.iter()
            .flat_map(|row| &row.spans)
            .all(|(low, high)| (1..=6).contains(&(low % 10)) && (1..=6).contains(&(high % 10)))
    };
    let count = if (2..=10).contains(&low) { low } else { 1 };
    let sides = USUAL_SIDES.into_iter().find(|sides| {
        sides * count == high || is_open(i64::MAX) && count > 1 && sides * count > high
    });
    let text = match sides {
        _ if (low, high) == (11, 66) && is_read_as_digits() => "d66".into(),
        Some(sides) if low > 0 => format!("{count}d{sides}"),
        _ if low < 1 || low > 10 && !is_open(i64::MIN) => {
            format!("1d{}{:+}", high - low + 1, low - 1)
        }
        // As text, 1d66 would be read as two dice.
        _ => return Dice::plain(1, high.clamp(1, 1_000_000) as u32),
    };
    text.parse().unwrap_or_else(|_| Dice::plain(1, 1_000_000))
}

/// Whether so many rows are one for each total of some dice; or more, for the depth to reach.
pub fn has_a_row_each(dice: &Dice, rows: usize) -> bool {
    let (low, high) = dice.range(0);
    rows as i64 == high - low + 1 || dice.takes_depth() && rows as i64 >= high
}

/// The 0 of a d10 is its 10; and a d100 whose rows run from 0 to 99 is read so.
pub fn read_noughts(table: &mut Table, rows: &mut [Row]) {
    let is_last_a_nought = rows.len() > 1
        && rows.last().is_some_and(|row| row.spans == [(0, 0)])
        && rows[rows.len() - 2].span().1 == 9;
    if let Some(last) = rows.last_mut().filter(|_| is_last_a_nought) {
        last.spans = vec![(10, 10)];
        table.die = table.die.take().filter(|_| table.is_die_stated).or(Some(Dice::plain(1, 10)));
    }
    let (low, high) = reach(rows);
    if low == 0 && [9, 99].contains(&high) && table.die == Some(Dice::plain(1, high as u32 + 1)) {
        table.die = format!("1d{}-1", high + 1).parse().ok();
    }
}

/// Numbers the rows, and reads what each says to do.
pub fn finish(table: &mut Table, is_unique: bool) {
    let [effects_at, marks_at] =
        ["Effect", "Unique"].map(|name| table.column(name).filter(|at| *at > 0));
    if !table.is_a_kit() {
        table.rows.iter_mut().for_each(Row::take_marks);
    }
    let effects_of =
        |row: &Row| effect::read(row.marked_effect.as_deref().unwrap_or(row.cell_at(effects_at)));
    let read: Vec<_> = table.rows.iter().map(effects_of).collect();
    // A column of prose may be headed Effect too.
    let unread = read.iter().filter(|cell| cell.is_err()).count();
    let is_prose = unread > 1
        && unread
            > read.iter().filter(|cell| cell.as_ref().is_ok_and(|all| !all.is_empty())).count() * 3;
    for (index, cell) in read.into_iter().enumerate() {
        let row = &table.rows[index];
        let mut flaw = None;
        let is_marked =
            ["yes", "y", "x", "true", "✓"].contains(&row.cell_at(marks_at).to_lowercase().as_str());
        let mut effects = cell.unwrap_or_else(|part| {
            let hint = format!("the effects are {}", effect::VOCABULARY);
            let cause = format!("\"{part}\" is not an effect, and does nothing");
            flaw = (!is_prose).then(|| Flaw::new("effect", table.place(row.line), cause, hint));
            Vec::new()
        });
        table.unread.extend(flaw);
        let row = &mut table.rows[index];
        let bare = row
            .text()
            .strip_suffix("(unique)")
            .or(row.text().strip_suffix("(Unique)"))
            .map(|text| text.trim_end().to_owned());
        if (is_unique || is_marked || bare.is_some()) && !effects.contains(&Effect::Unique) {
            effects.push(Effect::Unique);
        }
        row.cells.shrink_to_fit();
        row.cells.iter_mut().take(1).zip(bare).for_each(|(cell, bare)| *cell = bare);
        (row.index, row.again, row.effects) = (index, Again::read(row.text()), effects);
    }
}
