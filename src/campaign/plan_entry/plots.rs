//! Putting an end to what is going on in a level.

use crate::dungeon::{LevelId, Model};
use crate::error::{Error, Result};
use crate::event::PlanEditEvent;

pub fn solve(model: &mut Model, id: &LevelId, ending: String) -> Result<PlanEditEvent> {
    let level = model.levels.iter_mut().find(|level| level.id == id);
    let plot = level.and_then(|level| level.plan.as_mut()?.plot.as_mut()).ok_or_else(|| {
        let hint = "name a level whose key opens with \"What is going on\"";
        Error::new(format!("there is nothing to solve in level {id}"), hint)
    })?;
    plot.ending = ending;
    Ok(match plot.ending.is_empty() {
        true => PlanEditEvent::PlotReopened { level: id.clone() },
        false => PlanEditEvent::PlotSolved { level: id.clone() },
    })
}
