//! Reads a table that is only lines of text:
//! numbered, bulleted, or bare under a heading that names a die.

use super::grid::CellTable;
use super::inline::unmarked;
use super::lead_in::LeadIn;
use super::numbered::{numbered, readings};
use super::numbering::has_a_row_each;
use crate::tables::keys;
use crate::tables::read::lines::unbulleted;
use crate::tables::read::titles::is_title;

/// The list that starts on a line, if one does, and how many lines it takes.
/// Its header is taken off the lead-in.
pub fn read(lines: &[&str], start: usize, lead: &mut LeadIn) -> Option<(CellTable, usize)> {
    let (mut grid, length) = numbered(lines, start, lead)
        .or_else(|| sideways(lines, start))
        .or_else(|| unnumbered(lines, start, lead))?;
    split_doubled(&mut grid);
    if let Some((header, _)) = lead.lines.pop_if(|(line, _)| line.contains('\t') && grid.is_a_list)
    {
        grid.rows.insert(0, (start, header.split('\t').map(String::from).collect()));
        grid.has_header = true;
    }
    Some((grid, length))
}

/// Keys along one line and results along the next, parted by tabs.
fn sideways(lines: &[&str], start: usize) -> Option<(CellTable, usize)> {
    let is_keys =
        lines[start].split('\t').skip(1).filter(|cell| keys::read(cell).is_some()).count() > 2;
    let rows =
        lines[start..].iter().take_while(|line| is_keys && line.contains('\t')).zip(start + 1..);
    let rows: Vec<_> =
        rows.map(|(line, number)| (number, line.split('\t').map(unmarked).collect())).collect();
    let length = rows.len();
    (length > 1).then(|| (CellTable { rows, ..CellTable::default() }, length))
}

/// Bullets straight under a heading;
/// or bullets or bare lines that are as many as a die named before them has faces.
fn unnumbered(lines: &[&str], start: usize, lead: &LeadIn) -> Option<(CellTable, usize)> {
    let is_bulleted = unbulleted(lines[start]).is_some();
    let is_next = lead.lines.last().map_or(lead.is_first, |(line, _)| {
        is_title(line) || is_bulleted && unbulleted(line).is_none()
    });
    let dice = lead.stated_die().filter(|_| is_next).or_else(|| {
        Some(lead.mentioned_dice().into_iter().next().filter(|_| is_bulleted && is_next)?.0)
    });
    let is_under_a_heading =
        is_bulleted && lead.is_first && lead.has_heading && lead.lines.is_empty();
    // Only the first of a run is looked at.
    let is_first_bullet = is_bulleted && (start == 0 || unbulleted(lines[start - 1]).is_none());
    let mut after =
        lines[start..].iter().skip_while(|line| is_first_bullet && unbulleted(line).is_some());
    let has_an_id = is_first_bullet
        && after.find(|line| !line.trim().is_empty()).is_some_and(|line| line.starts_with('^'));
    let dice = dice.or_else(|| lead.earlier_dice().next().filter(|_| is_first_bullet && is_next));
    if dice.is_none() && !is_under_a_heading && !has_an_id {
        return None;
    }
    let belongs = |line: &&&str| {
        if is_bulleted {
            unbulleted(line).is_some()
        } else {
            !line.trim().is_empty() && !line.starts_with(['#', '|'])
        }
    };
    let items: Vec<&str> = lines[start..]
        .iter()
        .take_while(belongs)
        .map(|line| unbulleted(line).unwrap_or(line))
        .collect();
    let fits = dice.as_ref().is_some_and(|dice| {
        has_a_row_each(dice, items.len())
            && items.iter().filter(|item| !readings(item).is_empty()).count() * 2 < items.len()
    });
    let is_brief = is_under_a_heading
        && items.len() > 1
        && items.iter().map(|item| item.len()).sum::<usize>()
            < 25 * items.len().min(4) * items.len() / 2;
    let rows = items.iter().zip(start + 1..).map(|(item, line)| (line, vec![unmarked(item)]));
    (fits || is_brief || has_an_id).then(|| {
        (CellTable { rows: rows.collect(), is_a_list: true, ..CellTable::default() }, items.len())
    })
}

/// Two columns of a printed list come as "1 Rain 11 Fog", "2 Hail 12 Snow" and so on.
fn split_doubled(grid: &mut CellTable) {
    let count = grid.rows.len();
    let split = |(at, (_, cells)): (usize, &(usize, Vec<String>))| {
        let [key, text] = &cells[..] else { return None };
        let next = (*key == (at + 1).to_string()).then_some(at + 1 + count)?;
        let (left, right) =
            ["", ".", ")"].iter().find_map(|mark| text.split_once(&format!(" {next}{mark} ")))?;
        Some(vec![key.clone(), left.into(), next.to_string(), right.into()])
    };
    let halves: Vec<Vec<String>> = grid.rows.iter().enumerate().map_while(split).collect();
    if halves.len() > 1 && halves.len() + 1 >= count {
        grid.rows.iter_mut().zip(halves).for_each(|(row, cells)| row.1 = cells);
    }
}
