//! The dynamic reshapes and broadcasts of HLO, which become views of their operand's buffer.

use super::Legalizer;
use dialects::support::index_list::Mixed;
use dialects::support::slice::Slice;
use ir::{AffineExpr, AffineMap, AffineOp, Attr, DYNAMIC, Shaped, Type, Value};
use ops::stablehlo::{DynamicBroadcastInDim, DynamicReshape};
use ops::{arith, memref};

/// The number of `arith.cmpi`'s predicate `slt`.
const SIGNED_LESS: i64 = 2;

/// One dim of a buffer.
#[derive(Clone, Copy)]
struct Axis {
    size: Value,
    stride: Value,
}

/// Whether a tensor lists sizes in a type that can become an index.
fn is_shape(ty: Type) -> bool {
    ty.rank() == Some(1) && (ty.element().is_index() || ty.element().is_signless_int())
}

impl Legalizer<'_, '_> {
    pub(super) fn convert_reshape(&mut self, reshape: DynamicReshape, ty: Type) -> Option<Value> {
        let shape_type = reshape.output_shape_type(self.rewriter);
        if !is_shape(shape_type) || !(ty.is_unranked() || shape_type.has_static_shape()) {
            return None;
        }

        let source = self.buffer(reshape.operand(self.rewriter));
        let shape = self.buffer(reshape.output_shape(self.rewriter));
        Some(self.rewriter.insert_value(memref::Reshape::build(source, shape, ty)))
    }

    /// Copies from a view that has the result's sizes, and a stride of 0 along each dim that is new or grows.
    pub(super) fn convert_broadcast(&mut self, broadcast: DynamicBroadcastInDim, ty: Type) -> Option<Value> {
        let shape = broadcast.output_dimensions(self.rewriter);
        if !is_shape(self.rewriter.ty(shape)) {
            return None;
        }
        let dims = ty.dims()?;
        let source_dims = broadcast.operand_type(self.rewriter).dims()?;
        let targets = self.rewriter.ints_attr(broadcast.op, DynamicBroadcastInDim::BROADCAST_DIMENSIONS)?;

        let source = self.buffer(broadcast.operand(self.rewriter));
        let zero = self.number(0);
        let source_axes = self.contiguous_axes(source, source_dims);

        let mut view = Slice { offsets: vec![Mixed::Static(0)], sizes: Vec::new(), strides: Vec::new() };
        for (dim, &stated) in dims.iter().enumerate() {
            let size = if stated == DYNAMIC { self.listed_size(shape, dim) } else { self.number(stated) };
            let stride = match targets.iter().position(|&target| target == dim as i64) {
                Some(source_dim) => self.stride_unless_growing(source_axes[source_dim], size),
                None => zero,
            };

            view.sizes.push(if stated == DYNAMIC { Mixed::Dynamic(size) } else { Mixed::Static(stated) });
            view.strides.push(Mixed::Dynamic(stride));
        }

        let layout = (!dims.is_empty()).then(|| self.any_strides(dims.len()));
        let view_type = Shaped { layout, ..ty.shaped()?.clone() }.finish();
        let viewed = view.create(self.rewriter, memref::ReinterpretCast::NAME, &[source], view_type);

        let (_, dynamic_sizes) = Mixed::split(&view.sizes);
        let result = self.allocate(ty, &dynamic_sizes);
        self.copy(viewed, result);
        Some(result)
    }

    fn contiguous_axes(&mut self, buffer: Value, dims: &[i64]) -> Vec<Axis> {
        let mut axes = Vec::new();
        let mut stride = self.number(1);

        for (dim, &stated) in dims.iter().enumerate().rev() {
            let size = if stated == DYNAMIC { self.dim(buffer, dim) } else { self.number(stated) };
            axes.push(Axis { size, stride });

            if dim > 0 {
                stride = self.rewriter.insert_value(arith::Muli::build(stride, size, Type::index()));
            }
        }

        axes.reverse();
        axes
    }

    fn stride_unless_growing(&mut self, axis: Axis, new_size: Value) -> Value {
        let zero = self.number(0);
        let less = Attr::int(Type::i64(), SIGNED_LESS);

        let grows = self.rewriter.insert_value(arith::Cmpi::build(axis.size, new_size, Type::i1(), less));
        self.rewriter.insert_value(arith::Select::build(grows, zero, axis.stride, Type::index()))
    }

    fn any_strides(&self, rank: usize) -> Attr {
        if !self.rewriter.is_in_older_spelling {
            return Attr::strided(vec![DYNAMIC; rank], 0);
        }

        // In 2020, strides were written as an affine map.
        let term = |dim| AffineExpr::binary(AffineOp::Mul, AffineExpr::Dim(dim), AffineExpr::Symbol(dim));
        let offset = (0..rank as u32).map(term).reduce(|sum, term| AffineExpr::binary(AffineOp::Add, sum, term));
        Attr::map(AffineMap::new(rank, rank, offset))
    }
}
