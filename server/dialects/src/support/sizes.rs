//! What `dim` and `rank` fold to, on tensors and buffers alike.

use super::index_list::Mixed;
use super::rewriting::*;
use super::shaped;
use super::slice::{self, Slice};

/// The ops whose result has a dynamic dim for each of a group of operands.
const SIZED: &[(&str, &str)] = &[
    ("tensor.empty", "dynamicSizes"),
    ("tensor.generate", "dynamicExtents"),
    ("tensor.splat", "dynamicSizes"),
    ("memref.alloc", "dynamicSizes"),
    ("memref.alloca", "dynamicSizes"),
    ("memref.view", "sizes"),
    ("bufferization.alloc_tensor", "dynamic_sizes"),
];

pub fn register(registry: &mut Registry) {
    let Registry { hooks, rewrites, .. } = registry;
    hooks.folders.ops.add("tensor.rank memref.rank", |f, op| {
        Some(Mixed::Static(f.operand_type(op, 0).rank()? as i64).fold("the type has this rank"))
    });
    hooks.folders.ops.add("tensor.dim memref.dim", dim);
    rewrites.patterns.add("tensor.dim memref.dim", "Take the dim from a value of the same shape", dim_of_same_shape);
    rewrites.patterns.add("tensor.dim memref.dim", "Read the dim from the shape operand", dim_of_reshape);
    for (name, _) in SIZED.iter().filter(|(name, _)| *name != "tensor.splat") {
        rewrites
            .patterns
            .add(name, "Make the constant sizes static", |r, op| shaped::make_sizes_static(r, op, size_group(r, op)?));
    }
}

fn size_group(ir: &Ir, op: Op) -> Option<&'static str> {
    SIZED.iter().find(|(name, _)| ir.is(op, name)).map(|(_, group)| *group)
}

fn dim(f: &Folder, op: Op) -> Option<Fold> {
    let (source, index) = (f.operand(op, 0), shaped::asked_dim(f, op)?);
    let dims = f.ty(source).dims()?;
    if dims[index] != DYNAMIC {
        return Some(Mixed::Static(dims[index]).fold("the type has this size"));
    }
    let maker = f.defining_op(source)?;
    let sizes = match f.name(maker) {
        "tensor.extract_slice" | "memref.subview" => {
            let sizes = Slice::of(f, maker)?.sizes;
            slice::kept(&sizes, &slice::dropped_dims(&super::index_list::numbers(&sizes), dims)?)
        }
        "memref.reinterpret_cast" => Slice::of(f, maker)?.sizes,
        "tensor.splat" => return None,
        _ => shaped::sizes(f.ty(source), f.group(maker, size_group(f, maker)?))?,
    };
    Some(sizes.get(index)?.fold("the op that makes the value is given this size"))
}

/// Whether two tensors certainly have one size in a dim. A `?` in both types does not show that.
pub fn have_same_size(folder: &Folder, first: Value, second: Value, dim: usize) -> bool {
    let is_dim_of = |size: Option<Mixed>, tensor: Value| {
        let Some(Mixed::Dynamic(size)) = size else { return false };
        folder
            .defined_by(size, "tensor.dim")
            .is_some_and(|query| folder.operand(query, 0) == tensor && shaped::asked_dim(folder, query) == Some(dim))
    };

    let first_size = given_size(folder, first, dim);
    let second_size = given_size(folder, second, dim);
    first == second
        || first_size.is_some() && first_size == second_size
        || is_dim_of(first_size, second)
        || is_dim_of(second_size, first)
}

/// The size of a dim, if the type states it or the op that makes the value is given it.
fn given_size(ir: &Ir, value: Value, dim: usize) -> Option<Mixed> {
    let stated = *ir.ty(value).dims()?.get(dim)?;
    if stated != DYNAMIC {
        return Some(Mixed::Static(stated));
    }

    let maker = ir.defining_op(value)?;
    let sizes = shaped::sizes(ir.ty(value), ir.group(maker, size_group(ir, maker)?))?;
    Some(sizes.get(dim)?.known(ir))
}

/// The init that a result of a destination-style op takes its shape from.
pub fn tied_init(ir: &Ir, result: Value) -> Option<Value> {
    let ValueDef::Result(op, index) = ir.value_def(result) else { return None };
    ensure(ir.has_trait(op, "DestinationStyleOpInterface"))?;
    let inits = ["outputs", "inits", "init", "output", "dest", "base"]
        .iter()
        .map(|name| ir.group(op, name))
        .find(|inits| !inits.is_empty())?;
    inits.iter().copied().filter(|&init| ir.ty(init).is_tensor()).nth(index as usize)
}

fn dim_of_same_shape(r: &mut Rewriter, op: Op) -> Option<()> {
    let (value, index) = sides(r, op);
    let maker = r.defining_op(value)?;
    let source = match r.name(maker) {
        "tensor.cast" | "bufferization.to_tensor" | "bufferization.to_buffer" => *r.operands(maker).first()?,
        "memref.cast" => shaped::cast_source(r, value).filter(|&source| !r.ty(source).is_unranked())?,
        "bufferization.alloc_tensor" => r.named(maker, "copy")?,
        _ => tied_init(r, value)?,
    };
    let ty = r.ty(source);
    ensure(ty.shaped().is_some() && ty.rank() != Some(0))?;
    if ty.container() == r.ty(value).container() {
        r.set_operand(op, 0, source);
    } else {
        r.replace_by(op, &shaped::op_for(ty, "dim"), &[source, index], &[]);
    }
    Some(())
}

fn dim_of_reshape(r: &mut Rewriter, op: Op) -> Option<()> {
    let (value, index) = sides(r, op);
    let reshape = r.defined_by(value, &shaped::op_for(r.ty(value), "reshape"))?;
    let shape = r.operand(reshape, 1);
    let is_buffer = r.ty(shape).is_memref();
    if is_buffer {
        // The buffer may be written later, so it is read right after the reshape, where the index must be at hand.
        ensure(Dominance::default().is_available(r, index, reshape))?;
        r.position = Position::After(reshape);
    }
    let mut size =
        r.value(if is_buffer { "memref.load" } else { "tensor.extract" }, &[shape, index], r.ty(shape).element(), &[]);
    if !r.ty(size).is_index() {
        size = r.value("arith.index_cast", &[size], Type::index(), &[]);
    }
    r.replace(op, &[size]);
    Some(())
}
