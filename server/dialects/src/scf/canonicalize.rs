//! The patterns of `scf`.

mod branches;
mod carried;
mod loops;
mod parallel;
mod whiles;

use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    branches::register(patterns);
    loops::register(patterns);
    parallel::register(patterns);
    whiles::register(patterns);
    carried::register(patterns);
}

/// The terminator of the entry block of the op's region at `index`.
fn terminator(ir: &Ir, op: Op, index: usize) -> Option<Op> {
    ir.last_op(ir.body(op, index)?)
}

/// Whether the block holds only its terminator.
fn is_bare(ir: &Ir, block: Block) -> bool {
    ir.first_op(block) == ir.last_op(block)
}

/// Moves all of a block's ops but its terminator to `position`.
fn move_body(r: &mut Rewriter, block: Block, position: Position) {
    r.position = position;
    while let Some(op) = r.first_op(block).filter(|_| !is_bare(r, block)) {
        r.place(op);
    }
}

/// How often a loop runs; `None` if the step is not positive. `upper - lower` is computed without wrapping.
fn trip_count(r: &Rewriter, [lower, upper, step]: [Value; 3], is_unsigned: bool) -> Option<num_bigint::BigInt> {
    let number = |value| r.folder().int(value).map(|int| if is_unsigned { int.unsigned() } else { int.signed() });
    let distance = match (number(lower), number(upper)) {
        _ if lower == upper => 0.into(),
        (Some(lower), Some(upper)) => upper - lower,
        _ => {
            let sum = r.defined_by(upper, "arith.addi")?;
            ensure(has_flags(r, sum, "overflowFlags", &[if is_unsigned { "nuw" } else { "nsw" }]))?;
            number(r.operand(sum, 1 - r.operands(sum).iter().position(|&term| term == lower)?))?
        }
    };
    if distance <= 0.into() {
        return Some(0.into());
    }
    Some(num_integer::Integer::div_ceil(&distance, &number(step).filter(|step| *step > 0.into())?))
}
