crate::registered! { verify, fold, canonicalize, shapes, buffers }
