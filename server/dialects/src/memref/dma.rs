//! The operands of `memref.dma_start`, which its definition leaves as one list.

use crate::support::rewriting::ensure;
use ir::{Op, Value};
use ods::Ir;

/// `%buffer[%i, %j]`.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub buffer: Value,
    pub indices: &'a [Value],
}

pub struct DmaOperands<'a> {
    pub source: Access<'a>,
    pub target: Access<'a>,
    pub count: Value,
    pub tag: Access<'a>,
    /// Empty, or the stride and the number of elements per stride.
    pub stride: &'a [Value],
}

impl DmaOperands<'_> {
    pub fn of(ir: &Ir, op: Op) -> Option<DmaOperands<'_>> {
        let mut rest = ir.operands(op);
        let source = take_access(ir, &mut rest)?;
        let target = take_access(ir, &mut rest)?;
        let count = *rest.split_off_first()?;
        let tag = take_access(ir, &mut rest)?;

        ensure(matches!(rest.len(), 0 | 2))?;
        Some(DmaOperands { source, target, count, tag, stride: rest })
    }
}

/// The rank of the buffer tells how many indices follow it.
fn take_access<'a>(ir: &Ir, operands: &mut &'a [Value]) -> Option<Access<'a>> {
    let buffer = *operands.split_off_first()?;
    ensure(ir.ty(buffer).is_memref())?;

    let indices = operands.split_off(..ir.ty(buffer).rank()?)?;
    Some(Access { buffer, indices })
}
