//! Analyses that know no dialect, and the hooks through which dialects teach them. Nothing here changes the IR.

pub mod branch;
pub mod buffers;
pub mod coverage;
pub mod dataflow;
pub mod effects;
pub mod execution;
pub mod flow;
pub mod fold;
mod hooks;
pub mod loops;
pub mod ranges;
pub mod shapes;
pub mod verify;

pub use hooks::{Hook, HookTable, Hooks, OpTable};
