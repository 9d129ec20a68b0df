//! What the referee may do to either crawl whatever the dice say: draw a line, or move the party.

use super::{Play, place_called};
use crate::dungeon::Way;
use crate::error::{Error, Result};

impl Play<'_, '_> {
    /// `link PLACE [one way]`
    pub fn link(&mut self, words: &str) -> Result<()> {
        let one_way = ["one way", "one-way"].iter().find_map(|ending| words.strip_suffix(ending));
        let name = one_way.unwrap_or(words).trim();
        if name.is_empty() {
            return Err(Error::new("link takes a place", "write it like: link 3, or link 3 one way"));
        }
        let (here, there) = (self.inside()?, place_called(self.edit, name.trim_start_matches("to "))?);
        if here == there {
            return Err(Error::new("the party is there already", "name another place"));
        }
        let one_way = one_way.is_some() || self.edit.places[there].is_surface();
        let way = self.add_line(here, there, Way { one_way, ..Way::default() });
        let (letter, label) = (&self.edit.ways[way].exit.letter, self.edit.places[there].label());
        self.tell(format!("Exit {letter} now leads to {label}{}", if one_way { ", one way" } else { "" }));
        Ok(())
    }

    /// `put PLACE`, which takes no time and rolls nothing.
    pub fn put(&mut self, words: &str) -> Result<()> {
        if words.is_empty() {
            return Err(Error::new("put takes a place", "write it like: put 3, or put outside"));
        }
        let there = place_called(self.edit, words)?;
        if self.edit.places[there].id == self.edit.party.place {
            return Err(Error::new("the party is there already", "name another place"));
        }
        self.arrive(None, there);
        self.tell(format!("The party is put in {}", self.edit.places[there].label()));
        Ok(())
    }
}
