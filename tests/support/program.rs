//! One valid chunk, ready for the evaluator.

use analysis::Hooks;
use analysis::execution::{Limits, Machine};
use analysis::fold::Folder;
use ir::{Op, SymbolIndex, Traits};
use ods::Ir;

/// Enough for any test's program, and quick to use up in an endless one.
const LIMITS: Limits = Limits { steps: 20_000, elements: 1 << 16, depth: 50 };

pub struct Program {
    unit: asm::Unit,
    symbols: SymbolIndex,
}

impl Program {
    pub fn new(text: &str) -> Program {
        let syntax = &pipelines::registry().syntax;
        let structure = grammar::Structure::new(|offset| text.as_bytes().get(offset..).unwrap_or_default(), &[]);
        let marks = structure.marks(0..text.len());

        let input = asm::Input { text, base: 0, syntax, marks: &|| &marks, balanced: true, retain: None };
        let (unit, _) = asm::Unit::read(&input, ods::built_in());
        Program { symbols: SymbolIndex::new(&unit.ir, unit.root), unit }
    }

    pub fn ir(&self) -> &Ir {
        &self.unit.ir
    }

    /// Those with a body, and their names.
    pub fn functions(&self) -> impl Iterator<Item = (String, Op)> {
        let ir = self.ir();
        let functions = ir.walk(self.unit.root).filter(|&op| ir.has(op, Traits::FUNCTION) && ir.body(op, 0).is_some());
        functions.map(|function| (ir.symbol_name(function).unwrap().to_string(), function))
    }

    pub fn machine<'a>(&'a self, hooks: &'a Hooks) -> Machine<'a> {
        Machine::new(Folder::new(self.ir(), hooks, &self.symbols), &|_| true, LIMITS)
    }
}
