//! The closing count of files and findings.

use ir::{Severity, counted};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub struct Tally {
    files: usize,
    shown: BTreeMap<Severity, usize>,
    hidden: usize,
}

impl Tally {
    pub fn add_file(&mut self) {
        self.files += 1;
    }

    pub fn add_finding(&mut self, severity: Severity, is_shown: bool) {
        if is_shown {
            *self.shown.entry(severity).or_default() += 1;
        } else {
            self.hidden += 1;
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let counts = ir::join(self.shown.iter().map(|(severity, &count)| counted(count, severity.name())), ", ");
        let findings = if counts.is_empty() { "no findings" } else { &counts };
        write!(formatter, "checked {}: {findings}", counted(self.files, "file"))?;

        if self.hidden > 0 {
            write!(formatter, " ({} hidden by --level)", self.hidden)?;
        }
        Ok(())
    }
}
