//! Runs a pass on the function at the cursor, or on the file.

use super::{Action, ActionKind, Offers, subject};
use crate::find_pass;
use ir::Op;

/// Each pass, and the start of its title.
const IN_SCOPE: &[(&str, &str)] = &[
    ("canonicalize", "Canonicalize"),
    ("fold", "Fold every op in"),
    ("cse", "Merge common subexpressions (CSE) in"),
    ("tosa-layerwise-constant-fold", "Fold constant layers in"),
    ("resolve-shaped-type-result-dims", "Resolve dims in"),
    ("refine-shapes", "Refine shapes in"),
    ("buffer-deallocation", "Place deallocations in"),
    ("buffer-hoisting", "Hoist allocations in"),
    ("lhlo-copy-removal", "Remove redundant copies in"),
    ("hlo-legalize-to-lhlo", "Bufferize HLO in"),
];

const IN_FILE: &[(&str, &str)] = &[
    ("canonicalize", "Canonicalize the file"),
    ("buffer-deallocation", "Place deallocations in the file"),
    ("upgrade", "Upgrade the file to today's spelling"),
];

pub fn offer_for_scope(offers: &mut Offers, _: Op, scope: Op) -> Option<()> {
    let view = offers.view;
    let name = if scope == view.unit().root { "this chunk".into() } else { subject(&view, scope) };
    for (pass, title) in IN_SCOPE.iter().filter_map(|(pass, title)| Some((find_pass(pass)?, title))) {
        offers.rewrite(format!("{title} {name}"), scope, |view| view.run_passes(scope, &[pass], &mut Vec::new()));
    }
    Some(())
}

pub fn offer_for_file(offers: &mut Offers) {
    for (pass, &title) in IN_FILE.iter().filter_map(|(pass, title)| Some((find_pass(pass)?, title))) {
        if offers.wanted == Some(title) {
            offers.resolved = Some(Ok(offers.document.rewritten(&[pass]).edits));
        }
        offers.actions.push(Action {
            title: title.into(),
            kind: ActionKind::Source(pass.name),
            edits: None,
            fixes: None,
        });
    }
}
