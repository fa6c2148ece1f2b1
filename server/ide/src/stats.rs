//! What a function takes: ops, bytes and floating-point operations, in the dims of its arguments where they are dynamic.

mod memory;
mod report;
mod tally;

pub use report::byte_size;
pub(crate) use report::rounded_bytes;

use crate::Document;
use crate::document::ChunkView;
use analysis::shapes::Size;
use ir::{Identifier, Op, Traits, Value};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use tally::{Counter, Tally, Tensor};

/// A number, or an expression in the function's arguments.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Quantity {
    Exact(i64),
    Symbolic(String),
}

pub struct TensorSize {
    pub name: String,
    pub ty: String,
    /// Counted from 1, like all lines here.
    pub line: usize,
    pub bytes: Quantity,
}

/// All but the op counts take in the functions that it calls.
pub struct Statistics {
    /// With its `@`.
    pub name: String,
    pub line: usize,
    /// The commonest first.
    pub op_counts: Vec<(String, usize)>,
    /// Of the constants, and of the globals that it refers to.
    pub parameter_bytes: i64,
    pub parameter_count: usize,
    pub argument_bytes: Quantity,
    pub largest: Vec<TensorSize>,
    pub peak_bytes: Quantity,
    /// The op at which the peak is reached.
    pub peak_line: usize,
    /// The largest of what is live there.
    pub live_at_peak: Vec<TensorSize>,
    pub operations: Quantity,
    /// What the figures leave out, each as a phrase.
    pub uncounted: Vec<String>,
}

impl ChunkView<'_> {
    /// Counted from 1.
    pub(crate) fn line_of(&self, op: Op) -> usize {
        let start = self.range(self.unit().span(self.unit().written(op))).start;
        self.file.byte_to_line(start) + 1
    }

    pub(crate) fn written_name(&self, value: Value) -> String {
        self.ir().value_name(self.ir().origin(value)).map(|name| name.to_string()).unwrap_or_default()
    }

    pub(crate) fn symbol_label(&self, op: Op) -> String {
        self.ir().symbol_name(op).map_or(self.ir().name(op).to_owned(), |name| format!("@{}", Identifier(&name)))
    }

    /// A function of an unknown dialect is known by its op's name.
    pub(crate) fn is_function_with_body(&self, op: Op) -> bool {
        let ir = self.ir();
        (ir.has(op, Traits::FUNCTION) || ir.name(op).ends_with(".func")) && ir.body(op, 0).is_some()
    }

    /// In text order.
    pub(crate) fn functions(&self) -> impl Iterator<Item = Op> {
        self.ir().walk(self.unit().root).filter(|&op| self.is_function_with_body(op))
    }

    fn quantity(&self, size: &Size) -> Quantity {
        let size = self.chunk.with_shapes(|shapes| shapes.shown(size));

        let symbolic = || Quantity::Symbolic(size.spelt(&|value| self.written_name(value)));
        size.as_constant().map_or_else(symbolic, Quantity::Exact)
    }

    fn tensor_sizes(&self, tensors: &[Tensor]) -> Vec<TensorSize> {
        let size_of = |tensor: &Tensor| TensorSize {
            name: self.written_name(tensor.value),
            ty: self.ir().ty(tensor.value).to_string(),
            line: self.ir().owner(tensor.value).map_or(0, |op| self.line_of(op)),
            bytes: self.quantity(&tensor.bytes),
        };
        tensors.iter().map(size_of).collect()
    }

    fn op_counts(&self, function: Op) -> Vec<(String, usize)> {
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        for op in self.ir().walk(function).skip(1).filter(|&op| self.unit().is_written(op)) {
            *counts.entry(self.ir().name(op)).or_default() += 1;
        }

        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(name, count)| (Reverse(count), name));
        counts.into_iter().map(|(name, count)| (name.to_owned(), count)).collect()
    }

    fn statistics_from(&self, function: Op, tally: &Tally) -> Statistics {
        Statistics {
            name: self.symbol_label(function),
            line: self.line_of(function),
            op_counts: self.op_counts(function),
            parameter_bytes: tally.parameters.values().fold(0, |sum, &bytes| bytes.saturating_add(sum)),
            parameter_count: tally.parameters.len(),
            argument_bytes: self.quantity(&tally.memory.argument_bytes),
            largest: self.tensor_sizes(&tally.memory.largest),
            peak_bytes: self.quantity(&tally.memory.peak_bytes),
            peak_line: self.line_of(tally.memory.peak_op.unwrap_or(function)),
            live_at_peak: self.tensor_sizes(&tally.memory.live_at_peak),
            operations: self.quantity(&tally.operations),
            uncounted: tally.gaps.iter().map(|(gap, ops)| gap.phrase(ops.len())).collect(),
        }
    }

    fn statistics_of(&self, functions: &[Op]) -> Vec<Statistics> {
        let tallies: Vec<_> = self.chunk.with_shapes(|shapes| {
            let mut counter = Counter::new(self.chunk, shapes);
            functions.iter().filter_map(|&function| Some((function, counter.tally(function)?))).collect()
        });
        tallies.iter().map(|(function, tally)| self.statistics_from(*function, tally)).collect()
    }

    /// `None` for a declaration.
    pub(crate) fn function_statistics(&self, function: Op) -> Option<Statistics> {
        self.statistics_of(&[function]).pop()
    }
}

impl Document {
    /// For each function that has a body.
    pub fn statistics(&self) -> Vec<Statistics> {
        self.views().flat_map(|view| view.statistics_of(&view.functions().collect::<Vec<_>>())).collect()
    }

    /// The same for one chunk, such as a dump.
    pub fn statistics_around(&self, offset: usize) -> Vec<Statistics> {
        let (view, _) = self.view_at(offset);
        view.statistics_of(&view.functions().collect::<Vec<_>>())
    }
}
