//! The players' book of an Underworld.

use super::columns::Start;
use super::page::{PageMark, RULE};
use super::plate::Plate;
use super::prose::{STRONG, TEXT};
use super::setting::Setter;
use super::{Book, MAP_SCALE, Printing, TO_SCALE};
use crate::error::Result;
use crate::render;
use crate::view::PartyMap;

impl Printing {
    /// The party's own sheets, with what they saw in each room, and a page of squared paper.
    pub fn handout(self, map: &PartyMap) -> Result<Book> {
        self.bind(&Setter::new(), map.name, |book| {
            for sheet in &map.sheets {
                let title = format!("Sheet {}: {}", sheet.number, sheet.title);
                let picture = render::party_sheet(map.name, sheet, self.style);
                book.plate(&title, Plate::plain(picture.on_bare_paper(), MAP_SCALE * 0.85), false);
                book.bookmark(&title, &title, 0.0);
                let mut prose = book.prose();
                sheet.rooms.iter().for_each(|room| {
                    prose.item(
                        STRONG.run(room.number.to_string()),
                        18.0,
                        &[TEXT.run(room.description)],
                        5.0,
                    )
                });
                if !sheet.rooms.is_empty() {
                    let title = format!("The rooms of sheet {}", sheet.number);
                    book.chapter(&title, "", Start::NewPage, prose);
                }
            }
            let room = book.room();
            let square = 14.4;
            let [across, down] = [room[2], room[3] - 8.0].map(|length| (length / square) as u16);
            let [width, height] = [across, down].map(|squares| f32::from(squares) * square);
            let left = room[0] + (room[2] - width) / 2.0;
            let top = room[1];
            let upright =
                (0..=across).map(|line| [left + f32::from(line) * square, top, 0.3, height]);
            let level = (0..=down).map(|line| [left, top + f32::from(line) * square, width, 0.3]);
            book.titled(map.name, TO_SCALE, "")
                .extend(upright.chain(level).map(|area| PageMark::Block { area, colour: RULE }));
            Ok(())
        })
    }
}
