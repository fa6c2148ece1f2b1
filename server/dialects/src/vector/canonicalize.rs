//! The patterns of `vector`.

mod elements;
mod extract;
mod masks;
mod memory;
mod reductions;
mod reshapes;
mod slices;
mod transfers;

use super::dims::broadcasts_to;
use crate::Registry;
use crate::support::rewriting::ensure;
use ir::{Op, Type, Value};
use ods::Defined;
use ops::vector::{Broadcast, Extract, ShapeCast};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    transfers::register(patterns);
    extract::register(patterns);
    elements::register(patterns);
    masks::register(patterns);
    memory::register(patterns);
    reductions::register(patterns);
    reshapes::register(patterns);
    slices::register(patterns);
}

/// Replaces the op by `source`, broadcast to its type.
fn replace_by_broadcast(rewriter: &mut Rewriter, op: Op, source: Value) -> Option<()> {
    let ty = rewriter.result_type(op);
    if rewriter.ty(source) == ty {
        rewriter.replace(op, &[source]);
        return Some(());
    }

    ensure(ty.is_vector() && broadcasts_to(rewriter.ty(source), ty))?;
    rewriter.replace_with(op, Broadcast::build(source, ty));
    Some(())
}

fn replace_by_shape_cast(rewriter: &mut Rewriter, op: Op, source: Value) {
    let cast = ShapeCast::build(source, rewriter.result_type(op));
    rewriter.replace_with(op, cast);
}

/// A new `vector.extract` at a static position.
fn extract_at(rewriter: &mut Rewriter, source: Value, position: &[i64], ty: Type) -> Value {
    rewriter.insert_value(Extract::build(source, &[], ty, position))
}

fn set_named_operand(rewriter: &mut Rewriter, op: Op, name: &str, value: Value) {
    let index = rewriter.operand_range(op, name).start;
    rewriter.set_operand(op, index, value);
}
