//! A copy of one isolated op, with just enough around it to be verified: the ops that hold it and the symbols it names.

use crate::document::ChunkView;
use crate::{Pass, PassFailure};
use db::Chunk;
use indexmap::IndexSet;
use ir::{Mapping, Name, Op, Value};
use ods::{AttrForm, Defined, Ir};
use rustc_hash::{FxBuildHasher, FxHashMap};
use transforms::{Rewriter, Source};

pub struct Excerpt<'a> {
    chunk: &'a Chunk,
    /// The original of each symbol that was copied without what is in it.
    hollow: FxHashMap<Op, Op>,
    pub ir: Ir,
    /// The op in the unit, and its copy.
    pub original: Op,
    pub scope: Op,
    top: Op,
    /// From the unit to the copy, as it was made.
    pub mapping: Mapping,
    /// The copies of the values that opaque ops may define.
    pub header_values: Vec<Value>,
    /// What the changes left undone or assumed, each with the op in the unit that it is about.
    pub remarks: Vec<(Op, String)>,
    /// Whether it is to be written in today's spelling.
    pub is_upgraded: bool,
}

impl<'a> Excerpt<'a> {
    pub fn new(view: &ChunkView<'a>, original: Op) -> Excerpt<'a> {
        let unit = view.unit();
        let source = &unit.ir;

        let mut ops: IndexSet<Op, FxBuildHasher> = source.ancestors(original).collect();
        ops.reverse();
        ops.extend(source.walk(original));

        let first_symbol = ops.len();
        if original != unit.root {
            ops.extend(named_symbols(view, original));
        }
        let ops: Vec<Op> = ops.into_iter().collect();

        let mut ir = Ir::new(source.dialects());
        let mut mapping = Mapping::default();

        // No op defines these, so they become the arguments of a block that stands nowhere.
        let mut header_values = Vec::new();
        let headers = ir.new_block(&[]);
        for &value in ops.iter().flat_map(|&op| unit.header_values(op)) {
            let copy = ir.add_arg(headers, source.ty(value));
            ir.set_value_name(copy, source.value_name(value));
            mapping.values.insert(value, copy);
            header_values.push(copy);
        }

        ir.copy_ops(Some(source), &ops, &mut mapping);
        Excerpt {
            chunk: view.chunk,
            hollow: ops[first_symbol..].iter().map(|&symbol| (mapping.ops[&symbol], symbol)).collect(),
            ir,
            original,
            scope: mapping.ops[&original],
            top: mapping.ops[&unit.root],
            mapping,
            header_values,
            remarks: Vec::new(),
            is_upgraded: false,
        }
    }

    /// Gives whether anything changed.
    pub fn change(&mut self, change: impl FnOnce(&mut Rewriter, &Mapping)) -> Result<bool, PassFailure> {
        let dialects::Registry { hooks, rewrites, .. } = pipelines::registry();
        let Chunk { unit, checks, .. } = self.chunk;
        let mut rewriter = Rewriter::new(&mut self.ir, hooks, rewrites, self.top);
        rewriter.source =
            Some(Source { ir: &unit.ir, symbols: &checks.symbols, scope: self.original, originals: &self.hollow });
        rewriter.is_in_older_spelling = unit.is_from_2020();

        change(&mut rewriter, &self.mapping);
        let has_changed = rewriter.changes > 0;
        let remarks = std::mem::take(&mut rewriter.remarks);
        self.keep_remarks(remarks);
        if !has_changed {
            return Ok(false);
        }

        if let Some(finding) = analysis::verify::first_finding(&self.ir, hooks, self.scope) {
            let name = self.ir.name(finding.op);
            return Err(PassFailure::Withheld(format!("the rewrite made an invalid `{name}`: {}", finding.message)));
        }
        Ok(true)
    }

    /// A remark on an op that a pass has made goes to the nearest op around it that the unit has.
    fn keep_remarks(&mut self, remarks: Vec<(Op, String)>) {
        if remarks.is_empty() {
            return;
        }

        let originals: FxHashMap<Op, Op> = self.mapping.ops.iter().map(|(&old, &copy)| (copy, old)).collect();
        for (op, remark) in remarks {
            let original = self.ir.ancestors(op).find_map(|around| originals.get(&around).copied());
            self.remarks.push((original.unwrap_or(self.original), remark));
        }
    }

    /// Gives whether anything changed.
    pub fn run(&mut self, pipeline: &[Pass]) -> Result<bool, PassFailure> {
        let scope = self.scope;
        self.is_upgraded |= crate::opt::upgrades(pipeline);

        let mut has_changed = false;
        for pass in pipeline {
            has_changed |= self.change(|rewriter, _| (pass.run)(rewriter, scope))?;
        }
        Ok(has_changed)
    }
}

/// The symbols that the attributes in `scope` refer to, each after the tables on its path.
fn named_symbols(view: &ChunkView, scope: Op) -> Vec<Op> {
    let ir = view.ir();
    let index = &view.chunk.checks.symbols;

    let mut symbols = Vec::new();
    for op in ir.walk(scope) {
        for (name, attr) in ir.attrs(op).iter() {
            // Some ops hold the name as a string, as `tosa.variable_read` does.
            if let Some(symbol) = attr.as_str()
                && let Some(definition) = ir.def(op).and_then(|definition| definition.attr(&name))
                && definition.form == AttrForm::SymbolName
            {
                symbols.extend(index.resolve(ir, op, &[Name::new(symbol)]));
            }

            attr.for_each_symbol(&mut |path| {
                symbols.extend((1..=path.len()).filter_map(|length| index.resolve(ir, op, &path[..length])));
            });
        }
    }
    symbols
}
