//! From TableGen files to tables.
//!
//! Only `llvm-tblgen` evaluates the files. We skim them ourselves to know what a run depends on, even one that fails,
//! and to find which files are worth a run.

pub mod bundle;
pub mod files;
mod later;
pub mod loader;
mod outline;
pub mod program;
pub mod survey;
