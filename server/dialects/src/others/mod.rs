//! The upstream dialects for which we have syntax and a few rules, but no folds.

crate::registered! { acc, r#async, emitc, gpu, irdl, llvm, ml_program, nvvm, omp, pdl, smt, sparse_tensor, spirv, targets, transform }
