//! The severity that a project gives to each code.

use ir::{Code, Severity};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Off,
    Hint,
    Info,
    Warning,
    Error,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Levels(pub(crate) BTreeMap<Code, Level>);

impl Levels {
    /// Changes the severity that a diagnostic was found with to the one to show, and gives whether to show it at all.
    pub fn adjust(&self, code: Code, severity: &mut Severity) -> bool {
        let chosen = match self.0.get(&code) {
            None => return true,
            Some(Level::Off) => return false,
            Some(Level::Hint) => Severity::Hint,
            Some(Level::Info) => Severity::Info,
            Some(Level::Warning) => Severity::Warning,
            Some(Level::Error) => Severity::Error,
        };

        // What is milder than its code, as an error that the test expects, is never raised. The mildest sorts last.
        let was_softened = *severity > code.severity();
        *severity = if was_softened { chosen.max(*severity) } else { chosen };
        true
    }
}
