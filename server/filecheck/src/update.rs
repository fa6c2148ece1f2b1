//! Rewrites a test from what its programs really print.

mod checks;
mod expectations;
mod ownership;
mod prefixes;

pub use checks::{CheckUpdate, Output};
pub use expectations::{Produced, with_expectations};
