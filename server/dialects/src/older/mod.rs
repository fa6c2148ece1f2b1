//! The spellings of MLIR from 2020 on, and the pass that brings them up to date.

crate::registered! { names, syntax, tosa, upgrade }
