//! The formats that a user gives for what C++ reads: for an op, a type, an attribute or a `custom<…>` directive.

use crate::set::dialect_of;
use crate::user::UserDialects;
use crate::{Element, ItemDef, OpDef, Slot, parse_format};
use std::collections::BTreeMap;
use std::sync::OnceLock;

#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Overrides {
    /// By the name of an op, a `!type` or an `#attribute`.
    pub formats: BTreeMap<String, String>,
    pub directives: BTreeMap<String, String>,
}

/// A directive's format, in which the attribute of each index stands for that argument.
fn parse_directive(format: &str) -> Option<Vec<Element>> {
    parse_format(format, &|name| name.parse().ok().map(Slot::Attr))
}

/// The elements of a directive's format, with its arguments in their places.
fn substituted(elements: &[Element], arguments: &[Element]) -> Option<Vec<Element>> {
    let inner = |elements: &[Element]| substituted(elements, arguments);

    let substitute = |element: &Element| {
        Some(match element {
            Element::Variable(Slot::Attr(index)) => arguments.get(*index)?.clone(),
            Element::Directive(directive, parts) => Element::Directive(*directive, inner(parts)?),
            Element::Custom(name, parts) => Element::Custom(name.clone(), inner(parts)?),
            Element::Optional { then, anchor, otherwise } => {
                Element::Optional { then: inner(then)?, anchor: *anchor, otherwise: inner(otherwise)? }
            }
            Element::Clauses(clauses) => {
                Element::Clauses(clauses.iter().map(|clause| inner(clause)).collect::<Option<_>>()?)
            }
            Element::Literal(_) | Element::Variable(_) | Element::Text(_) => element.clone(),
        })
    };
    elements.iter().map(substitute).collect()
}

impl Overrides {
    /// Gives whether the op has a new format as a whole.
    pub fn apply_to_op(&self, name: &str, definition: &mut OpDef) -> bool {
        let is_valid = |format: &&String| parse_format(format, &|name| definition.slot(name)).is_some();
        let given = self.formats.get(name).filter(is_valid);
        if given.is_some() {
            definition.format = given.cloned();
        }

        let format = definition.format.as_ref().and_then(|text| parse_format(text, &|name| definition.slot(name)));
        definition.elements = OnceLock::from(format.map(|format| self.expanded(&format)));
        given.is_some()
    }

    /// `name` has its `!` or `#`.
    pub fn apply_to_item(&self, name: &str, item: &mut ItemDef) {
        if let Some(format) = self.formats.get(name).filter(|format| item.parse_format(format).is_some()) {
            item.format = Some(format.clone());
            item.custom = false;
        }

        let format = item.format.as_ref().and_then(|text| item.parse_format(text));
        item.elements = OnceLock::from(format.map(|format| self.expanded(&format)));
    }

    /// The format, with each directive that has a format replaced by that.
    fn expanded(&self, format: &[Element]) -> Vec<Element> {
        format.iter().flat_map(|element| self.expansion(element)).collect()
    }

    fn expansion(&self, element: &Element) -> Vec<Element> {
        match element {
            Element::Custom(name, arguments) => {
                let format = self.directives.get(name).and_then(|format| parse_directive(format));
                format.and_then(|format| substituted(&format, arguments)).unwrap_or_else(|| vec![element.clone()])
            }
            Element::Optional { then, anchor, otherwise } => {
                let before = self.expanded(&then[..*anchor]).len();
                let then = self.expanded(then);

                // Only a part of the op can tell whether the group is present.
                let skipped = then[before..].iter().position(|element| !matches!(element, Element::Literal(_)));
                let anchor = before + skipped.unwrap_or(0);
                vec![Element::Optional { then, anchor, otherwise: self.expanded(otherwise) }]
            }
            Element::Clauses(clauses) => {
                vec![Element::Clauses(clauses.iter().map(|clause| self.expanded(clause)).collect())]
            }
            _ => vec![element.clone()],
        }
    }

    /// Each key whose format has no effect, and why.
    pub fn faults(&self, dialects: &UserDialects) -> Vec<(String, String)> {
        let mut faults = Vec::new();

        for (name, format) in &self.formats {
            let fault = match is_valid_for(dialects, name, format) {
                Some(true) => continue,
                Some(false) => format!("the format of `{name}` is malformed, or names a part that it does not have"),
                None => format!("none of the project's TableGen files defines `{name}`"),
            };
            faults.push((name.clone(), fault));
        }

        for (name, format) in &self.directives {
            if parse_directive(format).is_none() {
                let fault = format!("the format of `{name}` is malformed; its variables are `$0`, `$1` and so on");
                faults.push((name.clone(), fault));
            }
        }
        faults
    }
}

/// `None` if nothing of that name is defined.
fn is_valid_for(dialects: &UserDialects, name: &str, format: &str) -> Option<bool> {
    let bare_name = name.trim_start_matches(['!', '#']);
    let mut tables = dialects.tables_of(dialect_of(bare_name)).iter();

    match name.chars().next()? {
        sigil @ ('!' | '#') => {
            Some(tables.find_map(|table| table.item(sigil, bare_name))?.parse_format(format).is_some())
        }
        _ => {
            let definition = tables.find_map(|table| table.op(name))?.definition.as_ref()?;
            Some(parse_format(format, &|name| definition.slot(name)).is_some())
        }
    }
}
