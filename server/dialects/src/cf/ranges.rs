//! What holds on each edge of a branch, in `cf` and in `llvm`, and what an assertion says of sizes.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::ranges::{Comparison, Predicate, Side};
use analysis::shapes::{Equalities, Shapes};
use ir::{Attr, Op, Value};
use ods::Ir;
use ops::arith::Cmpi;
use ops::cf::{Assert, CondBr, Switch};
use ops::{TypedOp, llvm};

pub(super) fn register(registry: &mut Registry) {
    let guards = &mut registry.hooks.ranges.guards;
    guards.add([CondBr::NAME, llvm::CondBr::NAME], guards_of_flag);
    guards.add([Switch::NAME, llvm::Switch::NAME], guards_of_switch);

    registry.hooks.shapes.assertions.add(Assert::NAME, asserted_equality);
}

/// For an op that goes its first way if its first operand is true, and otherwise its second.
pub fn guards_of_flag(ir: &Ir, op: Op, way: usize) -> Option<Vec<Comparison>> {
    Some(vec![Comparison::of_flag(*ir.operands(op).first()?, way == 0)])
}

fn guards_of_switch(ir: &Ir, op: Op, edge: usize) -> Option<Vec<Comparison>> {
    let tested = *ir.operands(op).first()?;
    let cases = ir.attr(op, Switch::CASE_VALUES).and_then(Attr::to_ints)?;

    guards_of_case(tested, &cases, edge)
}

/// The first way is the default, and those of the cases follow.
pub fn guards_of_case(tested: Value, cases: &[i64], way: usize) -> Option<Vec<Comparison>> {
    let against = |predicate, case: i64| Comparison { left: tested, predicate, right: Side::Number(case) };

    Some(match way.checked_sub(1) {
        Some(case) => vec![against(Predicate::EQUAL, *cases.get(case)?)],
        None => cases.iter().map(|&case| against(Predicate::DIFFERENT, case)).collect(),
    })
}

fn asserted_equality(shapes: &Shapes, op: Op) -> Option<Equalities> {
    let cmpi = Cmpi::defining(shapes, Assert::cast(shapes, op)?.arg(shapes))?;
    ensure(cmpi.predicate(shapes)? == "eq" && cmpi.lhs_type(shapes).is_index())?;

    Some(vec![(shapes.index(cmpi.lhs(shapes)), shapes.index(cmpi.rhs(shapes)))])
}
