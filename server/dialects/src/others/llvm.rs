//! The LLVM dialect.

crate::registered! { types, rules, symbols, calls, instructions, verify }
