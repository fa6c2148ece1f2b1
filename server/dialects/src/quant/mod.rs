crate::registered! { syntax, verify, fold }
