//! The rule of index casts, which is that of `arith`.

use crate::Registry;
use crate::arith::verify::verify_index_cast;
use ops::index::{Casts, Castu};

pub fn register(registry: &mut Registry) {
    registry.verifier([Casts::NAME, Castu::NAME], verify_index_cast);
}
