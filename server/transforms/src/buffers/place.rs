//! Decides where buffers are freed. Nothing here changes the IR.
//!
//! `calls` finds what each function does with the buffers that it takes and gives, `graph` which allocations of one
//! function are ours to free, `liveness` where their aliases die, and `plan` which value owns the memory at each point.

mod calls;
mod graph;
mod liveness;
mod plan;

pub use calls::Calls;
pub use graph::Graph;
pub use plan::{Handover, Ownership, Plan};
