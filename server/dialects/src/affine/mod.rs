pub mod apply;
mod basis;
mod linear;
pub mod ranges;
mod scope;

crate::registered! { syntax, verify, fold, canonicalize, shapes }
