//! What each value held during a run, to be shown beside its name.

use super::spelling::brief;
use crate::document::ChunkView;
use crate::markdown::shortened;
use analysis::execution::Datum;
use ir::{Traits, Value, join};
use rustc_hash::FxHashMap;

/// Of a scalar that is defined many times, so many of the first are shown before the last.
const FIRST_TIMES: usize = 3;
const TEXT_BYTES: usize = 64;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct InlineValue {
    pub offset: usize,
    pub text: String,
}

#[derive(Default)]
struct History {
    /// The first few, and the last.
    data: Vec<Datum>,
    times: usize,
}

#[derive(Default)]
pub struct Trace(FxHashMap<Value, History>);

impl Trace {
    pub fn record(&mut self, value: Value, datum: &Datum) {
        let history = self.0.entry(value).or_default();
        history.times += 1;

        let is_scalar = datum.dims().map_or(true, <[i64]>::is_empty) && !matches!(datum, Datum::Buffer(_));
        history.data.truncate(if is_scalar { FIRST_TIMES } else { 0 });
        history.data.push(datum.clone());
    }

    /// In text order. A constant op shows its value already.
    pub fn inline_values(&self, view: &ChunkView) -> Vec<InlineValue> {
        let ir = view.ir();
        let mut shown = Vec::new();

        for (&value, history) in &self.0 {
            let is_constant = ir.defining_op(value).is_some_and(|op| ir.has(op, Traits::CONSTANT));
            let Some((offset, member)) = view.hint_place(value).filter(|_| !is_constant) else { continue };

            let mut texts: Vec<String> =
                history.data.iter().map(|datum| shortened(&brief(datum, ir.ty(value)), TEXT_BYTES)).collect();
            let mut count = String::new();
            if history.times > texts.len() {
                texts.insert(texts.len() - 1, "…".into());
                count = format!(" ({} times)", history.times);
            }

            // The elements are listed flat, so a shape that the type leaves open is news too.
            let is_open = ir.ty(value).shaped().is_some() && !ir.ty(value).has_static_shape();
            let dims = history.data.last().and_then(|last| last.dims().ok()).filter(|dims| is_open && dims.len() > 1);
            let dims = dims.map_or(String::new(), |dims| format!(" : {}", join(dims, " × ")));

            let text = format!("{member}↦ {}{dims}{count}", texts.join(", "));
            shown.push((ir.value_name(value).and_then(|name| name.member), InlineValue { offset, text }));
        }

        shown.sort_by_key(|(member, value)| (value.offset, *member));
        let groups = shown.chunk_by(|(_, first), (_, second)| first.offset == second.offset);
        let joined = |group: &[(_, InlineValue)]| InlineValue {
            offset: group[0].1.offset,
            text: join(group.iter().map(|(_, value)| &value.text), " "),
        };
        groups.map(joined).collect()
    }
}
