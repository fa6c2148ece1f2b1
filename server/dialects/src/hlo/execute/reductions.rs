//! Runs the ops that combine elements with their bodies. They combine them in row-major order.

use super::body::{Body, results, tensors};
use crate::hlo::fold::indexing::Indexing;
use crate::hlo::fold::windows::Window;
use crate::hlo::records::{Record, SCATTER};
use analysis::HookTable;
use analysis::execution::{Datum, Execute, Machine, Run, Supported};
use analysis::fold::{Coordinates, offset_of};
use ir::{Dense, Op, Scalar, Value};
use ops::stablehlo::{Map, Reduce, ReduceWindow, Scatter, SelectAndScatter};

const ANY_ORDER: &str = "may combine its elements in any order";

pub fn register(executors: &mut HookTable<Execute>) {
    executors.add_typed(map);
    executors.add_typed(reduce);
    executors.add_typed(reduce_window);
    executors.add_typed(scatter);
    executors.add_typed(select_and_scatter);
}

fn dims_of(tensors: &[Dense]) -> Run<&'static [i64]> {
    tensors.first().and_then(|first| first.ty().dims()).supported()
}

/// The results of an op that all have one shape. `row` gives their elements at a position.
fn generate(
    machine: &mut Machine,
    op: Op,
    mut row: impl FnMut(&mut Machine, &[i64]) -> Run<Vec<Scalar>>,
) -> Run<Vec<Datum>> {
    let types = machine.result_types(op)?;
    let dims = types.first().and_then(|ty| ty.dims()).supported()?;
    machine.spend_on(dims)?;

    let rows: Vec<Vec<Scalar>> = Coordinates::new(dims).map(|at| row(machine, &at)).collect::<Run<_>>()?;
    Ok(results(&types, &rows))
}

fn map(machine: &mut Machine, map: Map) -> Run<Vec<Datum>> {
    let inputs = tensors(machine, map.inputs(machine.ir))?;
    let dims = dims_of(&inputs)?;
    let body = Body::of(machine, map.op, 0)?;

    generate(machine, map.op, |machine, at| body.run(machine, body.arguments(&inputs, offset_of(dims, at))?))
}

/// An implementation may use the initial values any number of times, so the result is certain only if that and the
/// order make no difference.
fn initial_totals(machine: &mut Machine, body: &Body, inits: &[Value]) -> Run<Vec<Scalar>> {
    let inits = body.arguments(&tensors(machine, inits)?, 0)?;

    if !body.commutes() || body.combine(machine, inits.clone(), inits.clone())? != inits {
        machine.choose(ANY_ORDER)?;
    }
    Ok(inits)
}

fn reduce(machine: &mut Machine, reduce: Reduce) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let inputs = tensors(machine, reduce.inputs(ir))?;
    let dims = dims_of(&inputs)?;
    let body = Body::of(machine, reduce.op, 0)?;
    let inits = initial_totals(machine, &body, reduce.init_values(ir))?;

    let types = machine.result_types(reduce.op)?;
    let reduced = reduce.dimensions(ir).supported()?;
    let kept: Vec<i64> = (0..).zip(dims).map(|(dim, &size)| if reduced.contains(&dim) { 1 } else { size }).collect();

    machine.spend_on(&kept)?;
    let mut rows = vec![inits; machine.element_count(&kept)?];
    for (offset, at) in Coordinates::new(dims).enumerate() {
        let totals = &mut rows[offset_of(&kept, &at)];
        *totals = body.combine(machine, std::mem::take(totals), body.arguments(&inputs, offset)?)?;
    }
    Ok(results(&types, &rows))
}

/// For each element of the window of the result's `position`, its offset in the input. `None` in the padding.
fn window_offsets(
    window: &Window,
    sizes: &[i64],
    dims: &[i64],
    position: &[i64],
) -> impl Iterator<Item = Option<usize>> {
    Coordinates::new(sizes).map(move |within| {
        let step = |offset: i64, axis: usize| {
            Some(offset * dims[axis] + window.origin(axis, position[axis], within[axis], dims[axis])?)
        };
        (0..dims.len()).try_fold(0, step).map(|offset| offset as usize)
    })
}

/// The padding holds the initial values.
fn reduce_window(machine: &mut Machine, reduce: ReduceWindow) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let inputs = tensors(machine, reduce.inputs(ir))?;
    let dims = dims_of(&inputs)?;
    let body = Body::of(machine, reduce.op, 0)?;
    let inits = initial_totals(machine, &body, reduce.init_values(ir))?;

    let window = Window::of(ir, reduce.op);
    let sizes = reduce.window_dimensions(ir).supported()?;
    machine.element_count(dims)?;

    generate(machine, reduce.op, |machine, position| {
        window_offsets(&window, &sizes, dims, position).try_fold(inits.clone(), |totals, offset| {
            let next = offset.map_or_else(|| Ok(inits.clone()), |offset| body.arguments(&inputs, offset))?;
            body.combine(machine, totals, next)
        })
    })
}

/// An update outside the inputs is left out.
fn scatter(machine: &mut Machine, scatter: Scatter) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let inputs = tensors(machine, scatter.inputs(ir))?;
    let updates = tensors(machine, scatter.updates(ir))?;
    let dims = dims_of(&inputs)?;
    let body = Body::of(machine, scatter.op, 0)?;

    let numbers = scatter.scatter_dimension_numbers(ir).and_then(Record::new).supported()?;
    let indexing = Indexing::new(&SCATTER, numbers, machine.dense(scatter.scatter_indices(ir))?, dims.len());
    let types = machine.result_types(scatter.op)?;

    machine.spend_on(dims)?;
    machine.spend_on(dims_of(&updates)?)?;
    let mut rows: Vec<_> = (0..inputs[0].len()).map(|offset| body.arguments(&inputs, offset)).collect::<Run<_>>()?;
    let mut is_updated = vec![false; rows.len()];

    for (offset, at) in Coordinates::new(dims_of(&updates)?).enumerate() {
        let target = indexing.locate(&at, |_, start| start).supported()?;
        if !target.iter().zip(dims).all(|(index, size)| (0..*size).contains(index)) {
            machine.choose("updates elements outside its input, which implementations treat differently")?;
            continue;
        }

        let target = offset_of(dims, &target);
        if std::mem::replace(&mut is_updated[target], true) && !body.commutes() {
            machine.choose(ANY_ORDER)?;
        }
        rows[target] = body.combine(machine, std::mem::take(&mut rows[target]), body.arguments(&updates, offset)?)?;
    }
    Ok(results(&types, &rows))
}

fn select_and_scatter(machine: &mut Machine, op: SelectAndScatter) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let operand = machine.dense(op.operand(ir))?;
    let source = [machine.dense(op.source(ir))?];
    let dims = operand.ty().dims().supported()?;
    machine.choose(ANY_ORDER)?;

    let select = Body::of(machine, op.op, 0)?;
    let scatter = Body::of(machine, op.op, 1)?;
    let window = Window::of(ir, op.op);
    let sizes = op.window_dimensions(ir).supported()?;
    let types = machine.result_types(op.op)?;

    machine.spend_on(dims)?;
    let mut rows = vec![initial_totals(machine, &scatter, &[op.init_value(ir)])?; operand.len()];

    for (offset, position) in Coordinates::new(dims_of(&source)?).enumerate() {
        machine.spend_on(&sizes)?;
        let mut candidates = window_offsets(&window, &sizes, dims, &position).flatten();
        let Some(first) = candidates.next() else { continue };

        let selected = candidates.try_fold(first, |selected, next| {
            let pair = vec![select.argument(0, &operand, selected)?, select.argument(1, &operand, next)?];
            Run::Ok(if select.holds(machine, pair)? { selected } else { next })
        })?;
        rows[selected] =
            scatter.combine(machine, std::mem::take(&mut rows[selected]), scatter.arguments(&source, offset)?)?;
    }
    Ok(results(&types, &rows))
}
