//! Checks what an op's definition says of the types of several of its parts.

use super::{Anchor, Check, Verifier};
use crate::require;
use ir::{Attr, Op, Type, counted};
use ods::{Arity, Aspect, Defined, OpDef, Relation, Slot, Transform};
use smallvec::SmallVec;

/// An operand, a result or a typed attribute.
#[derive(Clone, Copy)]
struct Part {
    slot: Slot,
    ty: Type,
    anchor: Anchor,
}

struct Related<'a> {
    verifier: &'a Verifier<'a>,
    op: Op,
    definition: &'a OpDef,
}

pub fn check(verifier: &Verifier, op: Op, definition: &OpDef) -> Check {
    let related = Related { verifier, op, definition };

    for relation in &definition.relations {
        match relation {
            Relation::Same(aspect, slots) => related.check_same(*aspect, slots)?,
            Relation::Derived(from, to, transform) => related.check_derived(*from, *to, transform)?,
            Relation::Holds(slot, rule) => {
                let name = definition.slot_name(*slot);
                for Part { ty, anchor, .. } in related.parts(*slot) {
                    let fits = !rule.rejects_type(ty);
                    require!(fits, op => anchor, TypeConstraint, "`{name}` must be {rule}, but has type `{ty}`");
                }
            }
        }
    }
    Ok(())
}

impl Related<'_> {
    fn parts(&self, slot: Slot) -> SmallVec<[Part; 2]> {
        let ir = self.verifier.ir;

        if let Slot::Attr(index) = slot {
            let ty = ir.attr(self.op, &self.definition.attrs[index].name).and_then(Attr::ty);
            return ty.map(|ty| Part { slot, ty, anchor: Anchor::Name }).into_iter().collect();
        }

        let values = ir.slot_values(self.op, slot).iter();
        values.map(|&value| Part { slot, ty: ir.ty(value), anchor: Anchor::Use(value) }).collect()
    }

    fn check_same(&self, aspect: Aspect, slots: &[Slot]) -> Check {
        let is_list = |&slot: &Slot| self.definition.group(slot).is_some_and(|group| group.arity == Arity::Many);
        if aspect != Aspect::Type || !slots.iter().all(is_list) {
            return self.check_alike(aspect, slots.iter().flat_map(|&slot| self.parts(slot)));
        }

        // Lists are compared place by place.
        let lists: Vec<_> = slots.iter().map(|&slot| self.parts(slot)).collect();
        let longest = lists.iter().map(SmallVec::len).max().unwrap_or(0);
        (0..longest)
            .try_for_each(|place| self.check_alike(aspect, lists.iter().filter_map(|list| list.get(place).copied())))
    }

    fn check_alike(&self, aspect: Aspect, mut parts: impl Iterator<Item = Part>) -> Check {
        let Some(first) = parts.next() else { return Ok(()) };

        for other in parts {
            require!(
                !aspect.differs(first.ty, other.ty),
                self.op => other.anchor,
                TypeMismatch,
                "`{}` and `{}` must have the same {}, but are `{}` and `{}`",
                self.definition.slot_name(first.slot),
                self.definition.slot_name(other.slot),
                aspect.noun(),
                first.ty,
                other.ty
            );
        }
        Ok(())
    }

    fn check_derived(&self, from: Slot, to: Slot, transform: &Transform) -> Check {
        let Some(source) = self.parts(from).first().map(|part| part.ty) else { return Ok(()) };
        // What follows from a dialect's type is for that dialect to say.
        if source.as_dialect().is_some() {
            return Ok(());
        }
        let Some(wanted) = transform.apply(source) else { return Ok(()) };

        let name = self.definition.slot_name(to);
        let found = self.parts(to);
        let gives_count = matches!(transform, Transform::Inputs | Transform::Results | Transform::EachElement);
        require!(
            !gives_count || found.len() == wanted.len(),
            self.op,
            Arity,
            "`{source}` calls for {} in `{name}`, not {}",
            counted(wanted.len(), "value"),
            found.len()
        );

        for (Part { ty, anchor, .. }, wanted) in found.into_iter().zip(wanted) {
            require!(
                ty.may_equal(wanted),
                self.op => anchor,
                TypeMismatch,
                "`{name}` must be `{wanted}` to go with `{source}`, but is `{ty}`"
            );
        }
        Ok(())
    }
}
