//! The rewriter, and the transformations that know no dialect.

pub mod buffers;
pub mod cse;
mod pass;
mod pattern;
mod rewriter;

pub use pass::{Pass, Passes};
pub use pattern::{Pattern, Patterns};
pub use rewriter::{Rewriter, Source, apply_any_pattern, canonicalize, fold_all, simplify};

/// All that dialects add to the rewriter.
#[derive(Default)]
pub struct Rewrites {
    /// What canonicalization applies.
    pub patterns: Patterns,
    /// Rewrites of one op that an editor offers and canonicalization does not make.
    pub assists: Patterns,
    pub passes: Passes,
}
