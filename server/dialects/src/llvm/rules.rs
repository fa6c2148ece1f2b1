//! The rules of LLVM's instructions.

use super::instructions::DYNAMIC_INDEX;
use super::types::{Member, STRUCT, array_element, member};
use crate::Registry;
use crate::support::view::View;
use analysis::require;
use analysis::verify::{Anchor, Check, Finding};
use ir::{Code, Type};
use ods::Defined;
use ops::llvm::{Atomicrmw, Cmpxchg, Extractvalue, Fence, Getelementptr, Insertvalue, Load, Sext, Store, Zext};

const NOT_ATOMIC: &[&str] = &["not_atomic", "unordered"];
const RELEASING: &[&str] = &["release", "acq_rel"];
const ACQUIRING: &[&str] = &["acquire", "acq_rel"];

pub fn register(registry: &mut Registry) {
    registry.verifier([Sext::NAME, Zext::NAME], verify_extension);

    registry.verifier(Load::NAME, |view| refuse_orderings(view, Load::ORDERING, RELEASING));
    registry.verifier(Store::NAME, |view| refuse_orderings(view, Store::ORDERING, ACQUIRING));
    registry.verifier(Fence::NAME, verify_fence);
    registry.typed_verifier(verify_atomic_update);
    registry.verifier(Cmpxchg::NAME, verify_exchange);

    registry.typed_verifier(verify_element_pointer);
    registry.verifier(Extractvalue::NAME, |view| has_member_type(view, Extractvalue::RES));
    registry.verifier(Insertvalue::NAME, |view| has_member_type(view, Insertvalue::VALUE));
}

fn verify_extension(view: View) -> Check {
    let (from, to) = view.ends();
    let Some((from_width, to_width)) = from.element().width().zip(to.element().width()) else { return Ok(()) };

    require!(from.dims() == to.dims(), view.op, ShapeMismatch, "`{from}` and `{to}` must have the same shape");
    require!(to_width > from_width, view.op, TypeConstraint, "`{to}` must be wider than `{from}`");
    Ok(())
}

fn refuse_orderings(view: View, name: &'static str, refused: &[&str]) -> Check {
    let ordering = view.ir().enum_keywords(view.op, name).unwrap_or_default();
    let is_allowed = !refused.contains(&ordering.as_str());

    require!(is_allowed, view.op => Anchor::Attr(name), InvalidAttribute, "`{name}` cannot be `{ordering}` here");
    Ok(())
}

fn verify_fence(view: View) -> Check {
    refuse_orderings(view, Fence::ORDERING, NOT_ATOMIC)?;
    refuse_orderings(view, Fence::ORDERING, &["monotonic"])
}

fn verify_atomic_update(view: View, update: Atomicrmw) -> Check {
    let kind = update.bin_op(view.ir()).unwrap_or_default();
    let ty = update.val_type(view.ir());

    let (fits, wanted) =
        if kind.starts_with('f') { (ty.element().is_float(), "floats") } else { (ty.is_int(), "integers") };
    require!(
        fits || kind == "xchg" || !ty.is_exact(),
        view.op => view.anchor(Atomicrmw::VAL),
        TypeConstraint,
        "`{kind}` works on {wanted}, not on `{ty}`"
    );

    refuse_orderings(view, Atomicrmw::ORDERING, NOT_ATOMIC)
}

fn verify_exchange(view: View) -> Check {
    refuse_orderings(view, Cmpxchg::SUCCESS_ORDERING, NOT_ATOMIC)?;
    refuse_orderings(view, Cmpxchg::FAILURE_ORDERING, NOT_ATOMIC)?;
    refuse_orderings(view, Cmpxchg::FAILURE_ORDERING, RELEASING)
}

/// The first index steps over whole elements, and each further one goes into the type that the last one gave.
fn verify_element_pointer(view: View, pointer: Getelementptr) -> Check {
    let mut ty = pointer.elem_type(view.ir()).unwrap_or(Type::unknown());

    for &index in pointer.raw_constant_indices(view.ir()).unwrap_or_default().iter().skip(1) {
        // An index into an array or a vector may be dynamic, or out of bounds.
        if let Some(element) = array_element(ty).or(ty.is_vector().then(|| ty.element())) {
            ty = element;
            continue;
        }

        ty = match member(ty, index) {
            Member::Of(member) => member,
            Member::Absent => return Err(Finding::new(view.op, Code::ShapeMismatch, no_member(ty, index))),
            Member::Unknown => break,
        };
    }
    Ok(())
}

fn no_member(ty: Type, index: i64) -> String {
    match index {
        DYNAMIC_INDEX if ty.is(STRUCT) => format!("an index into `{ty}` must be a constant"),
        DYNAMIC_INDEX => format!("`{ty}` has no members"),
        _ => format!("`{ty}` has no member {index}"),
    }
}

fn has_member_type(view: View, part: &'static str) -> Check {
    let mut wanted = view.ty(Extractvalue::CONTAINER);

    for position in view.ints(Extractvalue::POSITION) {
        let Member::Of(member) = member(wanted, position) else { return Ok(()) };
        wanted = member;
    }
    view.has_type(part, wanted)
}
