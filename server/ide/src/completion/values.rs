//! Completes values, with those of a fitting type first.

use super::{Completion, CompletionKind, MAX_ITEMS, Site};
use crate::template::Role;
use crate::tokens::Piece;
use asm::TokenKind;
use ir::{Name, Type, Value};
use ods::ValueGroup;
use rustc_hash::FxHashMap;

/// The most values that are looked at for names which start as typed.
const SEARCHED_VALUES: usize = 50_000;

/// What is known of the type of the operand at the cursor.
struct Operand {
    /// The type that the op's target or its own text demands.
    exact: Option<Type>,
    group: Option<&'static ValueGroup>,
    /// The type of the operand before, which most ops want to match.
    previous: Option<Type>,
    /// The end of the line after its last colon, which often states the type even if the op cannot be read.
    annotation: String,
}

impl Operand {
    /// Smaller is better.
    fn rank(&self, ty: Type, spelling: &str) -> (bool, bool, bool, bool) {
        let differs = self.exact.is_some_and(|exact| exact != ty);
        let is_rejected = self.group.is_some_and(|group| group.constraint.rejects_type(ty));
        let is_unstated = self.annotation.is_empty() || self.annotation != spelling;

        (differs, is_rejected, is_unstated, self.previous != Some(ty))
    }
}

impl Site<'_> {
    /// The type of the value that `tokens` start with.
    pub(super) fn type_of_use(&self, tokens: &[Piece]) -> Option<Type> {
        let name = tokens.first().filter(|token| token.kind == TokenKind::Value)?;
        let first = self.view.unit().lookup(self.op.as_ref()?.op, Name::new(&name.text[1..]))?;

        let member = tokens.get(1).and_then(|hash| hash.text.strip_prefix('#')?.parse().ok()).unwrap_or(0);
        let value = self.view.group_of(self.view.outermost(first)).get::<usize>(member).copied()?;
        Some(self.view.ir().ty(value)).filter(|ty| !ty.is_unknown())
    }

    /// The type that an op which could be read gives to the operand at the cursor.
    fn stated_type(&self) -> Option<Type> {
        let unit = self.view.unit();
        let op = self.op.as_ref()?.op;
        let is_at_cursor =
            |&index: &usize| unit.operand_span(op, index).is_some_and(|span| span.start == self.word.start);

        let index = (0..unit.use_sites(op).len()).find(is_at_cursor)?;
        Some(unit.use_sites(op)[index].ty).filter(|ty| !ty.is_unknown())
    }

    fn operand(&self) -> Operand {
        let exact = self.wanted().and_then(|wanted| wanted.at_cursor()).or_else(|| self.stated_type());

        let matched = self.matched();
        let group = matched.holes().find_map(|(hole, _)| match hole.role {
            Role::Operand(group) => group,
            _ => None,
        });

        let tokens = self.op.as_ref().map_or(&[][..], |typed| &typed.tokens);
        let previous = tokens.iter().rposition(|token| token.kind == TokenKind::Value);
        // A value that starts a list of its own, as in `iter_args`, has nothing to do with the one before.
        let is_related = group.is_some() || matched.expected.is_empty();
        let previous = previous.and_then(|index| self.type_of_use(&tokens[index..])).filter(|_| is_related);

        let colon = self.after.iter().rposition(|token| token.text == ":");
        let annotation = colon.map(|colon| self.after[colon + 1..].iter().map(|token| token.text.as_str()).collect());
        Operand { exact, group, previous, annotation: annotation.unwrap_or_default() }
    }

    pub(super) fn visible_values(&self) -> impl Iterator<Item = Value> {
        self.view.values_at(self.word.start, self.op.as_ref().map(|typed| typed.op))
    }

    pub(super) fn values(&self) -> Vec<Completion> {
        let ir = self.view.ir();
        let starts_as_typed =
            |value: Value| ir.value_name(value).is_some_and(|name| name.name.starts_with(&self.typed[1..]));

        let visible = self.visible_values().take(SEARCHED_VALUES).enumerate();
        let near_or_likely = visible.filter(|&(distance, value)| distance < MAX_ITEMS / 2 || starts_as_typed(value));
        let mut values: Vec<Value> = near_or_likely.map(|(_, value)| value).take(MAX_ITEMS).collect();

        let operand = self.operand();

        // Many values have few types.
        let mut spellings: FxHashMap<Type, String> = FxHashMap::default();
        for ty in values.iter().map(|&value| ir.ty(value)) {
            spellings.entry(ty).or_insert_with(|| ty.to_string());
        }
        values.sort_by_cached_key(|&value| operand.rank(ir.ty(value), &spellings[&ir.ty(value)]));

        let item = |value: Value| {
            let ty = ir.ty(value);
            let detail = if ty.is_unknown() { String::new() } else { spellings[&ty].clone() };
            Some(Completion::new(CompletionKind::Value, ir.value_name(value)?, detail))
        };
        values.into_iter().filter_map(item).collect()
    }
}
