//! Patterns of `bufferization.dealloc`, which frees each buffer under a condition.

use crate::support::rewriting::ensure;
use indexmap::map::Entry;
use indexmap::{IndexMap, IndexSet};
use ir::{Type, Value};
use ods::{Defined, Ir};
use ops::bufferization::Dealloc;
use ops::memref::{Alloc, ExtractStridedMetadata};
use ops::{TypedOp, arith};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("List each buffer once", merge_freed);
    patterns.add_typed("Retain each buffer once", merge_retained);
    patterns.add_typed("Remove the deallocation that frees nothing", remove_empty);
    patterns.add_typed("Leave out the buffers that need no freeing", prune_freed);
}

/// Each buffer with its condition.
fn freed(ir: &Ir, dealloc: Dealloc) -> Vec<(Value, Value)> {
    dealloc.memrefs(ir).iter().copied().zip(dealloc.conditions(ir).iter().copied()).collect()
}

/// `None` if that changes nothing.
fn set_freed(rewriter: &mut Rewriter, dealloc: Dealloc, pairs: Vec<(Value, Value)>) -> Option<()> {
    ensure(pairs != freed(rewriter, dealloc))?;

    let (buffers, conditions): (Vec<Value>, Vec<Value>) = pairs.into_iter().unzip();
    rewriter.modify(dealloc.op, |ir| {
        ir.set_group(dealloc.op, Dealloc::MEMREFS, &buffers);
        ir.set_group(dealloc.op, Dealloc::CONDITIONS, &conditions);
    });
    Some(())
}

/// `dealloc (m, m) if (a, b)` → `dealloc (m) if (a | b)`
fn merge_freed(rewriter: &mut Rewriter, dealloc: Dealloc) -> Option<()> {
    let mut conditions: IndexMap<Value, Value> = IndexMap::new();

    for (buffer, condition) in freed(rewriter, dealloc) {
        match conditions.entry(buffer) {
            Entry::Vacant(entry) => {
                entry.insert(condition);
            }
            Entry::Occupied(mut entry) if *entry.get() != condition => {
                let either = rewriter.insert_value(arith::Ori::build(*entry.get(), condition, Type::i1()));
                entry.insert(either);
            }
            Entry::Occupied(_) => {}
        }
    }

    set_freed(rewriter, dealloc, conditions.into_iter().collect())
}

/// `dealloc … retain (m, m)` → `dealloc … retain (m)`, whose one result serves for both
fn merge_retained(rewriter: &mut Rewriter, dealloc: Dealloc) -> Option<()> {
    let mut distinct = IndexSet::new();
    let positions: Vec<usize> = dealloc.retained(rewriter).iter().map(|&kept| distinct.insert_full(kept).0).collect();
    ensure(distinct.len() < positions.len())?;

    let retained: Vec<Value> = distinct.into_iter().collect();
    let result_types = vec![Type::i1(); retained.len()];
    let merged = Dealloc::build(dealloc.memrefs(rewriter), dealloc.conditions(rewriter), &retained, &result_types);
    let merged = rewriter.insert(merged);

    let results: Vec<Value> = positions.into_iter().map(|position| rewriter.results(merged)[position]).collect();
    rewriter.replace(dealloc.op, &results);
    Some(())
}

/// `dealloc retain (m)` → `false`
fn remove_empty(rewriter: &mut Rewriter, dealloc: Dealloc) -> Option<()> {
    ensure(dealloc.memrefs(rewriter).is_empty())?;

    let result_count = dealloc.updated_conditions(rewriter).len();
    let results: Vec<Value> = (0..result_count).map(|_| rewriter.number(Type::i1(), 0)).collect::<Option<_>>()?;
    rewriter.replace(dealloc.op, &results);
    Some(())
}

/// `dealloc (a, unused, base of b) if (false, c, d)` → `dealloc (b) if (d)`, where `unused` and `b` are allocations
fn prune_freed(rewriter: &mut Rewriter, dealloc: Dealloc) -> Option<()> {
    let is_allocation = |buffer: Value| Alloc::defining(rewriter, buffer).is_some();

    let mut pairs = Vec::new();
    for (mut buffer, condition) in freed(rewriter, dealloc) {
        let is_unused = is_allocation(buffer) && rewriter.uses(buffer).len() == 1;
        if is_unused || rewriter.folder().index(condition) == Some(0) {
            continue;
        }

        if let Some(metadata) = ExtractStridedMetadata::defining(rewriter, buffer)
            && is_allocation(metadata.source(rewriter))
        {
            buffer = metadata.source(rewriter);
        }
        pairs.push((buffer, condition));
    }

    set_freed(rewriter, dealloc, pairs)
}
