//! Files, their chunks, and the analyses of each chunk, kept up to date through edits.

mod chunk;
mod file;
mod fragment;
pub mod log;
mod refusal;
mod replacement;
mod rope;
mod splitting;
mod text;

pub use chunk::{Chunk, SUPPRESSION_MARK, buffers};
pub use file::{Content, File};
pub use refusal::refusal;
pub use replacement::{ParseBudget, Replacement};
pub use text::{Encoding, Position, TextRange, whole_lines};
