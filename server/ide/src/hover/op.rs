//! An op's syntax, operands, traits and generic form.

use super::quoted;
use crate::document::ChunkView;
use crate::markdown::code;
use crate::signature::Template;
use asm::{Names, Printer};
use ir::{AttrKind, Op, Traits, join};
use ods::{Arity, Defined, ValueGroup};

/// The generic form of an op with more text than this is not shown.
const PRINTED_BYTES: usize = 2000;

fn groups(title: &str, groups: &[ValueGroup]) -> Option<String> {
    let entry = |group: &ValueGroup| {
        let arity = match group.arity {
            Arity::One => "",
            Arity::Optional => " (optional)",
            Arity::Many => " (any number)",
        };
        format!("\n- {}{arity}: {}", code(&group.name), code(&group.constraint))
    };
    (!groups.is_empty()).then(|| format!("**{title}**{}", groups.iter().map(entry).collect::<String>()))
}

impl ChunkView<'_> {
    /// With the text's own names, and without what the regions hold.
    fn generic_form(&self, op: Op) -> Option<String> {
        let ir = self.ir();
        let is_large = |(_, attr): (_, &ir::Attr)| matches!(attr.kind(), AttrKind::Dense(dense) if dense.splat_value().is_none() && dense.len() > 64);
        if ir.has(op, Traits::OPAQUE)
            || ir.attrs(op).iter().any(is_large)
            || self.own_spans(op).iter().any(|span| span.range().len() > PRINTED_BYTES)
        {
            return None;
        }
        let mut names = Names::default();
        for &value in ir.operands(op).iter().chain(ir.results(op)) {
            names.values[ir.origin(value)] = ir.value_name(ir.origin(value));
        }
        ir.successors(op).iter().for_each(|&block| names.blocks[block] = ir.block_name(block));
        let mut printer = Printer::new(ir, &dialects::registry().syntax, &names);
        (printer.generic, printer.elides_regions) = (true, true);
        printer.op(op);
        Some(format!("**Generic form**\n{}", quoted(&printer.finish())))
    }

    pub(super) fn op_hover(&self, op: Op) -> Vec<String> {
        let (ir, name) = (self.ir(), self.ir().name(op));
        let Some(def) = ir.def(op).or_else(|| crate::signature::definition(name)) else {
            let note = "This op is unknown here, so it is not checked and nothing is rewritten across it.".to_owned();
            return [Some(quoted(name)), Some(note), self.generic_form(op)].into_iter().flatten().collect();
        };
        let attrs =
            join(def.attrs.iter().map(|attr| code(&attr.name) + if attr.optional { " (optional)" } else { "" }), ", ");
        let paragraphs = [
            Some(quoted(&Template::new(name, def).map_or(name.to_owned(), |template| template.label()))),
            groups("Operands", &def.operands),
            groups("Results", &def.results),
            (!attrs.is_empty()).then(|| format!("**Attributes:** {attrs}")),
            (!def.traits.is_empty()).then(|| format!("**Traits:** {}", join(def.traits.iter().map(code), ", "))),
            self.generic_form(op),
        ];
        paragraphs.into_iter().flatten().collect()
    }
}
