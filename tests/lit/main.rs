//! Lit tests and the user's compiler. Those that need `mlir-opt-22`, FileCheck and lit are ignored, and `.ci/run` runs them.

mod checks;
mod comments;
#[cfg(unix)]
mod compiler;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod real;
