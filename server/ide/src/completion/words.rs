//! Completes dialects, ops, types and enum keywords.

use super::{Completion, CompletionKind, Site};
use crate::signature::{Template, definition, escaped_for_snippet};
use asm::TokenKind;
use indexmap::IndexSet;
use ods::{AttrDef, AttrForm};

const SCALAR_TYPES: &[&str] = &["i1", "i8", "i16", "i32", "i64", "index", "f16", "bf16", "f32", "f64"];
const CONTAINER_TYPES: &[&str] = &["tensor", "memref", "vector", "complex", "tuple"];

fn enum_cases(attr: &'static AttrDef) -> Vec<&'static str> {
    let enums: Vec<_> = match &attr.form {
        AttrForm::Keyword(cases) | AttrForm::Named(_, cases) => vec![cases],
        AttrForm::Item(name) => ods::item('#', name)
            .into_iter()
            .flat_map(|item| &item.params)
            .filter_map(|param| param.cases.as_ref())
            .collect(),
        _ => Vec::new(),
    };
    enums.into_iter().flat_map(|cases| &cases.cases).map(|(keyword, _)| keyword.as_str()).collect()
}

impl Site<'_> {
    pub(super) fn starts_op(&self) -> bool {
        match &self.before[..] {
            [] => true,
            [first, .., last] if last.text == "=" => {
                first.kind == TokenKind::Value && self.before.iter().all(|piece| piece.kind != TokenKind::Word)
            }
            [.., last] => last.text == "{" && self.typed.contains('.'),
        }
    }

    fn op(&self, name: &str, label: &str) -> Completion {
        let template = definition(name).and_then(|def| Template::new(name, def));
        let snippet = template
            .as_ref()
            .filter(|_| self.ends_line)
            .map(|template| escaped_for_snippet(label) + &template.snippet());
        Completion {
            snippet,
            ..Completion::new(CompletionKind::Op, label, template.map_or(String::new(), |template| template.label()))
        }
    }

    pub(super) fn ops(&self) -> Vec<Completion> {
        let names = |dialect: &str| ods::dialect(dialect).into_iter().flat_map(ods::Dialect::op_names);
        if let Some((dialect, _)) = self.typed.split_once('.') {
            return names(dialect).map(|name| self.op(name, name)).collect();
        }
        let (unit, ir) = (self.view.unit(), self.view.ir());
        let region = self.near_op().and_then(|op| ir.region_of(op));
        let own = names(region.map_or("builtin", |region| unit.default_dialect(region)));
        let short =
            own.filter(|&name| name != "func.func").filter_map(|name| Some(self.op(name, name.split_once('.')?.1)));
        short
            .chain(ods::dialect_names().map(|name| Completion::new(CompletionKind::Dialect, name, "dialect")))
            .collect()
    }

    pub(super) fn keywords_and_types(&self) -> Vec<Completion> {
        let (ir, op) = (self.view.ir(), self.view.op_being_typed(self.word.end));
        if !self.before.iter().any(|piece| matches!(piece.text.as_str(), ":" | "->")) {
            let attrs = op.and_then(|op| definition(ir.name(op))).into_iter().flat_map(|def| &def.attrs);
            return attrs
                .flat_map(|attr| {
                    enum_cases(attr).into_iter().map(|case| Completion::new(CompletionKind::Keyword, case, &attr.name))
                })
                .collect();
        }
        let operands = op.into_iter().flat_map(|op| ir.operands(op)).map(|&operand| ir.ty(ir.origin(operand)));
        let known = operands.filter(|ty| !ty.is_unknown()).map(|ty| ty.to_string());
        let types: IndexSet<String> = known.chain(SCALAR_TYPES.iter().map(ToString::to_string)).collect();
        let container = |name| Completion {
            snippet: Some(format!("{name}<$1>")),
            ..Completion::new(CompletionKind::Type, name, "")
        };
        types
            .into_iter()
            .map(|ty| Completion::new(CompletionKind::Type, ty, ""))
            .chain(CONTAINER_TYPES.iter().map(container))
            .collect()
    }
}
