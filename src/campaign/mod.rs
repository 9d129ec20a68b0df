//! What happens to a dungeon after it is made.
//! Everything is an action, and so is logged and can be undone.

mod action;
mod below;
mod contents;
mod entry;
mod growth;
mod lookups;
mod notes;
mod packs;
mod start;
mod verbs;

use action::Action;
pub use below::CAN_BUILD;
pub use entry::Field;
pub use growth::can_grow;
use lookups::Lookups;
pub use start::Crawl;
pub use verbs::{Verb, verbs};

use crate::dice::{Cup, Given};
use crate::dungeon::{
    Change, Direction, Edit, Index, Logged, Model, Move, Procedure, RecordKind, SURFACE, Told,
    audit_drawing,
};
use crate::edit;
use crate::error::{Error, Result};
use crate::play::crawl;
use crate::play::underworld::{self, Atlas};
use crate::tables::{Pack, Tables};
use crate::{play::depthcrawl, play::pointcrawl};

/// What an action came to.
pub struct Outcome {
    /// For the log, to which the caller adds it.
    pub entry: Logged,
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
    /// What is still wrong with the levels that were drawn on.
    pub faults: Vec<String>,
}

impl Outcome {
    /// Whether it came to anything more than being counted as an action.
    pub fn has_changed_a_record(&self) -> bool {
        self.changes.iter().any(|change| change.kind != RecordKind::Head)
    }

    /// For a front end that does not mark the faults on a map.
    pub fn warnings_and_faults(&self) -> Vec<String> {
        [&self.warnings[..], &self.faults].concat()
    }
}

/// A dungeon in play.
#[derive(Default)]
pub struct Campaign {
    model: Model,
    lookups: Lookups,
}

impl Campaign {
    pub fn new(model: Model) -> Self {
        Self { model, lookups: Lookups::default() }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn into_model(self) -> Model {
        self.model
    }

    pub fn crawl_rules(&self) -> Result<&crawl::Rules> {
        self.lookups.crawl_rules(&self.model)
    }

    pub fn tables(&self) -> Result<&Tables> {
        self.lookups.tables(&self.model)
    }

    pub fn atlas(&self) -> &Atlas {
        self.lookups.atlas(&self.model)
    }

    /// Whether an action only says what it would do, as `revamp` does until it is told to `apply`.
    pub fn is_a_proposal(words: &str) -> bool {
        let words = words.to_lowercase();
        words.split_whitespace().next() == Some("revamp")
            && !words.split_whitespace().any(|word| word.trim_start_matches('-') == "apply")
    }

    /// What the party can do next.
    pub fn moves(&self) -> Result<Vec<Move>> {
        Ok(match self.model.procedure {
            Procedure::Underworld => underworld::moves(self.atlas(), &self.model),
            Procedure::Pointcrawl => pointcrawl::moves(&self.model),
            Procedure::Depthcrawl => depthcrawl::moves(self.crawl_rules()?, &self.model),
        })
    }

    /// What else the party or the referee may well want to do here.
    pub fn deeds(&self) -> Vec<Move> {
        let here = self.model.here();
        let offered = match self.model.procedure {
            Procedure::Underworld => return underworld::deeds(self.atlas(), &self.model),
            _ if here.is_surface() => Vec::new(),
            Procedure::Pointcrawl => {
                let has_company = here.has_company();
                let fates = ["slain", "fled", "friendly"].map(|fate| (fate, has_company));
                [&fates[..], &[("stay", true), ("leave", self.can_walk_to(SURFACE))]].concat()
            }
            Procedure::Depthcrawl => {
                vec![("encounter", true), ("clear", !here.location.residents.is_empty())]
            }
        };
        offered
            .into_iter()
            .filter(|(_, can)| *can)
            .map(|(action, _)| Move::new(action, ""))
            .collect()
    }

    /// Whether `go` would set the party on its way to a place.
    pub fn can_walk_to(&self, id: &str) -> bool {
        let model = &self.model;
        let is_next_door = || {
            let exits = crawl::exits_of(model, &model.party.place);
            let exit = exits.iter().find(|(_, way)| way.beyond(&model.party.place) == Some(id));
            exit.is_some_and(|(_, way)| !way.is_hidden() && !way.locked)
        };
        match model.procedure {
            Procedure::Underworld => self.atlas().can_set_out_for(model, id),
            _ if model.here().is_surface() => false,
            Procedure::Pointcrawl => pointcrawl::known_route(model, id).is_some() || is_next_door(),
            Procedure::Depthcrawl => is_next_door(),
        }
    }

    pub fn underworld_rules(&self) -> Result<&crate::generate::Rules> {
        self.lookups.underworld_rules(&self.model)
    }

    /// Each action that rolls one of a crawl's results again, or picks one of its rows.
    pub fn rows_to_pick(&self) -> Result<Vec<String>> {
        let topics = match self.model.procedure {
            Procedure::Underworld => return Ok(Vec::new()),
            Procedure::Pointcrawl => pointcrawl::TOPICS,
            Procedure::Depthcrawl => depthcrawl::TOPICS,
        };
        let mut actions = Vec::new();
        for topic in topics {
            let rows = self.crawl_rules()?.tables.get(topic.table())?.rows.iter().take(200);
            actions
                .extend(rows.map(|row| format!("pick {} {}", topic.word(), row.name_and_rest().0)));
            actions.push(format!("reroll {}", topic.word()));
        }
        Ok(actions)
    }

    /// Does an action that is written as on the command line;
    /// or, if it cannot be done, changes nothing.
    pub fn act(&mut self, words: &str, given: &[Given]) -> Result<Outcome> {
        self.act_all(&[words], given)
    }

    /// Does an action that has been taken back, with each roll as it was unless it is `given`.
    pub fn act_again(&mut self, earlier: &Logged, given: &[Given]) -> Result<Outcome> {
        self.act(&earlier.action, &Given::over(given, &earlier.rolls))
    }

    /// Several actions, which are logged and undone as one.
    pub fn act_all(&mut self, lines: &[impl AsRef<str>], given: &[Given]) -> Result<Outcome> {
        let actions = lines
            .iter()
            .map(|line| Action::read(line.as_ref(), given))
            .collect::<Result<Vec<_>>>()?;
        let words: Vec<String> = actions.iter().map(|(action, _)| action.to_string()).collect();
        let outcome = self.transact(&words.join("; "), |edit, lookups| {
            actions.iter().try_fold(
                (Told::default(), Cup::default()),
                |(mut all, before), (action, given)| {
                    let (told, mut cup) = action.apply(edit, lookups, given)?;
                    all.referee.extend(told.referee);
                    all.players.extend(told.players);
                    cup.thrown.splice(..0, before.thrown);
                    Ok((all, cup))
                },
            )
        });
        let mut outcome = outcome.map_err(|error| {
            error.or_hint("choose from what is offered", || self.what_can_be_done())
        })?;
        if actions.iter().any(|(action, _)| edit::VERBS.contains(&action.verb.as_str())) {
            outcome.faults = self.faults_where_drawn(&outcome.changes);
        }
        Ok(outcome)
    }

    fn faults_where_drawn(&self, changes: &[Change]) -> Vec<String> {
        let places = changes.iter().filter(|change| change.kind == RecordKind::Places);
        let drawn: Vec<_> = places
            .filter_map(|change| {
                self.model.places.get(change.target(Direction::Forward)?)?.level.as_ref()
            })
            .collect();
        let (index, levels) = (
            Index::new(&self.model),
            self.model.levels.iter().filter(|level| drawn.contains(&&level.id)),
        );
        levels
            .flat_map(|level| audit_drawing(&index, level))
            .map(|fault| fault.message().into())
            .collect()
    }

    /// Lays another tool's map under the lowest level.
    pub fn add_level(&mut self, tracing: &edit::tracing::Tracing) -> Result<Outcome> {
        if self.model.is_a_crawl() {
            return Err(Error::new("a crawl has no levels", "import the map as a new dungeon"));
        }
        let outcome = self.transact(&format!("import {}", tracing.name), |edit, lookups| {
            let referee = tracing.lay(edit, lookups.underworld_rules(edit)?)?;
            lookups.forget_atlas();
            Ok((Told { referee, players: Vec::new() }, Cup::default()))
        })?;
        Ok(Outcome { faults: self.faults_where_drawn(&outcome.changes), ..outcome })
    }

    /// Does an action, lets `look` see how things would stand, and takes it back.
    pub fn rehearse<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Outcome>,
        look: impl FnOnce(&Self, &Outcome) -> T,
    ) -> Result<T> {
        let outcome = work(self)?;
        let seen = look(self, &outcome);
        self.replay(&outcome.changes, Direction::Backward).map(|()| seen)
    }

    /// Takes a newer copy of a pack in place of the one of its name;
    /// or lays a new one over the rest.
    pub fn bring_in(&mut self, pack: &Pack) -> Result<Outcome> {
        let mut warnings = Vec::new();
        let outcome = self.transact(&format!("pack {}", pack.name()), |edit, _| {
            let (told, doubts) = packs::bring_in(edit, pack)?;
            warnings = doubts;
            Ok((Told { referee: told, players: Vec::new() }, Cup::default()))
        })?;
        Ok(Outcome { warnings, ..outcome })
    }

    fn what_can_be_done(&self) -> String {
        let moves: Vec<String> =
            self.moves().into_iter().flatten().map(|next| next.action).collect();
        let mut verbs: Vec<&str> = verbs(self.model.procedure).map(Verb::word).collect();
        verbs.dedup();

        match &moves[..] {
            [] => format!("the actions are {}", verbs.join(", ")),
            _ => format!(
                "what can be done now: {}. `undercroft help do` has the referee's other actions",
                moves.join(", ")
            ),
        }
    }

    fn transact(
        &mut self,
        action: &str,
        work: impl FnOnce(&mut Edit, &mut Lookups) -> Result<(Told, Cup)>,
    ) -> Result<Outcome> {
        let mut edit = Edit::new(&mut self.model);
        let done = work(&mut edit, &mut self.lookups);
        edit.head().actions += 1;
        let changes = edit.changes();
        let (Told { referee, players }, cup) = match done {
            Ok(done) => done,
            Err(error) => return self.replay(&changes, Direction::Backward).and(Err(error)),
        };
        let (referee, players, warnings) =
            (referee.join(" "), players.join(" "), cup.unused().collect());
        let entry = Logged {
            action: action.into(),
            referee,
            players,
            rolls: cup.thrown,
            visit: self.model.visit.number,
        };
        self.lookups.follow(&self.model, &changes);
        Ok(Outcome { entry, changes, warnings, faults: Vec::new() })
    }

    /// Makes some changes again, or unmakes them.
    pub fn replay(&mut self, changes: &[Change], direction: Direction) -> Result<()> {
        // An action that changed only the dungeon's head, as most that are refused do, has left
        // every list as it was.
        if changes.iter().any(|change| change.kind != RecordKind::Head) {
            self.lookups.forget_atlas();
        }
        self.lookups.follow(&self.model, changes);
        self.model.replay(changes, direction).map_err(|cause| {
            Error::new(
                format!("the record of that action is damaged: {cause}"),
                "go on from where things stand",
            )
        })
    }
}
