//! Where each anchor came to lie, and the numbers of pages that wait on that.

use super::page::{FAINT, Page, PageMark};
use super::prose::TEXT;
use super::setting::{BASELINE, Setter};
use super::style::TextStyle;
use crate::lookup::Lookup;

/// What is left after a link, in points: enough for "p888".
pub const ROOM_FOR_A_PAGE: f32 = 14.0;
const AFTER_A_LINK: TextStyle = TextStyle { size: 6.8, colour: FAINT, ..TEXT };
const IN_THE_CONTENTS: TextStyle = TextStyle { size: 11.5, ..TEXT };
/// Between a link and its page.
const THIN_SPACE: f32 = 0.9;

/// Each with its page's position, and its place on that.
pub struct Anchors(Lookup<String, (usize, [f32; 2])>);

impl Anchors {
    /// It takes their names from the pages, which have no more need of them.
    pub fn of(pages: &mut [Page]) -> Self {
        let mut anchors = Lookup::default();
        for (position, page) in pages.iter_mut().enumerate() {
            for mark in &mut page.marks {
                if let PageMark::Anchor { at, name } = mark {
                    anchors.entry(std::mem::take(name)).or_insert((position, *at));
                }
            }
        }
        Self(anchors)
    }

    pub fn find(&self, anchor: &str) -> Option<(usize, [f32; 2])> {
        self.0.get(anchor).copied()
    }

    /// An anchor that is not in the book, as when one level is printed, gets no number.
    pub fn write_page_numbers(&self, page: &mut Page, setter: &Setter) {
        let set = |pen: TextStyle, prefix: &str, anchor: &str| {
            let number = self.find(anchor).map(|(position, _)| format!("{prefix}{}", position + 1));
            setter.line(pen.run(number.unwrap_or_default()), 40.0)
        };
        for position in 0..page.marks.len() {
            let (number, start, baseline) = match &page.marks[position] {
                PageMark::PageOf { at: [end, baseline], anchor } => {
                    let number = set(IN_THE_CONTENTS, "", anchor);
                    let start = end - number.width;
                    (number, start, *baseline)
                }
                &PageMark::PageAfterALink { at: [start, baseline], ref anchor, following } => {
                    let number = set(AFTER_A_LINK, "p", anchor);
                    let used = if number.width > 0.0 { number.width + THIN_SPACE } else { 0.0 };
                    for mark in &mut page.marks[position + 1..][..following.into()] {
                        mark.shift([used - ROOM_FOR_A_PAGE, 0.0]);
                    }
                    (number, start + THIN_SPACE, baseline)
                }
                _ => continue,
            };
            // In the mark's own place, so that the page's text is in the order that it is read.
            let top = baseline - number.height * BASELINE;
            if let Some(words) = number.at([start, top]).next() {
                page.marks[position] = words;
            }
        }
    }
}
