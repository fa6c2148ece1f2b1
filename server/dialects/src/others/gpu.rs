//! The GPU dialect.

crate::registered! { kernels, launches, verify }
