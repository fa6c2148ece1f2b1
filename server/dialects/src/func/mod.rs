crate::registered! { syntax, verify, canonicalize, shapes }
