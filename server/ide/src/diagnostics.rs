//! Puts each problem and finding on its token.

use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::spelling::NearOps;
use crate::{Document, TextRange};
use analysis::verify::{Anchor, Finding};
use asm::{Lexer, Span, TokenKind};
use ir::{Code, Op, Severity, limits};
use rustc_hash::FxHashSet;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Diagnostic {
    pub range: TextRange,
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub related: Vec<(TextRange, String)>,
}

/// An attribute is looked for in this much of its op's text.
const SEARCHED_BYTES: usize = 4096;
/// A message may quote a type or attribute of any length.
pub(crate) const MESSAGE_BYTES: usize = 2000;

impl ChunkView<'_> {
    /// The attribute's key, or for a symbol its `@name`, in the op's text before its first region.
    fn attr_span(&self, op: Op, name: &str) -> Option<Span> {
        let header = *self.own_spans(op).first()?;
        let end = header.end.min(self.boundary(header.start as usize + SEARCHED_BYTES));
        let text = self.slice(Span { start: header.start, end });
        let mut tokens = Lexer::new(&text, header.start);

        if let Some(key) = tokens.clone().find(|token| token.text == name) {
            return Some(key.span());
        }

        let is_symbol = name == "sym_name" || self.ir().attr(op, name).is_some_and(|attr| attr.as_symbol().is_some());
        tokens.find(|token| is_symbol && token.kind == TokenKind::Symbol).map(|token| token.span())
    }

    pub(crate) fn anchor_span(&self, op: Op, anchor: Anchor) -> Span {
        let unit = &self.chunk.unit;
        let exact = match anchor {
            Anchor::Definition(value) => unit.definition_span(value),
            Anchor::Label(block) => unit.label_span(block),
            _ if !unit.is_written(op) => None,
            Anchor::Name => None,
            Anchor::Operand(index) => unit.operand_span(op, index),
            Anchor::Use(value) => {
                unit.ir.operands(op).iter().position(|&used| used == value).and_then(|at| unit.operand_span(op, at))
            }
            Anchor::Attr(name) => self.attr_span(op, name),
            Anchor::Successor(index) => unit.successor_targets(op).nth(index).map(|(span, _)| span),
        };
        exact.unwrap_or_else(|| unit.name_span(unit.written(op)))
    }

    fn placed(&self, finding: &Finding) -> Diagnostic {
        let range = |op, anchor| self.range(self.anchor_span(op, anchor));

        // Another release may have other rules for many ops, but the same for values and symbols.
        let is_structural =
            matches!(finding.code, Code::Dominance | Code::Isolation | Code::UndefinedSymbol | Code::RedefinedSymbol);
        let may_be_valid = !is_structural && self.unit().had_other_rules(&pipelines::registry().syntax, finding.op);
        let severity = match finding.code.severity() {
            Severity::Error if may_be_valid => Severity::Warning,
            severity => severity,
        };

        Diagnostic {
            range: range(finding.op, finding.anchor),
            severity,
            code: finding.code,
            message: shortened(&finding.message, MESSAGE_BYTES),
            related: finding.related.iter().map(|(op, anchor, note)| (range(*op, *anchor), note.clone())).collect(),
        }
    }

    fn problem_diagnostic(&self, op: Op, problem: asm::Problem, near_ops: &mut NearOps) -> Diagnostic {
        let mut message = shortened(&problem.message, MESSAGE_BYTES);

        // Which name is likeliest depends on the operands' types, which the parser does not know.
        if problem.code == Code::UnknownOp
            && let Some(likeliest) = self.op_corrections(op, near_ops).first()
        {
            message += &format!("; did you mean `{likeliest}`?");
        }

        let related = problem.related.map(|(span, note)| (self.range(span), shortened(&note, MESSAGE_BYTES)));
        Diagnostic {
            range: self.range(problem.span),
            severity: problem.code.severity(),
            code: problem.code,
            message,
            related: related.into_iter().collect(),
        }
    }

    /// Whether the finding may only be due to a type that its op misstates, which is an error of its own.
    fn follows_from_misstated_type(&self, finding: &Finding) -> bool {
        let ir = self.ir();
        let is_about_types =
            matches!(finding.code, Code::Signature | Code::TypeMismatch | Code::TypeConstraint | Code::ShapeMismatch);
        let is_misstated = |&operand: &ir::Value| !ir.ty(operand).may_equal(ir.ty(ir.origin(operand)));

        is_about_types && ir.operands(finding.op).iter().any(is_misstated)
    }

    /// A compiler elides even the elements that an op cannot do without. The op still counts as invalid, so that
    /// nothing is derived from it.
    fn follows_from_elision(&self, finding: &Finding) -> bool {
        let is_about_attribute = matches!(finding.code, Code::InvalidAttribute | Code::Misfit);
        let mut attrs = self.ir().attrs(finding.op).iter();

        self.unit().is_dump && is_about_attribute && attrs.any(|(_, value)| value.is_elided())
    }

    /// What checking `op` found.
    pub(crate) fn diagnostics_of(&self, op: Op) -> Vec<Diagnostic> {
        self.diagnostics_with(op, &mut NearOps::default())
    }

    fn diagnostics_with(&self, op: Op, near_ops: &mut NearOps) -> Vec<Diagnostic> {
        let faults = self.chunk.checks.faults.get(&op);
        let mut problems = Vec::new();
        if faults.is_some() {
            problems.extend(self.chunk.unit.reading_problems(op));
            problems.retain(|problem| !self.unit().explains(&pipelines::registry().syntax, op, problem));
            self.chunk.unit.naming_problems(op, &mut problems);
        }

        let is_own =
            |finding: &&Finding| !self.follows_from_misstated_type(finding) && !self.follows_from_elision(finding);
        let faults = faults.into_iter().flatten().filter(is_own);
        let lifetimes = self.chunk.lifetimes.findings(self.ir(), op);
        let findings = faults.chain(self.chunk.advice.get(&op)).chain(&lifetimes);

        let problems = problems.into_iter().map(|problem| self.problem_diagnostic(op, problem, near_ops));
        problems.chain(findings.map(|finding| self.placed(finding))).collect()
    }

    /// Each diagnostic with the op whose check found it, in text order.
    pub(crate) fn findings(&self) -> Vec<(Op, Diagnostic)> {
        let listed = self.chunk.checks.faults.keys().chain(self.chunk.advice.keys()).copied();
        let mut ops: FxHashSet<Op> = listed.chain(self.chunk.lifetimes.ops(self.ir())).collect();

        // What was found on lines that have changed since they were read need not be true any more.
        let unread = self.chunk.unread().map(|unread| self.lines(Span::at(unread.start as u32, unread.len())));
        if let Some(unread) = unread {
            ops.retain(|&op| op == self.unit().root || !unread.touches(self.unit().span(op).start));
        }

        let mut near_ops = NearOps::default();
        let mut all = Vec::new();
        for op in ops {
            all.extend(self.diagnostics_with(op, &mut near_ops).into_iter().map(|found| (op, found)));
        }

        if let Some(unread) = unread.map(|unread| self.range(unread)) {
            all.retain(|(_, found)| found.range.end < unread.start || unread.end < found.range.start);
        }

        all.sort_by(|(_, one), (_, other)| one.text_order().cmp(&other.text_order()));
        for (_, found) in &mut all {
            self.blame_colour_codes(found);
        }
        all.dedup_by(|(_, one), (_, other)| one == other);
        all
    }

    /// Whether or not the text expects them.
    pub(crate) fn errors(&self) -> Vec<Diagnostic> {
        let all = self.findings().into_iter().map(|(_, found)| found);
        all.filter(|found| found.code.severity() == Severity::Error).collect()
    }

    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = self.findings();
        if self.chunk.expects_errors() {
            self.soften_expected(&mut all);
        }

        // Each spelling of another release is pointed out once.
        let mut spellings = FxHashSet::default();
        let is_news = |found: &Diagnostic| {
            !matches!(found.code, Code::OlderSpelling | Code::NewerSpelling) || spellings.insert(found.message.clone())
        };
        all.into_iter().map(|(_, found)| found).filter(is_news).collect()
    }
}

impl Diagnostic {
    fn text_order(&self) -> (usize, usize, &str) {
        (self.range.start, self.range.end, &self.message)
    }
}

impl Document {
    /// In text order.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.filtered_diagnostics(|_| {})
    }

    /// What the user is shown. A rewrite goes by all of them, since a comment makes no IR valid.
    pub fn unsuppressed_diagnostics(&self) -> Vec<Diagnostic> {
        self.filtered_diagnostics(|all| self.remove_suppressed(all))
    }

    fn filtered_diagnostics(&self, filter: impl FnOnce(&mut Vec<Diagnostic>)) -> Vec<Diagnostic> {
        if let Some((code, message)) = self.file.refusal() {
            return vec![Diagnostic { range: 0..0, severity: Severity::Error, code, message, related: Vec::new() }];
        }

        let analysed = self.file.chunks_in(0..self.len_bytes());
        let with_findings = analysed.filter(|&index| self.file.chunk(index).has_findings());
        let mut all: Vec<_> = with_findings.flat_map(|index| self.view(index).diagnostics()).collect();
        self.add_failed_passes(&mut all);

        if let Some(verdict) = &self.verdict {
            verdict.merge_into(&mut all);
        }
        all.extend(self.test_diagnostics());
        filter(&mut all);

        all.sort_by_key(|found| found.range.start);
        shorten_to_limit(&mut all);
        all
    }
}

/// Hints go first. What is still too much is summed up in one last diagnostic.
fn shorten_to_limit(all: &mut Vec<Diagnostic>) {
    if all.len() > limits::DIAGNOSTICS {
        all.retain(|found| found.severity != Severity::Hint);
    }
    if all.len() <= limits::DIAGNOSTICS {
        return;
    }

    let dropped = all.split_off(limits::DIAGNOSTICS);
    all.push(Diagnostic {
        range: dropped[0].range.clone(),
        severity: dropped.iter().map(|found| found.severity).min().unwrap_or(Severity::Hint),
        code: Code::Limit,
        message: format!("{} from here on are not shown", ir::counted(dropped.len(), "diagnostic")),
        related: Vec::new(),
    });
}
