//! What a referee is told of how their packs were taken.

#[derive(Debug, Clone, Default)]
pub struct Account {
    pub taken: Vec<Remark>,
    /// Each role that one of their tables has, with that table's name.
    pub cast: Vec<(&'static str, String)>,
    pub warnings: Vec<Remark>,
}

/// A fact about a pack, and perhaps the flag or command that bears on it.
#[derive(Debug, Clone)]
pub struct Remark {
    pub fact: String,
    /// It follows on from the fact, for one who types commands.
    pub(super) typed_advice: String,
    /// The one that it is about.
    pub(super) role: Option<String>,
}

impl Remark {
    pub fn with_advice(&self) -> String {
        format!("{}{}", self.fact, self.typed_advice)
    }
}

impl From<String> for Remark {
    fn from(fact: String) -> Self {
        Self { fact, typed_advice: String::new(), role: None }
    }
}

impl Account {
    /// Takes back what it says of a role whose table is not to be used after all.
    pub fn withdraw(&mut self, role: &str) {
        self.cast.retain(|(own, _)| *own != role);
        self.taken.retain(|remark| remark.role != Some(role.into()));
        self.warnings.retain(|remark| remark.role != Some(role.into()));
    }

    pub fn typed_warnings(&self) -> Vec<String> {
        self.warnings.iter().map(Remark::with_advice).collect()
    }
}
