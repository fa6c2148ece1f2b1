//! `scf.for`.

use super::{Bounds, Trips, does_nothing};
use crate::support::rewriting::{before_erasing_cast, ensure};
use crate::support::shaped::retype;
use ir::Position;
use ods::Defined;
use ops::scf::For;
use ops::tensor;
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Remove the loop that does not repeat", remove_trivial_loop);
    patterns.add_typed("Carry the tensor with its more exact type", absorb_cast);
}

/// `for i = 0 to 1 { A(i) }` → `A(0)`, and a loop that never runs or only yields → the values that it gives
fn remove_trivial_loop(rewriter: &mut Rewriter, for_loop: For) -> Option<()> {
    let bounds = Bounds {
        lower: for_loop.lower_bound(rewriter),
        upper: for_loop.upper_bound(rewriter),
        step: for_loop.step(rewriter),
        is_unsigned: for_loop.unsigned_cmp(rewriter),
    };
    let trips = bounds.trips(&rewriter.folder())?;

    let body = rewriter.entry(for_loop.region(rewriter))?;
    let inits = for_loop.init_args(rewriter).to_vec();
    match trips {
        Trips::Zero => rewriter.replace(for_loop.op, &inits),
        Trips::One => {
            let arguments = [vec![bounds.lower], inits].concat();
            rewriter.replace_by_block(for_loop.op, body, &arguments);
        }
        Trips::Several => {
            let yielded = rewriter.operands(rewriter.last_op(body)?).to_vec();
            ensure(does_nothing(rewriter, for_loop.region(rewriter)))?;
            ensure(!yielded.iter().any(|&value| rewriter.is_defined_inside(value, for_loop.op)))?;
            rewriter.replace(for_loop.op, &yielded);
        }
    }
    Some(())
}

/// `for iter_args(a = cast(t))` → `cast(for iter_args(a = t))`, if the cast only forgets sizes that the body keeps
fn absorb_cast(rewriter: &mut Rewriter, for_loop: For) -> Option<()> {
    let (index, source) = for_loop.init_args(rewriter).iter().enumerate().find_map(|(index, &init)| {
        let source = before_erasing_cast(rewriter, init)?;
        let has_one_use = rewriter.uses(for_loop.results(rewriter)[index]).len() == 1;
        (rewriter.ty(source) != rewriter.ty(init) && has_one_use).then_some((index, source))
    })?;

    let body = rewriter.entry(for_loop.region(rewriter))?;
    let terminator = rewriter.last_op(body)?;
    let result = for_loop.results(rewriter)[index];
    let exact = rewriter.ty(source);

    // A cast of the result speaks only of the last iteration: the earlier ones may yield other sizes.
    let yielded_source = before_erasing_cast(rewriter, rewriter.operand(terminator, index))?;
    ensure(rewriter.ty(yielded_source) == exact)?;

    let first_init = rewriter.operand_range(for_loop.op, For::INIT_ARGS).start;
    rewriter.set_operand(for_loop.op, first_init + index, source);

    // The counter comes first.
    let argument = rewriter.args(body)[index + 1];
    retype(rewriter, argument, exact)?;
    retype(rewriter, result, exact)?;

    rewriter.position = Position::Before(terminator);
    let yielded = rewriter.insert_value(tensor::Cast::build(rewriter.operand(terminator, index), exact));
    rewriter.set_operand(terminator, index, yielded);
    Some(())
}
