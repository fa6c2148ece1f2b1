//! The folds of `index`. Its width is the target's, so a fold must give the same for 32 and for 64 bits.

use crate::support::rewriting::*;
use crate::support::scalar as compute;
use crate::support::scalar::{holds, holds_for_ints};

const BINARY: &str = "index.add index.sub index.mul index.divs index.divu index.ceildivs index.ceildivu index.floordivs
    index.rems index.remu index.maxs index.maxu index.mins index.minu index.shl index.shrs index.shru index.and
    index.or index.xor";

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert("index", |value, ty| {
        let name = if ty == Type::i1() { "index.bool.constant" } else { ty.is_index().then_some("index.constant")? };
        (value.ty() == Some(ty)).then(|| constant_op(name, "value", value, ty))
    });
    folders.ops.add(BINARY, binary);
    folders.ops.add("index.add index.sub index.mul", |f, op| {
        let (x, constant) = sides(f, op);
        match (mnemonic(f, op), f.index(constant)?) {
            ("add", 0) => Some(Fold::value(x, "x + 0 = x")),
            ("sub", 0) => Some(Fold::value(x, "x - 0 = x")),
            ("mul", 1) => Some(Fold::value(x, "x * 1 = x")),
            ("mul", 0) => Some(Fold::constant(Attr::index(0), "x * 0 = 0")),
            _ => None,
        }
    });
    folders.ops.add("index.casts index.castu", cast);
    folders.ops.add("index.cmp", compare);
}

fn binary(f: &Folder, op: Op) -> Option<Fold> {
    elementwise(f, op, |x| {
        let (name, a, b) = (format!("{}i", mnemonic(f, op)), x[0].as_int()?, x[1].as_int()?);
        let wide = compute::integers(&name, a, b)?;
        let narrow = compute::integers(&name, &a.resize_signed(32), &b.resize_signed(32))?;
        (wide.resize_signed(32) == narrow).then_some(Scalar::Int(wide))
    })
}

fn cast(f: &Folder, op: Op) -> Option<Fold> {
    let (ty, resize) =
        (f.result_type(op), if f.is(op, "index.casts") { Int::resize_signed } else { Int::resize_unsigned });
    // The dialect has constants of no other types.
    ensure(ty.is_index() || ty == Type::i1() || f.is_evaluating())?;
    elementwise(f, op, |x| {
        let (int, width) = (x[0].as_int()?, ty.element().width()?);
        let wide = resize(int, width);
        (ty.element().is_index() || wide == resize(&int.resize_signed(32), width)).then_some(Scalar::Int(wide))
    })
}

fn compare(f: &Folder, op: Op) -> Option<Fold> {
    let (predicate, (a, b)) = (f.enum_keywords(op, "pred")?, sides(f, op));
    if a == b {
        let value = Attr::bool(holds(&predicate, std::cmp::Ordering::Equal));
        return Some(Fold::constant(value, "a value is compared with itself"));
    }
    let bound = f.int(b)?;
    let at_width = |width: u32| {
        let bound = bound.resize_signed(width);
        if let Some(left) = f.int(a) {
            return Some(holds_for_ints(&predicate, &left.resize_signed(width), &bound));
        }
        let clamp =
            f.defining_op(a).filter(|&clamp| f.kind(clamp).dialect() == "index" && f.operands(clamp).len() == 2)?;
        let limit = f.int(f.operand(clamp, 1))?.resize_signed(width);
        let (sign, far) = match mnemonic(f, clamp) {
            "maxs" => ("s", Int::signed_max(width)),
            "mins" => ("s", Int::signed_min(width)),
            "maxu" => ("u", Int::new(width, -1)),
            "minu" => ("u", Int::new(width, 0)),
            _ => return None,
        };
        let at_both_ends = |predicate: &str| {
            Some(holds_for_ints(predicate, &limit, &bound))
                .filter(|&near| near == holds_for_ints(predicate, &far, &bound))
        };
        if predicate.starts_with(sign) {
            return at_both_ends(&predicate);
        }
        let is_outside = ["lt", "gt"].iter().any(|relation| at_both_ends(&format!("{sign}{relation}")) == Some(true));
        (is_outside && predicate.len() == 2).then_some(predicate == "ne")
    };
    let value = at_width(64).filter(|&wide| at_width(32) == Some(wide))?;
    Some(Fold::constant(Attr::bool(value), "it holds for every value that the operands can have"))
}
