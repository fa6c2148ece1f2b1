//! The chunks of a test, as cases to run and as the input that new checks are named after.

use crate::document::ChunkView;
use crate::{Document, Lens, TextRange};
use asm::{Span, TokenKind};
use filecheck::{ChunkOutline, Function, InputOp};
use ir::{Op, Traits, Value};

/// Enough of an op's first line to tell it from its neighbours.
const COMPARED_CHARS: usize = 1000;

const LENSES: [(&str, &str); 3] = [
    ("Run", "mlir-analyzer.runTest"),
    ("Update", "mlir-analyzer.updateTest"),
    ("Output", "mlir-analyzer.showTestOutput"),
];

/// One chunk of a test.
pub struct TestCase {
    /// That of its first function.
    pub name: Option<String>,
    /// From the line after its marker.
    pub range: TextRange,
}

impl ChunkView<'_> {
    /// A symbol with a body of its own, and not a module of other symbols.
    fn is_checked_as_function(&self, op: Op) -> bool {
        let ir = self.ir();
        let holds_symbols =
            || ir.has(op, Traits::SYMBOL_TABLE) || ir.children(op).any(|inner| ir.symbol_name(inner).is_some());
        let is_function = ir.has(op, Traits::FUNCTION) || !ir.regions(op).is_empty() && !holds_symbols();

        is_function && ir.symbol_name(op).is_some() && self.unit().is_written(op)
    }

    /// The outermost functions and the ops around them, in text order, each with whether it is a function.
    fn outer_ops(&self) -> impl Iterator<Item = (Op, bool)> {
        let ir = self.ir();
        let mut next = ir.children(self.unit().root).next();

        std::iter::from_fn(move || {
            let op = next?;
            let is_function = self.is_checked_as_function(op);
            let inner = if is_function { None } else { ir.children(op).next() };

            next = inner.or_else(|| ir.ancestors(op).find_map(|around| ir.next(around)));
            Some((op, is_function))
        })
    }

    fn input_op(&self, op: Op) -> InputOp {
        let (unit, ir) = (self.unit(), self.ir());
        let name_of = |value: Value| ir.value_name(value).map(|name| name.name.to_string());

        let after_name = Span { start: unit.name_span(op).end, end: unit.span(op).end };
        let first_line: String = self.prefix(after_name, COMPARED_CHARS).lines().take(1).collect();
        let tokens: Vec<_> = asm::Lexer::new(&first_line, 0).filter(|token| token.kind != TokenKind::Comment).collect();

        let block_arguments = ir.blocks_in(op).flat_map(|block| ir.args(block));
        let mut arguments: Vec<String> = block_arguments.filter_map(|&argument| name_of(argument)).collect();
        let values =
            tokens.iter().filter(|token| token.kind == TokenKind::Value).map(|token| token.text[1..].to_owned());
        let (declared, operands): (Vec<String>, Vec<String>) = values.partition(|name| arguments.contains(name));

        // An op whose syntax we do not know has arguments too, if it is a function.
        if arguments.is_empty() && ir.symbol_name(op).is_some() {
            arguments = [declared, operands.clone()].concat();
        }

        let mut results: Vec<String> = ir.results(op).iter().filter_map(|&result| name_of(result)).collect();
        results.dedup();
        InputOp {
            name: ir.name(op).into(),
            operands,
            results,
            arguments,
            tail: tokens.iter().map(|token| token.text).collect(),
        }
    }

    fn test_outline(&self) -> ChunkOutline {
        let (unit, ir) = (self.unit(), self.ir());
        let mut outline =
            ChunkOutline { range: self.range(self.whole()), functions: Vec::new(), other_ops: Vec::new() };

        for (op, is_function) in self.outer_ops().filter(|&(op, _)| unit.is_written(op)) {
            let Some(name) = ir.symbol_name(op).filter(|_| is_function) else {
                outline.other_ops.push(self.input_op(op));
                continue;
            };

            let ops = ir.walk(op).filter(|&inner| unit.is_written(inner)).map(|inner| self.input_op(inner)).collect();
            outline.functions.push(Function { name: name.to_string(), start: self.range(unit.span(op)).start, ops });
        }
        outline
    }

    /// Where the first line after the chunk's marker starts that is not blank.
    fn first_line(&self) -> usize {
        let mut lines = self.text.lines().enumerate().skip(usize::from(self.start > 0));
        let first = lines.find(|(_, line)| !line.chars().all(char::is_whitespace));

        self.start + first.map_or(0, |(index, _)| self.text.line_to_byte(index))
    }
}

impl Document {
    pub fn test_outline(&self) -> Vec<ChunkOutline> {
        self.views().map(|view| view.test_outline()).collect()
    }

    /// The chunks that hold IR. A file without `RUN` lines has none.
    pub fn test_cases(&self) -> Vec<TestCase> {
        let case = |view: ChunkView| {
            view.outer_ops().next()?;
            let function = view.outer_ops().find(|&(_, is_function)| is_function);
            let name = function.and_then(|(op, _)| view.ir().symbol_name(op)).map(|name| format!("@{name}"));

            Some(TestCase { name, range: view.first_line()..view.range(view.whole()).end })
        };

        if self.file.has_run_lines() { self.views().filter_map(case).collect() } else { Vec::new() }
    }

    pub(crate) fn test_lenses(&self) -> Vec<Lens> {
        let lenses_of = |case: TestCase| {
            LENSES.map(|(title, command)| Lens {
                offset: case.range.start,
                title: title.into(),
                command: Some(command),
            })
        };
        self.test_cases().into_iter().flat_map(lenses_of).collect()
    }
}
