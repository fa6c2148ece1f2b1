//! `vector.transfer_read` and `vector.transfer_write`.

use super::masks::uniform_mask;
use super::memory::skip_base_cast;
use crate::support::rewriting::*;
use crate::vector::fold::{extents, vector_of};
use ods::Effect;

const READ: &str = "vector.transfer_read";
const WRITE: &str = "vector.transfer_write";

pub fn register(registry: &mut Registry) {
    let Registry { hooks, rewrites, .. } = registry;
    let both = "vector.transfer_read vector.transfer_write";
    hooks.effects.ops.add(both, |ir, op| {
        let (base, effect) = (ir.named(op, "base")?, if ir.is(op, READ) { Effect::Read } else { Effect::Write });
        Some(ir.ty(base).is_memref().then_some((effect, Some(base))).into_iter().collect())
    });
    let ops = &mut hooks.folders.ops;
    ops.add(READ, |f, op| {
        let read = Transfer::new(f, op)?;
        let write = writes_before(f, &read).find(|write| !write.is_disjoint(f, &read))?;
        (read.is_plain() && write.is_plain() && write.has_place_of(&read))
            .then(|| Fold::value(f.operand(write.op, 0), "it reads what was written"))
    });
    ops.add(WRITE, |f, op| {
        let (write, read) = (Transfer::new(f, op)?, Transfer::new(f, f.producer(op, 0, READ)?)?);
        ensure(read.mask.is_none() && write.mask.is_none() && write.has_place_of(&read))?;
        let is_whole = || {
            let is_start = write.indices.iter().all(|&index| f.index(index) == Some(0));
            is_start
                && write.is_plain()
                && read.is_plain()
                && write.map.is_identity()
                && extents(write.vector) == extents_of_base(f, &write)
        };
        (read.base == write.base || is_whole()).then(|| Fold::value(read.base, "it writes back what was read"))
    });
    let patterns = &mut rewrites.patterns;
    patterns.add(both, "Mark the dims that are known to be in bounds", mark_in_bounds);
    patterns.add(both, "Remove the mask that sets every lane", |r, op| {
        uniform_mask(r, r.named(op, "mask")?)?.then(|| r.modify(op, |ir| ir.set_group(op, "mask", &[])))
    });
    patterns.add(both, "Use the source before its cast", skip_base_cast);
    patterns.add("vector.mask", "Simplify the masked transfer", |r, op| {
        let inner = r.first_op(r.body(op, 0)?).filter(|&inner| r.is(inner, READ) || r.is(inner, WRITE))?;
        mark_in_bounds(r, inner).or_else(|| skip_base_cast(r, inner))
    });
    patterns.add(READ, "Broadcast the vector that was written", forward_with_broadcast);
    patterns.add(WRITE, "Skip the write that this one overwrites", skip_overwritten);
}

struct Transfer {
    op: Op,
    base: Value,
    indices: Vec<Value>,
    mask: Option<Value>,
    map: AffineMap,
    vector: Type,
    in_bounds: Vec<bool>,
}

impl Transfer {
    fn new(ir: &Ir, op: Op) -> Option<Transfer> {
        let masking = ir.parent(op).filter(|&parent| ir.is(parent, "vector.mask")).map(|parent| ir.operand(parent, 0));
        Some(Transfer {
            op,
            base: ir.named(op, "base")?,
            indices: ir.group(op, "indices").to_vec(),
            mask: ir.named(op, "mask").or(masking),
            map: ir.attr(op, "permutation_map")?.as_map()?.clone(),
            vector: ir.named_type(op, "valueToStore").or_else(|| ir.named_type(op, "vector"))?,
            in_bounds: ir.attr(op, "in_bounds")?.as_array()?.iter().map(Attr::as_bool).collect::<Option<_>>()?,
        })
    }

    /// Whether every lane is transferred.
    fn is_plain(&self) -> bool {
        self.mask.is_none() && !self.in_bounds.contains(&false)
    }

    fn has_place_of(&self, other: &Transfer) -> bool {
        (&self.indices, &self.map, self.vector) == (&other.indices, &other.map, other.vector)
    }

    /// The extent of the transfer along a dim of its base.
    fn extent(&self, dim: usize) -> (i64, bool) {
        let lanes = self.map.results.iter().zip(extents(self.vector)).find(|(result, _)| result.as_dim() == Some(dim));
        lanes.map_or((1, false), |(_, extent)| extent)
    }

    fn is_disjoint(&self, ir: &Ir, other: &Transfer) -> bool {
        let start = |transfer: &Transfer, dim: usize| literal(ir, transfer.indices[dim])?.as_i64();
        let ends_before = |a: &Transfer, b: &Transfer, dim: usize| {
            let (size, is_scalable) = a.extent(dim);
            !is_scalable && start(a, dim).zip(start(b, dim)).is_some_and(|(a, b)| a.saturating_add(size) <= b)
        };
        self.vector == other.vector
            && (0..self.indices.len()).any(|dim| ends_before(self, other, dim) || ends_before(other, self, dim))
    }
}

fn extents_of_base(ir: &Ir, transfer: &Transfer) -> Vec<(i64, bool)> {
    ir.ty(transfer.base).dims().unwrap_or_default().iter().map(|&size| (size, false)).collect()
}

/// The writes that made the tensor of a transfer, latest first.
fn writes_before(ir: &Ir, transfer: &Transfer) -> impl Iterator<Item = Transfer> {
    let write = |base: Value| Transfer::new(ir, ir.defined_by(base, WRITE)?);
    std::iter::successors(write(transfer.base), move |later| write(later.base)).take(limits::CHAIN_LENGTH)
}

fn mark_in_bounds(r: &mut Rewriter, op: Op) -> Option<()> {
    let transfer = Transfer::new(r, op)?;
    let (sizes, results) = (r.ty(transfer.base).dims()?, &transfer.map.results);
    let fits = |dim: usize| {
        let (start, (extent, is_scalable)) = (r.folder().index(transfer.indices[dim])?, transfer.extent(dim));
        Some(start >= 0 && !is_scalable && start.checked_add(extent)? <= sizes[dim])
    };
    let mut marks = transfer.in_bounds.clone();
    marks.iter_mut().zip(results).for_each(|(mark, result)| *mark |= result.as_dim().and_then(fits) == Some(true));
    if marks.iter().zip(results).all(|(&mark, result)| mark || result.as_dim().is_none()) {
        marks.fill(true);
    }
    (marks != transfer.in_bounds).then(|| r.set_attr(op, "in_bounds", Attr::array(marks.into_iter().map(Attr::bool))))
}

fn skip_overwritten(r: &mut Rewriter, op: Op) -> Option<()> {
    let (last, mut later) = (Transfer::new(r, op)?, op);
    let hidden = writes_before(r, &last).find_map(|write| {
        if write.has_place_of(&last) && write.mask == last.mask {
            return Some(Some(write.base));
        }
        later = write.op;
        (!write.is_disjoint(r, &last) || r.uses(r.result(write.op)).len() > 1).then_some(None)
    })??;
    r.set_operand(later, 1, hidden);
    Some(())
}

fn forward_with_broadcast(r: &mut Rewriter, op: Op) -> Option<()> {
    let read = Transfer::new(r, op)?;
    let write = writes_before(r, &read)
        .next()
        .filter(|write| write.indices == read.indices && write.is_plain() && read.is_plain())?;
    ensure(
        (0..read.indices.len()).all(|dim| read.extent(dim) == write.extent(dim))
            && r.ty(read.base).element() == read.vector.element(),
    )?;
    // The dims that the write lacks come first, then its own.
    let written = |result: &AffineExpr| write.map.results.iter().position(|other| other == result);
    let added = read.map.results.iter().filter(|result| written(result).is_none()).count();
    ensure(added + write.map.results.len() == read.map.results.len())?;
    let mut fresh = 0..;
    let order: Vec<i64> = read
        .map
        .results
        .iter()
        .filter_map(|result| written(result).map(|dim| (added + dim) as i64).or_else(|| fresh.next()))
        .collect();
    let mut dims = extents(read.vector);
    order.iter().zip(extents(read.vector)).for_each(|(&dim, extent)| dims[dim as usize] = extent);
    let wide = r.value("vector.broadcast", &[r.operand(write.op, 0)], vector_of(&dims, read.vector.element()), &[]);
    r.replace_by(op, "vector.transpose", &[wide], &[("permutation", Attr::i64_array(&order))]);
    Some(())
}
