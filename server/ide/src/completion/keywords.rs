//! Completes the keywords of an op's syntax, and the cases of its enums.

use super::{Completion, CompletionKind, Site};
use crate::template::{Expected, Filling, Part, Role, Spelling, Template, attribute_values};
use crate::tokens::open_brackets;
use asm::TokenKind;
use ods::{AttrDef, DialectSet};

fn cases(dialects: DialectSet, attr: &AttrDef, is_inside_brackets: bool) -> Vec<Completion> {
    let values = attribute_values(dialects, attr, Spelling::Format).into_iter();

    values
        .map(|value| {
            let mut item = Completion::new(CompletionKind::Keyword, &value.keyword, &attr.name);
            item.text = (!is_inside_brackets && value.text != value.keyword).then_some(value.text);
            item
        })
        .collect()
}

impl Site<'_> {
    pub(super) fn keywords(&self) -> Vec<Completion> {
        if let Some(cases) = self.cases_of_dialect_attribute() {
            return cases;
        }

        let Some(typed) = &self.op else { return Vec::new() };
        let matched = self.matched();
        let mut items: Vec<Completion> = match &typed.template {
            Some(template) if !matched.expected.is_empty() => {
                matched.expected.iter().flat_map(|expected| self.keywords_for(template, expected)).collect()
            }
            // We have lost track of the syntax, so any case of the op may stand here.
            _ if !self.follows_colon_or_arrow() => {
                let attrs = typed.definition.into_iter().flat_map(|definition| &definition.attrs);
                attrs.flat_map(|attr| cases(self.view.dialects(), attr, true)).collect()
            }
            _ => Vec::new(),
        };

        let mut seen = rustc_hash::FxHashSet::default();
        items.retain(|item| seen.insert(item.label.clone()));
        items
    }

    fn keywords_for(&self, template: &Template, expected: &Expected) -> Vec<Completion> {
        match expected.part {
            Part::Literal(keyword) if keyword.starts_with(char::is_alphabetic) => {
                let mut item = Completion::new(CompletionKind::Keyword, keyword, "");

                if !expected.rest_of_group.is_empty() && !self.has_clause_already() {
                    let filling = Filling { results: self.named_results().max(1), handed_on: None };
                    item.snippet = Some(template.clause_snippet(keyword, expected.rest_of_group, &filling));
                }
                vec![item]
            }
            Part::Attributes { has_keyword: true } if !expected.is_inside => {
                let mut item = Completion::new(CompletionKind::Keyword, "attributes", "");
                item.snippet = (!self.has_clause_already()).then(|| "attributes {$1\\}".into());
                vec![item]
            }
            Part::Hole(hole) => match hole.role {
                Role::Attribute(attr) => cases(self.view.dialects(), attr, expected.is_inside),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// Whether the keyword is being replaced in front of its arguments.
    fn has_clause_already(&self) -> bool {
        self.after.first().is_some_and(|next| matches!(next.text.as_str(), "(" | "[" | "<" | "="))
    }

    /// The cases within `#dialect.name<…>`, or within `#dialect<name …>`.
    pub(super) fn cases_of_dialect_attribute(&self) -> Option<Vec<Completion>> {
        let angle = open_brackets(&self.before).pop().filter(|&index| self.before[index].text == "<")?;
        let hash = self.before[..angle].last().filter(|token| token.kind == TokenKind::Hash)?;

        let name = match hash.text[1..].contains('.') {
            true => hash.text[1..].to_owned(),
            false => format!("{}.{}", &hash.text[1..], self.before.get(angle + 1)?.text),
        };
        let enums = self.view.dialects().item('#', &name)?.params.iter().filter_map(|param| param.cases.as_ref());

        let keywords = enums.flat_map(|cases| &cases.cases).map(|(keyword, _)| keyword);
        Some(keywords.map(|keyword| Completion::new(CompletionKind::Keyword, keyword, &name)).collect())
    }
}
