//! The SPIR-V dialect.

crate::registered! { structure, values }
