crate::registered! { syntax, verify, canonicalize }
