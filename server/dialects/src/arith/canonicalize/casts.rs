//! Chains of casts, and ops that can work on the narrow values.

use crate::support::rewriting::*;
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    let casts = "arith.extsi arith.extui arith.trunci arith.truncf arith.bitcast arith.index_cast arith.index_castui";
    patterns.add(casts, "Merge two casts", merge_casts);
    patterns.add("arith.andi arith.ori arith.xori", "Extend after the bitwise op", |r, op| {
        let (extension, operands) = extended_alike(r, op)?;
        let narrow = r.value(r.name(op), &operands, r.ty(operands[0]), &[]);
        r.replace_by(op, extension, &[narrow], &[]);
        Some(())
    });
    patterns.add("arith.cmpi", "Compare the values before their extension", |r, op| {
        ensure(matches!(r.enum_keywords(op, "predicate")?.as_str(), "eq" | "ne"))?;
        let (_, operands) = extended_alike(r, op)?;
        r.set_operands(op, &operands);
        Some(())
    });
    patterns.add("arith.trunci", "Shift without the sign, which the truncation drops", |r, op| {
        let shift = r.producer(op, 0, "arith.shrsi")?;
        let dropped = r.result_type(shift).element().width()? - r.result_type(op).element().width()?;
        ensure(r.folder().int(r.operand(shift, 1))?.to_u64()? == u64::from(dropped))?;
        let exact = kept_attrs(r, shift, &["isExact"]);
        let logical = r.value("arith.shrui", &r.operands(shift).to_vec(), r.result_type(shift), &exact);
        r.replace_by(op, "arith.trunci", &[logical], &[]);
        Some(())
    });
}

/// The extension that gives both operands from one type, and its sources.
fn extended_alike(ir: &Ir, op: Op) -> Option<(&'static str, [Value; 2])> {
    ["arith.extsi", "arith.extui"].into_iter().find_map(|name| {
        let (a, b) = (source_of(ir, ir.operand(op, 0), name)?, source_of(ir, ir.operand(op, 1), name)?);
        (ir.ty(a) == ir.ty(b)).then_some((name, [a, b]))
    })
}

fn merge_casts(r: &mut Rewriter, op: Op) -> Option<()> {
    let inner =
        r.defining_op(r.operand(op, 0)).filter(|&inner| inner != op && r.has_trait(inner, "CastOpInterface"))?;
    let source = *r.operands(inner).first()?;
    let (from, middle, to) = (r.ty(source).element(), r.result_type(inner).element(), r.result_type(op).element());
    let widens = from.width()? < to.width()?;
    let (name, attrs) = match (mnemonic(r, op), r.name(inner).strip_prefix("arith.")?) {
        ("extsi", "extsi" | "extui") | ("extui", "extui") | ("bitcast", "bitcast") => (r.name(inner), vec![]),
        ("index_cast", "extsi") | ("index_castui", "extui") => (r.name(op), vec![]),
        ("trunci", "extsi" | "extui") if widens => (r.name(inner), vec![]),
        ("trunci", "extsi" | "extui" | "trunci") if from != to => (r.name(op), vec![]),
        ("truncf", "extf") if middle.float_format()?.holds(from.float_format()?) && from.width()? > to.width()? => {
            (r.name(op), kept_attrs(r, op, &["roundingmode", "fastmath"]))
        }
        // Rounding twice may differ from rounding once, so the first conversion must be exact.
        ("truncf", "sitofp" | "uitofp")
            if r.attr(op, "roundingmode").is_none() && from.width()? <= middle.float_format()?.precision() =>
        {
            (r.name(inner), vec![])
        }
        _ => return None,
    };
    r.replace_by(op, name, &[source], &attrs);
    Some(())
}
