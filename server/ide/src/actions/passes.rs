//! Runs a pass on the function at the cursor, or on the file.

use super::{Action, ActionKind, Offers, subject};
use crate::{Pass, find_pass};
use ir::Op;

const SCOPE_ID: &str = "pass";
const FILE_ID: &str = "file";

/// Each pass, and the start of its title.
const IN_SCOPE: &[(&str, &str)] = &[
    ("canonicalize", "Canonicalize"),
    ("fold", "Fold every op in"),
    ("cse", "Merge common subexpressions (CSE) in"),
    ("int-range-optimizations", "Apply integer ranges in"),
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

    for (pass, title) in IN_SCOPE {
        offer_pass(offers, format!("{title} {name}"), scope, find_pass(pass)?);
    }
    Some(())
}

pub fn offer_pass(offers: &mut Offers, title: String, scope: Op, pass: Pass) {
    let id = format!("{SCOPE_ID}/{}", pass.name);

    // The edits would not be sent, so it is enough to see that the pass changes something.
    let is_only_listed = offers.wanted.is_none() && offers.is_small(scope) && !offers.can_confirm();
    if is_only_listed {
        if offers.view.is_changed_by(scope, pass) && !offers.has(&title) {
            offers.actions.push(Action { id, title, kind: ActionKind::Rewrite, edits: None, fixes: None });
        }
        return;
    }

    let mut notes = Vec::new();
    offers.rewrite(id, title, scope, |view| view.run_passes(scope, &[pass], &mut notes));
    offers.notes.extend(notes);
}

pub fn offer_for_file(offers: &mut Offers) {
    for &(pass, title) in IN_FILE {
        let Some(pass) = find_pass(pass) else { continue };
        let id = format!("{FILE_ID}/{}", pass.name);

        if offers.wanted == Some(&id) {
            let rewritten = offers.document.rewritten(&[pass]);
            offers.notes = rewritten.notes();
            offers.resolved = Some(Ok(rewritten.edits));
        }

        let kind = ActionKind::Source(pass.name);
        offers.actions.push(Action { id, title: title.into(), kind, edits: None, fixes: None });
    }
}
