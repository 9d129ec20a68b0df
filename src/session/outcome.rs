//! Carrying out an action: the rules give events, and those are told and logged.

use super::storage::Done;
use crate::action::Action;
use crate::campaign::{self, Campaign, Lookups};
use crate::dice::Cup;
use crate::dungeon::{Change, Direction, Edit, Index, Logged, RecordKind, Sheet, audit_drawing};
use crate::error::Result;
use crate::event::Event;
use crate::syntax::{Instruction, with_suggestions};
use crate::view::narrate;

/// What an action came to.
pub struct Outcome {
    pub entry: Logged,
    /// What the referee is told, a thing at a time.
    pub told: Vec<String>,
    /// Each line with its number, where days have passed.
    #[cfg(feature = "app")]
    pub bulletin: Vec<(u32, String)>,
    /// What comes of those lines.
    #[cfg(feature = "app")]
    pub upshots: Vec<String>,
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
    /// What is still wrong with the levels that were drawn on.
    pub faults: Vec<String>,
}

impl Outcome {
    /// Whether it came to anything more than being counted as an action.
    #[cfg(feature = "app")]
    pub fn has_changed_a_record(&self) -> bool {
        self.changes.iter().any(|change| change.kind != RecordKind::Head)
    }

    /// For a front end that does not mark the faults on a map.
    pub fn warnings_and_faults(&self) -> Vec<String> {
        [&self.warnings[..], &self.faults].concat()
    }

    pub(super) fn as_done(&self, actions: &[Action]) -> Done {
        Done {
            entry: self.entry.clone(),
            changes: self.changes.clone(),
            headline: self.told.first().cloned().unwrap_or_default(),
            actions: if self.entry.rolls.is_empty() { Vec::new() } else { actions.into() },
        }
    }

    pub(super) fn with_faults(self, campaign: &Campaign) -> Self {
        let model = campaign.model();
        let places = self.changes.iter().filter(|change| change.kind == RecordKind::Places);
        let level_of =
            |change: &Change| model.places.get(change.target(Direction::Forward)?)?.level.as_ref();
        let drawn: Vec<_> = places.filter_map(level_of).collect();
        let index = Index::new(model);
        let levels = model.levels.iter().filter(|level| drawn.contains(&&level.id));
        let faults = levels.flat_map(|level| audit_drawing(&index, level));
        Self { faults: faults.map(|fault| fault.message().into()).collect(), ..self }
    }
}

/// If any of its actions cannot be done, nothing is changed.
pub fn obey(campaign: &mut Campaign, instruction: &Instruction) -> Result<Outcome> {
    let outcome = carry_out(campaign, &instruction.words, |edit, lookups| {
        let mut events = Vec::new();
        let mut cup = Cup::default();
        for action in &instruction.actions {
            let (own_events, mut own_cup) =
                campaign::perform(action, edit, lookups, &instruction.given)?;
            events.extend(own_events);
            own_cup.thrown.splice(..0, cup.thrown);
            cup = own_cup;
        }
        Ok((events, cup))
    });
    let outcome = outcome.map_err(|error| with_suggestions(campaign, error))?;
    let draws = |action: &Action| matches!(action, Action::Pencil(_) | Action::Level(_));
    Ok(if instruction.actions.iter().any(draws) { outcome.with_faults(campaign) } else { outcome })
}

/// `words` stand for the work in the log.
pub fn carry_out(
    campaign: &mut Campaign,
    words: &str,
    work: impl FnOnce(&mut Edit, &mut Lookups) -> Result<(Vec<Event>, Cup)>,
) -> Result<Outcome> {
    let ((telling, cup), changes) = campaign.transact(|edit, lookups| {
        let (events, cup) = work(edit, lookups)?;
        let mut telling = narrate(events, lookups.tables_in_hand(), edit);
        for deed in telling.journal.drain(..) {
            edit.push(deed);
        }
        for (sheet, title) in telling.sheet_titles.drain(..) {
            edit.at::<Sheet>(sheet).title = title;
        }
        Ok((telling, cup))
    })?;
    let warnings = cup.unused().collect();
    let entry = Logged {
        action: words.into(),
        referee: telling.referee.join(" "),
        players: telling.players.join(" "),
        brief: telling.brief(),
        rolls: cup.thrown,
        visit: campaign.model().visit.number,
    };
    Ok(Outcome {
        entry,
        told: telling.referee,
        #[cfg(feature = "app")]
        bulletin: telling.bulletin,
        #[cfg(feature = "app")]
        upshots: telling.upshots,
        changes,
        warnings,
        faults: Vec::new(),
    })
}
