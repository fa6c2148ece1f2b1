//! What is wrong with a project's own files.

use ir::{Code, Severity};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::{Path, PathBuf};

/// A diagnostic on `mlir-analyzer.toml` or on a TableGen file.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Problem {
    pub place: Place,
    pub severity: Severity,
    pub code: Code,
    pub message: String,
}

/// A place in a file that need not be open, with the line that it lies in.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Place {
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// The line's text up to the place.
    pub before: String,
    /// The rest of the line.
    pub after: String,
}

impl Place {
    pub(crate) fn at_offset(file: &Path, text: &str, offset: usize) -> Place {
        let (head, tail) = text.split_at(text.floor_char_boundary(offset));
        let before = head.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
        let after = tail.lines().next().unwrap_or_default();

        Place {
            file: file.to_owned(),
            line: head.matches('\n').count() + 1,
            before: before.into(),
            after: after.into(),
        }
    }

    /// Reads the file. The line and the column count from 1, and the column counts bytes.
    pub(crate) fn at_line(file: &Path, line: usize, column: usize) -> Place {
        let bytes = std::fs::read(file).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();

        Place::at_offset(file, &text, line_start + column.saturating_sub(1))
    }

    pub(crate) fn start_of(file: &Path) -> Place {
        Place::at_line(file, 1, 1)
    }

    /// The text to underline: a string if one starts here, and else a word.
    pub fn marked(&self) -> &str {
        let length = match self.after.strip_prefix('"') {
            Some(rest) => rest.find('"').map(|content| content + 2),
            None => self.after.find(char::is_whitespace),
        };
        &self.after[..length.unwrap_or(self.after.len())]
    }

    /// From 1, in characters.
    pub fn column(&self) -> usize {
        self.before.chars().count() + 1
    }
}

impl Problem {
    pub(crate) fn new(code: Code, place: Place, message: String) -> Problem {
        Problem { place, severity: code.severity(), code, message }
    }

    pub(crate) fn warning(code: Code, place: Place, message: String) -> Problem {
        Problem { place, severity: Severity::Warning, code, message }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Problem { place, message, .. } = self;
        write!(formatter, "{}:{}:{}: {message}", place.file.display(), place.line, place.column())
    }
}
