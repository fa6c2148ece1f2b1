//! Code actions. Each file offers one kind; an edit is built only when it is asked for, or to see that there is one.

mod dead;
mod fold;
mod leak;
mod passes;
mod patterns;
mod return_type;
mod spelling;
mod stated_type;
mod terminator;

use crate::document::ChunkView;
use crate::{Diagnostic, Document, Note, PassFailure, TextEdit, TextRange};
use asm::Span;
use ir::Op;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ActionKind {
    QuickFix,
    Rewrite,
    /// For the whole file, with the name of its pass.
    Source(&'static str),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Action {
    /// Tells the action from the others at its place.
    pub title: String,
    pub kind: ActionKind,
    /// `None` if they take long to build; `Document::resolve_action` gives them.
    pub edits: Option<Vec<TextEdit>>,
    pub fixes: Option<Diagnostic>,
}

/// What comes of an action.
pub struct Resolved {
    pub edits: Vec<TextEdit>,
    /// What it left undone, and what it assumed.
    pub notes: Vec<Note>,
}

/// In a chunk or function up to this size, a rewrite is tried before it is offered.
const TRIAL_BYTES: usize = 48 << 10;

type Edits = Result<Vec<TextEdit>, PassFailure>;

struct Offers<'a> {
    document: &'a Document,
    view: ChunkView<'a>,
    /// The title of the one action to build, and what came of that.
    wanted: Option<&'a str>,
    resolved: Option<Edits>,
    notes: Vec<Note>,
    actions: Vec<Action>,
}

impl Offers<'_> {
    fn quick_fix(&mut self, fixed: &Diagnostic, title: String, edits: Vec<(Span, String)>) {
        let edits: Vec<_> =
            edits.into_iter().map(|(span, text)| TextEdit { range: self.view.range(span), text }).collect();
        if self.wanted == Some(&title) {
            self.resolved = Some(Ok(edits.clone()));
        }
        self.actions.push(Action { title, kind: ActionKind::QuickFix, edits: Some(edits), fixes: Some(fixed.clone()) });
    }

    fn is_small(&self, scope: Op) -> bool {
        self.view.scope_span(scope).range().len() <= TRIAL_BYTES
    }

    /// Offers a rewrite within `scope`, unless a trial shows that it changes nothing or does not verify.
    fn rewrite(&mut self, title: String, scope: Op, build: impl FnOnce(&ChunkView) -> Edits) {
        let view = self.view;
        // It may be on offer as a quick fix already.
        if self.actions.iter().any(|action| action.title == title) {
            return;
        }
        let edits = match self.wanted {
            Some(wanted) => {
                return self.resolved =
                    self.resolved.take().or_else(|| (wanted == title).then(|| view.confirmed(build(&view)?)));
            }
            None if !self.is_small(scope) => None,
            None => match build(&view)
                .and_then(|edits| if self.is_small(view.unit().root) { view.confirmed(edits) } else { Ok(edits) })
            {
                Ok(edits) if !edits.is_empty() => Some(edits).filter(|_| self.is_small(view.unit().root)),
                _ => return,
            },
        };
        self.actions.push(Action { title, kind: ActionKind::Rewrite, edits, fixes: None });
    }

    fn collect(&mut self, span: Span) {
        let (view, unit) = (self.view, self.view.unit());
        let lines = view.lines(span);
        let first_token = lines.start + view.indent_at(lines.start).len() as u32;
        let at_cursor = unit.op_at(span.start.max(first_token).min(lines.end));
        let on_lines = unit.ops_in(lines).into_iter().take(64).chain(at_cursor);
        let near: indexmap::IndexSet<Op> = on_lines.flat_map(|op| [Some(op), unit.ir.parent(op)]).flatten().collect();
        let on_these_lines = |found: &Diagnostic| {
            found.range.start <= view.range(lines).end && view.range(lines).start <= found.range.end
        };
        for op in near {
            for found in view.diagnostics_of(op).into_iter().filter(on_these_lines) {
                for offer in [spelling::offer, stated_type::offer, terminator::offer, return_type::offer, leak::offer] {
                    offer(self, op, &found);
                }
            }
        }
        if let Some((op, scope)) = at_cursor.and_then(|op| Some((op, view.rewrite_scope(op)?))) {
            for offer in [fold::offer, patterns::offer, dead::offer, passes::offer_for_scope] {
                offer(self, op, scope);
            }
        }
        passes::offer_for_file(self);
    }
}

impl Document {
    fn offers<'a>(&'a self, range: TextRange, wanted: Option<&'a str>) -> Offers<'a> {
        let (view, start) = self.view_at(range.start);
        let mut offers =
            Offers { document: self, view, wanted, resolved: None, notes: Vec::new(), actions: Vec::new() };
        offers.collect(Span { start, end: (range.end - view.start).min(view.text.len_bytes()) as u32 });
        offers
    }

    /// Whether any action's edits can be built in no time.
    pub fn is_small(&self) -> bool {
        self.len_bytes() <= TRIAL_BYTES
    }

    /// Most specific first.
    pub fn actions(&self, range: TextRange) -> Vec<Action> {
        self.offers(range, None).actions
    }

    /// The edits of the action with that title.
    pub fn resolve_action(&self, range: TextRange, title: &str) -> Result<Vec<TextEdit>, PassFailure> {
        Ok(self.resolve_action_with_notes(range, title)?.edits)
    }

    pub fn resolve_action_with_notes(&self, range: TextRange, title: &str) -> Result<Resolved, PassFailure> {
        let offers = self.offers(range, Some(title));
        let Some(edits) = offers.resolved else {
            return Err(PassFailure::Refused("the action no longer applies".into()));
        };
        Ok(Resolved { edits: edits?, notes: offers.notes })
    }
}

/// How a title names the op: by its first result, its symbol or its own name.
fn subject(view: &ChunkView, op: Op) -> String {
    let ir = view.ir();
    let result = ir.results(op).first().and_then(|&result| ir.value_name(result)).map(|name| format!("%{}", name.name));
    result
        .or_else(|| ir.symbol_name(op).map(|name| format!("@{}", ir::Identifier(&name))))
        .unwrap_or_else(|| ir.name(op).into())
}

/// Runs `change`, then erases the constants that it has left without a use.
fn dropping_constants(
    r: &mut transforms::Rewriter,
    op: Op,
    change: impl FnOnce(&mut transforms::Rewriter) -> Option<()>,
) {
    let constants: Vec<Op> = r
        .operands(op)
        .iter()
        .filter_map(|&operand| r.defining_op(operand))
        .filter(|&op| r.has(op, ir::Traits::CONSTANT))
        .collect();
    r.position = ir::Position::Before(op);
    if r.may_rewrite(op) && change(r).is_some() {
        for constant in constants {
            if r.is_live(constant) && r.is_unused(r.result(constant)) {
                r.erase(constant);
            }
        }
    }
}
