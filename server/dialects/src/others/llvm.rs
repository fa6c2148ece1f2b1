//! The LLVM dialect.

crate::registered! { types, symbols, calls, instructions, verify }
