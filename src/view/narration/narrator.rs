//! A telling, as it is put together.

use crate::dungeon::{Brief, Creature, Deed};
use crate::tables::{Beast, Tables};
use crate::words::{listed, sentence};

#[derive(Default)]
pub struct Telling {
    pub referee: Vec<String>,
    pub players: Vec<String>,
    /// The same, less what the card of the party's place says.
    referee_in_brief: Vec<String>,
    players_in_brief: Vec<String>,
    pub journal: Vec<Deed>,
    /// Each line with its number, where days have passed.
    pub bulletin: Vec<(u32, String)>,
    /// What comes of a bulletin's lines, and so cannot be struck out by itself.
    pub upshots: Vec<String>,
    /// For each sheet that the party has begun, by its position.
    pub sheet_titles: Vec<(usize, String)>,
}

impl Telling {
    /// None if the referee's part is no shorter, and the players' has no sentences to tell apart.
    pub fn brief(&self) -> Option<Brief> {
        let brief = || Brief {
            referee: self.referee_in_brief.join(" "),
            players: self.players_in_brief.clone(),
        };
        (self.referee_in_brief != self.referee || self.players.len() > 1).then(brief)
    }
}

pub(super) struct Narrator<'a> {
    pub tables: Option<&'a Tables>,
    pub expedition: u32,
    pub turn: u32,
    pub factions: &'a [crate::dungeon::Faction],
    pub telling: Telling,
}

fn add(sentences: &mut Vec<String>, words: &str) {
    sentences.extend((!words.is_empty()).then(|| sentence(words)));
}

impl Narrator<'_> {
    /// To the referee.
    pub fn tell(&mut self, words: impl AsRef<str>) {
        add(&mut self.telling.referee_in_brief, words.as_ref());
        self.tell_as_the_card_does(words);
    }

    pub fn tell_as_the_card_does(&mut self, words: impl AsRef<str>) {
        add(&mut self.telling.referee, words.as_ref());
    }

    /// With no capital or stop added.
    pub fn tell_as_written(&mut self, words: String) {
        self.telling.referee_in_brief.push(words.clone());
        self.telling.referee.push(words);
    }

    /// To the players.
    pub fn say(&mut self, words: impl AsRef<str>) {
        add(&mut self.telling.players_in_brief, words.as_ref());
        self.say_as_the_card_does(words);
    }

    pub fn say_as_the_card_does(&mut self, words: impl AsRef<str>) {
        add(&mut self.telling.players, words.as_ref());
    }

    pub fn tell_each(&mut self, referee: impl AsRef<str>, players: impl AsRef<str>) {
        self.tell(referee);
        self.say(players);
    }

    pub fn tell_all(&mut self, words: impl AsRef<str>) {
        self.tell_each(&words, &words);
    }

    pub fn deed(
        &self,
        kind: crate::dungeon::DeedKind,
        turn: u32,
        referee: &str,
        players: &str,
    ) -> Deed {
        Deed {
            expedition: self.expedition,
            turn,
            kind,
            referee: referee.into(),
            players: players.into(),
            worth: 0,
            experience: 0,
            beat: None,
        }
    }

    /// Such as "4 orcs".
    pub fn band(&self, band: &Creature) -> String {
        self.tables
            .map_or_else(|| format!("{} {}", band.count, band.name), |tables| band.counted(tables))
    }

    /// For the players: by its look, or by its name if it has no look.
    pub fn band_as_seen(&self, band: &Creature) -> String {
        match band.as_seen() {
            Some(seen) if band.is_doing_whole && !band.doing.is_empty() => {
                format!("{seen}, {}", band.doing)
            }
            Some(seen) => seen,
            None => self.band(band),
        }
    }

    pub fn bands(&self, bands: &[Creature]) -> String {
        listed(&bands.iter().map(|band| self.band(band)).collect::<Vec<_>>())
    }

    pub fn beast<'a>(&'a self, name: &'a str) -> Option<Beast<'a>> {
        self.tables.map(|tables| Beast::named(tables, name))
    }
}
