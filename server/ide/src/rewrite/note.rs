//! What a rewrite has to say besides its edits: what it left undone, and what it assumed.

use crate::{PassFailure, TextRange};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Note {
    /// In the text before the rewrite.
    pub range: TextRange,
    /// A clause, like the message of a diagnostic.
    pub message: String,
}

impl Note {
    /// The notes for a chunk that was left alone. A failure without a place of its own stands at `chunk_start`.
    pub(super) fn of_failure(failure: &PassFailure, chunk_start: usize) -> Vec<Note> {
        let PassFailure::Invalid(errors) = failure else {
            return vec![Note { range: chunk_start..chunk_start, message: failure.to_string() }];
        };

        let note = |error: &crate::Diagnostic| Note {
            range: error.range.clone(),
            message: format!("the ops around this error are left as they are ({})", error.message),
        };
        errors.iter().map(note).collect()
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}
