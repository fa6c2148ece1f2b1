//! Code actions. Each file offers one kind, and has the `ID` that the ids of its actions start with.
//!
//! An edit is built only when it is asked for, or to see that there is one.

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
use indexmap::IndexSet;
use ir::{Identifier, Op, Position, Traits};
use transforms::Rewriter;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ActionKind {
    QuickFix,
    Rewrite,
    /// For the whole file, with the name of its pass.
    Source(&'static str),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Action {
    /// Tells the action from the others at its place, as in `fold` or `pass/canonicalize`.
    pub id: String,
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
/// In a chunk up to this size, its edits are built and confirmed too.
const CONFIRMED_BYTES: usize = 12 << 10;
/// The most of a type that a title shows.
const TITLE_TYPE_BYTES: usize = 60;
/// A selection may hold a whole file. Fixes are offered for so many of its first ops.
const SELECTED_OPS: usize = 64;

type Edits = Result<Vec<TextEdit>, PassFailure>;

/// Offers the fixes of one kind for a diagnostic on an op.
type OfferFix = fn(&mut Offers, Op, &Diagnostic) -> Option<()>;
/// Offers the rewrites of one kind for the op at the cursor, within the isolated op around it.
type OfferRewrite = fn(&mut Offers, Op, Op) -> Option<()>;

const FIXES: [OfferFix; 5] = [spelling::offer, stated_type::offer, terminator::offer, return_type::offer, leak::offer];
const REWRITES: [OfferRewrite; 4] = [fold::offer, patterns::offer, dead::offer, passes::offer_for_scope];

struct Offers<'a> {
    document: &'a Document,
    view: ChunkView<'a>,
    actions: Vec<Action>,
    /// The rewrites that are not offered because their result would be wrong, each with the reason.
    withheld: Vec<String>,
    /// The id of the one action to build, and what came of that.
    wanted: Option<&'a str>,
    resolved: Option<Edits>,
    notes: Vec<Note>,
}

impl Offers<'_> {
    /// `kind` is the `ID` of the fix, with whatever tells it from its siblings.
    fn quick_fix(&mut self, kind: &str, fixed: &Diagnostic, title: String, edits: Vec<(Span, String)>) {
        let id = format!("{kind}@{}", fixed.range.start);
        let in_file = |(span, text)| TextEdit { range: self.view.range(span), text };
        let edits: Vec<TextEdit> = edits.into_iter().map(in_file).collect();

        if self.wanted == Some(&id) {
            self.resolved = Some(Ok(edits.clone()));
        }
        self.actions.push(Action {
            id,
            title,
            kind: ActionKind::QuickFix,
            edits: Some(edits),
            fixes: Some(fixed.clone()),
        });
    }

    /// A rewrite may be on offer as a quick fix already.
    fn has(&self, title: &str) -> bool {
        self.actions.iter().any(|action| action.title == title)
    }

    fn is_small(&self, scope: Op) -> bool {
        self.view.scope_span(scope).range().len() <= TRIAL_BYTES
    }

    /// Confirming parses the whole chunk. In a large one that waits, and the edits with it.
    fn can_confirm(&self) -> bool {
        self.view.text.len_bytes() <= CONFIRMED_BYTES
    }

    /// Offers a rewrite within `scope`, unless a trial shows that it changes nothing or does not verify.
    fn rewrite(&mut self, id: String, title: String, scope: Op, build: impl FnOnce(&ChunkView) -> Edits) {
        let view = self.view;

        if let Some(wanted) = self.wanted {
            if wanted == id && self.resolved.is_none() {
                self.resolved = Some(build(&view).and_then(|edits| view.confirmed(edits)));
            }
            return;
        }

        if self.has(&title) {
            return;
        }

        let mut action = Action { id, title, kind: ActionKind::Rewrite, edits: None, fixes: None };
        if !self.is_small(scope) {
            return self.actions.push(action);
        }

        let can_confirm = self.can_confirm();
        match build(&view).and_then(|edits| if can_confirm { view.confirmed(edits) } else { Ok(edits) }) {
            Ok(edits) if !edits.is_empty() => {
                action.edits = can_confirm.then_some(edits);
                self.actions.push(action);
            }
            Err(PassFailure::Withheld(reason)) => self.withheld.push(format!("{}: {reason}", action.title)),
            Ok(_) | Err(_) => {}
        }
    }

    fn collect(&mut self, selection: Span) {
        let view = self.view;
        let lines = view.lines(selection);

        // A cursor in the indentation counts as being on the line's first op.
        let first_token = lines.start + view.indent_at(lines.start).len() as u32;
        let at_cursor = view.unit().op_at(selection.start.max(first_token).min(lines.end));

        self.collect_fixes(lines, at_cursor);

        if let Some(op) = at_cursor
            && let Some(scope) = view.rewrite_scope(op)
        {
            for offer in REWRITES {
                offer(self, op, scope);
            }
        }

        passes::offer_for_file(self);
    }

    fn collect_fixes(&mut self, lines: Span, at_cursor: Option<Op>) {
        let view = self.view;
        let range = view.range(lines);

        // The check of an op may blame one inside it, as it does for a missing terminator.
        let on_lines = view.unit().ops_in(lines).into_iter().take(SELECTED_OPS).chain(at_cursor);
        let checked: IndexSet<Op> = on_lines.flat_map(|op| view.ir().ancestors(op).take(2)).collect();

        for op in checked {
            for found in view.diagnostics_of(op) {
                if found.range.start <= range.end && range.start <= found.range.end {
                    for offer in FIXES {
                        offer(self, op, &found);
                    }
                }
            }
        }
    }
}

impl Document {
    fn offers<'a>(&'a self, range: TextRange, wanted: Option<&'a str>) -> Offers<'a> {
        let (view, start) = self.view_at(range.start);
        let end = (range.end - view.start).min(view.text.len_bytes()) as u32;

        let mut offers = Offers {
            document: self,
            view,
            actions: Vec::new(),
            withheld: Vec::new(),
            wanted,
            resolved: None,
            notes: Vec::new(),
        };
        offers.collect(Span { start, end });
        offers
    }

    /// Whether any action's edits can be built in no time.
    pub fn is_small(&self) -> bool {
        self.len_bytes() <= TRIAL_BYTES
    }

    /// Most specific first.
    pub fn actions(&self, range: TextRange) -> Vec<Action> {
        [self.test_fixes(&range), self.offers(range.clone(), None).actions, self.expectation_fixes(&range)].concat()
    }

    /// The rewrites that `actions` leaves out since their result would be wrong. Each is a fault of ours.
    pub fn withheld_actions(&self, range: TextRange) -> Vec<String> {
        self.offers(range, None).withheld
    }

    /// Builds the action with that id, of those offered for the range.
    pub fn resolve_action(&self, range: TextRange, id: &str) -> Result<Resolved, PassFailure> {
        let offers = self.offers(range, Some(id));
        let Some(edits) = offers.resolved else {
            return Err(PassFailure::Refused("the action no longer applies".into()));
        };

        Ok(Resolved { edits: edits?, notes: offers.notes })
    }
}

/// How a title names the op: by its first result, its symbol or its own name.
fn subject(view: &ChunkView, op: Op) -> String {
    let ir = view.ir();

    if let Some(result) = ir.results(op).first().and_then(|&result| ir.value_name(result)) {
        format!("%{}", result.name)
    } else if let Some(symbol) = ir.symbol_name(op) {
        format!("@{}", Identifier(&symbol))
    } else {
        ir.name(op).into()
    }
}

/// Runs `change`, then erases the constants that it has left without a use.
fn dropping_constants(rewriter: &mut Rewriter, op: Op, change: impl FnOnce(&mut Rewriter) -> Option<()>) {
    let producers = rewriter.operands(op).iter().filter_map(|&operand| rewriter.defining_op(operand));
    let constants: Vec<Op> = producers.filter(|&producer| rewriter.has(producer, Traits::CONSTANT)).collect();

    rewriter.position = Position::Before(op);
    if !rewriter.may_rewrite(op) || change(rewriter).is_none() {
        return;
    }
    rewriter.tidy();

    for constant in constants {
        if rewriter.is_live(constant) && rewriter.is_unused(rewriter.result(constant)) {
            rewriter.erase(constant);
        }
    }
}
