//! Makes an op of what its format has read, and fills in the types that the format leaves out.

use super::{Parts, Types};
use crate::{Error, Parser, Result};
use ir::{Attr, Code, Type};
use ods::{Arity, Aspect, Directive, Element, OpDef, Relation, Slot};
use smallvec::{SmallVec, smallvec};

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
    fn first_type(&self, slot: Slot, attrs: &ir::Attrs) -> Option<Type> {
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

    fn share(&mut self, slots: impl Iterator<Item = Slot> + Clone, attrs: &ir::Attrs) -> bool {
        let def = self.def;
        let is_list = |slot| def.group(slot).is_some_and(|group| group.arity == Arity::Many);
        let list =
            slots.clone().filter(|&slot| is_list(slot)).find_map(|slot| self.groups[self.index(slot)?].types.clone());
        let single = slots.clone().find_map(|slot| self.first_type(slot, attrs)).map(|ty| smallvec![ty]);
        let types = |slot| list.clone().filter(|_| is_list(slot) && matches!(slot, Slot::Result(_))).or(single.clone());
        slots.filter(|&slot| self.fill(slot, || types(slot))).count() > 0
    }
}

impl Parser<'_> {
    pub(super) fn assemble(&mut self, mut parts: Parts) -> Result<()> {
        let def = parts.def;
        self.divide_into_groups(&mut parts)?;
        for slot in slots(def) {
            let (index, arity) =
                (parts.index(slot).unwrap_or(0), def.group(slot).map_or(Arity::One, |group| group.arity));
            let absent = match slot {
                Slot::Operand(_) => parts.groups[index].operands.is_empty(),
                _ => arity != Arity::One && spells_types(parts.format, slot),
            };
            parts.fill(slot, || absent.then(Types::new));
        }
        self.infer_from_table(&mut parts)?;
        if let Some(infer) = self.op.state.kind.hook_name().and_then(|name| self.input.syntax.inference.get(name)) {
            infer(self, &mut parts)?;
            self.infer_from_table(&mut parts)?;
        }
        let (operands, results) = parts.groups.split_at(def.operands.len());
        for group in operands {
            self.resolve_each(&group.operands, group.types.as_ref().ok_or(Error::Unsupported)?)?;
        }
        for group in results {
            self.add_results(group.types.as_ref().ok_or(Error::Unsupported)?);
        }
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
        self.order_regions(parts);
        Ok(())
    }

    /// Shares out what the `operands` and `results` directives have read.
    fn divide_into_groups(&mut self, parts: &mut Parts) -> Result<()> {
        let def = parts.def;
        let (operands, results) = parts.groups.split_at_mut(def.operands.len());
        let divide = |p: &Self, groups, count: usize, noun: &str, segments: &str| {
            let sizes = p.op.state.attrs.get(segments).and_then(Attr::as_dense_array);
            let complaint =
                || p.op_error(Code::Arity, format!("`{}` cannot have {}", p.op_name(), ir::counted(count, noun)));
            ods::split_groups(groups, count, sizes).ok_or_else(complaint)
        };
        if let Some(all) = &parts.all_operands {
            let ranges = divide(self, &def.operands, all.len(), "operand", ods::OPERAND_SEGMENTS)?;
            operands.iter_mut().zip(ranges).for_each(|(group, range)| group.operands = all[range].into());
        }
        if let Some(all) = &parts.all_operand_types {
            self.check_type_count(
                &operands.iter().flat_map(|group| group.operands.clone()).collect::<Vec<_>>(),
                all.len(),
            )?;
            let mut types = all.iter().copied();
            operands
                .iter_mut()
                .for_each(|group| group.types = Some(types.by_ref().take(group.operands.len()).collect()));
        }
        if let Some(all) = &parts.all_result_types {
            let ranges = divide(self, &def.results, all.len(), "result", ods::RESULT_SEGMENTS)?;
            results.iter_mut().zip(ranges).for_each(|(group, range)| group.types = Some(all[range].into()));
        }
        Ok(())
    }

    fn infer_from_table(&mut self, parts: &mut Parts) -> Result<()> {
        let def = parts.def;
        while parts.groups.iter().any(|group| group.types.is_none()) {
            let mut progress = false;
            for slot in slots(def) {
                let group =
                    def.group(slot).filter(|group| group.arity == Arity::One || matches!(slot, Slot::Operand(_)));
                progress |= parts.fill(slot, || Some(smallvec![self.fixed_type(&group?.fixed, &group?.fixed_type)?]));
            }
            let attrs = &self.op.state.attrs;
            if def.has_trait("SameOperandsAndResultType") {
                progress |= parts.share(slots(def), attrs);
            } else if def.has_trait("SameTypeOperands") {
                progress |= parts.share(slots(def).take(def.operands.len()), attrs);
            }
            for relation in &def.relations {
                match *relation {
                    Relation::Same(Aspect::Type, ref slots) => progress |= parts.share(slots.iter().copied(), attrs),
                    Relation::Derived(from, to, ref transform) => {
                        let Some(source) = parts.first_type(from, attrs) else { continue };
                        let derived = transform.apply(source);
                        if derived.is_none()
                            && def.group(from).is_some_and(|group| group.constraint.rejects_type(source))
                        {
                            let rule = def.group(from).map_or(String::new(), ods::ValueGroup::requirement);
                            let message = format!("`{}` must be {rule}, but has type `{source}`", def.slot_name(from));
                            return Err(self.op_error(Code::TypeConstraint, message));
                        }
                        match (parts.index(to), transform) {
                            // These give a type per value, however many values the text has.
                            (Some(index), ods::Transform::Inputs | ods::Transform::EachElement)
                                if derived.is_some() =>
                            {
                                parts.groups[index].types = derived;
                            }
                            _ => progress |= parts.fill(to, || derived),
                        }
                    }
                    _ => {}
                }
            }
            if !progress {
                break;
            }
        }
        Ok(())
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
