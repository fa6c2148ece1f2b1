//! What the variables of loops count, and what holds in each region.

use super::FORALL_BOUNDS;
use crate::Registry;
use crate::cf::ranges::guards_of_case;
use crate::support::index_list::{self, Mixed};
use analysis::flow;
use analysis::loops::{Bound, Counter};
use analysis::ranges::{Comparison, Query, Range};
use ir::{Op, Value};
use ods::Ir;
use ops::TypedOp;
use ops::scf::{Condition, ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While};

pub fn register(registry: &mut Registry) {
    let loops = &mut registry.hooks.loops;
    loops.add(For::NAME, counters_of_for);
    loops.add(Parallel::NAME, counters_of_parallel);
    loops.add(Forall::NAME, counters_of_forall);

    let ranges = &mut registry.hooks.ranges;
    ranges.guards.add([If::NAME, Condition::NAME], crate::cf::ranges::guards_of_flag);
    ranges.guards.add(While::NAME, guards_of_while);
    ranges.guards.add(IndexSwitch::NAME, guards_of_switch);
    ranges.values.add(ExecuteRegion::NAME, of_any_exit);
}

fn counters_of_for(ir: &Ir, op: Op) -> Option<Vec<Counter>> {
    let for_loop = For::cast(ir, op)?;

    Some(vec![Counter {
        variable: *ir.args(ir.body(op, 0)?).first()?,
        lower: Bound::Value(for_loop.lower_bound(ir)),
        upper: Bound::Value(for_loop.upper_bound(ir)),
        step: Bound::Value(for_loop.step(ir)),
        is_unsigned: for_loop.unsigned_cmp(ir),
    }])
}

fn counters_of_parallel(ir: &Ir, op: Op) -> Option<Vec<Counter>> {
    let parallel = Parallel::cast(ir, op)?;
    let lists = [parallel.lower_bound(ir), parallel.upper_bound(ir), parallel.step(ir)];

    counters_of_lists(ir, op, lists.map(|values| values.iter().copied().map(Mixed::Dynamic).collect()))
}

fn counters_of_forall(ir: &Ir, op: Op) -> Option<Vec<Counter>> {
    Forall::cast(ir, op)?;
    let [lower, upper, step] = FORALL_BOUNDS.map(|(numbers, values)| index_list::mixed(ir, op, numbers, values));

    counters_of_lists(ir, op, [lower?, upper?, step?])
}

fn counters_of_lists(ir: &Ir, op: Op, [lower, upper, step]: [Vec<Mixed>; 3]) -> Option<Vec<Counter>> {
    let variables = ir.args(ir.body(op, 0)?);
    let bound = |entry: &Mixed| match *entry {
        Mixed::Static(number) => Bound::Number(number),
        Mixed::Dynamic(value) => Bound::Value(value),
    };

    let counter = |dim: usize| {
        Some(Counter {
            variable: *variables.get(dim)?,
            lower: bound(lower.get(dim)?),
            upper: bound(upper.get(dim)?),
            step: bound(step.get(dim)?),
            is_unsigned: false,
        })
    };
    (0..lower.len()).map(counter).collect()
}

/// The second region runs only after the first has found its condition to hold.
fn guards_of_while(ir: &Ir, op: Op, region: usize) -> Option<Vec<Comparison>> {
    let condition = *flow::yielded(ir, op, 0)?.first()?;
    (region == 1).then(|| vec![Comparison::of_flag(condition, true)])
}

fn guards_of_switch(ir: &Ir, op: Op, region: usize) -> Option<Vec<Comparison>> {
    let switch = IndexSwitch::cast(ir, op)?;
    guards_of_case(switch.arg(ir), switch.cases(ir)?, region)
}

/// The region may have several blocks, and yield from any of them.
fn of_any_exit(query: &Query, op: Op, result: Value) -> Option<Range> {
    let position = query.results(op).iter().position(|&other| other == result)?;

    let mut ranges = Vec::new();
    for exit in flow::exits(query, op) {
        let is_yield = query.is(exit, ops::scf::Yield::NAME) && query.operand_types(exit) == query.result_types(op);
        ranges.push(is_yield.then(|| query.yielded(exit, query.operand(exit, position)))?);
    }
    query.any_of(ranges)
}
