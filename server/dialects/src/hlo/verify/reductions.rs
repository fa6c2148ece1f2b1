//! Ops with a region that combines an accumulator and an element.

use super::Rules;
use super::subject::Subject;
use crate::hlo::shapes::windows;
use crate::hlo::types::{are_compatible, dims, have_same_element, rank, scalar};
use analysis::require;
use analysis::verify::{Check, Finding};
use ir::{Type, compatible_dim, counted};
use ops::stablehlo::{Reduce, ReduceWindow, SelectAndScatter};

pub fn register(rules: &mut Rules) {
    rules.add_typed(verify_reduce);
    rules.add_typed(verify_reduce_window);
    rules.add_typed(verify_select_and_scatter);
}

/// What a region reduces. It takes an accumulator for each input, and then an element of each.
pub struct Reduction<'a> {
    region: usize,
    inputs: &'a [Type],
    inits: &'a [Type],
    results: &'a [Type],
    /// The sizes of which the region's arguments may keep some.
    kept_sizes: &'a [i64],
}

impl<'a> Reduction<'a> {
    /// The op's first region combines single elements.
    pub fn of_scalars(inputs: &'a [Type], inits: &'a [Type], results: &'a [Type]) -> Reduction<'a> {
        Reduction { region: 0, inputs, inits, results, kept_sizes: &[] }
    }

    pub fn check(&self, subject: Subject) -> Check {
        let count = self.inputs.len();
        let arguments = subject.region_arguments(self.region);
        require!(
            arguments.len() == 2 * count,
            subject.op,
            Region,
            "the region must take {}, not {}",
            counted(2 * count, "argument"),
            arguments.len()
        );
        require!(
            self.results.len() == count,
            subject.op,
            Arity,
            "the op must have {}, not {}",
            counted(count, "result"),
            self.results.len()
        );

        let (accumulators, elements) = arguments.split_at(count);
        subject.region_returns(self.region, accumulators)?;

        for (index, (&accumulator, &element)) in accumulators.iter().zip(elements).enumerate() {
            self.check_arguments(subject, index, accumulator, element)?;
        }
        Ok(())
    }

    /// The region's two arguments for the input at `index`.
    fn check_arguments(&self, subject: Subject, index: usize, accumulator: Type, element: Type) -> Check {
        let are_floats = accumulator.element().is_float() && element.element().is_float();
        let are_alike = are_compatible(accumulator, element) || are_floats && accumulator.has_compatible_shape(element);
        require!(
            accumulator.is_tensor() && are_alike,
            subject.op,
            Region,
            "the region's arguments `{accumulator}` and `{element}` must be one tensor type"
        );

        subject.same_shapes(&[accumulator, self.inits[index]])?;
        for ty in [self.inits[index], self.inputs[index]] {
            let fits = is_promotable(ty.element(), accumulator.element());
            require!(fits, subject.op, TypeMismatch, "the elements of `{ty}` cannot be accumulated in `{accumulator}`");
        }

        let mut remaining = self.kept_sizes.iter();
        let is_subsequence = dims(element).iter().all(|&size| remaining.any(|&kept| compatible_dim(size, kept)));
        require!(
            is_subsequence,
            subject.op,
            ShapeMismatch,
            "the region's argument `{element}` has dims that the result has not"
        );

        subject.same_elements(&[accumulator, self.results[index]])
    }
}

/// Whether a reduction may accumulate elements of type `from` in `to`.
fn is_promotable(from: Type, to: Type) -> bool {
    if have_same_element(from, to) || from.is_float() && to.is_float() {
        return true;
    }

    match from.complex_element().zip(to.complex_element()) {
        Some((from, to)) => from.width() <= to.width(),
        None => from.is_int() && to.is_int() && from.width() <= to.width(),
    }
}

fn verify_reduce(subject: Subject, reduce: Reduce) -> Check {
    let ir = subject.ir();
    let inputs = subject.alike_inputs(reduce.inputs(ir))?;
    let inits = subject.types(reduce.init_values(ir));

    let reduced = reduce.dimensions(ir).unwrap_or_default();
    subject.distinct_dims(&reduced, rank(inputs[0]), "`dimensions`")?;

    let kept = dims(inputs[0]).iter().zip(0..).filter(|(_, dim)| !reduced.contains(dim));
    let kept_sizes: &Vec<i64> = &kept.map(|(&size, _)| size).collect();
    Reduction { kept_sizes, ..Reduction::of_scalars(&inputs, &inits, &subject.result_types()) }.check(subject)
}

/// The window has an axis for each dim of the first operand. Gives its sizes.
fn pooling_window(subject: Subject) -> Result<Vec<i64>, Finding> {
    let rank = rank(subject.input());
    let sizes = subject.list(ReduceWindow::WINDOW_DIMENSIONS).unwrap_or_default();

    subject.has_length(sizes.len(), rank, "`window_dimensions`")?;
    subject.has_window(rank)?;
    subject.at_least(ReduceWindow::WINDOW_DIMENSIONS, &sizes, 1)?;
    Ok(sizes)
}

fn verify_reduce_window(subject: Subject, reduce: ReduceWindow) -> Check {
    let inputs = subject.alike_inputs(reduce.inputs(subject.ir()))?;
    let inits = subject.types(reduce.init_values(subject.ir()));

    let kept_sizes = &pooling_window(subject)?;
    Reduction { kept_sizes, ..Reduction::of_scalars(&inputs, &inits, &subject.result_types()) }.check(subject)
}

fn verify_select_and_scatter(subject: Subject, op: SelectAndScatter) -> Check {
    let ir = subject.ir();
    let element = scalar(op.operand_type(ir));
    let source = op.source_type(ir);

    subject.region_maps(0, &[element, element], &[scalar(Type::i1())])?;
    let inits = [op.init_value_type(ir)];
    Reduction { region: 1, ..Reduction::of_scalars(&[source], &inits, &[subject.output()]) }.check(subject)?;

    // The source has one element for each place of the window.
    pooling_window(subject)?;
    subject.same_elements(&[element, source])?;
    let Some(window_counts) = subject.infer(windows::pool, 0) else { return Ok(()) };
    subject.has_shape(source, &window_counts, "`source`")
}
