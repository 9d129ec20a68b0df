//! Bringing a dungeon file of an earlier format up to date, when it is next changed.

use std::path::Path;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::backups;
use super::trouble::explain;
use crate::database::{earlier, format_of};
use crate::dungeon::FORMAT;
use crate::error::Result;

/// In one transaction, once a backup of it is safe.
pub fn upgrade(path: &Path, file: &mut Connection) -> Result<()> {
    let failed = |cause| explain(path, cause);
    if format_of(file).map_err(failed)? == FORMAT {
        return Ok(());
    }
    let file = Transaction::new(file, TransactionBehavior::Immediate)
        .map_err(|cause| failed(cause.into()))?;
    // Another program may have done it while this one waited.
    let format = format_of(&file).map_err(failed)?;
    if format == FORMAT {
        return Ok(());
    }
    let model = earlier::read(&file, format).map_err(failed)?;
    backups::keep_for_good(path, format)?;
    earlier::rewrite(&file, &model, format).and_then(|()| Ok(file.commit()?)).map_err(failed)
}
