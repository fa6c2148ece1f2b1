//! Reads again only the ops that an edit can have changed, with the same outcome as reading the whole chunk.
//!
//! `locate` finds a run of ops in one block; `read_run` reads from its start until the parser stands where an old op
//! starts; `splice` swaps the ops and binds the names that they touch. When an edit changes more than a run, such as
//! a label or a brace, the op around it becomes the run. A run at the top level may define aliases too, and one that ends
//! in the header of a function leaves its body as it is.

mod aliases;
mod body;
mod locate;
mod read_run;
mod splice;

pub use body::Header;
pub(crate) use body::KeptBody;

use crate::{Span, Unit};
use aliases::Redefinition;
use ir::{Block, Name, Op, Position, Region};
use rustc_hash::FxHashSet;

/// The text that may be read otherwise than before.
#[derive(Clone, Copy)]
pub struct Changed {
    /// To the end of a line, since a quote or a comment changes the rest of that.
    pub lines: Span,
    /// From here on the bytes and the grammar's marks are as they were.
    pub exact_end: u32,
}

/// Where reading starts again.
pub struct Run {
    block: Block,
    /// The first old op from the start on.
    first: Option<Op>,
    /// The closed op at whose end the run starts.
    after_closed: Option<Op>,
    /// The op whose body need not be read, if its header still leads there.
    pub kept: Option<Op>,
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
    /// The body of the run's `kept` op has to be read too.
    WithBody,
    WholeChunk,
}

/// New ops that are ready to replace old ones.
pub struct Splice {
    pub old: Vec<Op>,
    new: Vec<Op>,
    position: Position,
    pub block: Block,
    pub header: Option<Header>,
    /// The text that has been read.
    pub span: Span,
    /// The ops outside that text which name one of these have to be read again next.
    pub changed_aliases: Vec<Name>,
    redefinition: Option<Redefinition>,
}

pub struct Changes {
    /// The new ops, without those in them.
    pub added: Vec<Op>,
    /// The op that has a new header.
    pub reheaded: Option<Op>,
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

    /// Leaves the unit as it was before the run was read.
    pub fn abandon(&mut self, splice: Splice) {
        self.discard(&splice.new);
        self.discard(splice.header.map(|header| header.reread).as_slice());

        if let Some(redefinition) = splice.redefinition {
            self.undo_redefinition(redefinition);
        }
    }

    /// Erases the ops and those in them, with all that is known of their text.
    pub(super) fn discard(&mut self, roots: &[Op]) {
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
        self.starts.set(op, 0);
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
