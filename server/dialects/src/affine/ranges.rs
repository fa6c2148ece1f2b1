//! Simplifies maps with what constant bounds and steps tell about the counters of loops.

use super::applied::Applied;
use super::bounds::{Extreme, constant_lower_bound, constant_upper_bound};
use super::linear;
use crate::support::rewriting::ensure;
use ir::AffineExpr::{self, Binary, Constant};
use ir::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod};
use ir::{AffineMap, Value, ValueDef};
use num_integer::Integer;
use ods::Ir;
use ops::TypedOp;
use ops::affine::For;

/// Removes the divisions and remainders whose outcome the ranges decide.
pub fn simplified(ir: &Ir, applied: Applied) -> Applied {
    let ranges = Ranges::new(ir, &applied);
    let results = applied.results.iter().map(|result| ranges.simplified(result)).collect();
    Applied { results, ..applied }
}

/// Keeps only the results that can be the greatest of them, or the least.
pub fn only_candidates(ir: &Ir, applied: Applied, extreme: Extreme) -> Applied {
    let ranges = Ranges::new(ir, &applied);
    let mut candidates: Vec<Candidate> = applied.results.iter().map(|result| Candidate::new(&ranges, result)).collect();

    // From the end, so that of equal results the first stays.
    for index in (0..candidates.len()).rev() {
        let candidate = candidates.remove(index);
        if !candidates.iter().any(|other| other.makes_needless(&candidate, extreme)) {
            candidates.insert(index, candidate);
        }
    }

    Applied { results: candidates.into_iter().map(|candidate| candidate.expr).collect(), ..applied }
}

struct Candidate {
    expr: AffineExpr,
    range: Range,
}

impl Candidate {
    fn new(ranges: &Ranges, expr: &AffineExpr) -> Candidate {
        let range = ranges.range(expr);
        Candidate { expr: range.only_value().map_or_else(|| expr.clone(), Constant), range }
    }

    fn makes_needless(&self, other: &Candidate, extreme: Extreme) -> bool {
        let is_beyond = match extreme {
            Extreme::Max => other.range.is_never_above(self.range),
            Extreme::Min => self.range.is_never_above(other.range),
        };
        is_beyond || self.expr == other.expr
    }
}

/// The ends of the values that an expression takes, where they are known.
#[derive(Clone, Copy, Default)]
struct Range {
    least: Option<i64>,
    greatest: Option<i64>,
}

impl Range {
    fn between(least: i64, greatest: i64) -> Range {
        Range { least: Some(least), greatest: Some(greatest) }
    }

    fn only_value(self) -> Option<i64> {
        ensure(self.least == self.greatest)?;
        self.least
    }

    fn is_never_above(self, other: Range) -> bool {
        self.greatest.zip(other.least).is_some_and(|(greatest, least)| greatest <= least)
    }

    /// Whether it starts at zero or above, and ends below `limit`.
    fn is_within(self, limit: i64) -> bool {
        matches!(self, Range { least: Some(0..), greatest: Some(greatest) } if greatest < limit)
    }

    /// For an operation that keeps the order of the values.
    fn apply(self, op: AffineOp, constant: i64) -> Range {
        let apply = |end: Option<i64>| op.apply(end?, constant);
        Range { least: apply(self.least), greatest: apply(self.greatest) }
    }

    fn times(self, factor: i64) -> Range {
        let scaled = self.apply(AffineOp::Mul, factor);
        if factor < 0 { Range { least: scaled.greatest, greatest: scaled.least } } else { scaled }
    }

    fn plus(self, other: Range) -> Range {
        let add = |left: Option<i64>, right: Option<i64>| left?.checked_add(right?);
        Range { least: add(self.least, other.least), greatest: add(self.greatest, other.greatest) }
    }
}

/// The counter of an `affine.for` whose step is above zero.
struct Counter {
    for_loop: For,
    step: i64,
}

impl Counter {
    fn of(ir: &Ir, value: Value) -> Option<Counter> {
        let ValueDef::Argument(block, 0) = ir.value_def(value) else { return None };
        let for_loop = For::cast(ir, ir.block_op(block)?)?;

        let step = for_loop.step(ir)?;
        (step > 0).then_some(Counter { for_loop, step })
    }

    fn range(&self, ir: &Ir) -> Range {
        let lower = constant_lower_bound(ir, self.for_loop);
        let below_upper = constant_upper_bound(ir, self.for_loop).and_then(|upper| upper.checked_sub(1));

        // The last step may stop short of the upper bound.
        let last_reached = || below_upper?.checked_sub(below_upper?.checked_sub(lower?)? % self.step);
        Range { least: lower, greatest: last_reached().or(below_upper) }
    }

    /// A number that divides each value.
    fn divisor(&self, ir: &Ir) -> Option<i64> {
        let starts = &self.for_loop.lower_bound_map(ir)?.results;
        Some(starts.iter().fold(self.step, |divisor, start| divisor.gcd(&start.known_divisor())))
    }
}

/// A quotient or a remainder by a constant above zero.
struct Division<'a> {
    op: AffineOp,
    dividend: &'a AffineExpr,
    divisor: i64,
}

impl Division<'_> {
    fn of(expr: &AffineExpr) -> Option<Division<'_>> {
        let Binary(op @ (FloorDiv | CeilDiv | Mod), _) = *expr else { return None };

        let (dividend, divisor) = expr.with_constant(op)?;
        (divisor > 0).then_some(Division { op, dividend, divisor })
    }

    fn with_dividend(&self, dividend: &AffineExpr) -> AffineExpr {
        AffineExpr::binary(self.op, dividend.clone(), Constant(self.divisor))
    }
}

/// A sum of a multiple of `unit`, and a `rest` below that.
struct Split<'a> {
    multiple: &'a AffineExpr,
    rest: &'a AffineExpr,
    unit: i64,
}

struct Ranges<'a> {
    ir: &'a Ir,
    applied: &'a Applied,
    map: AffineMap,
    /// One for each operand.
    inputs: Vec<Range>,
}

impl<'a> Ranges<'a> {
    fn new(ir: &'a Ir, applied: &'a Applied) -> Ranges<'a> {
        let range_of = |value| Counter::of(ir, value).map(|counter| counter.range(ir)).unwrap_or_default();
        let inputs = applied.operands().into_iter().map(range_of).collect();
        Ranges { ir, applied, map: applied.map(), inputs }
    }

    fn range(&self, expr: &AffineExpr) -> Range {
        let Some(Division { op, dividend, divisor }) = Division::of(expr) else {
            return self.range_of_sum(expr).unwrap_or_default();
        };

        let range = self.range(dividend);
        let may_wrap = op == Mod && range.apply(FloorDiv, divisor).only_value().is_none();
        if may_wrap { Range::between(0, divisor - 1) } else { range.apply(op, divisor) }
    }

    fn range_of_sum(&self, expr: &AffineExpr) -> Option<Range> {
        let factors = linear::factors(expr, &self.map)?;
        let (&constant, factors) = factors.split_last()?;

        let mut sum = Range::between(constant, constant);
        for (&factor, input) in factors.iter().zip(&self.inputs) {
            if factor != 0 {
                sum = sum.plus(input.times(factor));
            }
        }
        Some(sum)
    }

    /// A number that divides each value of the expression.
    fn divisor(&self, expr: &AffineExpr) -> i64 {
        let counter = self.applied.operand(expr).and_then(|value| Counter::of(self.ir, value));
        counter.and_then(|counter| counter.divisor(self.ir)).unwrap_or_else(|| expr.known_divisor())
    }

    fn simplified(&self, expr: &AffineExpr) -> AffineExpr {
        let Binary(op, sides) = expr else { return expr.clone() };
        let expr = AffineExpr::binary(*op, self.simplified(&sides.0), self.simplified(&sides.1));

        Division::of(&expr).and_then(|division| self.simplified_division(&division)).unwrap_or(expr)
    }

    fn simplified_division(&self, division: &Division) -> Option<AffineExpr> {
        let &Division { op, dividend, divisor } = division;

        let range = self.range(dividend);
        // The least value is above the greatest if a loop never runs.
        if op == Mod && range.is_within(divisor) && range.least? < divisor {
            return Some(dividend.clone());
        }
        if op != Mod
            && let Some(quotient) = range.apply(op, divisor).only_value()
        {
            return Some(Constant(quotient));
        }

        match (op, self.split(dividend)) {
            (FloorDiv, Some(split)) if divisor % split.unit == 0 => Some(division.with_dividend(split.multiple)),
            (Mod, Some(split)) if split.unit % divisor == 0 => Some(division.with_dividend(split.rest)),
            (Mod, None) if self.divisor(dividend) % divisor == 0 => Some(Constant(0)),
            _ => None,
        }
    }

    /// Only a constant or a counter is taken as the rest.
    fn split<'e>(&self, sum: &'e AffineExpr) -> Option<Split<'e>> {
        let (left, right) = sum.sides(Add)?;

        [(left, right), (right, left)].into_iter().find_map(|(multiple, rest)| {
            let unit = self.divisor(multiple);
            ensure(unit > 0 && !matches!(rest, Binary(..)) && self.range(rest).is_within(unit))?;
            Some(Split { multiple, rest, unit })
        })
    }
}
