crate::registered! { syntax, verify, fold, canonicalize, layerwise, shapes }
