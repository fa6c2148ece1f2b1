pub mod apply;
mod basis;
mod linear;
mod ranges;
mod scope;

crate::registered! { syntax, verify, fold, canonicalize, shapes }
