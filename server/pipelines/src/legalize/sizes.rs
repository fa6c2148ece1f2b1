//! The sizes of the buffers for results of dynamic shape.

use super::{Legalizer, is_hlo};
use analysis::shapes::{ShapeCache, Shapes};
use dialects::prelude::*;
use rustc_hash::FxHashMap;
use transforms::Rewriter;

#[derive(Clone, Copy)]
pub enum Extent {
    Fixed(i64),
    /// The position of an operand, and one of its dims.
    OfOperand(usize, usize),
}

/// For each result of an HLO op, all its dims, if they are known.
pub type Extents = FxHashMap<(Op, usize), Vec<Extent>>;

/// `None` if the type has no rank.
pub fn dynamic_dims(ty: Type) -> Option<impl Iterator<Item = usize>> {
    Some(ty.dims()?.iter().enumerate().filter(|&(_, &size)| size == DYNAMIC).map(|(dim, _)| dim))
}

pub fn extents(r: &Rewriter, root: Op) -> Extents {
    let mut cache = ShapeCache::default();
    let shapes = Shapes::new(r.folder(), &|_| true, &mut cache);
    let results =
        r.walk(root).filter(|&op| is_hlo(r, op)).flat_map(|op| (0..r.results(op).len()).map(move |index| (op, index)));
    results.filter_map(|(op, index)| Some(((op, index), of_result(&shapes, op, r.results(op)[index])?))).collect()
}

fn of_result(s: &Shapes, op: Op, result: Value) -> Option<Vec<Extent>> {
    let (dims, operands) = (s.ty(result).dims()?, s.operands(op));
    let is_elementwise = s.has_trait(op, "HloElementwise") || s.has_trait(op, "SameOperandsAndResultShape");
    let like = operands.iter().position(|&operand| is_elementwise && s.ty(operand).rank() == Some(dims.len()));
    let extent = |dim: usize| {
        if dims[dim] != DYNAMIC {
            return Some(Extent::Fixed(dims[dim]));
        }
        let inferred = || {
            let size = s.dim(result, dim)?;
            let of_operand = |(position, &operand): (usize, &Value)| {
                let own = s.dims(operand).filter(|_| !s.ty(operand).is_unranked())?;
                Some(Extent::OfOperand(position, own.iter().position(|own| *own == size)?))
            };
            size.as_constant().map(Extent::Fixed).or_else(|| operands.iter().enumerate().find_map(of_operand))
        };
        like.map(|position| Extent::OfOperand(position, dim)).or_else(inferred)
    };
    (0..dims.len()).map(extent).collect()
}

impl Legalizer<'_, '_> {
    pub(super) fn number(&mut self, number: i64) -> Value {
        *self.numbers.entry(number).or_insert_with(|| self.r.index_constant(number))
    }

    pub(super) fn dim(&mut self, buffer: Value, dim: usize) -> Value {
        let dim = self.number(dim as i64);
        self.r.value("memref.dim", &[buffer, dim], Type::index(), &[])
    }

    /// One of the sizes in a tensor of rank 1.
    pub(super) fn listed_size(&mut self, shape: Value, dim: usize) -> Value {
        let (dim, element) = (self.number(dim as i64), self.r.ty(shape).element());
        let (name, list) =
            self.buffers.get(&shape).map_or(("tensor.extract", shape), |&buffer| ("memref.load", buffer));
        let size = self.r.value(name, &[list, dim], element, &[]);
        if element.is_index() { size } else { self.r.value("arith.index_cast", &[size], Type::index(), &[]) }
    }

    pub(super) fn allocate(&mut self, ty: Type, sizes: &[Value]) -> Value {
        let allocation = self.r.create("memref.alloc", &[sizes, &[]], &[ty], &[]);
        self.r.result(allocation)
    }

    fn size(&mut self, extent: Extent, inputs: &[Value]) -> Value {
        match extent {
            Extent::Fixed(size) => self.number(size),
            Extent::OfOperand(position, dim) => self.dim(inputs[position], dim),
        }
    }

    /// A buffer for a result of the op whose operands are in `inputs`.
    pub(super) fn allocate_result(&mut self, ty: Type, extents: &[Extent], inputs: &[Value]) -> Value {
        let dynamic: Vec<usize> = dynamic_dims(ty).into_iter().flatten().collect();
        let sizes: Vec<Value> = if crate::is_from_2020(self.r) && !dynamic.is_empty() {
            // The pass of that time went through a tensor of the whole shape, and tests of that time check for it.
            let mut listed = Vec::new();
            for &extent in extents {
                let size = self.size(extent, inputs);
                listed.push(self.r.value("arith.index_cast", &[size], Type::int(64), &[]));
            }
            let shape =
                self.r.value("tensor.from_elements", &listed, Type::tensor(&[listed.len() as i64], Type::int(64)), &[]);
            dynamic.into_iter().map(|dim| self.listed_size(shape, dim)).collect()
        } else {
            dynamic.into_iter().map(|dim| self.size(extents[dim], inputs)).collect()
        };
        self.allocate(ty, &sizes)
    }
}
