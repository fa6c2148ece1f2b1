//! The user's own tools: their `*-opt`, and lit and FileCheck for their tests. Each runs through `project::runner`.

mod builds;
mod choices;
mod compiler;
mod messages;
mod test;

pub use builds::Builds;
pub use choices::Choices;
pub use compiler::{Compiler, CompilerPass, CompilerPreview, Judgement, is_bytecode};
pub use test::{Failure, Outcome, Report, TestRun, Updated};
