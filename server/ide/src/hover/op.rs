//! An op's syntax, summary, operands, traits and generic form.

use super::quoted;
use crate::document::ChunkView;
use crate::documentation::{attribute_kind, attribute_presence, prose};
use crate::markdown::code;
use crate::template::Template;
use asm::{Names, Printer};
use indexmap::IndexMap;
use ir::{AttrKind, Op, Traits, join};
use ods::{Arity, AttrDef, Defined, DialectSet, OpDef, ValueGroup};

/// The generic form of an op with more text than this is not shown.
const PRINTED_BYTES: usize = 2000;

fn group_name(group: &ValueGroup, fallback: &str) -> String {
    let name = if group.name.is_empty() { fallback.to_owned() } else { code(&group.name) };

    match group.arity {
        Arity::One => name,
        Arity::Optional => format!("{name} (optional)"),
        Arity::Many => format!("{name} (any number)"),
    }
}

/// A line for each constraint, with the operands and results that share it.
fn operands_and_results(definition: &OpDef) -> Option<String> {
    let operands = definition.operands.iter().map(|group| (group, "operand"));
    let results = definition.results.iter().map(|group| (group, "result"));

    let mut names_by_constraint: IndexMap<String, Vec<String>> = IndexMap::new();
    for (group, fallback) in operands.chain(results) {
        names_by_constraint.entry(group.requirement()).or_default().push(group_name(group, fallback));
    }

    let title = match (definition.operands.is_empty(), definition.results.is_empty()) {
        (true, true) => return None,
        (false, true) => "Operands",
        (true, false) => "Results",
        (false, false) => "Operands and results",
    };
    let line =
        |(constraint, names): (&String, &Vec<String>)| format!("\n- {}: {}", names.join(", "), prose(constraint));
    Some(format!("**{title}**{}", names_by_constraint.iter().map(line).collect::<String>()))
}

fn attributes(dialects: DialectSet, definition: &OpDef) -> Option<String> {
    let line = |attr: &AttrDef| {
        format!(
            "\n- {} ({}): {}",
            code(&attr.name),
            prose(&attribute_presence(attr)),
            prose(&attribute_kind(dialects, attr))
        )
    };

    (!definition.attrs.is_empty())
        .then(|| format!("**Attributes**{}", definition.attrs.iter().map(line).collect::<String>()))
}

/// Our own summary and link. A user's definition of the op brings its own text.
fn manual_entry(dialects: DialectSet, name: &'static str) -> Option<String> {
    let entry = dialects::manual::entry(name).filter(|_| dialects.documentation(name).is_none())?;
    Some(format!("{} [Documentation]({})", entry.summary, entry.link()))
}

impl ChunkView<'_> {
    /// With the text's own names, and without what the regions hold.
    fn generic_form(&self, op: Op) -> Option<String> {
        let ir = self.ir();
        let is_large = |(_, attr): (_, &ir::Attr)| matches!(attr.kind(), AttrKind::Dense(dense) if dense.splat_value().is_none() && dense.len() > 64);
        if ir.has(op, Traits::OPAQUE)
            || ir.operands(op).iter().chain(ir.results(op)).any(|&value| ir.ty(value).is_unknown())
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
        let mut printer = Printer::new(ir, &pipelines::registry().syntax, &names);
        (printer.generic, printer.elides_regions) = (true, true);
        printer.op(op);
        Some(format!("**Generic form**\n{}", quoted(&printer.finish())))
    }

    pub(super) fn op_hover(&self, op: Op) -> Vec<String> {
        let (ir, name) = (self.ir(), self.ir().name(op));
        let Some(def) = ir.def(op).or_else(|| self.dialects().definition(name)) else {
            let note = "This op is unknown here, so it is not checked and nothing is rewritten across it.".to_owned();
            let rest = [Some(note), self.generic_form(op)].into_iter().flatten().collect();
            return [vec![quoted(name)], self.contents_hover(op), rest].concat();
        };

        let syntax = Template::new(self.dialects(), name).map_or(name.to_owned(), |template| template.label().text);
        let paragraphs = [
            manual_entry(self.dialects(), name),
            def.project.get().map(|project| format!("As {project} defines it.")),
            operands_and_results(def),
            attributes(self.dialects(), def),
            (!def.traits.is_empty()).then(|| format!("**Traits:** {}", join(def.traits.iter().map(code), ", "))),
            self.generic_form(op),
        ];
        [vec![quoted(&syntax)], self.contents_hover(op), paragraphs.into_iter().flatten().collect()].concat()
    }
}
