//! Tells whether another definition of an op has the parts that our hand-written syntax and rules expect.

use crate::{AttrDef, OpDef, Relation, Slot, ValueGroup};

/// Puts the attributes of `theirs` in the order of `ours`. Gives false, and changes nothing, if the parts differ.
pub fn align(theirs: &mut OpDef, ours: &OpDef) -> bool {
    if !has_same_parts(theirs, ours) {
        return false;
    }

    // Our formats refer to attributes by their positions.
    let names_before: Vec<String> = theirs.attrs.iter().map(|attr| attr.name.clone()).collect();
    let position = |attrs: &[AttrDef], name: &str| attrs.iter().position(|attr| attr.name == name);
    theirs.attrs.sort_by_key(|attr| position(&ours.attrs, &attr.name).unwrap_or(usize::MAX));

    for slot in theirs.relations.iter_mut().flat_map(slots_of) {
        if let Slot::Attr(index) = slot {
            *index = position(&theirs.attrs, &names_before[*index]).unwrap_or(*index);
        }
    }
    true
}

fn has_same_parts(theirs: &OpDef, ours: &OpDef) -> bool {
    let are_alike = |one: &[ValueGroup], other: &[ValueGroup]| {
        let outline = |group: &ValueGroup| (group.name.clone(), group.arity);
        one.iter().map(outline).eq(other.iter().map(outline))
    };
    let is_kept = |attr: &AttrDef| theirs.attr(&attr.name).is_some_and(|other| attr.optional || !other.optional);
    let is_expected = |attr: &AttrDef| attr.optional || ours.attr(&attr.name).is_some();

    are_alike(&theirs.operands, &ours.operands)
        && are_alike(&theirs.results, &ours.results)
        && theirs.regions == ours.regions
        && theirs.successors == ours.successors
        && ours.attrs.iter().all(is_kept)
        && theirs.attrs.iter().all(is_expected)
}

fn slots_of(relation: &mut Relation) -> Vec<&mut Slot> {
    match relation {
        Relation::Same(_, slots) => slots.iter_mut().collect(),
        Relation::Derived(from, to, _) => vec![from, to],
        Relation::Holds(slot, _) => vec![slot],
    }
}
