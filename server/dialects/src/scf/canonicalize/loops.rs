//! `scf.for`.

use super::{is_bare, terminator, trip_count};
use crate::support::rewriting::*;
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("scf.for", "Remove the loop that does not repeat", remove_trivial);
    patterns.add("scf.for", "Carry the tensor with its more exact type", absorb_cast);
}

fn remove_trivial(r: &mut Rewriter, op: Op) -> Option<()> {
    let (body, (&bounds, inits)) = (r.body(op, 0)?, r.operands(op).split_first_chunk::<3>()?);
    let trips = trip_count(r, bounds, r.attr(op, "unsignedCmp").is_some())?;
    if trips == 0.into() {
        r.replace(op, &inits.to_vec());
    } else if trips == 1.into() {
        r.replace_by_block(op, body, &[&bounds[..1], inits].concat());
    } else {
        let yielded = r.operands(r.last_op(body)?).to_vec();
        ensure(is_bare(r, body) && !yielded.iter().any(|&value| r.is_defined_inside(value, op)))?;
        r.replace(op, &yielded);
    }
    Some(())
}

fn absorb_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let (index, source) = (0..r.results(op).len()).find_map(|index| {
        let source = before_erasing_cast(r, r.operand(op, index + 3))?;
        (r.ty(source) != r.operand_type(op, index + 3) && r.uses(r.results(op)[index]).len() == 1)
            .then_some((index, source))
    })?;
    let (body, end, result) = (r.body(op, 0)?, terminator(r, op, 0)?, r.results(op)[index]);
    let (arg, exact) = (r.args(body)[index + 1], r.ty(source));
    // The loop may change the size, unless the body or the user asserts that it does not.
    let is_exact = |value: Value| r.users(value).all(|user| r.is(user, "tensor.cast") && r.result_type(user) == exact);
    ensure(
        is_exact(result) || before_erasing_cast(r, r.operand(end, index)).is_some_and(|value| r.ty(value) == exact),
    )?;
    r.set_operand(op, index + 3, source);
    retype(r, arg, exact, Position::Start(body), "tensor.cast");
    retype(r, result, exact, Position::After(op), "tensor.cast");
    r.position = Position::Before(end);
    let yielded = r.value("tensor.cast", &[r.operand(end, index)], exact, &[]);
    r.set_operand(end, index, yielded);
    Some(())
}
