//! Completes dialects and ops, each op with a snippet that fits its place.

use super::{Completion, CompletionKind, Site};
use crate::template::{Filling, Template};
use asm::TokenKind;
use dialects::manual;
use ir::{Op, Traits, Type};
use ods::{Arity, OpDef, Origin};

/// A snippet has holes for no more results than this, whatever number the line names.
const MAX_SNIPPET_RESULTS: usize = 64;

/// What the ops on offer are measured against.
struct Place {
    parent: Op,
    results: usize,
    /// The type of the latest value, which the new op is likely to use.
    latest_type: Option<Type>,
    /// The name and type of each value that a terminator would hand on.
    handed_on: Option<Vec<(String, String)>>,
}

impl Site<'_> {
    pub(super) fn starts_op(&self) -> bool {
        match &self.before[..] {
            [] => !self.continues_previous_line(),
            [first, .., last] if last.text == "=" => {
                first.kind == TokenKind::Value && self.before.iter().all(|token| token.kind != TokenKind::Word)
            }
            [.., last] => last.text == "{",
        }
    }

    /// How many results the line names, as in `%a, %b:2 =`.
    pub(super) fn named_results(&self) -> usize {
        let Some(equals) = self.before.iter().position(|token| token.text == "=") else { return 0 };
        let names = &self.before[..equals];
        if names.iter().any(|token| token.kind == TokenKind::Word) {
            return 0;
        }

        let count = |name: &[crate::tokens::Piece]| name.get(2).and_then(|count| count.text.parse().ok()).unwrap_or(1);
        let total = names.split(|token| token.text == ",").map(count).fold(0, usize::saturating_add);
        total.min(MAX_SNIPPET_RESULTS)
    }

    fn place(&self) -> Option<Place> {
        let ir = self.view.ir();
        let region = self.view.region_at(self.word.start);
        let own_op = self.view.unit().op_at(self.word.start).filter(|&op| ir.region_of(op) == Some(region));
        let values = || self.view.values_at(self.word.start, own_op);

        let handed_on = manual::yielded_types(ir, region).map(|types| {
            let values = self.view.likely_values(values(), &types);
            let names = values.into_iter().map(|value| self.view.name_or_placeholder(value));
            names.zip(types.iter().map(|&ty| self.view.spelling_of(ty))).collect()
        });

        let latest_type = values().next().map(|value| ir.ty(value));
        Some(Place { parent: ir.region_op(region)?, results: self.named_results(), latest_type, handed_on })
    }

    fn may_stand(&self, definition: &OpDef, place: &Place) -> bool {
        let parent = self.view.ir().name(place.parent);
        let fits_parent = definition.parents.is_empty() || definition.parents.iter().any(|name| name == parent);
        let fits_results = place.results == 0 || !definition.results.is_empty();

        fits_parent && fits_results
    }

    /// Smaller is better.
    fn rank(&self, name: &'static str, label: &str, place: &Place) -> impl Ord + use<> {
        let definition = self.view.dialects().definition(name);
        let is_misplaced = definition.is_some_and(|definition| !self.may_stand(definition, place));
        let commonness = manual::common_ops().iter().position(|&common| common == name);

        let first_operand = definition.and_then(|definition| definition.operands.first());
        let misfits_latest =
            first_operand.zip(place.latest_type).is_some_and(|(group, ty)| group.constraint.rejects_type(ty));

        (label != self.typed, is_misplaced, commonness.is_none(), misfits_latest, commonness, name.len(), name)
    }

    fn filling(&self, name: &str, place: &Place) -> Filling {
        let Some(kind) = self.view.dialects().lookup(name) else { return Filling::default() };
        if kind.traits.contains(Traits::FUNCTION) {
            return Filling { results: 1, handed_on: None };
        }

        let hands_on = kind.traits.contains(Traits::TERMINATOR)
            && self.view.dialects().definition(name).is_some_and(|definition| {
                let count = place.handed_on.as_ref().map_or(0, Vec::len);
                let has_room = definition.operands.last().is_some_and(|last| last.arity == Arity::Many || count == 1);
                has_room && definition.successors.is_empty() && definition.regions.is_empty()
            });
        Filling { results: place.results, handed_on: if hands_on { place.handed_on.clone() } else { None } }
    }

    fn op_item(&self, name: &'static str, label: &str, place: &Place) -> Completion {
        let template = Template::new(self.view.dialects(), name).filter(|_| !self.is_quoted);
        let detail = template.as_ref().map(|template| template.label().text).unwrap_or_default();

        let mut item = Completion::new(CompletionKind::Op, label, detail);
        item.documentation = crate::documentation::summary(self.view.dialects(), name);
        if self.ends_line() {
            item.snippet = template.map(|template| template.snippet(label, &self.filling(name, place)));
        }
        item
    }

    /// Each op comes with the label that it is offered under.
    fn op_items(&self, mut ops: Vec<(&'static str, &'static str)>, place: &Place) -> Vec<Completion> {
        ops.sort_by_cached_key(|&(name, label)| self.rank(name, label, place));
        ops.into_iter().map(|(name, label)| self.op_item(name, label, place)).collect()
    }

    /// Another project's dialect is only offered once its name has been begun, since most files have no use for it.
    fn dialects(&self) -> Vec<Completion> {
        let set = self.view.dialects();
        let mut items: Vec<_> =
            set.dialect_names().map(|name| Completion::new(CompletionKind::Dialect, name, "dialect")).collect();

        for name in set.project_dialect_names() {
            if let Some(Origin::Project(project)) = set.origin(name)
                && !self.typed.is_empty()
                && name.starts_with(&self.typed)
            {
                items.push(Completion::new(CompletionKind::Dialect, name, format!("dialect of {}", project.name)));
            }
        }
        items
    }

    pub(super) fn ops(&self) -> Vec<Completion> {
        let Some(place) = self.place() else { return Vec::new() };
        let ops_of = |dialect: &str| self.view.dialects().op_names(dialect).into_iter();

        if let Some((dialect, _)) = self.typed.split_once('.') {
            return self.op_items(ops_of(dialect).map(|name| (name, name)).collect(), &place);
        }

        let dialects = self.dialects();
        let has_name_after = self.after.first().is_some_and(|rest| rest.text.starts_with('.'));
        if has_name_after {
            return dialects;
        }

        // An op of the region's own dialect may drop its prefix, but not in generic form.
        let region = self.view.region_at(self.word.start);
        let own_dialect = if self.is_quoted { "" } else { self.view.unit().default_dialect(region) };
        let short = ops_of(own_dialect).filter(|&name| pipelines::registry().syntax.may_drop_prefix(name));
        let short: Vec<_> = short.filter_map(|name| Some((name, name.split_once('.')?.1))).collect();

        let common = manual::common_ops().iter().filter(|&name| short.iter().all(|(own, _)| own != name));
        let common = common.map(|&name| (name, name)).collect();

        let mut items = self.op_items(short, &place);
        items.extend(dialects);
        items.extend(self.op_items(common, &place));
        items
    }
}
