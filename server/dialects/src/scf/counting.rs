//! An `scf.while` that only counts an index up to a bound, as a C loop with `i < n` or `i <= n` does.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::flow::yielded;
use analysis::shapes::{Atom, Iterations, Shapes, Size};
use ir::{Op, ValueDef};
use ops::TypedOp;
use ops::arith::Cmpi;
use ops::scf::While;

pub fn register(registry: &mut Registry) {
    registry.hooks.shapes.counting.add(While::NAME, iterations_of_while);
}

/// For the argument of the second region that takes the tested value.
fn iterations_of_while(shapes: &Shapes, op: Op) -> Option<Iterations> {
    let (&condition, forwarded) = yielded(shapes, op, 0)?.split_first()?;
    let test = Cmpi::defining(shapes, condition).filter(|test| shapes.parent(test.op) == Some(op))?;
    let tested = test.lhs(shapes);

    let ValueDef::Argument(block, position) = shapes.value_def(tested) else { return None };
    ensure(shapes.body(op, 0) == Some(block) && shapes.ty(tested).is_index())?;
    let variable = *shapes.args(shapes.body(op, 1)?).get(forwarded.iter().position(|&value| value == tested)?)?;

    let first = shapes.index(*While::cast(shapes, op)?.inits(shapes).get(position as usize)?);
    let next = shapes.index(*yielded(shapes, op, 1)?.get(position as usize)?);
    let step = next.minus(&Atom::Index(variable).into())?;
    ensure(step.as_constant()? > 0)?;

    let bound = shapes.index(test.rhs(shapes));
    ensure(!bound.leaves().iter().filter_map(Atom::value).any(|value| shapes.is_defined_inside(value, op)))?;

    let predicate = test.predicate(shapes)?;
    ensure(predicate.starts_with('s') || first.is_never_negative())?;
    let end = match predicate.as_str() {
        "slt" | "ult" => bound,
        "sle" | "ule" => bound.plus(&Size::from(1))?,
        _ => return None,
    };
    Some(Iterations { variable, first, end, step })
}
