//! The dialects of processors and of their pointers, which need little beyond the table.

use crate::prelude::*;
use crate::support::directives::{Arguments, names};
use crate::support::index_list;
use crate::support::view::{View, rules};
use asm::{Error, Parts};

/// The lanes of SVE's widest predicate, per unit of `vscale`.
const PREDICATE_LANES: i64 = 16;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.directive("amdgpu.MNKDimensionList", parse_product_size, print_product_size);
    syntax.directive(
        "xegpu.OptionalDynamicIndexList",
        |p, parts, arguments| if p.at("[") { index_list::parse_directive(p, parts, arguments) } else { Ok(()) },
        |p, op, arguments| {
            p.ir.attr(op, arguments[1].name()).map_or(Some(()), |_| index_list::print_directive(p, op, arguments))
        },
    );
    syntax.infer("arm_sve.convert_to_svbool", |_, parts| parts.set_type("result", widest(parts.ty("source")?)?));
    syntax.infer("arm_sve.convert_from_svbool", |_, parts| parts.set_type("source", widest(parts.ty("result")?)?));
    syntax.infer("x86vector.avx512.mask.rndscale", |_, parts| parts.set_type("imm", mask_of(parts.ty("dst")?)?));
    syntax.infer("x86vector.avx512.mask.scalef", |_, parts| parts.set_type("k", mask_of(parts.ty("dst")?)?));
    syntax.infer("x86vector.avx512.mask.compress", |_, parts| {
        parts.set_type("k", parts.ty("dst")?.with_element(Type::i1()))
    });
    syntax.infer("x86vector.avx512.vp2intersect", |_, parts| {
        let mask = parts.ty("a")?.with_element(Type::i1());
        parts.set_type("k1", mask).and_then(|()| parts.set_type("k2", mask))
    });
    syntax.infer("ptr.ptr_add", |_, parts| {
        let (base, offset) = (parts.ty("base")?, parts.ty("offset")?);
        parts.set_type("result", if base.shaped().is_some() { base } else { offset.with_element(base) })
    });
    rules!(registry, "arm_neon.2d.sdot" => |op: View| {
        op.has_shape("a", &[DYNAMIC])?;
        op.has_shape("b", &[op.dim("a", 0), 4])
    });
}

fn widest(predicate: Type) -> Result<Type> {
    let (_, leading) = predicate.dims().and_then(<[i64]>::split_last).ok_or(Error::Unsupported)?;
    Ok(predicate.with_dims(&[leading, &[PREDICATE_LANES]].concat()))
}

/// An integer with a bit for each lane.
fn mask_of(vector: Type) -> Result<Type> {
    let lanes = vector.element_count().filter(|&lanes| lanes <= 64);
    lanes.map(|lanes| Type::int(lanes as u32)).ok_or(Error::Unsupported)
}

/// `16x16x4`.
fn parse_product_size(p: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    // Until MLIR 22 the sizes stood in the dictionary.
    let sizes = if p.at_integer() { p.separated_dims()? } else { return Err(Error::Unsupported) };
    let sizes: [i64; 3] =
        sizes.try_into().map_err(|_| p.op_error(Code::Syntax, "expected three sizes, as in `4x4x1`"))?;
    names::<3>(arguments)
        .into_iter()
        .zip(sizes)
        .for_each(|(name, size)| p.set_attr(name, Attr::int(Type::i32(), size)));
    Ok(())
}

fn print_product_size(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [m, n, k] = names(arguments).map(|name| p.ir.int_attr(op, name));
    p.text(format_args!("{}x{}x{}", m?, n?, k?));
    Some(())
}
