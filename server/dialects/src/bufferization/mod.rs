crate::registered! { syntax, verify, fold, canonicalize, shapes }
