//! The card of a room or a location: what is seen, what is there, what has happened, and the exits.

use super::CrawlKey;
use crate::dungeon::{Creature, Finding, Place, Topic, Way};
use crate::event::Lead;
use crate::play::depthcrawl::region;
use crate::play::pointcrawl;
use crate::tables::Beast;
use crate::view::contents::{figures, losses};
use crate::view::entry::Note;
use crate::view::glance::without_creatures;
use crate::view::narration::lead_in_words;
use crate::view::opening::terms;
use crate::view::threads::Threads;
use crate::view::{Entry, Line, NoteKind};
use crate::words::{capitalised, closed, sentence};

#[derive(Default)]
struct Notes(Vec<Note>);

impl Notes {
    fn add(&mut self, kind: NoteKind, text: Line) {
        self.0.extend((!text.to_string().trim().is_empty()).then_some(Note::new(kind, text)));
    }

    fn plain(&mut self, kind: NoteKind, text: &str) {
        self.add(kind, Line::default().plain(text));
    }
}

impl<'a> CrawlKey<'a> {
    /// A `brief` card leaves out what was read when the party arrived.
    pub fn card(&self, place: &'a Place, brief: bool) -> Entry<'a> {
        let model = self.index.model;
        let mut notes = Notes::default();
        let is_news = |finding: &&Finding| !brief || finding.turn == model.party.turn;
        for finding in place
            .findings
            .iter()
            .filter(|finding| [Topic::Location, Topic::Room].contains(&finding.topic))
            .filter(is_news)
        {
            self.behind_the_screen(&mut notes, finding);
        }
        for name in &place.location.details {
            let finding = place.found(Topic::Detail).rfind(|finding| finding.name == *name);
            match finding {
                Some(finding) if is_news(&finding) => {
                    self.result(&mut notes, NoteKind::Detail, finding)
                }
                Some(_) => {}
                None => notes.add(NoteKind::Detail, Line::default().strong(sentence(name))),
            }
        }
        self.contents(&mut notes, place);
        if !brief {
            self.cast(&mut notes, place);
        }
        self.happenings(&mut notes, place);
        place.marks.notes.iter().for_each(|note| notes.plain(NoteKind::Note, note));
        let mut ways = self.index.ways_of(place).to_vec();
        ways.sort_by_key(|way| {
            (
                !way.leaves(&place.id),
                way.letter_at(&place.id).is_empty(),
                way.letter_at(&place.id).len(),
                way.letter_at(&place.id),
            )
        });
        for way in ways {
            notes.0.push(Note {
                kind: NoteKind::Exits,
                text: self.exit(place, way),
                #[cfg(feature = "app")]
                exit: Some(way.letter_at(&place.id).to_owned())
                    .filter(|letter| !letter.is_empty() && way.leaves(&place.id)),
            });
        }
        let region = self.rules.and_then(|rules| region(rules, model, place));
        notes.plain(
            NoteKind::Hallways,
            region.as_ref().filter(|_| !brief).map_or("", |region| region.hallways),
        );
        let rolled = [Topic::Location, Topic::Room, Topic::Contents, Topic::Exits]
            .into_iter()
            .flat_map(|topic| place.found(topic));
        let rolled = rolled.filter(|finding| !brief && !finding.roll.is_empty());
        let rolled: Vec<String> =
            rolled.map(|finding| format!("{} {}", finding.topic.word(), finding.roll)).collect();
        notes.add(NoteKind::Rolled, Line::default().aside(rolled.join("; ")));

        let layer = match (place.location.layer, place.location.lost) {
            (Some(layer), _) => Some(format!("layer {layer}")),
            (None, lost) => lost.then(|| "depth unknown".into()),
        };
        let floor = region.map(|region| format!("floor {}, {}", region.floor, region.name));
        let unseen = match place.played.entered {
            None => Some("not yet entered".into()),
            Some(order) => (place.key != Some(order.to_string()))
                .then(|| format!("{order} on the players' map")),
        };
        let size: Vec<String> = [layer, floor, unseen].into_iter().flatten().collect();
        let seen = if brief { String::new() } else { place.glance() };
        Entry {
            id: &place.id,
            key: place.key.as_deref().unwrap_or_default(),
            name: place.name.clone().unwrap_or_default(),
            district: "",
            size: size.join(", "),
            seen,
            glance: if brief { Line::default() } else { without_creatures(place) },
            #[cfg(feature = "app")]
            company: Line::default(),
            notes: notes.0,
        }
    }

    /// A faction is told whole in its leader's room, and the goal in the boss's.
    fn cast(&self, notes: &mut Notes, place: &'a Place) {
        let Some(rules) = self.rules else { return };
        let model = self.index.model;
        for faction in model.factions.iter().filter(|faction| place.has_a_band_of(&faction.id)) {
            let seat = self.index.place(&faction.leader.place);
            let line = Line::default().strong(sentence(&faction.name));
            if seat.id != place.id {
                notes.add(
                    NoteKind::Faction,
                    line.plain(" See ").link(seat.label(), seat).plain("."),
                );
                continue;
            }
            let line = line.and(&faction.about).plain(" ").strong(sentence(&faction.leader.name));
            let line = terms(line.and(&faction.leader.about), faction);
            let all =
                model.factions.iter().flat_map(|it| it.relations.iter().map(move |tie| (it, tie)));
            let ties =
                all.filter(|(teller, tie)| teller.id == faction.id || tie.with == faction.id);
            notes.add(
                NoteKind::Faction,
                ties.fold(line, |line, (_, tie)| line.led(&capitalised(&tie.kind), &tie.text)),
            );
        }
        let goal = model.goal.iter().filter(|goal| goal.place == place.id);
        goal.for_each(|goal| notes.plain(NoteKind::Goal, &goal.text));
        let threads = Threads { index: &self.index, tables: &rules.tables };
        threads.told_here(place).into_iter().for_each(|(kind, line)| notes.add(kind, line));
        threads.closer_looks(place).into_iter().for_each(|line| notes.add(NoteKind::Closer, line));
        threads.pointed_to(place).into_iter().for_each(|line| notes.add(NoteKind::Secret, line));
    }

    fn behind_the_screen(&self, notes: &mut Notes, finding: &Finding) {
        notes.plain(NoteKind::Referee, &finding.referee);
        self.index.model.notes_on(finding).for_each(|note| notes.plain(NoteKind::Note, &note.text));
    }

    fn result(&self, notes: &mut Notes, kind: NoteKind, finding: &Finding) {
        let mut line = match finding.name.as_str() {
            "" => Line::default().plain(&finding.seen),
            name => Line::default().strong(sentence(name)).and(&finding.seen),
        };
        line = line.and(&sentence(&finding.foretold().unwrap_or_default()));
        if !finding.roll.is_empty() {
            line = line.plain(" ").aside(format!("({})", finding.roll));
        }
        notes.add(kind, line);
        self.behind_the_screen(notes, finding);
    }

    /// The players' copy has no tables, and its creatures are named already.
    pub fn counted(&self, band: &Creature) -> String {
        self.rules.map_or_else(
            || format!("{} {}", band.count, band.name),
            |rules| band.counted(&rules.tables),
        )
    }

    fn contents(&self, notes: &mut Notes, place: &Place) {
        for finding in place.found(Topic::Contents) {
            // The creatures have lines of their own, and the row is not repeated if it says no
            // more.
            let rest = if pointcrawl::says_more(&finding.name, place) {
                sentence(&finding.name)
            } else {
                String::new()
            };
            notes.plain(NoteKind::Contents, format!("{rest} {}", finding.seen).trim());
            self.behind_the_screen(notes, finding);
        }
        for band in &place.stock.creatures {
            let losses = losses(place, band);
            let band = &place.rest_of(band);
            let beast = self.rules.map(|rules| Beast::named(&rules.tables, &band.name));
            let boss =
                if place.stock.boss.as_ref() == Some(&band.name) { " (the boss)" } else { "" };
            let line = Line::default().strong(self.counted(band) + boss).plain(losses);
            let line = match (place.played.fates.get(&band.name), beast) {
                (Some(fate), _) => line.plain(format!(": {}.", fate.words())),
                (None, None) => line.plain("."),
                (None, Some(beast)) if band.doing.is_empty() => {
                    line.plain(".").then(figures(&beast, band))
                }
                (None, Some(beast)) => {
                    line.plain(closed(&format!(", {}", band.doing))).then(figures(&beast, band))
                }
            };
            notes.add(NoteKind::Creatures, line);
        }
        place.found(Topic::Hazard).for_each(|hazard| self.result(notes, NoteKind::Hazard, hazard));
        for thing in place.stock.treasure.iter().flat_map(|hoard| &hoard.goods) {
            notes.plain(
                NoteKind::Treasure,
                &(thing.priced() + if place.played.looted { ": taken." } else { "." }),
            );
        }
        for (_, way) in self.index.model.keys_in(place) {
            let key = way.exit.lock.as_ref().map_or("", |lock| &lock.key);
            let line = Line::default().plain(format!(
                "{}, for exit {}",
                capitalised(key),
                way.exit.letter
            ));
            let door = self.index.place(&way.from);
            notes.add(
                NoteKind::Key,
                if door.id == place.id {
                    line
                } else {
                    line.plain(" of ").link(door.label(), door)
                }
                .plain("."),
            );
        }
    }

    /// The latest turn in full, and those before it by name.
    fn happenings(&self, notes: &mut Notes, place: &Place) {
        let has_happened =
            |finding: &&Finding| [Topic::Event, Topic::Encounter].contains(&finding.topic);
        let all: Vec<&Finding> = place.findings.iter().filter(has_happened).collect();
        let latest = all.iter().map(|finding| finding.turn).max();
        let (now, earlier): (Vec<&Finding>, _) =
            all.into_iter().partition(|finding| Some(finding.turn) == latest);
        for finding in &now {
            self.result(
                notes,
                if finding.topic == Topic::Event { NoteKind::Event } else { NoteKind::Encounter },
                finding,
            );
        }
        for name in &place.location.residents {
            match place.found(Topic::Encounter).find(|finding| finding.name == *name) {
                Some(finding) if !now.contains(&finding) => {
                    self.result(notes, NoteKind::Resident, finding)
                }
                _ => notes.add(NoteKind::Resident, Line::default().strong(sentence(name))),
            }
        }
        for name in &place.location.pending {
            let signs = place
                .found(Topic::Pending)
                .find(|signs| signs.name == *name && signs.since.is_none());
            self.result(
                notes,
                NoteKind::Pending,
                &signs.cloned().unwrap_or(Finding { name: name.clone(), ..Finding::default() }),
            );
        }
        let turns = earlier.chunk_by(|a, b| a.turn == b.turn).filter_map(|turn| {
            let names: Vec<&str> = turn
                .iter()
                .map(|finding| finding.name.as_str())
                .filter(|name| !name.is_empty())
                .collect();
            (!names.is_empty())
                .then(|| sentence(&format!("Turn {}: {}", turn[0].turn, names.join("; "))))
        });
        notes.add(NoteKind::Earlier, Line::default().aside(turns.collect::<Vec<_>>().join(" ")));
    }

    fn exit(&self, place: &Place, way: &Way) -> Line {
        let model = self.index.model;
        let letter = way.letter_at(&place.id);
        let there = way.beyond(&place.id).map(|id| self.index.place(id));
        let whither = |words: String| {
            there.map_or(Line::default().plain(&words), |there| Line::default().link(&words, there))
        };
        if let Some(there) = there.filter(|_| !way.leaves(&place.id)) {
            return Line::default()
                .aside("A way comes in from ")
                .then(whither(there.label()))
                .aside(", and cannot be taken back.");
        }
        let to = whither(lead_in_words(&Lead::of(model, way, &place.id)));
        if letter.is_empty() {
            let start =
                if there.is_some_and(Place::is_surface) { "The way in leads " } else { "Back " };
            return Line::default().plain(start).then(to).plain(if way.locked {
                ", locked."
            } else {
                "."
            });
        }
        let has_looks = way.locked || !way.description.is_empty();
        let mut line = Line::default().strong(format!("{letter}.")).and(&if has_looks {
            way.looks()
        } else {
            String::new()
        });
        let flags = [
            (way.is_hidden(), ", secret"),
            (way.one_way && !there.is_some_and(Place::is_surface), ", one way"),
        ];
        let flags: String = flags.iter().filter(|(is, _)| *is).map(|(_, words)| *words).collect();
        if there.is_some() || way.to_depth.is_some() || !flags.is_empty() || !has_looks {
            let or = way
                .exit
                .or_out
                .as_ref()
                .map(|outside| format!("; or out to {outside}, as you pick"))
                .unwrap_or_default();
            line = line.plain(" ").then(to.capitalised()).plain(format!("{flags}{or}."));
        }
        let referee = Some(&way.exit.referee)
            .filter(|words| !words.is_empty())
            .map(|words| format!("({})", sentence(words)));
        let secrets = [referee, self.beyond(way), self.key_for(way)].into_iter().flatten();
        secrets.fold(line, |line, secret| line.plain(" ").aside(secret))
    }

    /// What was drawn for the room behind an unexplored exit.
    fn beyond(&self, way: &Way) -> Option<String> {
        let table = self.rules?.tables.find(Topic::Contents.table())?;
        let row = crate::play::pointcrawl::row_behind(self.index.model, table, way.exit.behind?);
        let is_hazard = row.effects.contains(&crate::tables::Effect::Hazard(None));
        let name = row.name_and_rest().0.trim_end_matches('.');
        Some(match (is_hazard, name.eq_ignore_ascii_case("empty")) {
            (true, true) => "(Beyond: a hazard.)".into(),
            (true, false) => format!("(Beyond: {name}, a hazard.)"),
            _ => format!("(Beyond: {name}.)"),
        })
    }

    fn key_for(&self, way: &Way) -> Option<String> {
        let model = self.index.model;
        let lock = way.exit.lock.as_ref().filter(|lock| way.locked && !lock.key.is_empty())?;
        let Some(lies) = &lock.lies else { return Some("(They have its key.)".into()) };
        Some(match model.ways.iter().find(|other| *lies == other.id) {
            Some(other) => format!("(Its key is behind exit {}.)", other.exit.letter),
            None if *lies == way.from => "(Its key is in this room.)".into(),
            None => format!(
                "(Its key is in room {}.)",
                model.places.iter().find(|place| *lies == place.id)?.key.as_deref()?
            ),
        })
    }
}
