//! Iteration over the levels of sparse tensors.

mod iteration;
mod levels;

use crate::Registry;
use crate::support::regions;
use crate::support::view::View;
use analysis::verify::Check;
use ops::sparse_tensor::{Coiterate, Convert, Iterate, Yield};

pub(crate) fn register(registry: &mut Registry) {
    levels::register(registry);
    iteration::register(registry);
    registry.syntax.without_dictionary(Yield::NAME);

    registry.verifier(Convert::NAME, verify_convert);
    registry.verifier([Iterate::NAME, Coiterate::NAME], verify_yielded);
}

fn verify_convert(view: View) -> Check {
    view.same_rank(Convert::SOURCE, Convert::DEST)?;
    view.same_shape(Convert::SOURCE, Convert::DEST)
}

fn verify_yielded(view: View) -> Check {
    regions::verify_results(view.verifier, view.op, Yield::NAME)
}
