//! The numbers in the small integer tensors from which shapes are built.
//!
//! The specification leaves the result of an overflow to the implementation, so sizes are taken not to overflow.

use crate::Registry;
use crate::support::rewriting::ensure;
use crate::support::shape_rules::{constant_contents, known};
use analysis::fold::literal;
use analysis::shapes::{Operation, Shapes, Size, Sizes, number_count};
use ir::{DYNAMIC, Op, Type, Value, limits};
use ods::TypedOp;
use ops::stablehlo::{
    Abs, Add, And, BroadcastInDim, Clamp, Compare, Concatenate, Constant, Convert, Divide, GetDimensionSize, Maximum,
    Minimum, Multiply, Negate, Not, Or, Remainder, Reshape, Select, Sign, Slice, Subtract,
};
use std::sync::Arc;

/// What an op computes from one element of each operand.
type Compute = fn(&[Size]) -> Option<Size>;

const ON_INTEGERS: &[(&[&str], Compute)] = &[
    (Add::NAMES, |sizes| sizes[0].plus(&sizes[1])),
    (Subtract::NAMES, |sizes| sizes[0].minus(&sizes[1])),
    (Multiply::NAMES, |sizes| sizes[0].times(&sizes[1])),
    (Divide::NAMES, |sizes| sizes[0].apply(Operation::Quotient, &sizes[1])),
    (Remainder::NAMES, |sizes| sizes[0].apply(Operation::Remainder, &sizes[1])),
    (Minimum::NAMES, |sizes| sizes[0].apply(Operation::Min, &sizes[1])),
    (Maximum::NAMES, |sizes| sizes[0].apply(Operation::Max, &sizes[1])),
    (Clamp::NAMES, |sizes| sizes[1].apply(Operation::Max, &sizes[0])?.apply(Operation::Min, &sizes[2])),
    (Negate::NAMES, |sizes| Size::from(0).minus(&sizes[0])),
    (Abs::NAMES, |sizes| sizes[0].apply(Operation::Max, &Size::from(0).minus(&sizes[0])?)),
    (Sign::NAMES, |sizes| sizes[0].sign()),
];

/// A condition is 0 or 1.
const ON_CONDITIONS: &[(&[&str], Compute)] = &[
    (And::NAMES, |sizes| sizes[0].times(&sizes[1])),
    (Or::NAMES, |sizes| sizes[0].apply(Operation::Max, &sizes[1])),
    (Not::NAMES, |sizes| sizes[0].negated()),
];

pub fn register(registry: &mut Registry) {
    let contents = &mut registry.hooks.shapes.contents;

    for (table, on_conditions) in [(ON_INTEGERS, false), (ON_CONDITIONS, true)] {
        for &(names, compute) in table {
            contents.add(names, move |shapes, op, _| {
                ensure(is_condition(shapes.result_type(op)) == on_conditions)?;
                elementwise(shapes, op, &compute)
            });
        }
    }

    contents.add(Select::NAMES, |shapes, op, _| {
        elementwise(shapes, op, &|sizes| sizes[0].select(Some(sizes[1].clone()), Some(sizes[2].clone())))
    });
    contents.add_typed(contents_of_comparison);
    contents.add(Convert::NAMES, contents_of_conversion);
    contents.add(Constant::NAMES, contents_of_constant);
    contents.add(Reshape::NAMES, |shapes, op, _| known(listed(shapes, shapes.operand(op, 0))?.iter().cloned()));
    contents.add_typed(contents_of_broadcast);
    contents.add_typed(contents_of_concatenation);
    contents.add_typed(contents_of_slice);
    contents.add_typed(contents_of_size);
}

/// The numbers in a list, which may also be of a type in which nothing is computed.
pub fn listed(shapes: &Shapes, value: Value) -> Option<Arc<[Size]>> {
    shapes.numbers(value).or_else(|| shapes.contents(value))
}

fn is_condition(ty: Type) -> bool {
    ty.element() == Type::i1()
}

/// An operand with one number serves every element.
fn elementwise(shapes: &Shapes, op: Op, compute: &dyn Fn(&[Size]) -> Option<Size>) -> Option<Sizes> {
    let ty = shapes.result_type(op);
    let count = number_count(ty)?;
    let fits = |size: &Size| {
        ty.element().width() != Some(32) || size.as_constant().is_none_or(|number| i32::try_from(number).is_ok())
    };

    // All are asked for before any is needed, so that the rule runs only twice.
    let answers: Vec<_> = shapes.operands(op).iter().map(|&operand| shapes.numbers(operand)).collect();
    let operands: Vec<Arc<[Size]>> = answers.into_iter().collect::<Option<_>>()?;

    let element = |position: usize| {
        let at_position = |numbers: &Arc<[Size]>| numbers.get(if numbers.len() == 1 { 0 } else { position }).cloned();
        compute(&operands.iter().map(at_position).collect::<Option<Vec<Size>>>()?).filter(fits)
    };
    Some((0..count).map(element).collect())
}

fn contents_of_comparison(shapes: &Shapes, compare: Compare) -> Option<Sizes> {
    let is_unsigned = compare.compare_type(shapes).is_some_and(|kind| kind == "UNSIGNED");
    ensure(!is_unsigned || is_condition(compare.lhs_type(shapes)))?;
    let direction = compare.comparison_direction(shapes)?;

    elementwise(shapes, compare.op, &|sizes| {
        let [left, right] = sizes else { return None };
        match direction.as_str() {
            "NE" => left.apply(Operation::Differs, right),
            "EQ" => left.apply(Operation::Differs, right)?.negated(),
            "LT" => left.apply(Operation::Less, right),
            "GE" => left.apply(Operation::Less, right)?.negated(),
            "GT" => right.apply(Operation::Less, left),
            "LE" => right.apply(Operation::Less, left)?.negated(),
            _ => None,
        }
    })
}

fn contents_of_conversion(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let tests_for_zero = is_condition(shapes.result_type(op)) && !is_condition(shapes.operand_type(op, 0));

    elementwise(shapes, op, &|sizes| {
        if tests_for_zero { sizes[0].apply(Operation::Differs, &0.into()) } else { Some(sizes[0].clone()) }
    })
}

fn contents_of_constant(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let ty = shapes.result_type(op);
    if number_count(ty).is_none() {
        return constant_contents(shapes, op, result);
    }

    let size = |number: i64| match number {
        DYNAMIC => None,
        _ if is_condition(ty) => Some(Size::from(number & 1)),
        _ => Some(Size::from(number)),
    };
    Some(literal(shapes, shapes.result(op))?.to_ints()?.into_iter().map(size).collect())
}

fn contents_of_broadcast(shapes: &Shapes, broadcast: BroadcastInDim) -> Option<Sizes> {
    let count = number_count(broadcast.operand_type(shapes))?;
    let keeps_order =
        number_count(broadcast.result_type(shapes))? == count && broadcast.broadcast_dimensions(shapes)?.is_sorted();

    ensure(count == 1 || keeps_order)?;
    elementwise(shapes, broadcast.op, &|sizes| Some(sizes[0].clone()))
}

fn contents_of_concatenation(shapes: &Shapes, concatenate: Concatenate) -> Option<Sizes> {
    let outer_dims = concatenate.result_type(shapes).dims()?.get(..concatenate.dimension(shapes)?.try_into().ok()?)?;
    ensure(outer_dims.iter().all(|&dim| dim == 1))?;

    // All are asked for before any is needed, so that the rule runs only twice.
    let answers: Vec<_> = concatenate.inputs(shapes).iter().map(|&input| listed(shapes, input)).collect();
    let joined = answers.into_iter().collect::<Option<Vec<_>>>()?.concat();

    ensure(joined.len() <= limits::INFERRED_RANK)?;
    known(joined)
}

fn contents_of_slice(shapes: &Shapes, slice: Slice) -> Option<Sizes> {
    let only = |list: Vec<i64>| usize::try_from(<[i64; 1]>::try_from(list).ok()?[0]).ok();
    let positions = only(slice.start_indices(shapes)?)?..only(slice.limit_indices(shapes)?)?;
    let stride = only(slice.strides(shapes)?).filter(|&stride| stride > 0)?;

    known(listed(shapes, slice.operand(shapes))?.get(positions)?.iter().step_by(stride).cloned())
}

fn contents_of_size(shapes: &Shapes, query: GetDimensionSize) -> Option<Sizes> {
    let dim = query.dimension(shapes)?.try_into().ok()?;
    known([shapes.dim(query.operand(shapes), dim)?])
}
