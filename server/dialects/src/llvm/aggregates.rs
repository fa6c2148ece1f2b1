//! The values of structs and arrays, each held as an array attribute of its members.

use super::types::{ARRAY, Member, STRUCT, member};
use crate::Registry;
use crate::support::rewriting::{boolean, ensure};
use crate::ub::fold::poison;
use analysis::execution::PoisonRule;
use analysis::fold::{Fold, Folder, uniform};
use ir::{Attr, Attrs, DialectItem, Int, Op, Scalar, Type, limits};
use num_bigint::BigInt;
use ops::llvm::{self, Extractvalue, Insertvalue, MlirPoison, MlirUndef, MlirZero};

type Operation = fn(BigInt, BigInt) -> BigInt;

/// The ops that give a result and whether it overflowed, each with whether it reads its operands as signed.
const WITH_OVERFLOW: [(&str, bool, Operation); 6] = [
    (llvm::IntrSaddWithOverflow::NAME, true, |left, right| left + right),
    (llvm::IntrUaddWithOverflow::NAME, false, |left, right| left + right),
    (llvm::IntrSsubWithOverflow::NAME, true, |left, right| left - right),
    (llvm::IntrUsubWithOverflow::NAME, false, |left, right| left - right),
    (llvm::IntrSmulWithOverflow::NAME, true, |left, right| left * right),
    (llvm::IntrUmulWithOverflow::NAME, false, |left, right| left * right),
];

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.indefinite.push(undef());
    semantics.poison_rules.add([Extractvalue::NAME, Insertvalue::NAME], PoisonRule::Accepts);

    let evaluators = &mut registry.hooks.folders.evaluators;
    evaluators.add(MlirPoison::NAME, |_, _| Some(Fold::computed(poison())));
    evaluators.add(MlirUndef::NAME, |_, _| Some(Fold::computed(undef())));
    evaluators.add(MlirZero::NAME, |folder, op| {
        zero(folder.result_type(op), &mut { limits::SHOWN_ELEMENTS }).map(Fold::computed)
    });
    evaluators.add_typed(extract_value);
    evaluators.add_typed(insert_value);

    for (name, is_signed, operation) in WITH_OVERFLOW {
        evaluators.add(name, move |folder, op| with_overflow(folder, op, is_signed, operation));
    }
}

/// `#llvm.undef`, which stands for the result of `llvm.mlir.undef` as `#ub.poison` does for that of `ub.poison`.
fn undef() -> Attr {
    let name = MlirUndef::NAME.replace("mlir.", "");
    Attr::dialect(DialectItem::exact(&name, name.clone(), Attrs::default()))
}

fn member_types(ty: Type) -> impl Iterator<Item = Type> {
    (0..).map_while(move |position| if let Member::Of(member) = member(ty, position) { Some(member) } else { None })
}

/// `room` is the number of members that may still be made.
fn zero(ty: Type, room: &mut usize) -> Option<Attr> {
    *room = room.checked_sub(1)?;
    if !ty.is(ARRAY) && !ty.is(STRUCT) {
        return uniform(ty, 0);
    }

    ensure(!matches!(member(ty, 0), Member::Unknown))?;
    let members: Vec<Attr> = member_types(ty).map(|member| zero(member, room)).collect::<Option<_>>()?;
    Some(Attr::array(members))
}

/// Each member of an indefinite aggregate is as indefinite.
fn members(folder: &Folder, aggregate: &Attr, ty: Type) -> Option<Vec<Attr>> {
    let length = ty.param("length").and_then(Attr::as_i64).unwrap_or_else(|| member_types(ty).count() as i64);
    folder.afford_steps(&[length])?;

    if folder.hooks.semantics.indefinite.contains(aggregate) {
        return Some(vec![aggregate.clone(); length as usize]);
    }

    // A constant op may spell a member in another type than it has.
    let members = aggregate.as_array().filter(|members| members.len() as i64 == length)?;
    let has_type = |(member, ty): (&Attr, Type)| member.ty().is_none_or(|own| own == ty);
    members.iter().zip(member_types(ty)).all(has_type).then(|| members.to_vec())
}

/// `extractvalue {1, {2, 3}}[1, 0]` → `2`
fn extract_value(folder: &Folder, extract: Extractvalue) -> Option<Fold> {
    let mut value = folder.constant(extract.container(folder))?;
    let mut ty = extract.container_type(folder);

    for &position in extract.position(folder)? {
        value = members(folder, &value, ty)?.get(position as usize)?.clone();
        ty = member_types(ty).nth(position as usize)?;
    }
    Some(Fold::computed(value))
}

/// `insertvalue 7, {1, 2}[1]` → `{1, 7}`
fn insert_value(folder: &Folder, insert: Insertvalue) -> Option<Fold> {
    let container = folder.constant(insert.container(folder))?;
    let value = folder.constant(insert.value(folder))?;

    replaced(folder, &container, insert.container_type(folder), insert.position(folder)?, value).map(Fold::computed)
}

fn replaced(folder: &Folder, aggregate: &Attr, ty: Type, path: &[i64], value: Attr) -> Option<Attr> {
    let Some((&position, rest)) = path.split_first() else { return Some(value) };

    let mut members = members(folder, aggregate, ty)?;
    let member = members.get_mut(position as usize)?;
    *member = replaced(folder, member, member_types(ty).nth(position as usize)?, rest, value)?;
    Some(Attr::array(members))
}

/// `sadd.with.overflow(127, 1) : i8` → `{-128, true}`
fn with_overflow(folder: &Folder, op: Op, is_signed: bool, operation: Operation) -> Option<Fold> {
    let types: Vec<Type> = member_types(folder.result_type(op)).collect();
    let &[sum_type, flag_type] = types.as_slice() else { return None };
    let width = sum_type.element().width()?;

    let read = |operand: &Scalar| operand.as_int().map(if is_signed { Int::signed } else { Int::unsigned });
    let whole = |operands: &[Scalar]| Some(operation(read(&operands[0])?, read(&operands[1])?));
    let fit = if is_signed { Int::exact_signed } else { Int::exact_unsigned };

    let operands = folder.operands(op);
    let wrapped =
        folder.map(operands, sum_type, |operands| Some(Scalar::Int(Int::from_big(width, whole(operands)?))))?;
    let overflows =
        folder.map(operands, flag_type, |operands| Some(boolean(fit(width, whole(operands)?).is_none())))?;
    Some(Fold::computed(Attr::array([wrapped, overflows])))
}
