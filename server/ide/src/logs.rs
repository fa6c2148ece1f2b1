//! Pass logs: what each dump changed, diffs that ignore renumbering, and an op's way through the passes.

mod alignment;
mod comparison;
mod follow;
mod listing;
mod reader;

pub use comparison::{Diff, diff_of_documents};
pub use db::log::{Change, Dump, Log, Place, files_of_log, tree_root};
pub use follow::{Step, Subject};
pub use reader::{FirstError, Reader};

use crate::{Diagnostic, Document, TextRange};
use db::Content;
use ir::{Code, counted, join};
use std::sync::Arc;

/// A summary names so many of the ops whose count has changed.
const NAMED_OPS: usize = 4;

/// Whether there is nothing to see in the dump.
pub fn is_uneventful(dump: &Dump) -> bool {
    dump.change == Change::Unchanged && !dump.header.has_failed
}

/// As in `+2 arith.addf, -2 tosa.add`.
pub fn change_summary(change: &Change) -> String {
    match change {
        Change::First => "first dump".into(),
        Change::Unchanged => "unchanged".into(),
        Change::Ops(ops) if ops.is_empty() => "changed in place".into(),
        Change::Ops(ops) => {
            let named = join(ops.iter().take(NAMED_OPS).map(|(name, count)| format!("{count:+} {name}")), ", ");
            if ops.len() > NAMED_OPS { format!("{named} and {} more", ops.len() - NAMED_OPS) } else { named }
        }
    }
}

/// All that is known of a dump besides its pass, on one line.
pub fn summary(dump: &Dump) -> String {
    let failure = if dump.header.has_failed { "FAILED · " } else { "" };
    format!("{failure}{} · {} · {}", dump.subject(), counted(dump.op_count, "op"), change_summary(&dump.change))
}

impl Document {
    /// `None` unless the text has the header of a dump.
    pub fn log(&self) -> Option<&Arc<Log>> {
        self.file.log()
    }

    /// Whether the range is more of a large log than a person can have in view.
    pub fn is_too_much_to_look_at(&self, range: TextRange) -> bool {
        self.file.is_too_much_to_look_at(&range)
    }

    /// Whether a dump has been analysed since this was last asked, so that there may be more diagnostics.
    pub fn has_analysed_more(&self) -> bool {
        self.file.has_analysed_more()
    }

    /// Each dump with the index of its chunk.
    pub(crate) fn dumps(&self) -> impl Iterator<Item = (usize, &Dump)> {
        let is_dump = |&index: &usize| matches!(self.file.content(index), Content::Dump { .. });
        let dumps = self.log().into_iter().flat_map(|log| &log.dumps);

        (0..self.file.chunk_count()).filter(is_dump).zip(dumps)
    }

    /// Of a chunk, which need not be analysed for this.
    pub(crate) fn first_line(&self, index: usize) -> TextRange {
        let range = self.file.chunk_range(index);
        let line = db::whole_lines(self.file.rope().slice(..), &(range.start..range.start));

        range.start..line.end.min(range.end)
    }

    /// Keeps `all` in text order.
    pub(crate) fn add_failed_passes(&self, all: &mut Vec<Diagnostic>) {
        if !self.file.is_log() {
            return;
        }

        let has_failed = |&index: &usize| self.file.content(index) == Content::Dump { has_failed: true };
        for index in (0..self.file.chunk_count()).filter(has_failed) {
            let range = self.first_line(index);
            let position = all.partition_point(|other| other.range.start < range.start);

            let message = "this pass has failed, so the IR below is what it left behind".into();
            let code = Code::FailedPass;
            all.insert(position, Diagnostic { range, severity: code.severity(), code, message, related: Vec::new() });
        }
    }
}
