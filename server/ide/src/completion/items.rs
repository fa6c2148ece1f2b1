//! Completes the types and attributes of dialects, after a `!` or a `#`.

use super::{Completion, CompletionKind, Site};
use ods::Origin;

impl Site<'_> {
    /// The aliases come first, since a file mostly uses those that it has.
    pub(super) fn aliases_and_items(&self) -> Vec<Completion> {
        let Some(sigil) = self.typed.chars().next() else { return Vec::new() };
        let dialects = self.view.dialects();

        let names: Vec<&str> = match self.typed[1..].split_once('.') {
            Some((dialect, _)) => dialects.item_names(sigil, dialect),
            None => {
                let users = dialects.dialect_names().filter(|name| dialects.origin(name) == Some(Origin::User));
                users.flat_map(|dialect| dialects.item_names(sigil, dialect)).collect()
            }
        };

        let mut items = self.aliases();
        items.extend(names.into_iter().map(|name| self.item(sigil, name)));
        items
    }

    fn item(&self, sigil: char, name: &str) -> Completion {
        let dialects = self.view.dialects();
        let label = format!("{sigil}{name}");

        let definition = dialects.item(sigil, name);
        let parameters = definition.iter().flat_map(|definition| &definition.params).map(|parameter| &parameter.name);
        let kind = if sigil == '!' { CompletionKind::Type } else { CompletionKind::Attribute };

        let mut item = Completion::new(kind, &label, ir::join(parameters, ", "));
        let summary = dialects.documentation(&label).map(|documentation| documentation.summary.clone());
        item.documentation = summary.filter(|summary| !summary.is_empty());
        item
    }
}
