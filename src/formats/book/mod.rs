//! A dungeon as a book to print.
//! There is a file for each kind of book, and for each stage of making one.

mod art;
mod battle;
mod binding;
mod columns;
mod crawl;
mod finds;
mod handout;
mod index;
mod lair;
mod level;
mod numbering;
mod page;
mod plate;
mod press;
mod prose;
mod setting;
mod spreads;
mod style;
#[cfg(test)]
mod tests;
mod underworld;

use binding::Binding;
use page::{Handover, Page};
use setting::Setter;

use crate::error::{Error, Result};
use crate::render::Style;
use crate::words::counted;

/// In points to a hundredth of a square, at which a room's number is some six points high.
const MAP_SCALE: f32 = 0.105;
const TO_SCALE: &str = "One square is ten feet. North is at the top.";

#[derive(Clone, Copy)]
pub struct Printing {
    /// The paper's width and height, in points.
    pub size: [f32; 2],
    pub style: Style,
}

/// Printed, and needing nothing more of its dungeon.
pub struct Book {
    pages: krilla::Document,
    pub warning: Option<String>,
}

impl Printing {
    fn bind<'a>(
        self,
        setter: &'a Setter,
        title: &str,
        fill: impl FnOnce(&mut Binding<'a>) -> Result<()>,
    ) -> Result<Book> {
        let mut binding = Binding::new(setter, self.size, title);
        fill(&mut binding)?;
        Ok(Book::of(press::print(binding, |_| Ok(()))?, setter))
    }

    /// A long book's pages would fill the memory. So it is set once to find the page of each
    /// anchor, and then again, with each page printed as soon as it is finished.
    fn bind_in_parts<'a>(
        self,
        setter: &'a Setter,
        title: &str,
        fill: impl Fn(&mut Binding<'a>, Handover) -> Result<()>,
    ) -> Result<Book> {
        let mut rehearsal = Binding::new(setter, self.size, title);
        fill(&mut rehearsal, &mut |pages| {
            pages.iter_mut().for_each(Page::keep_only_anchors);
            Ok(())
        })?;
        let pages = press::print(rehearsal, |print| {
            let mut binding = Binding::new(setter, self.size, title);
            fill(&mut binding, print)?;
            print(&mut binding.pages)
        })?;
        Ok(Book::of(pages, setter))
    }
}

impl Book {
    fn of(pages: krilla::Document, setter: &Setter) -> Self {
        let missing = setter.missing.take();
        let some: Vec<String> = missing.iter().take(8).map(char::to_string).collect();
        let warning = format!(
            "the book's fonts lack {} ({}), which print as boxes. They have Latin, Greek and \
             Cyrillic; for other scripts, print the html",
            counted(missing.len(), "letter", "letters"),
            some.join(" ")
        );
        Self { pages, warning: (!missing.is_empty()).then_some(warning) }
    }

    pub fn pdf(self) -> Result<Vec<u8>> {
        self.pages.finish().map_err(|cause| {
            Error::new(
                format!("the book could not be made: {cause:?}"),
                "export it as html, and print that",
            )
        })
    }
}
