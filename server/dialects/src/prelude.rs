//! What nearly every file of a dialect uses.

pub use crate::Registry;
pub use asm::{Parser, Printer, Result};
pub use ir::*;
pub use ods::{Defined, Ir, OpKind, OpState};
pub use passes::require;
pub use passes::verify::{Anchor, Check, Finding, Verifier};
