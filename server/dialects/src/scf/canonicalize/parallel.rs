//! `scf.parallel`.

use super::{Bounds, Trips, move_body, terminator};
use crate::scf::PARALLEL_BOUNDS;
use crate::support::rewriting::{ensure, without};
use ir::{Block, Position, Type, Value};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::scf::{Parallel, Reduce, ReduceReturn};
use transforms::{Patterns, Rewriter};

/// The attribute that maps each dim to a processor. It no longer fits once the dims change.
const MAPPING: &str = "mapping";

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Remove the dims that do not repeat", remove_trivial_dims);
    patterns.add_typed("Merge with the loop inside it", merge_nested);
}

/// `parallel (i, j) = (0, 0) to (1, n) { A(i, j) }` → `parallel (j) = (0) to (n) { A(0, j) }`
fn remove_trivial_dims(rewriter: &mut Rewriter, parallel: Parallel) -> Option<()> {
    let body = rewriter.entry(parallel.region(rewriter))?;
    let dims = bounds_of(rewriter, parallel);
    let trips: Vec<Option<Trips>> = dims.iter().map(|bounds| bounds.trips(&rewriter.folder())).collect();

    if trips.contains(&Some(Trips::Zero)) {
        let inits = parallel.init_vals(rewriter).to_vec();
        rewriter.replace(parallel.op, &inits);
        return Some(());
    }

    let runs_once: Vec<bool> = trips.iter().map(|&trips| trips == Some(Trips::One)).collect();
    ensure(runs_once.contains(&true))?;
    for (dim, bounds) in dims.iter().enumerate() {
        if runs_once[dim] {
            rewriter.replace_uses(rewriter.args(body)[dim], bounds.lower);
        }
    }

    if !runs_once.contains(&false) {
        return inline_only_iteration(rewriter, parallel, body);
    }
    rewriter.modify(parallel.op, |ir| {
        for name in PARALLEL_BOUNDS {
            let kept = without(ir.group(parallel.op, name), &runs_once);
            ir.set_group(parallel.op, name, &kept);
        }
        ir.erase_args(body, |dim| runs_once[dim]);
        ir.attrs_mut(parallel.op).remove(MAPPING);
    });
    Some(())
}

fn bounds_of(ir: &Ir, parallel: Parallel) -> Vec<Bounds> {
    let of_dim = |dim: usize| Bounds {
        lower: parallel.lower_bound(ir)[dim],
        upper: parallel.upper_bound(ir)[dim],
        step: parallel.step(ir)[dim],
        is_unsigned: false,
    };
    (0..parallel.step(ir).len()).map(of_dim).collect()
}

/// Each reduction combines its initial value with the one value that the body gives.
fn inline_only_iteration(rewriter: &mut Rewriter, parallel: Parallel, body: Block) -> Option<()> {
    let reduce = Reduce::cast(rewriter, rewriter.last_op(body)?)?;
    move_body(rewriter, body, Position::Before(parallel.op));

    let mut results = Vec::new();
    for index in 0..parallel.results(rewriter).len() {
        let reduction = reduce.reductions(rewriter)[index];
        let reduce_return = ReduceReturn::cast(rewriter, terminator(rewriter, reduction)?)?;
        let arguments = [parallel.init_vals(rewriter)[index], reduce.operands(rewriter)[index]];

        rewriter.inline_block(rewriter.entry(reduction)?, &arguments);
        results.push(reduce_return.result(rewriter));
        rewriter.erase(reduce_return.op);
    }

    rewriter.replace(parallel.op, &results);
    Some(())
}

/// `parallel (i) { parallel (j) { A } }` → `parallel (i, j) { A }`
fn merge_nested(rewriter: &mut Rewriter, outer: Parallel) -> Option<()> {
    let outer_body = rewriter.entry(outer.region(rewriter))?;
    let inner = Parallel::cast(rewriter, rewriter.first_op(outer_body)?)?;
    let inner_body = rewriter.entry(inner.region(rewriter))?;

    ensure(rewriter.next(inner.op) == rewriter.last_op(outer_body))?;
    ensure(outer.results(rewriter).is_empty() && inner.results(rewriter).is_empty())?;
    ensure(!rewriter.operands(inner.op).iter().any(|&bound| rewriter.is_defined_inside(bound, outer.op)))?;

    let counters: Vec<Value> = rewriter.modify(outer.op, |ir| {
        for name in PARALLEL_BOUNDS {
            let both = [ir.group(outer.op, name), ir.group(inner.op, name)].concat();
            ir.set_group(outer.op, name, &both);
        }
        ir.attrs_mut(outer.op).remove(MAPPING);

        (0..ir.args(inner_body).len()).map(|_| ir.add_arg(outer_body, Type::index())).collect()
    });

    rewriter.replace_by_block(inner.op, inner_body, &counters);
    Some(())
}
