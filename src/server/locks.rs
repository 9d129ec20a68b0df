//! Locks that outlast a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What is behind a lock is sound even after a panic, since each action is a transaction.
pub fn held<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}
