//! The patterns of `index`.

use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    let associative = "index.add index.mul index.and index.or index.xor index.maxs index.maxu index.mins index.minu";
    patterns.add(associative, "Merge the constants of two ops", |r, op| {
        let (x, first) = sides(r, r.producer(op, 0, r.name(op)).filter(|&inner| inner != op)?);
        let second = r.operand(op, 1);
        ensure(literal(r, first).is_some() && literal(r, second).is_some() && literal(r, x).is_none())?;
        let merged = r.value(r.name(op), &[first, second], Type::index(), &[]);
        r.set_operands(op, &[x, merged]);
        Some(())
    });
    // The difference may wrap, which changes its sign but not whether it is zero.
    patterns.add("index.cmp", "Compare the operands of the difference", |r, op| {
        ensure(matches!(r.enum_keywords(op, "pred")?.as_str(), "eq" | "ne"))?;
        let side = (0..2).find(|&side| r.folder().index(r.operand(op, 1 - side)) == Some(0))?;
        let (a, b) = sides(r, r.producer(op, side, "index.sub")?);
        r.set_operands(op, &if side == 0 { [a, b] } else { [b, a] });
        Some(())
    });
}
