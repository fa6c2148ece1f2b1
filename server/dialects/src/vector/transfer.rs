//! What `vector.transfer_read` and `vector.transfer_write` have in common.

use super::dims::{Dim, dims_of, vector_of};
use analysis::fold::literal;
use ir::{AffineMap, Attr, Op, Type, Value, limits};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::vector::{Mask, TransferRead, TransferWrite};

pub const TRANSFERS: [&str; 2] = [TransferRead::NAME, TransferWrite::NAME];

/// The type of the vector that a transfer reads or writes.
pub fn transferred_type(ir: &Ir, op: Op) -> Option<Type> {
    ir.named_type(op, TransferRead::VECTOR).or_else(|| ir.named_type(op, TransferWrite::VALUE_TO_STORE))
}

/// A transfer's mask has the dims that are not broadcast, in the order of the base.
pub fn mask_type(vector: Type, map: &AffineMap) -> Type {
    let along_base = map.results.iter().zip(dims_of(vector));
    let mut moved: Vec<(usize, Dim)> = along_base.filter_map(|(result, dim)| Some((result.as_dim()?, dim))).collect();
    moved.sort_by_key(|&(base_dim, _)| base_dim);

    let mut dims: Vec<Dim> = moved.into_iter().map(|(_, dim)| dim).collect();
    if dims.is_empty() {
        dims.push(Dim::UNIT);
    }
    vector_of(&dims, Type::i1())
}

pub struct Transfer {
    pub op: Op,
    pub base: Value,
    pub indices: Vec<Value>,
    /// Its own, or that of a `vector.mask` around it.
    pub mask: Option<Value>,
    pub map: AffineMap,
    pub vector: Type,
    pub in_bounds: Vec<bool>,
}

impl Transfer {
    pub fn of(ir: &Ir, op: Op) -> Option<Transfer> {
        let masking = ir.parent(op).and_then(|parent| Mask::cast(ir, parent));
        let in_bounds = ir.attr(op, TransferRead::IN_BOUNDS)?.as_array()?;

        Some(Transfer {
            op,
            base: ir.named(op, TransferRead::BASE)?,
            indices: ir.group(op, TransferRead::INDICES).to_vec(),
            mask: ir.named(op, TransferRead::MASK).or(masking.map(|masking| masking.mask(ir))),
            map: ir.attr(op, TransferRead::PERMUTATION_MAP)?.as_map()?.clone(),
            vector: transferred_type(ir, op)?,
            in_bounds: in_bounds.iter().map(Attr::as_bool).collect::<Option<_>>()?,
        })
    }

    pub fn moves_every_lane(&self) -> bool {
        self.mask.is_none() && !self.in_bounds.contains(&false)
    }

    pub fn has_place_of(&self, other: &Transfer) -> bool {
        self.indices == other.indices && self.map == other.map && self.vector == other.vector
    }

    /// Whether a lane is one scalar of the base. Wider lanes reach further than `extent` says.
    pub fn has_scalars_of_base(&self, ir: &Ir) -> bool {
        ir.ty(self.base).element().element() == self.vector.element()
    }

    /// How many lanes the transfer has along a dim of its base.
    pub fn extent(&self, base_dim: usize) -> Dim {
        let mut along_base = self.map.results.iter().zip(dims_of(self.vector));
        along_base.find(|(result, _)| result.as_dim() == Some(base_dim)).map_or(Dim::UNIT, |(_, dim)| dim)
    }

    pub fn is_disjoint(&self, ir: &Ir, other: &Transfer) -> bool {
        let is_apart = |dim: usize| self.ends_before(ir, other, dim) || other.ends_before(ir, self, dim);
        self.vector == other.vector && self.has_scalars_of_base(ir) && (0..self.indices.len()).any(is_apart)
    }

    fn ends_before(&self, ir: &Ir, other: &Transfer, dim: usize) -> bool {
        let start_of = |transfer: &Transfer| literal(ir, *transfer.indices.get(dim)?)?.as_i64();
        let (Some(start), Some(other_start)) = (start_of(self), start_of(other)) else { return false };

        let extent = self.extent(dim);
        !extent.is_scalable && start.saturating_add(extent.size) <= other_start
    }

    /// The writes that made the tensor of this transfer, latest first.
    pub fn earlier_writes<'a>(&self, ir: &'a Ir) -> impl Iterator<Item = Transfer> + use<'a> {
        let write_of = |tensor: Value| Transfer::of(ir, TransferWrite::defining(ir, tensor)?.op);
        std::iter::successors(write_of(self.base), move |later| write_of(later.base)).take(limits::CHAIN_LENGTH)
    }

    /// The vector that a write stores.
    pub fn written(&self, ir: &Ir) -> Option<Value> {
        Some(TransferWrite::cast(ir, self.op)?.value_to_store(ir))
    }
}
