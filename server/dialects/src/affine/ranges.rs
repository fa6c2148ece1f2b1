//! Simplifies maps with what constant bounds and steps tell about the counters of loops.

use super::apply::Applied;
use super::linear;
use crate::support::rewriting::*;
use AffineExpr::{Binary, Constant};
use AffineOp::{Add, CeilDiv, FloorDiv, Mod};
use num_integer::Integer;

/// The least and the greatest value, where they are known.
type Range = [Option<i64>; 2];

/// The attribute and the operands of the lower and the upper bound of an `affine.for`.
pub const BOUNDS: [(&str, &str); 2] =
    [("lowerBoundMap", "lowerBoundOperands"), ("upperBoundMap", "upperBoundOperands")];

pub fn constant_bounds(ir: &Ir, for_loop: Op) -> Range {
    BOUNDS.map(|(name, _)| match &ir.attr(for_loop, name)?.as_map()?.results[..] {
        [only] => only.as_constant(),
        _ => None,
    })
}

/// The loop that the value counts, and its step.
fn counted_loop(ir: &Ir, value: Value) -> Option<(Op, i64)> {
    let ValueDef::Argument(block, 0) = ir.value_def(value) else { return None };
    let op = ir.block_op(block).filter(|&op| ir.is(op, "affine.for"))?;
    Some((op, ir.int_attr(op, "step").filter(|&step| step > 0)?))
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
        let range = |value| {
            let (op, step) = counted_loop(ir, value)?;
            let [lower, upper] = constant_bounds(ir, op);
            let last = upper.and_then(|upper| upper.checked_sub(1));
            let reached = last.zip(lower).and_then(|(last, lower)| last.checked_sub(last.checked_sub(lower)? % step));
            Some([lower, reached.or(last)])
        };
        let inputs = applied.operands().into_iter().map(|value| range(value).unwrap_or_default()).collect();
        Ranges { ir, applied, map: applied.map(), inputs }
    }

    fn range(&self, expr: &AffineExpr) -> Range {
        for op in [FloorDiv, CeilDiv, Mod] {
            let Some((lhs, divisor @ 1..)) = expr.with_constant(op) else { continue };
            let range = self.range(lhs);
            let [first, last] = range.map(|end| FloorDiv.apply(end?, divisor));
            let wraps = op == Mod && (first.is_none() || first != last);
            return if wraps { [Some(0), Some(divisor - 1)] } else { range.map(|end| op.apply(end?, divisor)) };
        }
        let factors = linear::factors(expr, &self.map);
        [0, 1].map(|end| {
            let (&constant, factors) = factors.as_ref()?.split_last()?;
            let mut terms = factors.iter().zip(&self.inputs).filter(|(factor, _)| **factor != 0);
            terms.try_fold(constant, |sum, (&factor, range)| {
                sum.checked_add(range[if factor > 0 { end } else { 1 - end }]?.checked_mul(factor)?)
            })
        })
    }

    fn divisor(&self, expr: &AffineExpr) -> i64 {
        let of_counter = || {
            let (op, step) = counted_loop(self.ir, self.applied.operand(expr)?)?;
            Some(
                self.ir
                    .attr(op, BOUNDS[0].0)?
                    .as_map()?
                    .results
                    .iter()
                    .map(AffineExpr::known_divisor)
                    .fold(step, |a, b| a.gcd(&b)),
            )
        };
        of_counter().unwrap_or_else(|| expr.known_divisor())
    }

    /// Whether a constant or a counter lies between zero and `limit`.
    fn is_below(&self, expr: &AffineExpr, limit: i64) -> bool {
        !matches!(expr, Binary(..)) && matches!(self.range(expr), [Some(0..), Some(last)] if last < limit)
    }

    fn simplified(&self, expr: &AffineExpr) -> AffineExpr {
        let Binary(op, sides) = expr else { return expr.clone() };
        let expr = AffineExpr::binary(*op, self.simplified(&sides.0), self.simplified(&sides.1));
        let division = [FloorDiv, CeilDiv, Mod].into_iter().find_map(|op| Some((op, expr.with_constant(op)?)));
        division.and_then(|(op, (lhs, divisor))| self.divided(op, lhs, divisor)).unwrap_or(expr)
    }

    fn divided(&self, op: AffineOp, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
        ensure(divisor > 0)?;
        if let [Some(first), Some(last)] = self.range(lhs) {
            if op == Mod && first >= 0 && first.max(last) < divisor {
                return Some(lhs.clone());
            } else if op != Mod && op.apply(first, divisor) == op.apply(last, divisor) {
                return op.apply(first, divisor).map(Constant);
            }
        }
        // A multiple of a number, and a remainder below that number.
        let orders = lhs.sides(Add).into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let split = orders
            .map(|(multiple, rest)| (multiple, rest, self.divisor(multiple)))
            .find(|&(_, rest, unit)| self.is_below(rest, unit));
        let divided = |part: &AffineExpr| Some(AffineExpr::binary(op, part.clone(), Constant(divisor)));
        match (op, split) {
            (FloorDiv, Some((multiple, _, unit))) if divisor % unit == 0 => divided(multiple),
            (Mod, Some((_, rest, unit))) if unit % divisor == 0 => divided(rest),
            (Mod, None) if self.divisor(lhs) % divisor == 0 => Some(Constant(0)),
            _ => None,
        }
    }
}

/// Removes the divisions and remainders whose outcome the ranges decide.
pub fn simplified(ir: &Ir, applied: Applied) -> Applied {
    let ranges = Ranges::new(ir, &applied);
    let results = applied.results.iter().map(|result| ranges.simplified(result)).collect();
    Applied { results, ..applied }
}

/// Keeps only the results that can be the greatest of them, or else the least.
pub fn extremes(ir: &Ir, applied: Applied, greatest: bool) -> Applied {
    let ranges = Ranges::new(ir, &applied);
    let exact = |result: &AffineExpr| match ranges.range(result) {
        range @ [Some(first), Some(last)] if first == last => (Constant(first), range),
        range => (result.clone(), range),
    };
    let mut results: Vec<_> = applied.results.iter().map(exact).collect();
    for index in (0..results.len()).rev() {
        let (own, [first, last]) = results[index].clone();
        let wins = |(other, [other_first, other_last]): &(AffineExpr, Range)| {
            let (below, above) = if greatest { (last, *other_first) } else { (*other_last, first) };
            *other == own || below.zip(above).is_some_and(|(below, above)| below <= above)
        };
        if results.iter().enumerate().any(|(position, other)| position != index && wins(other)) {
            results.remove(index);
        }
    }
    Applied { results: results.into_iter().map(|(result, _)| result).collect(), ..applied }
}
