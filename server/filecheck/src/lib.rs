//! The comments of a test file: lit's `RUN` lines, FileCheck's directives, and `expected-error` with its kin.
//!
//! This crate reads and rewrites text. It runs no program.

mod captures;
mod directive;
mod expected;
mod generate;
mod invocation;
mod lines;
mod lint;
mod outline;
mod pattern;
mod regex;
mod rewrite;
mod script;
pub mod shell;
mod test;
pub mod update;

pub use captures::{Capture, is_capture_name};
pub use directive::{Directive, Kind};
pub use expected::{Expectation, Target};
pub use invocation::Invocation;
pub use lines::Lines;
pub use lint::Lint;
pub use outline::{ChunkOutline, Function, InputOp};
pub use pattern::{Pattern, Variable};
pub use script::{Command, Script};
pub use test::Test;

pub type TextRange = std::ops::Range<usize>;

/// Whether the offset is in the range or right after it, as a cursor at the end of a word is.
pub fn touches(range: &TextRange, offset: usize) -> bool {
    range.start <= offset && offset <= range.end
}
