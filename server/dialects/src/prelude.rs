//! What nearly every file of a dialect uses.

pub use crate::Registry;
pub use analysis::require;
pub use analysis::verify::{Anchor, Check, Finding, Verifier};
pub use asm::{Parser, Printer, Result};
pub use ir::*;
pub use ods::{Defined, Ir, OpKind, OpState};
