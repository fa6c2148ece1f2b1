//! Moves allocations, removes copies and decides where buffers are freed.

pub mod copies;
pub mod hoist;
mod overlap;
pub mod place;

pub use overlap::Overlap;
