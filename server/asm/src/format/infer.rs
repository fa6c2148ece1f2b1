//! Makes an op of what its format has read, and fills in the types that the format leaves out.

use super::{Parts, Types};
use crate::{Error, Parser, Result};
use ir::{Attr, Attrs, Code, Type, counted};
use ods::{Arity, Aspect, Directive, Element, OpDef, Relation, Slot, Subject, Transform, ValueGroup};
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

fn slots(def: &OpDef) -> impl Iterator<Item = Slot> + Clone + use<> {
    (0..def.operands.len()).map(Slot::Operand).chain((0..def.results.len()).map(Slot::Result))
}

/// Whether the format has a place for the slot's types, so that without them the slot is empty.
fn spells_types(elements: &[Element], slot: Slot) -> bool {
    elements.iter().any(|element| match element {
        Element::Directive(Directive::Type | Directive::FunctionalType, targets) => targets.iter().any(|target| {
            *target == Element::Variable(slot)
                || matches!((target, slot), (Element::Directive(Directive::Results, _), Slot::Result(_)))
        }),
        Element::Directive(Directive::Qualified, inner) | Element::Custom(_, inner) => spells_types(inner, slot),
        Element::Optional { then, otherwise, .. } => spells_types(then, slot) || spells_types(otherwise, slot),
        Element::Clauses(clauses) => clauses.iter().any(|clause| spells_types(clause, slot)),
        _ => false,
    })
}

impl Parts {
    fn first_type(&self, slot: Slot, attrs: &Attrs) -> Option<Type> {
        match slot {
            Slot::Attr(index) => attrs.get(&self.def.attrs[index].name)?.ty(),
            _ => self.groups[self.index(slot)?].types.as_ref()?.first().copied(),
        }
    }

    /// Gives `types` to a slot that lacks them; a single type goes to each of its operands.
    fn fill(&mut self, slot: Slot, types: impl FnOnce() -> Option<Types>) -> bool {
        let Some(group) = self.index(slot).map(|index| &mut self.groups[index]).filter(|group| group.types.is_none())
        else {
            return false;
        };
        group.types = types().map(|types| match (types.as_slice(), slot) {
            ([ty], Slot::Operand(_)) if !group.operands.is_empty() => smallvec![*ty; group.operands.len()],
            _ => types,
        });
        group.types.is_some()
    }

    /// Gives each slot that lacks its types those of another. A list takes a list of its own length as it is.
    fn share(&mut self, slots: impl Iterator<Item = Slot> + Clone, attrs: &Attrs) -> bool {
        let def = self.def;
        let is_list = |slot| def.group(slot).is_some_and(|group| group.arity == Arity::Many);

        let mut lists = slots.clone().filter(|&slot| is_list(slot));
        let list = lists.find_map(|slot| self.groups[self.index(slot)?].types.clone());
        let single = slots.clone().find_map(|slot| self.first_type(slot, attrs)).map(|ty| smallvec![ty]);

        let mut has_filled = false;
        for slot in slots {
            let takes_list = match (slot, &list) {
                (Slot::Result(_), Some(_)) => is_list(slot),
                (Slot::Operand(index), Some(list)) => is_list(slot) && self.groups[index].operands.len() == list.len(),
                _ => false,
            };
            has_filled |= self.fill(slot, || if takes_list { list.clone() } else { single.clone() });
        }
        has_filled
    }

    /// Marks the slots that are empty, and so need no types.
    fn fill_absent(&mut self) {
        for slot in slots(self.def) {
            let is_absent = match slot {
                Slot::Operand(index) => self.groups[index].operands.is_empty(),
                Slot::Result(index) => self.def.results[index].arity != Arity::One && spells_types(self.format, slot),
                _ => false,
            };
            self.fill(slot, || is_absent.then(Types::new));
        }
    }

    /// Leaves open the types that only C++ can infer. The text tells how many results there are.
    fn fill_with_unknown(&mut self, named_results: usize) {
        for index in 0..self.def.operands.len() {
            self.fill(Slot::Operand(index), || Some(smallvec![Type::unknown()]));
        }

        let mut lists = Vec::new();
        for (index, group) in self.def.results.iter().enumerate() {
            let slot = Slot::Result(index);
            if group.arity == Arity::One {
                self.fill(slot, || Some(smallvec![Type::unknown()]));
            } else if self.groups[self.def.operands.len() + index].types.is_none() {
                lists.push(slot);
            }
        }

        let results = &self.groups[self.def.operands.len()..];
        let known: usize = results.iter().filter_map(|group| group.types.as_ref()).map(Types::len).sum();
        if let ([list], Some(rest @ 1..)) = (lists.as_slice(), named_results.checked_sub(known)) {
            self.fill(*list, || Some(smallvec![Type::unknown(); rest]));
        }
    }
}

impl Parser<'_> {
    pub(super) fn assemble(&mut self, mut parts: Parts) -> Result<()> {
        let def = parts.def;
        self.divide_into_groups(&mut parts)?;
        parts.fill_absent();
        self.infer_types(&mut parts)?;

        let (operands, results) = parts.groups.split_at(def.operands.len());
        for group in operands {
            self.resolve_each(&group.operands, group.types.as_ref().ok_or(Error::Unsupported)?)?;
        }
        for group in results {
            self.add_results(group.types.as_ref().ok_or(Error::Unsupported)?);
        }

        self.add_segment_sizes(&parts);
        self.order_regions(parts);
        Ok(())
    }

    fn infer_types(&mut self, parts: &mut Parts) -> Result<()> {
        self.infer_from_table(parts)?;

        if let Some(infer) = self.op.state.kind.hook_name().and_then(|name| self.input.syntax.inference.get(name)) {
            infer(self, parts)?;
            self.infer_from_table(parts)?;
        }

        if self.is_foreign() {
            self.infer_from_first_attr(parts);
            parts.fill_with_unknown(self.op.named_results);
        }
        Ok(())
    }

    fn infer_from_first_attr(&mut self, parts: &mut Parts) {
        let def = parts.def;
        let is_typed_constant = def.has_trait("ConstantLike") && def.attrs.len() == 1 && def.operands.is_empty();
        if !(def.has_trait("FirstAttrDerivedResultType") || is_typed_constant) || def.results.len() != 1 {
            return;
        }

        let value = parts.def.attrs.first().and_then(|attr| self.op.state.attrs.get(&attr.name));
        let ty = value.and_then(|value| value.as_type().or(value.ty()));

        // A constant may turn its attribute into a value of the dialect's own type.
        let fits = |&ty: &Type| def.results[0].constraint.holds(Subject::Type(ty)) == Some(true) || !is_typed_constant;
        parts.fill(Slot::Result(0), || Some(smallvec![ty.filter(fits)?]));
    }

    fn add_segment_sizes(&mut self, parts: &Parts) {
        let def = parts.def;
        let (operands, results) = parts.groups.split_at(def.operands.len());

        for (name, groups) in [(ods::OPERAND_SEGMENTS, operands), (ods::RESULT_SEGMENTS, results)] {
            if def.is_property(name) && self.attrs().get(name).is_none() {
                let sizes = groups.iter().map(|group| group.types.as_ref().map_or(0, |types| types.len() as i64));
                self.set_attr(name, Attr::i32_array(&sizes.collect::<SmallVec<[i64; 8]>>()));
            }
        }

        for segments in def.operands.iter().filter_map(|group| group.segments.as_ref()) {
            if self.attrs().get(segments).is_none() {
                self.set_attr(segments, Attr::i32_array(&[]));
            }
        }
    }

    /// Shares out what the `operands` and `results` directives have read.
    fn divide_into_groups(&mut self, parts: &mut Parts) -> Result<()> {
        let def = parts.def;
        let (operands, results) = parts.groups.split_at_mut(def.operands.len());

        if let Some(all) = &parts.all_operands {
            let ranges = self.divide(&def.operands, all.len(), "operand", ods::OPERAND_SEGMENTS)?;
            for (group, range) in operands.iter_mut().zip(ranges) {
                group.operands = all[range].into();
            }
        }

        if let Some(all) = &parts.all_operand_types {
            let all_operands: Vec<_> = operands.iter().flat_map(|group| group.operands.clone()).collect();
            self.check_type_count(&all_operands, all.len())?;

            let mut types = all.iter().copied();
            for group in operands {
                group.types = Some(types.by_ref().take(group.operands.len()).collect());
            }
        }

        if let Some(all) = &parts.all_result_types {
            let ranges = self.divide(&def.results, all.len(), "result", ods::RESULT_SEGMENTS)?;
            for (group, range) in results.iter_mut().zip(ranges) {
                group.types = Some(all[range].into());
            }
        }
        Ok(())
    }

    /// Which of `count` values each group has.
    fn divide(&self, groups: &[ValueGroup], count: usize, noun: &str, segments: &str) -> Result<Vec<Range<usize>>> {
        let sizes = self.op.state.attrs.get(segments).and_then(Attr::as_dense_array);

        match ods::split_groups(groups, count, sizes) {
            Some(ranges) => Ok(ranges.into_iter().collect()),
            None => {
                Err(self.op_error(Code::Arity, format!("`{}` cannot have {}", self.op_name(), counted(count, noun))))
            }
        }
    }

    /// One type may imply the next, so the rules are applied until none adds anything.
    fn infer_from_table(&mut self, parts: &mut Parts) -> Result<()> {
        while parts.groups.iter().any(|group| group.types.is_none()) {
            let has_fixed = self.fill_fixed(parts);
            let has_related = self.fill_related(parts)?;

            if !has_fixed && !has_related {
                break;
            }
        }
        Ok(())
    }

    /// Gives whether any slot has got its types.
    fn fill_fixed(&mut self, parts: &mut Parts) -> bool {
        let def = parts.def;

        let mut has_filled = false;
        for slot in slots(def) {
            // Nothing tells how long a list of results is.
            let group = def.group(slot).filter(|group| group.arity == Arity::One || matches!(slot, Slot::Operand(_)));
            has_filled |= parts.fill(slot, || Some(smallvec![self.fixed_type_of(group?)?]));
        }
        has_filled
    }

    /// Gives whether any slot has got its types.
    fn fill_related(&self, parts: &mut Parts) -> Result<bool> {
        let def = parts.def;
        let attrs = &self.op.state.attrs;

        let mut has_filled = false;
        if def.has_trait("SameOperandsAndResultType") {
            has_filled |= parts.share(slots(def), attrs);
        } else if def.has_trait("SameTypeOperands") {
            has_filled |= parts.share(slots(def).take(def.operands.len()), attrs);
        }

        for relation in &def.relations {
            has_filled |= match relation {
                Relation::Same(Aspect::Type, slots) => parts.share(slots.iter().copied(), attrs),
                Relation::Derived(from, to, transform) => self.fill_derived(parts, *from, *to, transform)?,
                _ => false,
            };
        }
        Ok(has_filled)
    }

    fn fill_derived(&self, parts: &mut Parts, from: Slot, to: Slot, transform: &Transform) -> Result<bool> {
        let def = parts.def;
        let Some(source) = parts.first_type(from, &self.op.state.attrs) else { return Ok(false) };

        let Some(derived) = transform.apply(source) else {
            let Some(group) = def.group(from).filter(|group| group.constraint.rejects_type(source)) else {
                return Ok(false);
            };
            let message = format!("`{}` must be {}, but has type `{source}`", group.name, group.requirement());
            return Err(self.op_error(Code::TypeConstraint, message));
        };

        // These give a type per value, however many values the text has.
        if let (Some(index), Transform::Inputs | Transform::EachElement) = (parts.index(to), transform) {
            parts.groups[index].types = Some(derived);
            return Ok(false);
        }
        Ok(parts.fill(to, || Some(derived)))
    }

    fn order_regions(&mut self, mut parts: Parts) {
        for (index, region) in parts.def.regions.iter().enumerate() {
            if !region.variadic && parts.regions.iter().all(|&(read, _)| read != index) {
                parts.regions.push((index, self.empty_region()));
            }
        }
        parts.regions.sort_by_key(|&(index, _)| index);
        self.op.state.regions = parts.regions.into_iter().map(|(_, region)| region).collect();
    }
}
