//! Keeps one copy of the small attributes that op after op repeats, such as flags, iterator types and permutations.

use ir::{Attr, AttrKind, Attrs};
use rustc_hash::FxHashSet;

/// Past so many, most are numbers that will not come again.
const REMEMBERED: usize = 512;
/// Comparing a longer list or text costs more than its copy does.
const LONGEST_LIST: usize = 8;
const LONGEST_TEXT: usize = 64;

#[derive(Default)]
pub(crate) struct SharedAttrs(FxHashSet<Attr>);

fn is_small_item(attr: &Attr) -> bool {
    match attr.kind() {
        AttrKind::Unit | AttrKind::Int(..) | AttrKind::Type(_) => true,
        AttrKind::String(bytes, _) => bytes.len() <= LONGEST_TEXT,
        AttrKind::DenseArray(_, values) => values.len() <= LONGEST_LIST,
        AttrKind::Map(map) => map.results.len() <= LONGEST_LIST,
        AttrKind::Dialect(item, _) => item.text.len() <= LONGEST_TEXT,
        _ => false,
    }
}

fn is_small(attr: &Attr) -> bool {
    match attr.as_array() {
        Some(items) => items.len() <= LONGEST_LIST && items.iter().all(is_small_item),
        None => is_small_item(attr),
    }
}

impl SharedAttrs {
    pub(crate) fn share(&mut self, attrs: &mut Attrs) {
        if self.0.len() > REMEMBERED {
            self.0.clear();
        }

        for attr in attrs.values_mut().filter(|attr| is_small(attr)) {
            match self.0.get(attr) {
                Some(earlier) => *attr = earlier.clone(),
                None => _ = self.0.insert(attr.clone()),
            }
        }
    }
}
