//! Decides where buffers are freed. Nothing here changes the IR.
//!
//! `calls` finds what each function does with the buffers that it takes and gives, `graph` which allocations of one
//! function are ours to free, `returns` which returned buffers a caller could not free, `liveness` where aliases die,
//! and `planner` which value owns the memory at each point. The outcome is a `plan`.

mod calls;
mod graph;
mod liveness;
mod plan;
mod planner;
mod returns;

pub use calls::Calls;
pub use graph::Graph;
pub use plan::{Handover, Ownership, Plan};
