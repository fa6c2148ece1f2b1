//! The names that `torch.export` gives to dynamic sizes.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::shapes::{Atom, NamedSize, Shapes, Size, Sizes};
use ir::{Op, Value};
use std::sync::Arc;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    rules.declarations.add("torch.bind_symbolic_shape", bound_dims);
    rules.declarations.add("torch_c.to_builtin_tensor", converted_dims);
    rules.names.add("torch.aten.size.int", size_of_dim);
}

fn symbol(shapes: &Shapes, value: Value) -> Option<Size> {
    let op = shapes.defined_by(value, "torch.symbolic_int")?;
    let name = shapes.attr(op, "symbol_name")?.as_str()?.to_owned();

    Some(Atom::Named(Arc::new(NamedSize { name, least: shapes.int_attr(op, "min_val")? })).into())
}

fn bound_dims(shapes: &Shapes, op: Op, value: Value) -> Option<Sizes> {
    let (&tensor, symbols) = shapes.operands(op).split_first()?;
    ensure(tensor == value)?;

    let map = shapes.attr(op, "shape_expressions")?.as_map()?;
    let symbols: Vec<Size> = symbols.iter().map(|&operand| symbol(shapes, operand)).collect::<Option<_>>()?;
    Some(map.results.iter().map(|result| Size::of_affine(result, map.dims, &symbols)).collect())
}

fn converted_dims(shapes: &Shapes, op: Op, value: Value) -> Option<Sizes> {
    // The result is a builtin tensor and the operand is not, so this asks for no conversion in turn.
    let source = *shapes.operands(op).first()?;
    ensure(shapes.ty(value).is_tensor() && !shapes.ty(source).is_tensor())?;

    shapes.declared_dims(source)
}

fn size_of_dim(shapes: &Shapes, op: Op, _: Value) -> Option<Size> {
    let &[tensor, dim] = shapes.operands(op) else { return None };
    let dim = shapes.int_attr(shapes.defined_by(dim, "torch.constant.int")?, "value")?;
    let dims = shapes.declared_dims(tensor)?;

    // A negative dim counts from the end.
    let position = if dim < 0 { dim + dims.len() as i64 } else { dim };
    dims.get(usize::try_from(position).ok()?)?.clone()
}
