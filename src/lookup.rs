//! The one hash table that may be used.

/// It must only ever be asked for one key, so that its order reaches no result.
#[expect(clippy::disallowed_types)]
pub type Lookup<Key, Value> = std::collections::HashMap<Key, Value, foldhash::fast::FixedState>;
