//! Where a buffer is allocated, its aliases, its last use and where it ends.

use crate::document::ChunkView;
use crate::markdown::code;
use analysis::buffers::{Origin, Step};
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

    pub(super) fn buffer_hover(&self, value: Value) -> Option<String> {
        let b = buffers(self.ir());
        let mut roots = b.roots(b.is_buffer(value).then_some(value)?)?;
        roots.sort_by_key(|&root| b.owner(root).map(|op| self.offset_of(op)));
        let traces: Vec<_> = roots.iter().take(LISTED).map(|&root| b.trace(root)).collect();
        let aliases: IndexSet<Value> = traces.iter().flat_map(|trace| &trace.aliases).copied().collect();
        let ops_where = |pick: fn(Op, &Step) -> Option<Op>| {
            let steps = traces.iter().flat_map(|trace| &trace.steps);
            let mut ops: Vec<Op> = steps.filter_map(|(used, step)| pick(used.op, step)).collect();
            ops.sort_by_key(|&op| self.offset_of(op));
            ops.dedup();
            ops
        };
        let frees = ops_where(|op, step| matches!(step, Step::Frees | Step::MayFree).then_some(op));
        let returns = ops_where(|op, step| (*step == Step::Returns).then_some(op));
        let escapes = ops_where(|_, step| if let Step::Escapes(through) = step { Some(*through) } else { None });
        let uses = ops_where(|op, step| matches!(step, Step::Accesses | Step::Inspects | Step::Passes).then_some(op));
        let is_whole = roots.len() <= LISTED && traces.iter().all(|trace| trace.is_whole);
        let is_never_freed = is_whole
            && [&frees, &returns, &escapes].iter().all(|ops| ops.is_empty())
            && roots.iter().any(|&root| b.origin_of(root) == Origin::Heap);
        let source = |&root: &Value| match b.origin_of(root) {
            Origin::Argument => Some(format!("the caller, as {}", code(self.name_of(root)))),
            Origin::Unknown => None,
            _ => b.owner(root).map(|op| self.place(op)),
        };
        let places = |ops: &[Op]| ops.iter().take(LISTED + 1).map(|&op| self.place(op)).collect::<Vec<_>>();
        let lines = [
            line(if roots.len() > 1 { "Allocated by one of" } else { "Allocated by" }, roots.iter().filter_map(source)),
            line("Aliases", aliases.into_iter().filter(|&alias| alias != value).map(|alias| code(self.name_of(alias)))),
            line("Last use", uses.last().filter(|_| is_whole).map(|&op| self.place(op))),
            line("Freed by", places(&frees)),
            line("Returned by", places(&returns)),
            line("May be kept by", places(&escapes)),
            is_never_freed.then(|| "**Never freed** in this function".to_owned()),
        ];
        Some(join(lines.into_iter().flatten(), "  \n")).filter(|text| !text.is_empty())
    }
}
