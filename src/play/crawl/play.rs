//! An action on a crawl while it is being worked out: the changes, the dice, and the events.

use super::CrawlRules;
use crate::dice::{Cup, Dice, Given};
use crate::dungeon::{
    Branch, Edit, Finding, Index, MOST_PLACES, Mention, Place, PlaceId, Procedure, SURFACE, SpotId,
    Topic, Way, WayKind,
};
use crate::error::{Error, Result};
use crate::event::{CrawlEvent, Event, PartyEvent};
use crate::tables::{Beast, Drawn, Effect, Roller};
use crate::words::{bare, capitalised, grouped, letters, sentence, sentences};

pub struct Play<'a, 'b> {
    pub edit: &'a mut Edit<'b>,
    pub rules: &'a CrawlRules,
    pub roller: Roller<'a>,
    pub events: Vec<Event>,
    /// The party has done nothing but take a way that it can come back by.
    pub can_retrace: bool,
}

impl<'a, 'b> Play<'a, 'b> {
    pub fn new(
        edit: &'a mut Edit<'b>,
        rules: &'a CrawlRules,
        seed: &'a str,
        given: &[Given],
    ) -> Self {
        let mut roller = Roller::new(&rules.tables, seed, &edit.action_name(), 0);
        roller.cup = Some(Cup::new(given));
        roller.cut = roller.stream.die(1000).into();
        Self { edit, rules, roller, events: Vec::new(), can_retrace: false }
    }

    pub fn cup(&mut self) -> &mut Cup {
        self.roller.cup.get_or_insert_default()
    }

    /// After any remarks on the rolls that led to it.
    pub fn emit(&mut self, event: impl Into<Event>) {
        self.emit_remarks();
        self.events.push(event.into());
    }

    fn emit_remarks(&mut self) {
        let remarks = std::mem::take(&mut self.cup().remarks);
        self.events.extend(remarks.into_iter().map(|remark| CrawlEvent::Remark(remark).into()));
    }

    pub fn mention(&self, at: usize) -> Mention {
        Mention::in_a_crawl(&self.edit.places[at])
    }

    /// The position of the place that an action names; or, if it names none, of the party's.
    pub fn place_or_here(&self, id: Option<&PlaceId>) -> Result<usize> {
        let Some(id) = id else { return self.inside() };
        match self.edit.find_place(id)? {
            at if self.edit.places[at].is_surface() => {
                Err(Error::new("that cannot be done outside", "name a place on the map"))
            }
            at => Ok(at),
        }
    }

    /// The position of the party's place, unless they are outside.
    pub fn inside(&self) -> Result<usize> {
        let at = self.edit.place_at(&self.edit.party.place);
        if self.edit.places[at].is_surface() {
            Err(Error::cannot("the party is outside"))
        } else {
            Ok(at)
        }
    }

    pub fn pass_turn(&mut self) {
        self.edit.head().party.turn += 1;
    }

    /// One of `count` things, by a named roll if there is a choice.
    pub fn choose(&mut self, name: &str, count: usize) -> Result<usize> {
        if count < 2 {
            Ok(0)
        } else {
            Ok(self.roller.throw(name, &Dice::plain(1, count as u32))? as usize - 1)
        }
    }

    /// Gives it the next number.
    pub fn add_place(&mut self, place: Place) -> Result<usize> {
        if self.edit.places.len() > MOST_PLACES {
            return Err(Error::cannot(format!(
                "a crawl has {} places at most",
                grouped(MOST_PLACES as u64)
            )));
        }
        let keys =
            self.edit.places.iter().filter_map(|place| place.key.as_ref()?.parse::<u32>().ok());
        let number = u64::from(keys.max().unwrap_or(0)) + 1;
        let id = self.unused_id(format!("{}-{number}", self.edit.visit.number));
        Ok(self.edit.push(Place { id, key: Some(number.to_string()), ..place }))
    }

    /// A dungeon that was written elsewhere may have taken the id that we would give.
    fn unused_id<Id: From<String>>(&self, mut id: String) -> Id {
        let is_taken = |id: &str| {
            let id = SpotId::from(id);
            self.edit.places.iter().any(|place| id == place.id)
                || self.edit.ways.iter().any(|way| id == way.id)
        };
        while is_taken(&id) {
            id.push('x');
        }
        id.into()
    }

    /// A path from the place at `from`, with the next letter there.
    pub fn add_way(&mut self, from: usize, mut way: Way) -> usize {
        self.edit.head().visit.ways_made += 1;
        way.id = self.unused_id(format!("w{}", self.edit.visit.ways_made));
        way.from = self.edit.places[from].id.clone();
        way.kind = WayKind::Path;
        if way.from != SURFACE {
            way.exit.letter = self.next_letter(from);
        }
        self.edit.push(way)
    }

    /// A line to a place that is on the map, which is lettered there too if it can be taken from
    /// there.
    pub fn add_line(&mut self, from: usize, to: usize, mut way: Way) -> usize {
        if !way.one_way {
            way.exit.far_letter = self.next_letter(to);
        }
        self.add_way(from, Way { to: Some(self.edit.places[to].id.clone()), ..way })
    }

    /// The first that no way here has, nor one that a result erased and a re-roll may bring back.
    fn next_letter(&self, at: usize) -> String {
        let place = &self.edit.places[at];
        let can_erase = self.edit.procedure == Procedure::Depthcrawl;
        let places = if can_erase { &self.edit.places[..] } else { &[] };
        let findings = places.iter().flat_map(|place| &place.findings);
        let erased = findings.flat_map(|finding| &finding.erased);
        let ways = self.edit.ways.iter().chain(erased).filter(|way| way.touches(&place.id));
        let taken: Vec<&str> = ways.map(|way| way.letter_at(&place.id)).collect();
        (0..)
            .map(|index| letters(index).to_uppercase())
            .find(|letter| !taken.contains(&letter.as_str()))
            .unwrap_or_default()
    }

    /// Puts the party in the place at `to`, by the way at `by` if they walked.
    pub fn arrive(&mut self, by: Option<usize>, to: usize) {
        let from = self.edit.party.place.clone();
        self.edit.head().party.place = self.edit.places[to].id.clone();
        let letter = by.map(|by| {
            let way: &mut Way = self.edit.at(by);
            way.used = way.used.saturating_add(1);
            way.letter_at(&from).to_owned()
        });
        if self.edit.places[to].played.entered.is_none() && !self.edit.places[to].is_surface() {
            let order =
                self.edit.places.iter().filter(|place| place.played.entered.is_some()).count()
                    as u32
                    + 1;
            let place: &mut Place = self.edit.at(to);
            place.played.entered = Some(order);
            place.played.came =
                letter.filter(|_| from != SURFACE).map(|letter| Branch { from, letter });
        }
    }

    /// The words of a result, with their calls and counts rolled.
    pub fn word(&mut self, topic: Topic, drawn: &Drawn<'a>) -> Result<Finding> {
        let names: Vec<String> =
            drawn.rows.iter().map(|row| row.name_and_rest().0.into()).collect();
        let name = capitalised(self.roller.fill(&names.join(" + "))?.trim_end_matches('.'));
        let seen = [
            drawn.joined(" ", |row| row.name_and_rest().1),
            drawn.cell("Description"),
            drawn.cell("Text"),
            drawn.cell("Notes"),
        ]
        .join(" ");
        // An Effect column may be prose for the referee.
        let prose =
            if drawn.effects().next().is_none() { drawn.cell("Effect") } else { String::new() };
        let seen = sentence(&self.roller.fill(seen.trim())?);
        // What was pasted may be full of instructions, so it is the referee's unless it is marked.
        let tables = self.roller.tables;
        let is_for_players = !tables.is_the_referees(drawn.table)
            || drawn.table.column("Referee").is_some()
            || drawn.rows.iter().all(|row| row.is_aloud);
        let is_only_a_name = drawn.rows.iter().all(|row| row.name_and_rest().1.is_empty());
        let (seen, unseen) = match is_for_players {
            true if seen.is_empty()
                && is_only_a_name
                && drawn.rows.iter().all(|it| it.is_aloud) =>
            {
                (sentence(&name), String::new())
            }
            true => (seen, String::new()),
            false => (String::new(), seen),
        };
        let is_a_sentence = is_only_a_name && bare(&name).split(' ').count() > LONGEST_NAME;
        let is_an_instruction = is_only_a_name && drawn.effects().any(|it| *it != Effect::Unique);
        let stats = match drawn.cell("Stats") {
            own if own.is_empty() && topic.table() == "Encounters" => {
                Beast::named(tables, &name).stat_line()
            }
            own => own,
        };
        Ok(Finding {
            topic,
            is_private: !is_for_players && (is_a_sentence || is_an_instruction),
            rows: if names == [name.as_str()] { Vec::new() } else { names },
            name,
            seen: sentences([seen, self.roller.fill(&drawn.cell("Read aloud"))?]),
            referee: sentences([unseen, self.roller.fill(&drawn.cell("Referee"))?, prose, stats]),
            roll: drawn.roll.clone(),
            turn: self.edit.party.turn,
            ..Finding::default()
        })
    }

    /// Brings up what the referee has noted on a result's rows.
    pub fn recall(&mut self, finding: &Finding) {
        for note in Vec::from_iter(self.edit.notes_on(finding).cloned()) {
            self.emit(PartyEvent::NoteRecalled { row: Some(note.row), text: note.text });
        }
    }

    /// Brings up the notes on the party's place.
    pub fn recall_here(&mut self) {
        for text in self.edit.here().marks.notes.clone() {
            self.emit(PartyEvent::NoteRecalled { row: None, text });
        }
    }

    /// Gives the dungeon the name that was asked for, or one of the pack's; and its history.
    pub fn christen(&mut self, name: Option<&str>) -> Result<()> {
        let rolled = self.roller.text("Dungeon name")?;
        self.edit.head().name = name.map_or(rolled, String::from);
        if self.rules.tables.find("Dungeon history").is_some() {
            self.edit.head().history = self.roller.sentence("Dungeon history")?;
        }
        Ok(())
    }

    /// Sees whether the party still has a way home, and hands over the events and the rolls.
    pub fn finish(mut self) -> (Vec<Event>, Cup) {
        // In a long crawl, the search costs as much as the rest of the move.
        let is_sure_of_one = self.can_retrace && !self.edit.party.stranded;
        let home =
            || Index::new(self.edit).route(&self.edit.party.place, SURFACE, |way| !way.is_hidden());
        let stranded = !is_sure_of_one && home().is_none();
        match (std::mem::replace(&mut self.edit.head().party.stranded, stranded), stranded) {
            (false, true) => self.emit(CrawlEvent::Stranded),
            (true, false) if self.inside().is_ok() => self.emit(CrawlEvent::HasAWayHome),
            _ => self.emit_remarks(),
        }
        (self.events, self.roller.cup.unwrap_or_default())
    }
}

/// In words: a pasted row that is longer than this is no name, and is kept from the players.
const LONGEST_NAME: usize = 6;
