//! Loads and stores with known masks or indices.

use super::masks::uniform_mask;
use crate::support::rewriting::*;
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    let plain = "vector.load vector.store vector.maskedload vector.maskedstore";
    patterns.add(plain, "Use the memref before its cast", skip_base_cast);
    let masked = "vector.maskedload vector.maskedstore vector.expandload vector.compressstore";
    patterns.add(masked, "Remove the mask that sets every lane", |r, op| {
        ensure(uniform_mask(r, r.named(op, "mask")?)?)?;
        let name = if r.results(op).is_empty() { "vector.store" } else { "vector.load" };
        ensure(has_unit_stride(r.named_type(op, "base")?))?;
        replace_access(r, op, name, &["valueToStore", "base", "indices"])
    });
    for names in [masked, "vector.gather vector.scatter"] {
        patterns.add(names, "Remove the access whose mask sets no lane", |r, op| {
            ensure(!uniform_mask(r, r.named(op, "mask")?)?)?;
            r.replace(op, &[r.named(op, "pass_thru").or(r.named(op, "base"))?]);
            Some(())
        });
    }
    patterns.add("vector.gather vector.scatter", "Access the consecutive elements directly", |r, op| {
        let indices = r.named(op, "indices").filter(|&indices| r.ty(indices).rank() == Some(1))?;
        let counts_up =
            || r.folder().ints(indices).is_some_and(|values| values.into_iter().zip(0..).all(|(a, b)| a == b));
        let is_step = r.defined_by(indices, "vector.step").is_some() || !r.ty(indices).is_scalable() && counts_up();
        ensure(is_step && has_unit_stride(r.named_type(op, "base")?))?;
        let name = if r.is(op, "vector.gather") { "vector.maskedload" } else { "vector.maskedstore" };
        replace_access(r, op, name, &["base", "offsets", "mask", "pass_thru", "valueToStore"])
    });
}

fn has_unit_stride(ty: Type) -> bool {
    ty.strides_and_offset().is_some_and(|(strides, _)| strides.last().is_none_or(|&stride| stride == 1))
}

fn replace_access(r: &mut Rewriter, op: Op, name: &str, groups: &[&str]) -> Option<()> {
    let operands: Vec<Value> = groups.iter().flat_map(|group| r.group(op, group)).copied().collect();
    r.replace_by(op, name, &operands, &[]);
    Some(())
}

pub fn skip_base_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let index = r.operand_range(op, "base").start;
    let base = r.operand(op, index);
    let keeps_stride = |&source: &Value| {
        r.ty(source).rank().is_some() && (has_unit_stride(r.ty(source)) || !has_unit_stride(r.ty(base)))
    };
    let from_tensor = || before_erasing_cast(r, base).filter(|_| r.is(op, "vector.transfer_read"));
    let source = source_of(r, base, "memref.cast").filter(keeps_stride).or_else(from_tensor)?;
    r.set_operand(op, index, source);
    Some(())
}
