//! Completes the names and values in an op's `{…}` and `<{…}>`.

use super::{Completion, CompletionKind, Site};
use crate::template::{Snippet, Spelling, attribute_values};
use crate::tokens::Piece;
use crate::typed_op::DictionaryEntry;
use ods::AttrDef;

impl Site<'_> {
    pub(super) fn in_dictionary(&self, entry: &DictionaryEntry) -> Vec<Completion> {
        let aliases = || if self.typed.starts_with(['#', '!']) { self.aliases_and_items() } else { Vec::new() };

        match entry.tokens {
            [] => self.attribute_names(entry),
            [name, equals] if equals.text == "=" => [self.attribute_values(name), aliases()].concat(),
            [.., last] if last.text == ":" && !self.typed.starts_with('!') => self.types(),
            _ => self.cases_of_dialect_attribute().unwrap_or_else(aliases),
        }
    }

    fn attribute_names(&self, entry: &DictionaryEntry) -> Vec<Completion> {
        let Some(typed) = &self.op else { return Vec::new() };
        let Some(definition) = typed.definition else { return Vec::new() };

        let is_given = |attr: &AttrDef| {
            entry.earlier_names.contains(&attr.name.as_str()) || self.after.iter().any(|token| token.text == attr.name)
        };
        let is_spelt_elsewhere = |attr: &AttrDef| typed.template.as_ref().is_some_and(|template| template.spells(attr));

        let mut attrs: Vec<_> =
            definition.attrs.iter().filter(|attr| !is_given(attr) && !is_spelt_elsewhere(attr)).collect();
        attrs.sort_by_key(|attr| attr.optional);
        attrs.into_iter().map(|attr| self.attribute_name(attr)).collect()
    }

    fn attribute_name(&self, attr: &AttrDef) -> Completion {
        let mut item = Completion::new(
            CompletionKind::Attribute,
            &attr.name,
            crate::documentation::attribute_kind(self.view.dialects(), attr),
        );
        item.documentation = Some(crate::documentation::attribute_presence(attr));

        let has_value = self.after.first().is_some_and(|next| next.text == "=");
        if !has_value {
            let mut snippet = Snippet::default();
            snippet.attribute(self.view.dialects(), attr);
            item.snippet = Some(snippet.finish());
        }
        item
    }

    fn attribute_values(&self, name: &Piece) -> Vec<Completion> {
        let attr = self.op.as_ref().and_then(|typed| typed.definition?.attr(&name.text));
        let Some(attr) = attr else { return Vec::new() };
        let default = crate::documentation::attribute_default(attr);

        let mut items = Vec::new();
        for value in attribute_values(self.view.dialects(), attr, Spelling::Dictionary) {
            let is_default = default.as_ref() == Some(&value.keyword);
            let note = if is_default { " (default)" } else { "" };

            // An enum that is stored as a number is found by its keyword.
            let label = if value.text.contains(&value.keyword) { &value.text } else { &value.keyword };
            let mut item = Completion::new(CompletionKind::Keyword, label, format!("{}{note}", value.text));
            item.text = (*label != value.text).then_some(value.text.clone());
            items.push(item);
        }

        items
    }
}
