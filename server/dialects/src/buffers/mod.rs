//! The buffer passes, and the facts about the ops of all dialects that they rest on.

mod emit;

crate::registered! { deallocate, facts, legalize }
