//! Engines that know no dialect, and the hooks through which dialects teach them.

#![expect(clippy::unnecessary_to_owned, reason = "the copy ends a borrow of the IR that the call changes")]

pub mod buffers;
pub mod cse;
pub mod effects;
pub mod flow;
pub mod fold;
mod hooks;
mod pipeline;
pub mod rewrite;
pub mod shapes;
pub mod verify;

pub use hooks::{Hooks, OpTable};
pub use pipeline::{Pass, Passes, UPGRADE};
