//! What the executors of several dialects use.

use super::index_list::Mixed;
use super::slice::Slice;
use super::{scalar, shaped};
use analysis::execution::{Buffer, Datum, Element, Machine, Run, SCALABLE, Stop, Supported};
use analysis::fold::Coordinates;
use ir::{AffineMap, Attr, Op, Type, Value, join};

/// For an op whose results are its operands.
pub fn pass_on(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    Ok(machine.data(machine.ir.operands(op)))
}

/// For a hint to the compiler or the processor.
pub fn do_nothing(_: &mut Machine, _: Op) -> Run<Vec<Datum>> {
    Ok(Vec::new())
}

/// For an op whose results are what its one region yields.
pub fn run_only_region(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    machine.run_region(machine.ir.regions(op)[0], Vec::new())
}

/// For an op whose operands are the arguments of the function in its `callee`.
pub fn call(machine: &mut Machine, op: Op, arguments: &[Value]) -> Run<Vec<Datum>> {
    let callee = machine.ir.attr(op, ops::func::Call::CALLEE).supported()?;
    machine.call(op, callee, machine.data(arguments))
}

/// For an op whose first operand picks one of the other two, whole or element by element.
pub fn select(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let &[condition, on_true, on_false] = ir.operands(op) else { return None.supported() };

    if ir.ty(condition).shaped().is_some() {
        return machine.compute(op, &machine.data(ir.operands(op)));
    }
    if let Datum::Poison = machine.datum(condition) {
        return Ok(vec![Datum::poison(ir.result_type(op))]);
    }
    Ok(vec![machine.datum(if machine.flag(condition)? { on_true } else { on_false })])
}

/// For a loop whose first region yields whether to go on, and whose second yields the next values.
pub fn test_then_run(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let &[test, body] = machine.ir.regions(op) else { return None.supported() };
    let mut carried = machine.data(machine.ir.operands(op));

    while is_true(machine.run_region(test, carried.clone())?.first())? {
        carried = machine.run_trip(body, carried)?;
    }
    Ok(carried)
}

/// Reads a boolean, or a tensor of one, that a region has yielded.
pub fn is_true(datum: Option<&Datum>) -> Run<bool> {
    let scalar = datum.supported()?.constant()?.as_uniform().supported()?;
    Ok(!scalar.as_int().supported()?.is_zero())
}

/// The first scalar that a region has yielded.
pub fn first_element(yielded: &[Datum]) -> Run<Element> {
    yielded.first().supported()?.as_element()
}

pub fn index_data(indices: &[i64]) -> Vec<Datum> {
    indices.iter().copied().map(Datum::index).collect()
}

pub fn numbers(machine: &Machine, list: &[Mixed]) -> Run<Vec<i64>> {
    let number = |entry: &Mixed| match *entry {
        Mixed::Static(number) => Ok(number),
        Mixed::Dynamic(value) => machine.index(value),
    };
    list.iter().map(number).collect()
}

/// The sizes of a type whose dynamic ones are `operands`.
pub fn sizes(machine: &Machine, ty: Type, operands: &[Value]) -> Run<Vec<i64>> {
    numbers(machine, &shaped::sizes(ty, operands).supported()?)
}

/// A tensor or vector of the static type `ty`, with what `element` gives for each position.
pub fn generate(
    machine: &mut Machine,
    ty: Type,
    mut element: impl FnMut(&mut Machine, &[i64]) -> Run<Element>,
) -> Run<Datum> {
    let dims = fixed_dims(ty)?;
    machine.spend_on(dims)?;

    let elements: Vec<Element> = Coordinates::new(dims).map(|at| element(machine, &at)).collect::<Run<_>>()?;
    Datum::from_elements(ty, &elements)
}

/// Empty for a scalar.
pub fn fixed_dims(ty: Type) -> Run<&'static [i64]> {
    if ty.is_scalable() {
        return Err(Stop::unsupported(SCALABLE));
    }
    Ok(ty.dims().unwrap_or_default())
}

/// The tensor that a buffer now holds, with the encoding of `ty`.
pub fn tensor_of(machine: &mut Machine, buffer: &Buffer, ty: Type) -> Run<Datum> {
    generate(machine, ty.with_dims(&buffer.sizes), |_, at| buffer.read(at))
}

/// The lower bounds, upper bounds and steps of a nest of loops.
pub type Bounds = [Vec<i64>; 3];

/// Calls `visit` with the counters of each trip of a nest of loops.
pub fn for_each_trip(
    machine: &mut Machine,
    [lower, upper, steps]: Bounds,
    mut visit: impl FnMut(&mut Machine, Vec<Datum>) -> Run<()>,
) -> Run<()> {
    let trips = |dim: usize| trip_count(lower[dim].into(), upper[dim].into(), steps[dim].into());
    let counts: Vec<i64> = (0..steps.len()).map(trips).collect::<Run<_>>()?;

    for trip in Coordinates::new(&counts) {
        let counter = |dim: usize| Datum::index(lower[dim].wrapping_add(trip[dim].wrapping_mul(steps[dim])));
        visit(machine, (0..trip.len()).map(counter).collect())?;
    }
    Ok(())
}

pub fn trip_count(lower: i128, upper: i128, step: i128) -> Run<i64> {
    if lower >= upper {
        return Ok(0);
    }
    if step <= 0 {
        return Err(Stop::undefined(format!("has the step {step}")));
    }
    Ok(i64::try_from((upper - lower + step - 1) / step).unwrap_or(i64::MAX))
}

pub const FAULTY_MAP: &str = "overflows or divides by zero in its map";

pub fn apply_map(map: &AffineMap, inputs: &[i64]) -> Run<Vec<i64>> {
    map.evaluate(inputs).ok_or_else(|| Stop::undefined(FAULTY_MAP))
}

/// Combines two elements as a kind of `memref.atomic_rmw` does.
pub fn combine(kind: &str, total: &Element, next: &Element) -> Run<Element> {
    let mnemonic = match kind {
        "assign" => return Ok(next.clone()),
        "maxs" | "maxu" | "mins" | "minu" => &format!("{kind}i"),
        _ => kind,
    };

    let (Some(total), Some(next)) = (total, next) else { return Ok(None) };
    scalar::binary(mnemonic, total, next).supported().map(Some)
}

/// The part of a buffer that the op's offsets, sizes and strides select, with all its dims.
pub fn slice_of(machine: &Machine, op: Op, whole: &Buffer) -> Run<Buffer> {
    let slice = Slice::of(machine.ir, op).supported()?;
    let offsets = numbers(machine, &slice.offsets)?;
    let sizes = numbers(machine, &slice.sizes)?;
    let steps = numbers(machine, &slice.strides)?;

    if let Some(action) = slice_overrun(&offsets, &sizes, &steps, &whole.sizes) {
        return Err(Stop::undefined(action));
    }

    let distances = offsets.iter().zip(&whole.strides).map(|(offset, &stride)| offset.wrapping_mul(stride));
    let strides = steps.iter().zip(&whole.strides).map(|(step, &stride)| step.wrapping_mul(stride)).collect();
    Ok(whole.view(distances.fold(whole.offset, i64::wrapping_add), sizes, strides))
}

/// What a slice does wrong, if it does not lie within the dims.
pub fn slice_overrun(offsets: &[i64], sizes: &[i64], steps: &[i64], dims: &[i64]) -> Option<String> {
    let fits = |dim: usize| {
        let last = offsets[dim].saturating_add(sizes[dim].saturating_sub(1).saturating_mul(steps[dim]));
        sizes[dim] == 0 || sizes[dim] > 0 && [offsets[dim], last].iter().all(|index| (0..dims[dim]).contains(index))
    };

    let [offsets, sizes, steps] = [offsets, sizes, steps].map(|list| move || join(list, ", "));
    let describe =
        || format!("takes the slice [{}] [{}] [{}] of the shape {}", offsets(), sizes(), steps(), join(dims, "x"));
    (!(0..dims.len()).all(fits)).then(describe)
}

/// For an op that gives the size of its first operand in the dim that its second names.
pub fn dim(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let source = machine.datum(machine.ir.operand(op, 0));
    let dim = machine.index(machine.ir.operand(op, 1))?;

    let dims = source.dims()?;
    let size = usize::try_from(dim).ok().and_then(|dim| dims.get(dim));
    let size = size.ok_or_else(|| Stop::undefined(format!("asks for dim {dim} of a value of rank {}", dims.len())))?;
    Ok(vec![Attr::index(*size).into()])
}

pub fn rank(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let source = machine.datum(machine.ir.operand(op, 0));
    Ok(vec![Datum::index(source.dims()?.len() as i64)])
}
