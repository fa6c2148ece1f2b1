//! Accesses that leave their buffer or tensor in some iteration, whenever they run at all.
//!
//! A range only says what an index may be. This needs what it certainly is, so it puts the first and the last value of
//! each loop's variable into the index, as sizes. That also finds a loop to `%n + 1` over a buffer of size `%n`.

use super::demands::{Place, describe, index_within, name_of};
use analysis::shapes::{Atom, Iterations, Operation, Shapes, Size};
use analysis::verify::{Anchor, Check, Finding};
use ir::{Code, Op, Value};
use ods::Defined;
use ops::tensor::Extract;

/// The most variables whose first and last values are combined.
const MAX_VARIABLES: usize = 6;
/// The most loops around an access that are looked at.
const MAX_LOOPS: usize = 16;

/// For an op with `indices` into the operand before them.
pub fn indices_within(shapes: &Shapes, op: Op) -> Check {
    let positions = shapes.operand_range(op, Extract::INDICES);
    let Some(before_indices) = positions.start.checked_sub(1) else { return Ok(()) };
    let whole = shapes.operand(op, before_indices);

    for (dim, position) in positions.enumerate() {
        let index = shapes.index(shapes.operand(op, position));
        stays_within(shapes, op, Anchor::Operand(position), (whole, dim), &index)?;
    }
    Ok(())
}

pub fn stays_within(shapes: &Shapes, op: Op, anchor: Anchor, place: Place, index: &Size) -> Check {
    if let Some(number) = index.as_constant() {
        return index_within(shapes, op, anchor, place, number, "index");
    }

    let Some(size) = shapes.dim(place.0, place.1) else { return Ok(()) };
    let mut search = Search { shapes, index, size: &size, loops: loops_around(shapes, op), chosen: Vec::new() };
    let Some((index, size)) = search.outside(0) else { return Ok(()) };

    let spelt = |size: &Size| size.spelt(&|value| name_of(shapes, value).replace('`', ""));
    let when =
        search.chosen.iter().map(|choice| format!("{} is {}", name_of(shapes, choice.variable), spelt(&choice.value)));
    let when = if search.chosen.is_empty() { String::new() } else { format!("when {}, ", ir::join(when, " and ")) };

    let message =
        format!("{when}index {} is outside {}, whose size is {}", spelt(&index), describe(shapes, place), spelt(&size));
    let mut finding = Finding::new(op, Code::OutOfBounds, message).at(anchor);
    for choice in &search.chosen {
        let note = format!("it is {} in the {} iteration", spelt(&choice.value), choice.iteration);
        finding = finding.note(op, Anchor::Definition(choice.variable), note);
    }
    Err(finding)
}

/// The variables for whose every value the op runs, each with its loop, from the outside in.
fn loops_around(shapes: &Shapes, op: Op) -> Vec<(Op, Iterations)> {
    let mut loops = Vec::new();

    for (inner, around) in shapes.ancestors(op).zip(shapes.ancestors(op).skip(1)).take(MAX_LOOPS) {
        let is_in_body = |iterations: &Iterations| shapes.value_block(iterations.variable) == shapes.block_of(inner);
        let Some(variables) = shapes.iterations(around).filter(|variables| variables.iter().all(is_in_body)) else {
            break;
        };

        loops.extend(variables.iter().rev().map(|iterations| (around, iterations.clone())));
    }

    loops.reverse();
    loops
}

struct Choice {
    variable: Value,
    owner: Op,
    value: Size,
    iteration: &'static str,
}

struct Search<'s, 'a> {
    shapes: &'s Shapes<'a>,
    index: &'s Size,
    size: &'s Size,
    loops: Vec<(Op, Iterations)>,
    chosen: Vec<Choice>,
}

impl Search<'_, '_> {
    fn with_choices(&self, size: &Size) -> Size {
        size.replacing(|leaf| {
            let choice = self.chosen.iter().find(|choice| *leaf == Atom::Index(choice.variable))?;
            Some(choice.value.clone())
        })
    }

    /// An index that is outside, and the size, for some values of the variables from `depth` on. Those stay chosen.
    fn outside(&mut self, depth: usize) -> Option<(Size, Size)> {
        let Some((owner, iterations)) = self.loops.get(depth).cloned() else {
            let index = self.with_choices(self.index);
            let size = self.with_choices(self.size);
            return (index.is_at_least(&size) || Size::from(0).exceeds(&index)).then_some((index, size));
        };

        let first = self.with_choices(&iterations.first);
        let end = self.with_choices(&iterations.end);

        // Bounds that change with an outer variable may be what keeps the access from running.
        let may_run = if self.varies(&iterations) { end.exceeds(&first) } else { !first.is_at_least(&end) };
        if !may_run {
            return None;
        }
        if !self.matters(iterations.variable, depth) {
            return self.outside(depth + 1);
        }
        if self.chosen.len() == MAX_VARIABLES {
            return None;
        }

        let last = last_value(&first, &end, &iterations.step);
        for (value, iteration) in [(last, "last"), (Some(first), "first")] {
            let Some(value) = value else { continue };

            self.chosen.push(Choice { variable: iterations.variable, owner, value, iteration });
            if let Some(found) = self.outside(depth + 1) {
                return Some(found);
            }
            self.chosen.pop();
        }
        None
    }

    /// Whether the bounds are computed inside a loop whose variable has been chosen.
    fn varies(&self, iterations: &Iterations) -> bool {
        let Some(outermost) = self.chosen.first() else { return false };
        let leaves = [iterations.first.leaves(), iterations.end.leaves()].concat();

        leaves.iter().filter_map(Atom::value).any(|value| self.shapes.is_defined_inside(value, outermost.owner))
    }

    /// Whether the access, or a loop further in, rests on the variable.
    fn matters(&self, variable: Value, depth: usize) -> bool {
        let bounds = self.loops[depth + 1..].iter().flat_map(|(_, inner)| [&inner.first, &inner.end]);
        [self.index, self.size].into_iter().chain(bounds).any(|size| size.mentions(&Atom::Index(variable)))
    }
}

/// For a loop that runs at all.
fn last_value(first: &Size, end: &Size, step: &Size) -> Option<Size> {
    if step.as_constant()? == 1 {
        return end.minus(step);
    }

    let steps = end.minus(first)?.minus(&1.into())?.apply(Operation::FloorDiv, step)?;
    first.plus(&steps.times(step)?)
}
