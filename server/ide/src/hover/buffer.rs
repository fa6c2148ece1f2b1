//! Where a buffer is allocated, its aliases, its last use and where it ends.

use crate::document::ChunkView;
use crate::markdown::code;
use analysis::buffers::{Origin, Step, Trace};
use db::buffers;
use indexmap::IndexSet;
use ir::{Op, Value, join};

/// The items of a list that are shown.
const LISTED: usize = 8;

fn line(title: &str, items: impl IntoIterator<Item = String>) -> Option<String> {
    let mut items = items.into_iter();
    let shown = join(items.by_ref().take(LISTED), ", ");
    (!shown.is_empty()).then(|| format!("**{title}:** {shown}{}", if items.next().is_some() { ", …" } else { "" }))
}

impl ChunkView<'_> {
    fn offset_of(&self, op: Op) -> u32 {
        self.unit().span(self.unit().written(op)).start
    }

    fn place(&self, op: Op) -> String {
        let line = self.file.byte_to_line(self.start + self.offset_of(op) as usize) + 1;
        format!("{} on line {line}", code(self.ir().name(op)))
    }

    fn places(&self, ops: &[Op]) -> impl Iterator<Item = String> {
        ops.iter().map(|&op| self.place(op))
    }

    /// The ops that `pick` gives for the steps, each once and in text order.
    fn ops_among(&self, traces: &[Trace], pick: fn(Op, &Step) -> Option<Op>) -> Vec<Op> {
        let steps = traces.iter().flat_map(|trace| &trace.steps);
        let mut ops: Vec<Op> = steps.filter_map(|(used, step)| pick(used.op, step)).collect();

        ops.sort_by_key(|&op| self.offset_of(op));
        ops.dedup();
        ops
    }

    fn source_of_buffer(&self, root: Value) -> Option<String> {
        match buffers(self.ir()).origin_of(root) {
            Origin::Argument => Some(format!("the caller, as {}", code(self.name_of(root)))),
            Origin::Unknown => None,
            _ => self.ir().owner(root).map(|op| self.place(op)),
        }
    }

    pub(super) fn buffer_hover(&self, value: Value) -> Option<String> {
        let buffers = buffers(self.ir());
        if !buffers.is_buffer(value) {
            return None;
        }

        let mut roots = buffers.roots(value)?;
        roots.sort_by_key(|&root| buffers.owner(root).map(|op| self.offset_of(op)));
        let traces: Vec<Trace> = roots.iter().take(LISTED).map(|&root| buffers.trace(root)).collect();
        let aliases: IndexSet<Value> = traces.iter().flat_map(|trace| &trace.aliases).copied().collect();

        let frees = self.ops_among(&traces, |op, step| matches!(step, Step::Frees | Step::MayFree).then_some(op));
        let returns = self.ops_among(&traces, |op, step| (*step == Step::Returns).then_some(op));
        let escapes =
            self.ops_among(&traces, |_, step| if let Step::Escapes(through) = *step { Some(through) } else { None });
        let uses = self.ops_among(&traces, |op, step| {
            matches!(step, Step::Accesses | Step::Inspects | Step::Passes).then_some(op)
        });

        // What is last, or never happens, can be told only from all the uses.
        let is_whole = roots.len() <= LISTED && traces.iter().all(|trace| trace.is_whole);
        let last_use = if is_whole { uses.last() } else { None };
        let is_on_heap = roots.iter().any(|&root| buffers.origin_of(root) == Origin::Heap);
        let is_never_freed = is_whole && is_on_heap && frees.is_empty() && returns.is_empty() && escapes.is_empty();

        let allocated_by = if roots.len() > 1 { "Allocated by one of" } else { "Allocated by" };
        let lines = [
            line(allocated_by, roots.iter().filter_map(|&root| self.source_of_buffer(root))),
            line("Aliases", aliases.into_iter().filter(|&alias| alias != value).map(|alias| code(self.name_of(alias)))),
            line("Last use", last_use.map(|&op| self.place(op))),
            line("Freed by", self.places(&frees)),
            line("Returned by", self.places(&returns)),
            line("May be kept by", self.places(&escapes)),
            is_never_freed.then(|| "**Never freed** in this function".to_owned()),
        ];

        let text = join(lines.into_iter().flatten(), "  \n");
        (!text.is_empty()).then_some(text)
    }
}
