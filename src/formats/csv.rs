//! The key as a spreadsheet.

use crate::view::{Entry, PartyMap, Section};

/// A row for each entry, which comes with its level's id, and a column for each kind of note that
/// any has. Then a row for each line of what the dungeon and its levels open with.
pub fn write(entries: &[(&str, &Entry)], openings: &[(&str, &Section)]) -> Vec<u8> {
    let mut labels: Vec<&str> = Vec::new();
    for (_, entry) in entries {
        // Each goes before the one that it comes before in an entry.
        let mut at = labels.len();
        for note in entry.notes.iter().rev() {
            at = labels.iter().position(|label| *label == note.kind.label()).unwrap_or_else(|| {
                labels.insert(at, note.kind.label());
                at
            });
        }
    }
    let heads = ["Level", "Number", "Name", "District", "Size", "Description"]
        .iter()
        .chain(&labels)
        .map(|head| (*head).to_owned());
    let rows = entries.iter().map(|(level, entry)| {
        let notes = labels.iter().map(|label| {
            let notes = entry.notes.iter().filter(|note| note.kind.label() == *label);
            notes.map(|note| note.text.to_string()).collect::<Vec<_>>().join(" ")
        });
        [*level, entry.key, &entry.name, entry.district, &entry.size, &entry.glance.to_string()]
            .map(String::from)
            .into_iter()
            .chain(notes)
            .collect()
    });
    let blanks = || labels.iter().map(|_| String::new());
    let openings = openings.iter().flat_map(|(level, section)| {
        section.lines.iter().map(move |line| {
            let cells = [*level, "", section.heading, "", "", &line.to_string()].map(String::from);
            cells.into_iter().chain(blanks()).collect()
        })
    });
    // A crawl has no levels, districts or sizes.
    let rows: Vec<Vec<String>> = rows.chain(openings).collect();
    let is_used = |at: usize| rows.is_empty() || rows.iter().any(|row| !row[at].is_empty());
    let used: Vec<usize> = (0..heads.clone().count()).filter(|at| is_used(*at)).collect();
    sheet(
        [&heads.collect()]
            .into_iter()
            .chain(&rows)
            .map(|row| used.iter().map(|at| row[*at].clone()).collect()),
    )
}

pub fn write_party_map(map: &PartyMap) -> Vec<u8> {
    let rooms = map.sheets.iter().flat_map(|sheet| {
        sheet.rooms.iter().map(|room| {
            vec![sheet.number.to_string(), room.number.to_string(), room.description.into()]
        })
    });
    sheet([["Sheet", "Room", "Description"].map(String::from).into()].into_iter().chain(rooms))
}

/// The byte-order mark tells Excel that it is UTF-8.
/// Every cell is quoted, so that none can be split at a semicolon.
fn sheet(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut options = csv::WriterBuilder::new();
    let mut sheet = options
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    // The rows are of one length and go to memory, so this cannot fail.
    rows.for_each(|row| _ = sheet.write_record(row.iter().map(|cell| inert(cell))));
    sheet.into_inner().unwrap_or_default()
}

/// An apostrophe goes before whatever could begin a formula, in a cell or in a part that another
/// separator would cut off.
fn inert(cell: &str) -> String {
    let parts = cell.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    let part = |part: &str| match part
        .trim_start_matches([' ', '\u{a0}', '"'])
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    {
        true => format!("'{part}"),
        false => part.into(),
    };
    parts.split_inclusive([';', '\n']).map(part).collect()
}
