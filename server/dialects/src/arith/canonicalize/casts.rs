//! Chains of casts, and ops that can work on the narrow values.

use crate::support::rewriting::{ensure, kept_attrs, sides, source_of};
use ir::{Op, Type, Value};
use ods::Ir;
use ops::TypedOp;
use ops::arith::{
    Andi, Bitcast, Cmpi, Extf, Extsi, Extui, IndexCast, IndexCastui, Ori, Shrsi, Shrui, Sitofp, Truncf, Trunci, Uitofp,
    Xori,
};
use transforms::{Patterns, Rewriter};

const MERGED_CASTS: &[&str] =
    &[Extsi::NAME, Extui::NAME, Trunci::NAME, Truncf::NAME, Bitcast::NAME, IndexCast::NAME, IndexCastui::NAME];

pub fn register(patterns: &mut Patterns) {
    patterns.add(MERGED_CASTS, "Merge two casts", merge_casts);
    patterns.add([Andi::NAME, Ori::NAME, Xori::NAME], "Extend after the bitwise op", extend_after_bitwise_op);
    patterns.add_typed("Compare the values before their extension", compare_before_extension);
    patterns.add_typed("Shift without the sign, which the truncation drops", shift_without_sign);
}

/// `extsi(extui(x))` → `extui(x)`, and each other pair that one cast can stand for
fn merge_casts(rewriter: &mut Rewriter, outer: Op) -> Option<()> {
    let inner = rewriter.defining_op(rewriter.operand(outer, 0))?;
    // In a graph region a cast can feed itself.
    ensure(inner != outer)?;
    let &[source] = rewriter.operands(inner) else { return None };

    let name = merged_cast(rewriter, outer, inner)?;
    let attrs = match name {
        Truncf::NAME => kept_attrs(rewriter, outer, &[Truncf::ROUNDINGMODE, Truncf::FASTMATH]),
        _ => Vec::new(),
    };

    rewriter.replace_by(outer, name, &[source], &attrs);
    Some(())
}

/// The name of the one cast that does what the two do.
fn merged_cast(ir: &Ir, outer: Op, inner: Op) -> Option<&'static str> {
    let from = ir.operand_type(inner, 0).element();
    let middle = ir.operand_type(outer, 0).element();
    let to = ir.result_type(outer).element();

    let outer_name = ir.name(outer);
    let inner_name = ir.kind(inner).hook_name()?.as_str();
    match (outer_name, inner_name) {
        (Extsi::NAME, Extsi::NAME | Extui::NAME) | (Extui::NAME, Extui::NAME) => Some(inner_name),
        (Bitcast::NAME, Bitcast::NAME) => Some(outer_name),
        (IndexCast::NAME, Extsi::NAME) | (IndexCastui::NAME, Extui::NAME) => Some(outer_name),
        (Trunci::NAME, Extsi::NAME | Extui::NAME) if from.width()? < to.width()? => Some(inner_name),
        (Trunci::NAME, Extsi::NAME | Extui::NAME | Trunci::NAME) if from != to => Some(outer_name),
        (Truncf::NAME, Extf::NAME) if is_exact(from, middle)? && from.width()? > to.width()? => Some(outer_name),
        (Truncf::NAME, Sitofp::NAME | Uitofp::NAME) => {
            // The conversion of an integer cannot be told how to round.
            ensure(ir.attr(outer, Truncf::ROUNDINGMODE).is_none() && is_exact(from, middle)?)?;
            Some(inner_name)
        }
        _ => None,
    }
}

/// Whether a conversion to the float type never rounds. Rounding twice may differ from rounding once.
fn is_exact(from: Type, float: Type) -> Option<bool> {
    let format = float.float_format()?;

    Some(match from.float_format() {
        Some(narrower) => format.holds(narrower),
        None => from.width()? <= format.precision(),
    })
}

/// `extui(a) & extui(b)` → `extui(a & b)`
fn extend_after_bitwise_op(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let (extension, sources) = common_extension(rewriter, op)?;

    let narrow = rewriter.value(rewriter.name(op), &sources, rewriter.ty(sources[0]), &[]);
    rewriter.replace_by(op, extension, &[narrow], &[]);
    Some(())
}

/// `extsi(a) == extsi(b)` → `a == b`
fn compare_before_extension(rewriter: &mut Rewriter, cmpi: Cmpi) -> Option<()> {
    ensure(matches!(cmpi.predicate(rewriter)?.as_str(), "eq" | "ne"))?;
    let (_, sources) = common_extension(rewriter, cmpi.op)?;

    rewriter.set_operands(cmpi.op, &sources);
    Some(())
}

/// The name of the extension that gives both operands from one type, and its sources.
fn common_extension(ir: &Ir, op: Op) -> Option<(&'static str, [Value; 2])> {
    let (left, right) = sides(ir, op);

    [Extsi::NAME, Extui::NAME].into_iter().find_map(|extension| {
        let left = source_of(ir, left, extension)?;
        let right = source_of(ir, right, extension)?;
        (ir.ty(left) == ir.ty(right)).then_some((extension, [left, right]))
    })
}

/// `trunci(shrsi(x, n))` → `trunci(shrui(x, n))`, if the truncation drops exactly `n` bits
fn shift_without_sign(rewriter: &mut Rewriter, truncation: Trunci) -> Option<()> {
    let shift = Shrsi::defining(rewriter, truncation.r#in(rewriter))?;
    let wide = truncation.in_type(rewriter);
    let narrow = truncation.out_type(rewriter);

    let dropped_bits = wide.element().width()? - narrow.element().width()?;
    ensure(rewriter.folder().int(shift.rhs(rewriter))?.to_u64()? == u64::from(dropped_bits))?;

    let exactness = kept_attrs(rewriter, shift.op, &[Shrsi::IS_EXACT]);
    let logical = Shrui::build(shift.lhs(rewriter), shift.rhs(rewriter), wide).with_attrs(exactness);
    let logical = rewriter.insert_value(logical);
    rewriter.replace_with(truncation.op, Trunci::build(logical, narrow));
    Some(())
}
