mod named;
mod packing;
pub mod structured;

crate::registered! { syntax, verify, effects, fold, canonicalize, shapes }
