//! The rules of LLVM's instructions.

use super::instructions::DYNAMIC_INDEX;
use super::types::member;
use crate::prelude::*;
use crate::support::view::{View, rules};

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "llvm.sext llvm.zext" => extension,
        "llvm.atomicrmw" => atomic_update,
        "llvm.cmpxchg" => exchange,
        "llvm.getelementptr" => element_pointer,
        "llvm.load" => |o| refuses_orderings(o, "ordering", &["release", "acq_rel"]),
        "llvm.store" => |o| refuses_orderings(o, "ordering", &["acquire", "acq_rel"]),
        "llvm.fence" => |o| refuses_orderings(o, "ordering", &["not_atomic", "unordered", "monotonic"]),
        "llvm.extractvalue" => |o| has_member_type(o, "res"),
        "llvm.insertvalue" => |o| has_member_type(o, "value"),
    );
}

fn extension(o: View) -> Check {
    let (from, to) = o.ends();
    let (Some(narrow), Some(wide)) = (from.element().width(), to.element().width()) else { return Ok(()) };
    require!(from.dims() == to.dims(), o.op, ShapeMismatch, "`{from}` and `{to}` must have the same shape");
    require!(wide > narrow, o.op, TypeConstraint, "`{to}` must be wider than `{from}`");
    Ok(())
}

fn refuses_orderings(o: View, name: &'static str, refused: &[&str]) -> Check {
    let ordering = o.verifier.enum_keywords(o.op, name).unwrap_or_default();
    require!(!refused.contains(&ordering.as_str()), o.op => Anchor::Attr(name), InvalidAttribute, "`{name}` cannot be `{ordering}` here");
    Ok(())
}

const NOT_ATOMIC: &[&str] = &["not_atomic", "unordered"];

fn atomic_update(o: View) -> Check {
    let (kind, ty) = (o.verifier.enum_keywords(o.op, "bin_op").unwrap_or_default(), o.ty("val"));
    let (fits, wanted) =
        if kind.starts_with('f') { (ty.element().is_float(), "floats") } else { (ty.is_int(), "integers") };
    require!(fits || kind == "xchg" || !ty.is_exact(), o.op => o.anchor("val"), TypeConstraint, "`{kind}` works on {wanted}, not on `{ty}`");
    refuses_orderings(o, "ordering", NOT_ATOMIC)
}

fn exchange(o: View) -> Check {
    refuses_orderings(o, "success_ordering", NOT_ATOMIC)?;
    refuses_orderings(o, "failure_ordering", &[NOT_ATOMIC, &["release", "acq_rel"]].concat())
}

/// The first index steps over whole elements, and each further one goes into the type that the last one gave.
fn element_pointer(o: View) -> Check {
    let mut ty = o.verifier.attr(o.op, "elem_type").and_then(Attr::as_type).unwrap_or(Type::unknown());
    for index in o.ints("rawConstantIndices").into_iter().skip(1) {
        ty = match member(ty, index) {
            _ if ty.is("llvm.array") => ty.type_param("element").unwrap_or(Type::unknown()),
            _ if ty.is_vector() => ty.element(),
            Some(Some(member)) => member,
            None => break,
            Some(None) => {
                let message = match index {
                    DYNAMIC_INDEX if ty.is("llvm.struct") => format!("an index into `{ty}` must be a constant"),
                    DYNAMIC_INDEX => format!("`{ty}` has no members"),
                    _ => format!("`{ty}` has no member {index}"),
                };
                return Err(Finding::new(o.op, Code::ShapeMismatch, message));
            }
        };
    }
    Ok(())
}

fn has_member_type(o: View, part: &'static str) -> Check {
    let wanted = o.ints("position").into_iter().try_fold(o.ty("container"), |ty, position| member(ty, position)?);
    wanted.map_or(Ok(()), |wanted| o.has_type(part, wanted))
}
