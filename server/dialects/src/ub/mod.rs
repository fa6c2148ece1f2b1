crate::registered! { fold }
