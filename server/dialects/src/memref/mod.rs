pub mod layout;

crate::registered! { syntax, verify, fold, canonicalize, shapes }
