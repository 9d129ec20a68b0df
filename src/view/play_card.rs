//! The party's place and the last action, set together so that nothing is said twice.

use super::NoteKind;
use super::entry::{Entry, Note};
use super::line::Span;
use super::party_map::look_of_their_place;
use crate::dungeon::{Logged, Model};
use crate::words::sentence;

pub struct PlayCard<'a> {
    /// Less its exits, and whatever is read aloud.
    pub entry: Entry<'a>,
    pub exits: Vec<Note>,
    /// For the players.
    pub aloud: String,
    /// How the place looks to them, if that is not read aloud now.
    pub look: Option<String>,
    /// How it truly looks, if they have been shown something else.
    pub true_look: Option<String>,
    /// For the referee.
    pub outcome: &'a str,
    pub alerts: Vec<&'static str>,
}

impl<'a> PlayCard<'a> {
    pub fn new(model: &'a Model, mut entry: Entry<'a>, last: Option<&'a Logged>) -> Self {
        let (outcome, mut told) = match last {
            Some(Logged { brief: Some(brief), .. }) => (&*brief.referee, brief.players.clone()),
            Some(last) => (&*last.referee, vec![last.players.clone()]),
            None => ("", Vec::new()),
        };
        let is_below = !model.is_a_crawl() && !model.here().is_surface();
        let seen = entry.seen.clone();
        let look = if is_below { look_of_their_place(model) } else { &seen };
        told.retain(|words| !words.is_empty());
        if told.is_empty() {
            told.push(sentence(look));
        }
        let is_told = |words: &str| told.contains(&sentence(words.trim()));
        let is_news = |words: &&str| !words.is_empty() && !is_told(words);

        // What is read aloud has its creatures only at the moment of meeting.
        let company = std::mem::take(&mut entry.company);
        entry
            .notes
            .splice(..0, (!company.0.is_empty()).then(|| Note::new(NoteKind::Seen, company)));
        let exits = entry.notes.extract_if(.., |note| note.kind == NoteKind::Exits).collect();
        for note in &mut entry.notes {
            note.text.0.retain(|span| !matches!(span, Span::Plain(words) if is_told(words)));
        }
        entry.notes.retain(|note| note.kind != NoteKind::Rolled && !note.text.0.is_empty());
        let alerts = [
            (model.is_fooled(), "Their map is wrong about where they are."),
            (model.expedition.in_pit, "They are in the pit."),
            (model.is_held(), "The door is held shut."),
        ];
        Self {
            exits,
            aloud: told.join(" "),
            look: Some(look).filter(is_news).map(String::from),
            true_look: Some(&*seen).filter(|seen| *seen != look).filter(is_news).map(String::from),
            outcome,
            alerts: alerts.into_iter().filter(|(is, _)| *is).map(|(_, words)| words).collect(),
            entry,
        }
    }

    pub fn has_secrets(&self) -> bool {
        !self.outcome.is_empty()
            || !self.entry.notes.is_empty()
            || self.true_look.is_some()
            || !self.alerts.is_empty()
    }
}
