//! The resident model of a document, and the editor features that read it. No LSP types.

mod actions;
mod calls;
mod completion;
mod cursor;
mod diagnostics;
mod document;
mod documentation;
mod expectations;
mod format;
mod highlight;
mod hints;
mod hover;
mod links;
mod markdown;
mod model;
mod navigation;
mod opt;
mod outline;
mod ranges;
mod refusal;
mod rename;
mod rewrite;
mod signature;
mod text;
mod tokens;

pub use actions::{Action, ActionKind};
pub use calls::Calls;
pub use completion::{Completion, CompletionKind, Completions, MAX_ITEMS as MAX_COMPLETIONS};
pub use diagnostics::Diagnostic;
pub use document::{Document, Snapshot, warm_up};
pub use highlight::Highlight;
pub use hints::{Hint, HintKind};
pub use hover::Hover;
pub use links::Link;
pub use navigation::Mention;
pub use opt::{PassFailure, find_pass, passes};
pub use outline::{Item, ItemKind};
pub use passes::Pass;
pub use ranges::{Foldable, FoldableKind};
pub use refusal::refusal;
pub use rewrite::{Rewritten, TextEdit, apply_edits};
pub use signature::Signature;
pub use text::{Encoding, Position, TextRange};

/// A thread for each core, with a stack that holds the deepest IR.
pub fn threads() -> &'static rayon::ThreadPool {
    static POOL: std::sync::LazyLock<rayon::ThreadPool> = std::sync::LazyLock::new(|| {
        rayon::ThreadPoolBuilder::new().stack_size(ir::limits::STACK_BYTES).build().expect("threads can be started")
    });
    &POOL
}
