//! Turns a declarative format into a template's parts.

use super::{Part, Presence, Role, attribute, outline};
use ods::{Arity, Directive, Element, OpDef, Slot};

struct Builder<'a> {
    definition: &'static OpDef,
    dialect: &'a str,
    parts: Vec<Part>,
}

pub fn parts(elements: &[Element], definition: &'static OpDef, dialect: &str) -> Vec<Part> {
    let mut builder = Builder { definition, dialect, parts: Vec::new() };
    builder.elements(elements);
    builder.parts
}

/// Whether the element is `type(…)` of results.
fn is_result_type(element: &Element) -> bool {
    let Element::Directive(Directive::Type, targets) = element else { return false };
    matches!(targets[..], [Element::Variable(Slot::Result(_)) | Element::Directive(Directive::Results, _)])
}

impl Builder<'_> {
    fn elements(&mut self, elements: &[Element]) {
        for element in elements {
            self.element(element);
        }
    }

    fn group(&mut self, presence: Presence, elements: &[Element]) {
        let inner = parts(elements, self.definition, self.dialect);
        self.parts.push(Part::Group(presence, inner));
    }

    fn element(&mut self, element: &Element) {
        match element {
            _ if element.is_layout() => {}
            Element::Literal(text) => self.parts.push(Part::literal(text)),
            Element::Variable(slot) => self.variable(*slot),
            Element::Directive(directive, arguments) => self.directive(*directive, arguments),
            Element::Custom(name, arguments) => self.custom(name, arguments),
            Element::Optional { then, otherwise, .. } if !otherwise.is_empty() => self.elements(then),
            Element::Optional { then, anchor, .. } if then.get(*anchor).is_some_and(is_result_type) => {
                self.group(Presence::WithResults, then);
            }
            Element::Optional { then, .. } => self.group(Presence::Optional, then),
            Element::Clauses(clauses) => clauses.iter().for_each(|clause| self.group(Presence::Optional, clause)),
            Element::Text(_) => {}
        }
    }

    fn variable(&mut self, slot: Slot) {
        let definition = self.definition;
        let name = definition.slot_name(slot);

        match slot {
            Slot::Operand(index) => {
                let group = &definition.operands[index];
                self.parts.push(Part::hole(format!("%{name}"), Role::Operand(Some(group)), group.arity == Arity::Many));
            }
            Slot::Attr(index) => self.parts.extend(attribute::parts(&definition.attrs[index])),
            Slot::Successor(index) => {
                self.parts.push(Part::hole(format!("^{name}"), Role::Other, definition.successors[index].variadic));
            }
            Slot::Region(_) => self.parts.push(Part::Region { has_label: false }),
            Slot::Result(_) => {}
        }
    }

    fn directive(&mut self, directive: Directive, arguments: &[Element]) {
        match (directive, arguments) {
            (Directive::AttrDict, _) => self.parts.push(Part::Attributes { has_keyword: false }),
            (Directive::AttrDictWithKeyword, _) => self.parts.push(Part::Attributes { has_keyword: true }),
            (Directive::Regions, _) => self.parts.push(Part::Region { has_label: false }),
            (Directive::Qualified, _) => self.elements(arguments),
            (Directive::Operands, _) => self.each_operand(Builder::variable),
            (Directive::Type, [target]) => self.types(target),
            (Directive::FunctionalType, [inputs, _]) => {
                self.parts.push(Part::literal("("));
                self.types(inputs);
                self.parts.extend([Part::literal(")"), Part::literal("->")]);
                self.parts.push(Part::hole("result_type", Role::ResultTypes, false));
            }
            _ => {}
        }
    }

    fn each_operand(&mut self, add: fn(&mut Self, Slot)) {
        for index in 0..self.definition.operands.len() {
            if index > 0 {
                self.parts.push(Part::literal(","));
            }
            add(self, Slot::Operand(index));
        }
    }

    fn types(&mut self, target: &Element) {
        match target {
            Element::Variable(slot) => self.slot_type(*slot),
            Element::Directive(Directive::Operands, _) => self.each_operand(Builder::slot_type),
            _ => self.parts.push(Part::hole("type", Role::Type { of: None, group: None }, true)),
        }
    }

    fn slot_type(&mut self, slot: Slot) {
        let name = self.definition.slot_name(slot);
        let group = self.definition.group(slot);
        let is_list = group.is_some_and(|group| group.arity == Arity::Many);
        let of = matches!(slot, Slot::Operand(_)).then(|| format!("%{name}"));

        let label = if name.is_empty() { "type".to_owned() } else { format!("{name}_type") };
        self.parts.push(Part::hole(label, Role::Type { of, group }, is_list));
    }

    fn custom(&mut self, name: &str, arguments: &[Element]) {
        let first = arguments.iter().find_map(|argument| match argument {
            Element::Variable(slot) => Some(self.definition.slot_name(*slot)),
            _ => None,
        });

        let shared = format!("custom<{name}>");
        let own = format!("{}.{shared}", self.dialect);
        match dialects::manual::outline(&own).or_else(|| dialects::manual::outline(&shared)) {
            Some(words) => self.parts.extend(outline::parts(words, self.definition, first.unwrap_or_default())),
            None => self.parts.push(Part::hole(first.unwrap_or(name), Role::Other, true)),
        }
    }
}
