//! Allocations, accesses and globals.

mod views;

use super::dma::DmaOperands;
use crate::Registry;
use crate::support::view::View;
use crate::support::{regions, rules};
use analysis::effects::own_effects;
use analysis::require;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use ir::{Attr, AttrKind, Code, DYNAMIC, Op, Traits, Type, counted};
use ods::{AttrForm, Defined, EnumDef};
use ops::TypedOp;
use ops::memref::{
    Alloc, Alloca, AllocaScope, AllocaScopeReturn, AssumeAlignment, AtomicRmw, AtomicYield, DistinctObjects, DmaStart,
    DmaWait, GenericAtomicRmw, GetGlobal, Global, Load, Prefetch, Realloc, Store,
};

pub fn register(registry: &mut Registry) {
    registry.verifier(Alloca::NAME, verify_allocation_scope);
    registry.verifier([Alloc::NAME, Alloca::NAME], verify_allocation);
    registry.verifier([AssumeAlignment::NAME, Global::NAME], verify_alignment);
    registry.verifier([Load::NAME, Store::NAME, Prefetch::NAME, AtomicRmw::NAME], verify_index_count);

    let verifiers = &mut registry.hooks.verifiers.ops;
    verifiers.add_typed(verify_alloca_scope);
    verifiers.add_typed(verify_realloc);
    verifiers.add_typed(verify_atomic_kind);
    verifiers.add_typed(verify_atomic_body);
    verifiers.add_typed(verify_atomic_yield);
    verifiers.add_typed(verify_dma_start);
    verifiers.add_typed(verify_dma_wait);
    verifiers.add_typed(verify_distinct_objects);
    verifiers.add_typed(verify_global);
    verifiers.add_typed(verify_get_global);

    views::register(registry);
}

fn verify_allocation_scope(view: View) -> Check {
    let ir = view.ir();
    let may_free = |around: Op| ir.has(around, Traits::UNKNOWN) || ir.has_trait(around, "AutomaticAllocationScope");

    let is_freed = ir.ancestors(view.op).any(may_free);
    require!(is_freed, view.op, Placement, "`memref.alloca` must stand in an op that frees it, such as a function");
    Ok(())
}

fn verify_allocation(view: View) -> Check {
    rules::dynamic_sizes(view.verifier, view.op, Alloc::DYNAMIC_SIZES)?;

    let ty = view.ty(Alloc::MEMREF);
    let Some(wanted) = symbol_count(ty) else { return Ok(()) };

    let found = view.count(Alloc::SYMBOL_OPERANDS);
    require!(wanted == found, view.op, Arity, "the layout of `{ty}` needs {}, not {found}", counted(wanted, "symbol"));
    Ok(())
}

/// The number of values that the layout takes at run time; `None` for the layout of a dialect.
fn symbol_count(ty: Type) -> Option<usize> {
    match ty.layout().map(Attr::kind) {
        None => Some(0),
        Some(AttrKind::Map(map)) if map.is_identity() => Some(0),
        Some(AttrKind::Map(map)) => Some(map.symbols),
        Some(AttrKind::Strided { strides, offset }) => {
            Some(strides.iter().chain([offset]).filter(|&&number| number == DYNAMIC).count())
        }
        Some(_) => None,
    }
}

fn verify_alloca_scope(verifier: &Verifier, scope: AllocaScope) -> Check {
    regions::verify_results(verifier, scope.op, AllocaScopeReturn::NAME)
}

fn verify_realloc(verifier: &Verifier, realloc: Realloc) -> Check {
    let source = realloc.source_type(verifier);
    let result = realloc.result_type(verifier);

    views::verify_identity_layouts(realloc.op, source, result)?;
    rules::same_memory_space(realloc.op, source, result)?;
    rules::same_element(realloc.op, source, result)?;
    rules::dynamic_sizes(verifier, realloc.op, Realloc::DYNAMIC_RESULT_SIZE)
}

fn verify_alignment(view: View) -> Check {
    let Some(alignment) = view.ir().int_attr(view.op, Global::ALIGNMENT) else { return Ok(()) };

    let is_power_of_two = alignment.count_ones() == 1;
    require!(is_power_of_two, view.op, InvalidAttribute, "the alignment must be a power of two, not {alignment}");
    Ok(())
}

fn verify_index_count(view: View) -> Check {
    rules::index_count(view.op, view.ty(Load::MEMREF), view.count(Load::INDICES))
}

/// The ways to combine two values, which `affine.parallel` shares with `memref.atomic_rmw`.
pub fn reduction_kinds() -> Option<&'static EnumDef> {
    let definition = ods::built_in().lookup(AtomicRmw::NAME)?.definition.as_deref()?;

    match &definition.attr(AtomicRmw::KIND)?.form {
        AttrForm::Keyword(cases) => Some(cases),
        _ => None,
    }
}

/// Checks that a kind of atomic update or reduction, such as `addf`, works on `ty`.
pub fn kind_fits(op: Op, kind: i64, ty: Type) -> Check {
    let Some(name) = reduction_kinds().and_then(|kinds| kinds.keywords(kind)) else { return Ok(()) };

    let fits = match name.as_str() {
        "assign" => true,
        name if name.ends_with('f') => ty.is_float(),
        _ => ty.is_int(),
    };
    require!(fits, op, TypeConstraint, "`{name}` does not work on `{ty}`");
    Ok(())
}

fn verify_atomic_kind(verifier: &Verifier, update: AtomicRmw) -> Check {
    let Some(kind) = verifier.int_attr(update.op, AtomicRmw::KIND) else { return Ok(()) };
    kind_fits(update.op, kind, update.value_type(verifier))
}

fn verify_atomic_body(verifier: &Verifier, update: GenericAtomicRmw) -> Check {
    regions::verify_arguments(verifier, update.op, 0, &[update.result_type(verifier)])?;

    for inner in verifier.walk(update.op).skip(1) {
        let name = verifier.name(inner);
        let is_quiet = own_effects(verifier, verifier.hooks, inner).is_none_or(|effects| effects.is_empty());
        require!(is_quiet, inner, Placement, "the body of an atomic update cannot touch memory, as `{name}` does");
    }
    Ok(())
}

fn verify_atomic_yield(verifier: &Verifier, terminator: AtomicYield) -> Check {
    let parent = verifier.parent(terminator.op);
    let Some(update) = parent.and_then(|parent| GenericAtomicRmw::cast(verifier, parent)) else { return Ok(()) };

    verifier.passes(terminator.op, 0..1, &[update.result_type(verifier)], "the update gives")
}

fn verify_dma_start(verifier: &Verifier, start: DmaStart) -> Check {
    let Some(DmaOperands { source, target, count, tag, stride }) = DmaOperands::of(verifier, start.op) else {
        let message = "expected a source, a target, a count and a tag, each memref with one index per dim, \
                       and perhaps a stride with its count";
        return Err(Finding::new(start.op, Code::Arity, message));
    };

    for &index in [source.indices, target.indices, &[count], tag.indices, stride].into_iter().flatten() {
        let ty = verifier.ty(index);
        require!(ty.is_index(), start.op => Anchor::Use(index), TypeConstraint, "expected an `index`, found `{ty}`");
    }
    Ok(())
}

fn verify_dma_wait(verifier: &Verifier, wait: DmaWait) -> Check {
    rules::index_count(wait.op, wait.tag_mem_ref_type(verifier), wait.tag_indices(verifier).len())
}

fn verify_distinct_objects(verifier: &Verifier, distinct: DistinctObjects) -> Check {
    let operand_types = verifier.operand_types(distinct.op);
    require!(!operand_types.is_empty(), distinct.op, Arity, "expected at least one operand");

    let keeps_types = Type::all_may_equal(&operand_types, &verifier.result_types(distinct.op));
    require!(keeps_types, distinct.op, TypeMismatch, "the results must have the types of the operands");
    Ok(())
}

fn verify_global(verifier: &Verifier, global: Global) -> Check {
    let Some(ty) = global.r#type(verifier) else { return Ok(()) };
    require!(ty.has_static_shape(), global.op, TypeConstraint, "a global needs a static shape, unlike `{ty}`");

    // A dialect's attribute may hold elements in a way that we cannot see.
    let Some(value) = global.initial_value(verifier) else { return Ok(()) };
    if value.as_dialect().is_some() || *value == Attr::unit() {
        return Ok(());
    }

    require!(
        value.ty().is_some_and(|found| found.dims() == ty.dims() && found.element().may_equal(ty.element())),
        global.op,
        InvalidAttribute,
        "the initial value must be `uninitialized`, or elements with the shape and type of `{ty}`"
    );
    Ok(())
}

fn verify_get_global(verifier: &Verifier, getter: GetGlobal) -> Check {
    let Some(symbol) = verifier.referenced(getter.op, GetGlobal::NAME_PART)? else { return Ok(()) };
    require!(
        verifier.is(symbol, Global::NAME),
        getter.op => Anchor::Attr(GetGlobal::NAME_PART),
        UndefinedSymbol,
        "the symbol is a `{}`, not a `memref.global`",
        verifier.name(symbol)
    );

    let Some(wanted) = Global::cast(verifier, symbol).and_then(|global| global.r#type(verifier)) else { return Ok(()) };
    let found = getter.result_type(verifier);
    if wanted.may_equal(found) {
        return Ok(());
    }

    let finding = Finding::new(getter.op, Code::TypeMismatch, format!("the global has type `{wanted}`, not `{found}`"));
    Err(finding.note(symbol, Anchor::Attr(Global::SYM_NAME), "the global"))
}
