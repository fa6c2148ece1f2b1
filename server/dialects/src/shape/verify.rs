//! The rules of shape computations. The dialect's own types can hold an error, which a result must be able to pass on.

use super::{SHAPE_TYPE, SIZE_TYPE};
use crate::Registry;
use crate::support::view::View;
use analysis::require;
use analysis::verify::{Anchor, Check, Verifier};
use ir::{Attr, Attrs, DYNAMIC, Op, Traits, Type, counted};
use ops::shape::{
    Add, AssumingAll, AssumingYield, Broadcast, ConstShape, CstrBroadcastable, Div, FunctionLibrary, GetExtent, Max,
    Meet, Min, Mul, NumElements, Rank, Reduce, ShapeOf, Yield,
};
use ops::{builtin, func};
use rustc_hash::FxHashSet;

/// The attribute that names the libraries of shape functions for a symbol table.
const LIBRARIES: &str = "shape.lib";

pub fn register(registry: &mut Registry) {
    let giving_sizes = [Add::NAME, Mul::NAME, Div::NAME, GetExtent::NAME, NumElements::NAME, Rank::NAME];
    registry.verifier(giving_sizes, |view| verify_passes_errors(view, SIZE_TYPE));
    registry.verifier([Broadcast::NAME, ShapeOf::NAME], |view| verify_passes_errors(view, SHAPE_TYPE));

    registry.verifier(AssumingAll::NAME, |view| verify_operand_count(view, 1));
    registry.verifier(CstrBroadcastable::NAME, |view| verify_operand_count(view, 2));

    registry.typed_verifier(verify_const_shape);
    registry.typed_verifier(verify_shape_of);
    registry.verifier([Max::NAME, Min::NAME], verify_max_or_min);
    registry.typed_verifier(verify_meet);
    registry.typed_verifier(verify_reduce);

    let verifiers = &mut registry.hooks.verifiers.ops;
    verifiers.add([Yield::NAME, AssumingYield::NAME], verify_yield);
    verifiers.add([builtin::Module::NAME, func::Func::NAME], verify_libraries);
}

fn holds_errors(ty: Type) -> bool {
    ty.as_dialect().is_some_and(|item| item.dialect() == "shape")
}

/// `wanted` names the type of the result that can hold an error.
fn verify_passes_errors(view: View, wanted: &str) -> Check {
    let found = view.ir().result_type(view.op);
    let may_get_error = view.ir().operand_types(view.op).into_iter().any(holds_errors);

    require!(
        found.is(wanted) || !may_get_error,
        view.op,
        TypeMismatch,
        "an operand may hold an error, so the result must be `!{wanted}`, not `{found}`"
    );
    Ok(())
}

fn verify_operand_count(view: View, least: usize) -> Check {
    let count = view.ir().operands(view.op).len();
    let wanted = counted(least, "operand");

    require!(count >= least, view.op, Arity, "`{}` needs at least {wanted}, not {count}", view.name());
    Ok(())
}

fn verify_const_shape(view: View, constant: ConstShape) -> Check {
    let rank = constant.shape(view.ir()).unwrap_or_default().len();
    if !constant.result_type(view.ir()).is_tensor() {
        return Ok(());
    }

    // The type may not hide the length behind a `?`.
    view.has_type(ConstShape::RESULT, Type::tensor(&[rank as i64], Type::index()))
}

fn verify_shape_of(view: View, shape_of: ShapeOf) -> Check {
    let rank = shape_of.arg_type(view.ir()).rank();
    view.has_shape(ShapeOf::RESULT, &[rank.map_or(DYNAMIC, |rank| rank as i64)])
}

fn verify_max_or_min(view: View) -> Check {
    let left = view.ty(Max::LHS);
    let wanted = if left == view.ty(Max::RHS) { left } else { Type::dialect(SIZE_TYPE) };
    view.has_type(Max::RESULT, wanted)
}

fn verify_meet(view: View, meet: Meet) -> Check {
    let is_size = |ty: Type| ty.is_index() || ty.is(SIZE_TYPE);
    let are_alike = is_size(meet.arg0_type(view.ir())) == is_size(meet.arg1_type(view.ir()));
    require!(are_alike, view.op, TypeMismatch, "the operands must both be sizes or both be shapes");

    // The only dim of an extent tensor is the rank.
    view.dims_agree(&[(Meet::ARG0, "r"), (Meet::ARG1, "r")])
}

/// The body takes the index of a dim, its extent, and the values so far.
fn verify_reduce(view: View, reduce: Reduce) -> Check {
    let Some((arguments, _)) = view.region_types(0) else { return Ok(()) };
    let extent = if reduce.shape_type(view.ir()).is(SHAPE_TYPE) { Type::dialect(SIZE_TYPE) } else { Type::index() };

    let mut wanted = vec![Type::index(), extent];
    wanted.extend(view.types(Reduce::INIT_VALS));
    view.types_agree("the body's arguments", &arguments, &wanted, Type::may_equal)
}

fn verify_yield(verifier: &Verifier, op: Op) -> Check {
    let Some(parent) = verifier.parent(op) else { return Ok(()) };
    if verifier.has(parent, Traits::UNKNOWN_OR_FOREIGN) {
        return Ok(());
    }

    let target = format!("`{}` gives", verifier.name(parent));
    verifier.passes(op, 0..verifier.operands(op).len(), &verifier.result_types(parent), &target)
}

/// Each op has its shape function in at most one of the libraries.
fn verify_libraries(verifier: &Verifier, op: Op) -> Check {
    let Some(attr) = verifier.attr(op, LIBRARIES) else { return Ok(()) };
    let anchor = Anchor::Attr(LIBRARIES);

    let is_symbol_table = verifier.has(op, Traits::SYMBOL_TABLE);
    require!(is_symbol_table, op => anchor, InvalidAttribute, "only a symbol table can have `{LIBRARIES}`");

    let mut mapped = FxHashSet::default();
    for reference in attr.as_array().unwrap_or(std::slice::from_ref(attr)) {
        let library = library_in(verifier, op, reference);
        require!(library.is_some(), op => anchor, UndefinedSymbol, "`{reference}` is no `{}`", FunctionLibrary::NAME);

        let mapping = library.and_then(|library| verifier.attr(library, FunctionLibrary::MAPPING)?.as_dictionary());
        for (name, _) in mapping.into_iter().flat_map(Attrs::iter) {
            require!(mapped.insert(name), op => anchor, InvalidAttribute, "two libraries have a function for `{name}`");
        }
    }
    Ok(())
}

fn library_in(verifier: &Verifier, table: Op, reference: &Attr) -> Option<Op> {
    // A reference is looked up in the table around the op that has it, so an op inside stands in.
    let inside = verifier.children(table).next()?;
    let target = verifier.symbol(inside, reference.as_symbol()?)?;

    (verifier.name(target) == FunctionLibrary::NAME).then_some(target)
}
