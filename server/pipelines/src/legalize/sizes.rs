//! The sizes of the buffers for results of dynamic shape.

use super::{Legalizer, is_hlo};
use analysis::shapes::{ShapeCache, Shapes};
use ir::{DYNAMIC, Op, Type, Value};
use ods::Defined;
use ops::{arith, memref, tensor};
use rustc_hash::FxHashMap;
use transforms::Rewriter;

#[derive(Clone, Copy)]
pub enum Extent {
    Fixed(i64),
    OfOperand { position: usize, dim: usize },
}

/// For each HLO op and the index of a result, all the result's dims, if they are known.
pub type Extents = FxHashMap<(Op, usize), Vec<Extent>>;

/// `None` if the type has no rank.
pub fn dynamic_dims(ty: Type) -> Option<impl Iterator<Item = usize>> {
    Some(ty.dims()?.iter().enumerate().filter(|&(_, &size)| size == DYNAMIC).map(|(dim, _)| dim))
}

pub fn extents(rewriter: &Rewriter, root: Op) -> Extents {
    let mut cache = ShapeCache::default();
    let shapes = Shapes::new(rewriter.folder(), &|_| true, &mut cache);

    let mut extents = Extents::default();
    for op in rewriter.walk(root).filter(|&op| is_hlo(rewriter, op)) {
        for (index, &result) in rewriter.results(op).iter().enumerate() {
            if let Some(known) = extents_of_result(&shapes, op, result) {
                extents.insert((op, index), known);
            }
        }
    }
    extents
}

fn extents_of_result(shapes: &Shapes, op: Op, result: Value) -> Option<Vec<Extent>> {
    let dims = shapes.ty(result).dims()?;

    let is_elementwise = shapes.has_trait(op, "HloElementwise") || shapes.has_trait(op, "SameOperandsAndResultShape");
    let has_same_rank = |&operand: &Value| shapes.ty(operand).rank() == Some(dims.len());
    let of_same_shape = if is_elementwise { shapes.operands(op).iter().position(has_same_rank) } else { None };

    let extent = |(dim, &stated): (usize, &i64)| match of_same_shape {
        _ if stated != DYNAMIC => Some(Extent::Fixed(stated)),
        Some(position) => Some(Extent::OfOperand { position, dim }),
        None => inferred_extent(shapes, op, result, dim),
    };
    dims.iter().enumerate().map(extent).collect()
}

fn inferred_extent(shapes: &Shapes, op: Op, result: Value, dim: usize) -> Option<Extent> {
    let size = shapes.dim(result, dim)?;
    if let Some(number) = size.as_constant() {
        return Some(Extent::Fixed(number));
    }

    let mut ranked = shapes.operands(op).iter().enumerate().filter(|&(_, &operand)| !shapes.ty(operand).is_unranked());
    ranked.find_map(|(position, &operand)| {
        let dim = shapes.dims(operand)?.iter().position(|other| *other == size)?;
        Some(Extent::OfOperand { position, dim })
    })
}

impl Legalizer<'_, '_> {
    pub(super) fn number(&mut self, number: i64) -> Value {
        *self.numbers.entry(number).or_insert_with(|| self.rewriter.index_constant(number))
    }

    pub(super) fn dim(&mut self, buffer: Value, dim: usize) -> Value {
        let index = self.number(dim as i64);
        self.rewriter.insert_value(memref::Dim::build(buffer, index, Type::index()))
    }

    /// One of the sizes in a tensor of rank 1.
    pub(super) fn listed_size(&mut self, shape: Value, dim: usize) -> Value {
        let index = self.number(dim as i64);
        let element = self.rewriter.ty(shape).element();

        let size = self.rewriter.insert_value(match self.buffers.get(&shape) {
            Some(&buffer) => memref::Load::build(buffer, &[index], element),
            None => tensor::Extract::build(shape, &[index], element),
        });
        if element.is_index() { size } else { self.rewriter.insert_value(arith::IndexCast::build(size, Type::index())) }
    }

    pub(super) fn allocate(&mut self, ty: Type, sizes: &[Value]) -> Value {
        self.rewriter.insert_value(memref::Alloc::build(sizes, &[], ty))
    }

    fn size(&mut self, extent: Extent, inputs: &[Value]) -> Value {
        match extent {
            Extent::Fixed(size) => self.number(size),
            Extent::OfOperand { position, dim } => self.dim(inputs[position], dim),
        }
    }

    /// A buffer for a result of the op whose operands are in `inputs`.
    pub(super) fn allocate_result(&mut self, ty: Type, extents: &[Extent], inputs: &[Value]) -> Value {
        let dynamic: Vec<usize> = dynamic_dims(ty).into_iter().flatten().collect();

        // The pass of 2020 went through a tensor of the whole shape, and tests of that time check for it.
        let sizes: Vec<Value> = if self.rewriter.is_in_older_spelling && !dynamic.is_empty() {
            let shape = self.shape_tensor(extents, inputs);
            dynamic.into_iter().map(|dim| self.listed_size(shape, dim)).collect()
        } else {
            dynamic.into_iter().map(|dim| self.size(extents[dim], inputs)).collect()
        };

        self.allocate(ty, &sizes)
    }

    fn shape_tensor(&mut self, extents: &[Extent], inputs: &[Value]) -> Value {
        let mut sizes = Vec::new();
        for &extent in extents {
            let size = self.size(extent, inputs);
            sizes.push(self.rewriter.insert_value(arith::IndexCast::build(size, Type::i64())));
        }

        let ty = Type::tensor(&[sizes.len() as i64], Type::i64());
        self.rewriter.insert_value(tensor::FromElements::build(&sizes, ty))
    }
}
