//! Reads again only the ops that an edit can have changed, with the same outcome as reading the whole chunk.
//!
//! `locate` finds a run of ops in one block; `read_run` reads from its start until the parser stands where an old op
//! starts; `splice` swaps the ops and binds the names that they touch. When an edit changes more than a run, such as
//! a label or a brace, the op around it becomes the run.

mod locate;
mod read_run;
mod splice;

use crate::{Span, Unit};
use ir::{Block, Op, Position, Region};
use rustc_hash::FxHashSet;

/// Where reading starts again.
pub struct Run {
    block: Block,
    first: Op,
    /// From where the parser starts through the last changed byte.
    pub span: Span,
    /// Where the next label or the closing brace stands; `None` at the top level.
    block_end: Option<u32>,
}

/// Why a run could not be read on its own.
pub enum Retry {
    /// The parser came to the end of the text that it was given.
    WithMoreText,
    /// This much has to count as changed.
    Wider(Span),
    WholeChunk,
}

/// New ops that are ready to replace old ones.
pub struct Splice {
    pub old: Vec<Op>,
    new: Vec<Op>,
    position: Position,
    block: Block,
}

pub struct Changes {
    /// The new ops, without those in them.
    pub added: Vec<Op>,
    /// Old ops whose operands, names or neighbours have changed.
    pub affected: FxHashSet<Op>,
    /// The region in which an edge between blocks has changed, if any.
    pub rewired: Option<Region>,
}

impl Unit {
    fn retry_around(&self, op: Op, changed: Span) -> Retry {
        if op == self.root {
            return Retry::WholeChunk;
        }

        let span = self.span(op);
        Retry::Wider(Span { start: span.start.min(changed.start), end: span.end.max(changed.end) })
    }

    /// Erases the ops and those in them, with all that is known of their text.
    fn discard(&mut self, roots: &[Op]) {
        for &root in roots {
            let ops: Vec<Op> = self.ir.walk(root).collect();
            for op in ops {
                self.forget_source(op);
            }
            self.ir.erase(root);
        }
    }

    fn forget_source(&mut self, op: Op) {
        self.count_dated(op, -1);
        self.starts.change()[op] = 0;
        self.far_readers.remove(&op);

        for &region in self.ir.regions(op) {
            self.regions[region] = Default::default();
        }

        if let Some(header) = std::mem::take(&mut self.ops[op]).rare.and_then(|rare| rare.header) {
            self.header_owners.remove(&header);
            self.ir.erase_block(header);
        }
    }
}
