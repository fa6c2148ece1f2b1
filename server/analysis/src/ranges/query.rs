//! What a rule for ranges may ask.

use super::arithmetic::{Arithmetic, Rounding};
use super::range::{Interval, Range, Reading};
use super::{Comparison, Node, RangeAnalysis, Side, width_of};
use crate::dataflow::Facts;
use crate::flow::{self, Handover};
use crate::fold::literal;
use crate::loops::{Bound, Counter};
use ir::{AffineExpr, AffineOp, Block, Op, Value};
use ods::Ir;
use std::cell::Cell;

/// The most elements of a constant that are searched for its least and its greatest.
const SEARCHED_ELEMENTS: usize = 1024;
/// The most other values that bound one use. Whenever one of them changes, the use is computed again.
const MAX_BOUNDING_VALUES: usize = 4;

pub struct Query<'q, 'a> {
    pub(super) analysis: &'q RangeAnalysis<'a>,
    pub(super) facts: Facts<'q, RangeAnalysis<'a>>,
    /// Whether the rule has given up because something that it needs never occurs, as far as is known by now.
    pub(super) is_unreached: Cell<bool>,
}

impl std::ops::Deref for Query<'_, '_> {
    type Target = Ir;
    fn deref(&self) -> &Ir {
        self.analysis.ir
    }
}

impl Query<'_, '_> {
    /// The range of an operand, where the op stands. The rule must give `None` if this does.
    pub fn of_operand(&self, op: Op, index: usize) -> Option<Range> {
        self.of_used(op, *self.operands(op).get(index)?)
    }

    fn of_used(&self, op: Op, value: Value) -> Option<Range> {
        width_of(self.ty(value))?;
        self.needed(self.used_by(op, value, &[]))
    }

    /// For an op with two operands.
    pub fn sides(&self, op: Op) -> Option<(Range, Range)> {
        let &[left, right] = self.operands(op) else { return None };

        // Both are asked for before either is needed, so that the solver finds them together.
        self.of_used(op, left).zip(self.of_used(op, right))
    }

    /// The range of an operand of which the op makes use only if `flag` has that value. `None` if it never does.
    pub fn operand_if(&self, op: Op, value: Value, flag: Value, is_set: bool) -> Option<Range> {
        let guards = self.analysis.with_consequences(vec![Comparison::of_flag(flag, is_set)]);
        self.if_possible(op, value, &guards)
    }

    /// The range of an operand of a terminator. `None` if that never runs.
    pub fn yielded(&self, terminator: Op, value: Value) -> Option<Range> {
        (self.facts)(&Node::Block(self.block_of(terminator)?))?;
        self.used_by(terminator, value, &[])
    }

    /// The union of the ranges that occur. The rule must give `None` if this does.
    pub fn any_of(&self, ranges: impl IntoIterator<Item = Option<Range>>) -> Option<Range> {
        self.needed(ranges.into_iter().flatten().reduce(Range::join))
    }

    /// The outcome of a comparison that the op makes, if a condition on the way to the op has settled it.
    pub fn settled(&self, op: Op, comparison: Comparison) -> Option<bool> {
        let guards = self.analysis.guards_in(self.block_of(op)?);
        let about_left = guards.iter().filter_map(|guard| guard.about(comparison.left));
        let mut predicates = about_left.filter(|guard| guard.right == comparison.right).map(|guard| guard.predicate);

        predicates.find_map(|known| {
            let fails = known.implies(comparison.predicate.negated());
            (fails || known.implies(comparison.predicate)).then_some(!fails)
        })
    }

    fn needed(&self, range: Option<Range>) -> Option<Range> {
        if range.is_none() {
            self.is_unreached.set(true);
        }
        range
    }

    /// Wherever the value is used.
    fn everywhere(&self, value: Value) -> Option<Range> {
        self.of_literal(value).or_else(|| (self.facts)(&Node::Value(value)))
    }

    pub(super) fn of_literal(&self, value: Value) -> Option<Range> {
        let constant = literal(self, value).filter(|_| self.defining_op(value).is_some_and(self.analysis.is_valid))?;
        let width = width_of(self.ty(value))?;
        let of_element = |element: ir::Scalar| {
            let number = element.as_int().filter(|number| number.width() == width)?.to_i64()?;
            Some(Range::constant(width, number.into()))
        };

        if let Some(uniform) = constant.as_uniform() {
            return of_element(uniform);
        }
        let elements = constant.as_dense().filter(|dense| dense.len() <= SEARCHED_ELEMENTS)?.elements()?;
        elements.map(of_element).reduce(|one, other| Some(one?.join(other?)))?
    }

    /// The range of an integer where the op stands, and where `more` holds.
    pub(super) fn used_by(&self, op: Op, value: Value, more: &[Comparison]) -> Option<Range> {
        let full = Range::full(width_of(self.ty(value))?);
        let Some(block) = self.block_of(op) else { return Some(full) };

        // In a graph region a value may be computed from itself, and would seem never to occur.
        let producer = self.defining_op(value).filter(|&producer| self.block_of(producer) == Some(block));
        if producer.is_some_and(|producer| !self.is_before(producer, op)) {
            return Some(full);
        }

        let mut range = self.everywhere(value)?;
        let mut bounding_values = 0;

        for guard in more.iter().chain(&*self.analysis.guards_in(block)).filter_map(|guard| guard.about(value)) {
            let other = match guard.right {
                Side::Number(number) => Range::constant(range.width(), number.into()),
                Side::Value(_) if bounding_values == MAX_BOUNDING_VALUES => continue,
                Side::Value(other) if width_of(self.ty(other)) != Some(range.width()) => continue,
                Side::Value(other) => {
                    bounding_values += 1;
                    self.everywhere(other)?
                }
            };
            range = guard.predicate.restrict(range, other)?;
        }
        Some(range)
    }

    /// `None` if the guards cannot hold where the op stands.
    fn may_hold(&self, op: Op, guards: &[Comparison]) -> Option<()> {
        let mut tested: Vec<Value> = guards.iter().map(|guard| guard.left).collect();
        tested.dedup();
        tested.retain(|&value| width_of(self.ty(value)).is_some());

        tested.into_iter().try_for_each(|value| self.used_by(op, value, guards).map(drop))
    }

    fn if_possible(&self, op: Op, value: Value, guards: &[Comparison]) -> Option<Range> {
        let range = self.used_by(op, value, guards);
        self.may_hold(op, guards).and(range)
    }

    pub(super) fn handed_on(&self, handover: Handover, target: Value) -> Option<Range> {
        let op = handover.operand.op;
        let value = handover.value(self);
        let width = width_of(self.ty(target))?;
        if !(self.analysis.is_valid)(op) || width_of(self.ty(value)) != Some(width) {
            return Some(Range::full(width));
        }

        let range = self.if_possible(op, value, &self.analysis.guards_of_handover(handover, target));
        (self.facts)(&Node::Block(self.block_of(op)?)).and(range)
    }

    /// Whether control may get to the block.
    pub(super) fn is_reached(&self, block: Block) -> bool {
        let is_taken = |op: Op, index: usize| {
            let is_op_reached = self.block_of(op).is_none_or(|home| (self.facts)(&Node::Block(home)).is_some());
            self.may_hold(op, &self.analysis.guards_of(op, index)).is_some() && is_op_reached
        };

        if let Some((owner, index)) = self.analysis.entrance(block) {
            return is_taken(owner, index);
        }

        let branches = flow::branches_into(self, block);
        if branches.is_empty() || !self.analysis.has_known_edges(block) {
            return true;
        }

        let edges =
            branches.iter().flat_map(|&branch| (0..self.successors(branch).len()).map(move |edge| (branch, edge)));
        let mut edges_here = edges.filter(|&(branch, edge)| self.successors(branch)[edge] == block);
        edges_here.any(|(branch, edge)| is_taken(branch, edge))
    }

    /// The values that a variable of the loop takes.
    pub(super) fn counted(&self, op: Op, counter: &Counter) -> Option<Range> {
        let width = width_of(self.ty(counter.variable))?;
        let reading = if counter.is_unsigned { Reading::Unsigned } else { Reading::Signed };

        let bound = |bound, extreme| Some(self.bound(op, bound, extreme)?.read(reading));
        let lower = bound(&counter.lower, Arithmetic::Max(reading));
        let upper = bound(&counter.upper, Arithmetic::Min(reading));
        let step = bound(&counter.step, Arithmetic::Min(reading));
        let ((lower, upper), step) = lower.zip(upper).zip(step)?;

        let mut last = upper.max - 1;
        if lower.min == lower.max && step.min == step.max && step.min > 0 && last >= lower.min {
            last -= (last - lower.min) % step.min;
        }
        self.needed(Interval::new(lower.min, last).map(|numbers| Range::wrapping(width, numbers)))
    }

    /// `extreme` picks among the results of a map. The rule must give `None` if this does.
    pub fn bound(&self, op: Op, bound: &Bound, extreme: Arithmetic) -> Option<Range> {
        let (map, operands) = match bound {
            Bound::Number(number) => return Some(Range::constant(i64::BITS, (*number).into())),
            Bound::Value(value) => return self.of_used(op, *value),
            Bound::Map(map, operands) => (map, operands),
        };

        let answers: Vec<Option<Range>> = operands.iter().map(|&operand| self.of_used(op, operand)).collect();
        let inputs: Vec<Range> = answers.into_iter().collect::<Option<_>>()?;

        let mut results = map.results.iter().map(|result| of_affine(result, map.dims, &inputs));
        let first = results.next()??;
        results.try_fold(first, |combined, result| extreme.apply(combined, result?, &[]))
    }
}

/// `inputs` holds `dims` dims, then the symbols.
fn of_affine(expression: &AffineExpr, dims: usize, inputs: &[Range]) -> Option<Range> {
    let (operation, sides) = match expression {
        AffineExpr::Constant(number) => return Some(Range::constant(i64::BITS, (*number).into())),
        AffineExpr::Dim(index) => return inputs.get(*index as usize).copied(),
        AffineExpr::Symbol(index) => return inputs.get(dims + *index as usize).copied(),
        AffineExpr::Binary(operation, sides) => (operation, sides),
    };

    let left = of_affine(&sides.0, dims, inputs)?;
    let right = of_affine(&sides.1, dims, inputs)?;
    let arithmetic = match operation {
        AffineOp::Add => Arithmetic::Add,
        AffineOp::Mul => Arithmetic::Multiply,
        AffineOp::FloorDiv => Arithmetic::Divide(Reading::Signed, Rounding::Down),
        AffineOp::CeilDiv => Arithmetic::Divide(Reading::Signed, Rounding::Up),
        AffineOp::Mod => return left.modulo(right),
    };
    arithmetic.apply(left, right, &[])
}
