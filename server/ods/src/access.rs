//! Reaches an op's operands, results and attributes by the names in its definition.

use crate::Ir;
use crate::{Arity, OpDef, Slot, ValueGroup};
use ir::{Attr, Op, Type, Value};
use smallvec::SmallVec;
use std::ops::Range;

pub const OPERAND_SEGMENTS: &str = "operandSegmentSizes";
pub const RESULT_SEGMENTS: &str = "resultSegmentSizes";

type Ranges = SmallVec<[Range<usize>; 6]>;

/// Which of `count` values belong to each group; `None` if they do not fit. Without `sizes`, the groups of variable
/// length share the spare values evenly.
pub fn split_groups(groups: &[ValueGroup], count: usize, sizes: Option<&[i64]>) -> Option<Ranges> {
    let variable = groups.iter().filter(|group| group.arity != Arity::One).count();
    let spare = count.checked_sub(groups.len() - variable)?;
    let share = if variable > 1 { spare / variable } else { spare };
    let (mut ranges, mut end) = (Ranges::new(), 0usize);
    for (index, group) in groups.iter().enumerate() {
        let length = match sizes {
            Some(sizes) => usize::try_from(*sizes.get(index)?).ok()?,
            None if group.arity == Arity::One => 1,
            None => share,
        };
        if group.arity != Arity::Many && length > 1 || group.arity == Arity::One && length == 0 {
            return None;
        }
        ranges.push(end..end.checked_add(length)?);
        end += length;
    }
    (end == count && sizes.is_none_or(|sizes| sizes.len() == groups.len())).then_some(ranges)
}

/// Every accessor gives nothing for an op that has no such part or does not fit its definition.
pub trait Defined {
    fn def(&self, op: Op) -> Option<&'static OpDef>;
    fn has_trait(&self, op: Op, name: &str) -> bool;
    fn operand_ranges(&self, op: Op) -> Option<Ranges>;
    fn result_ranges(&self, op: Op) -> Option<Ranges>;
    /// The positions of a named group among the op's operands.
    fn operand_range(&self, op: Op, name: &str) -> Range<usize>;
    fn slot_values(&self, op: Op, slot: Slot) -> &[Value];
    /// The operands or results of that name.
    fn group(&self, op: Op, name: &str) -> &[Value];
    /// The first operand or result of that name.
    fn named(&self, op: Op, name: &str) -> Option<Value>;
    fn named_type(&self, op: Op, name: &str) -> Option<Type>;
    fn attr_or_default(&self, op: Op, name: &str) -> Option<Attr>;
    /// The keywords of an enum attribute or its default, whether it is stored as an integer or a dialect attribute.
    fn enum_keywords(&self, op: Op, name: &str) -> Option<String>;
    /// Replaces the operands of that name, and keeps the segment sizes in step.
    fn set_group(&mut self, op: Op, name: &str, values: &[Value]);
}

fn sizes<'a>(ir: &'a Ir, op: Op, def: &OpDef, name: &str) -> Option<&'a [i64]> {
    ir.attr(op, name).filter(|_| def.is_property(name))?.as_dense_array()
}

impl Defined for Ir {
    fn def(&self, op: Op) -> Option<&'static OpDef> {
        self.kind(op).definition.as_deref()
    }

    fn has_trait(&self, op: Op, name: &str) -> bool {
        self.def(op).is_some_and(|def| def.has_trait(name))
    }

    fn operand_ranges(&self, op: Op) -> Option<Ranges> {
        let def = self.def(op)?;
        split_groups(&def.operands, self.operands(op).len(), sizes(self, op, def, OPERAND_SEGMENTS))
    }

    fn result_ranges(&self, op: Op) -> Option<Ranges> {
        let def = self.def(op)?;
        split_groups(&def.results, self.results(op).len(), sizes(self, op, def, RESULT_SEGMENTS))
    }

    fn operand_range(&self, op: Op, name: &str) -> Range<usize> {
        match (self.def(op).and_then(|def| def.slot(name)), self.operand_ranges(op)) {
            (Some(Slot::Operand(index)), Some(ranges)) => ranges[index].clone(),
            _ => 0..0,
        }
    }

    fn slot_values(&self, op: Op, slot: Slot) -> &[Value] {
        let (values, ranges, index) = match slot {
            Slot::Operand(index) => (self.operands(op), self.operand_ranges(op), index),
            Slot::Result(index) => (self.results(op), self.result_ranges(op), index),
            _ => return &[],
        };
        ranges.map_or(&[], |ranges| &values[ranges[index].clone()])
    }

    fn group(&self, op: Op, name: &str) -> &[Value] {
        self.def(op).and_then(|def| def.slot(name)).map_or(&[], |slot| self.slot_values(op, slot))
    }

    fn named(&self, op: Op, name: &str) -> Option<Value> {
        self.group(op, name).first().copied()
    }

    fn named_type(&self, op: Op, name: &str) -> Option<Type> {
        self.named(op, name).map(|value| self.ty(value))
    }

    fn attr_or_default(&self, op: Op, name: &str) -> Option<Attr> {
        self.attr(op, name).cloned().or_else(|| self.def(op)?.attr(name)?.default_value(self.dialects()))
    }

    fn enum_keywords(&self, op: Op, name: &str) -> Option<String> {
        let attr = self.attr_or_default(op, name)?;
        match &self.def(op)?.attr(name)?.form {
            crate::AttrForm::Keyword(cases) | crate::AttrForm::Named(_, cases) => cases.keywords(attr.as_i64()?),
            _ => attr.as_enum().map(str::to_owned),
        }
    }

    fn set_group(&mut self, op: Op, name: &str, values: &[Value]) {
        let Some(def) = self.def(op) else { return };
        let (Some(Slot::Operand(index)), Some(ranges)) = (def.slot(name), self.operand_ranges(op)) else { return };
        let mut operands = self.operands(op).to_vec();
        operands.splice(ranges[index].clone(), values.iter().copied());
        self.set_operands(op, &operands);
        if let Some(mut sizes) = sizes(self, op, def, OPERAND_SEGMENTS).map(<[i64]>::to_vec) {
            sizes[index] = values.len() as i64;
            self.set_attr(op, OPERAND_SEGMENTS, Attr::i32_array(&sizes));
        }
    }
}
