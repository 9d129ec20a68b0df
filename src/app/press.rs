//! What a tab asks to have done.

use serde::Deserialize;

use crate::action::Action;
use crate::dice::{Given, Thrown};
use crate::dungeon::Direction;
use crate::error::{Error, Result};
use crate::session::{History, Session};
use crate::syntax::Instruction;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Press {
    /// To be done as one.
    Actions(Vec<Action>),
    /// From a box that is for actions in words.
    Typed(String),
    Undo,
    Redo,
    /// The last action again, with other rolls.
    Correction,
}

pub struct Pressed {
    pub said: String,
    /// Whether the card in Play tells of it, so that no notice need.
    pub is_on_the_card: bool,
    pub warnings: Vec<String>,
}

/// Each roll's name, and what the referee's dice showed. One with no sum is left to the program.
#[derive(Default, Deserialize)]
pub struct OwnRolls(Vec<(String, String)>);

impl OwnRolls {
    fn given(&self) -> Result<Vec<Given>> {
        self.0.iter().map(|(name, sum)| Given::typed(name, sum)).collect()
    }
}

impl Press {
    fn instruction(
        self,
        session: &mut Session<impl History>,
        rolls: &OwnRolls,
    ) -> Result<Instruction> {
        let mut instruction = match self {
            Self::Typed(words) => session.read(&words)?,
            Self::Actions(actions) if !actions.is_empty() => {
                Instruction::of(session.campaign().model(), actions)
            }
            _ => return Err(Error::cannot("there is nothing to do")),
        };
        instruction.given.extend(rolls.given()?);
        Ok(instruction)
    }

    pub fn carry_out(
        self,
        session: &mut Session<impl History>,
        rolls: &OwnRolls,
    ) -> Result<Pressed> {
        let aside = |said| Pressed { said, is_on_the_card: false, warnings: Vec::new() };
        let on_the_card = |said, warnings| Pressed { said, is_on_the_card: true, warnings };
        Ok(match self {
            Self::Undo => aside(format!("Undone: {}", session.step(Direction::Backward)?.headline)),
            Self::Redo => on_the_card(session.step(Direction::Forward)?.entry.referee, Vec::new()),
            Self::Correction => {
                let outcome = session.correct(&rolls.given()?)?;
                on_the_card(outcome.entry.referee, outcome.warnings)
            }
            _ => {
                let instruction = self.instruction(session, rolls)?;
                let outcome = session.act(&instruction)?;
                match instruction.is_a_proposal() {
                    true => aside(outcome.entry.referee + " Nothing was saved."),
                    false => on_the_card(outcome.entry.referee, outcome.warnings),
                }
            }
        })
    }

    /// The rolls that it would make.
    pub fn rolls(
        self,
        session: &mut Session<impl History>,
        rolls: &OwnRolls,
    ) -> Result<Vec<Thrown>> {
        if let Self::Correction = self {
            return session.rolls_if_corrected(&rolls.given()?);
        }
        let instruction = self.instruction(session, rolls)?;
        Ok(session.rehearse(&instruction, |_| ())?.0.entry.rolls)
    }
}
