//! Allocations, accesses and globals.

mod views;

use super::syntax::dma_operands;
use crate::prelude::*;
use crate::support::{regions, rules};

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    ops.add("memref.alloca", allocation_scope);
    ops.add("memref.alloc memref.alloca", allocation);
    ops.add("memref.alloca_scope", |v, op| regions::verify_results(v, op, "memref.alloca_scope.return"));
    ops.add("memref.realloc", realloc);
    ops.add("memref.assume_alignment memref.global", alignment);
    ops.add("memref.load memref.store memref.prefetch memref.atomic_rmw", |v, op| {
        rules::index_count(op, v.named_type(op, "memref").unwrap_or(Type::unknown()), v.group(op, "indices").len())
    });
    ops.add("memref.atomic_rmw", atomic_kind);
    ops.add("memref.generic_atomic_rmw", atomic_body);
    ops.add("memref.atomic_yield", |v, op| {
        let parent = v.parent(op).filter(|&parent| v.is(parent, "memref.generic_atomic_rmw"));
        parent.map_or(Ok(()), |parent| v.passes(op, 0..1, &v.result_types(parent), "the update gives"))
    });
    ops.add("memref.dma_start", dma_start);
    ops.add("memref.dma_wait", |v, op| rules::index_count(op, v.operand_type(op, 0), v.group(op, "tagIndices").len()));
    ops.add("memref.distinct_objects", distinct_objects);
    ops.add("memref.global", global);
    ops.add("memref.get_global", get_global);
    views::register(registry);
}

fn allocation_scope(v: &Verifier, op: Op) -> Check {
    let frees = |around: Op| v.has(around, Traits::UNKNOWN) || v.has_trait(around, "AutomaticAllocationScope");
    require!(
        v.ancestors(op).any(frees),
        op,
        Placement,
        "`memref.alloca` must stand in an op that frees it, such as a function"
    );
    Ok(())
}

fn allocation(v: &Verifier, op: Op) -> Check {
    rules::dynamic_sizes(v, op, "dynamicSizes")?;
    let (ty, count) = (v.result_type(op), v.group(op, "symbolOperands").len());
    let wanted = match ty.layout().map(Attr::kind) {
        None => 0,
        Some(AttrKind::Map(map)) => {
            if map.is_identity() {
                0
            } else {
                map.symbols
            }
        }
        Some(AttrKind::Strided { strides, offset }) => {
            strides.iter().chain([offset]).filter(|&&number| number == DYNAMIC).count()
        }
        Some(_) => count,
    };
    require!(wanted == count, op, Arity, "the layout of `{ty}` needs {}, not {count}", counted(wanted, "symbol"));
    Ok(())
}

fn realloc(v: &Verifier, op: Op) -> Check {
    let (source, result) = (v.operand_type(op, 0), v.result_type(op));
    views::identity_layouts(op, &[source, result])?;
    rules::same_memory_space(op, source, result)?;
    rules::same_element(op, source, result)?;
    rules::dynamic_sizes(v, op, "dynamicResultSize")
}

fn alignment(v: &Verifier, op: Op) -> Check {
    let alignment = v.int_attr(op, "alignment").unwrap_or(1);
    require!(
        alignment.count_ones() == 1,
        op,
        InvalidAttribute,
        "the alignment must be a power of two, not {alignment}"
    );
    Ok(())
}

/// Checks that a kind of atomic update or reduction, such as `addf`, works on `ty`.
pub fn kind_fits(op: Op, kind: i64, ty: Type) -> Check {
    let name = reduction_kinds().and_then(|kinds| kinds.keywords(kind)).unwrap_or_default();
    let fits = match name.as_str() {
        "assign" | "" => true,
        name if name.ends_with('f') => ty.is_float(),
        _ => ty.is_int(),
    };
    require!(fits, op, TypeConstraint, "`{name}` does not work on `{ty}`");
    Ok(())
}

fn atomic_kind(v: &Verifier, op: Op) -> Check {
    v.int_attr(op, "kind").map_or(Ok(()), |kind| kind_fits(op, kind, v.operand_type(op, 0)))
}

fn atomic_body(v: &Verifier, op: Op) -> Check {
    regions::verify_arguments(v, op, 0, &v.result_types(op))?;
    for inner in v.walk(op).skip(1) {
        let is_quiet = analysis::effects::own_effects(v, v.hooks, inner).is_none_or(|effects| effects.is_empty());
        require!(
            is_quiet,
            inner,
            Placement,
            "the body of an atomic update cannot touch memory, as `{}` does",
            v.name(inner)
        );
    }
    Ok(())
}

fn dma_start(v: &Verifier, op: Op) -> Check {
    let complaint = "expected a source, a target, a count and a tag, each memref with one index per dim, and perhaps a stride with its count";
    let [source, target, count, tag, stride] =
        dma_operands(v, op).ok_or_else(|| Finding::new(op, Code::Arity, complaint))?;
    for &index in [&source[1..], &target[1..], count, &tag[1..], stride].into_iter().flatten() {
        require!(v.ty(index).is_index(), op => Anchor::Use(index), TypeConstraint, "expected an `index`, found `{}`", v.ty(index));
    }
    Ok(())
}

fn distinct_objects(v: &Verifier, op: Op) -> Check {
    require!(!v.operands(op).is_empty(), op, Arity, "expected at least one operand");
    require!(
        Type::all_may_equal(&v.operand_types(op), &v.result_types(op)),
        op,
        TypeMismatch,
        "the results must have the types of the operands"
    );
    Ok(())
}

fn global(v: &Verifier, op: Op) -> Check {
    let Some(ty) = v.attr(op, "type").and_then(Attr::as_type) else { return Ok(()) };
    require!(ty.has_static_shape(), op, TypeConstraint, "a global needs a static shape, unlike `{ty}`");
    let Some(value) =
        v.attr(op, "initial_value").filter(|value| value.as_dialect().is_none() && **value != Attr::unit())
    else {
        return Ok(());
    };
    let fits = value.ty().is_some_and(|found| found.dims() == ty.dims() && found.element().may_equal(ty.element()));
    require!(
        fits,
        op,
        InvalidAttribute,
        "the initial value must be `uninitialized`, or elements with the shape and type of `{ty}`"
    );
    Ok(())
}

fn get_global(v: &Verifier, op: Op) -> Check {
    let Some(global) = v.referenced(op, "name")? else { return Ok(()) };
    require!(v.is(global, "memref.global"), op => Anchor::Attr("name"), UndefinedSymbol, "the symbol is a `{}`, not a `memref.global`", v.name(global));
    let (wanted, found) =
        (v.attr(global, "type").and_then(Attr::as_type).unwrap_or(Type::unknown()), v.result_type(op));
    if wanted.may_equal(found) {
        return Ok(());
    }
    let finding = Finding::new(op, Code::TypeMismatch, format!("the global has type `{wanted}`, not `{found}`"));
    Err(finding.note(global, Anchor::Attr("sym_name"), "the global"))
}

/// The ways to combine two values, which `affine.parallel` shares with `memref.atomic_rmw`.
pub fn reduction_kinds() -> Option<&'static ods::EnumDef> {
    let def: &ods::OpDef = ods::built_in().lookup("memref.atomic_rmw")?.definition.as_deref()?;
    if let ods::AttrForm::Keyword(cases) = &def.attr("kind")?.form { Some(cases) } else { None }
}
