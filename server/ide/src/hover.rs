//! What the name or type at the cursor is, as Markdown.

mod attribute;
mod buffer;
mod constant;
mod op;
mod value;

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::{code, code_block, shortened};
use crate::{Document, TextRange};
use asm::Span;
use ir::{Block, Op, Signedness, Type, TypeKind, counted, join};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Hover {
    pub range: TextRange,
    pub markdown: String,
}

/// The most text that a hover quotes.
const QUOTED_BYTES: usize = 1500;

fn quoted(text: &str) -> String {
    code_block(&shortened(text, QUOTED_BYTES))
}

/// `1.5 MiB (1572864 bytes)`.
fn byte_size(bytes: i64) -> String {
    let unit = ["KiB", "MiB", "GiB", "TiB"].into_iter().zip(1..).filter(|&(_, power)| bytes >> (10 * power) > 0).last();
    let exact = counted(bytes as usize, "byte");
    unit.map_or(exact.clone(), |(unit, power)| format!("{:.1} {unit} ({exact})", bytes as f64 / 1024f64.powi(power)))
}

/// How many elements and bytes these dims hold.
fn extent(dims: &[i64], element: Type) -> Option<String> {
    let count = dims.iter().try_fold(1i64, |count, &dim| count.checked_mul(dim).filter(|_| dim >= 0))?;
    let (scalar, parts) = element.complex_element().map_or((element, 1), |part| (part, 2));
    let bytes = scalar.width().and_then(|width| count.checked_mul(parts * i64::from(width.div_ceil(8))));
    Some(counted(count as usize, "element") + &bytes.map_or(String::new(), |bytes| format!(", {}", byte_size(bytes))))
}

fn type_facts(ty: Type) -> Option<String> {
    Some(match ty.kind() {
        TypeKind::Int(width, Signedness::Signless) => {
            format!("A {width}-bit integer. Each op says whether it reads a sign.")
        }
        TypeKind::Int(width, Signedness::Signed) => format!("A signed {width}-bit integer."),
        TypeKind::Int(width, Signedness::Unsigned) => format!("An unsigned {width}-bit integer."),
        TypeKind::Index => "An integer as wide as the target's addresses.".into(),
        TypeKind::Float(format) => format!(
            "A {}-bit float. Its largest finite value is {}.",
            ty.width()?,
            ir::Float::largest(*format, false).to_f64()
        ),
        TypeKind::Shaped(shaped) => match &shaped.dims {
            None => "The rank is unknown.".into(),
            Some(dims) => {
                let size = extent(dims, shaped.element).filter(|_| !ty.is_scalable());
                format!("Rank {}, {}.", dims.len(), size.unwrap_or_else(|| "sized at run time".into()))
            }
        },
        _ => return None,
    })
}

impl ChunkView<'_> {
    fn quote(&self, span: Span) -> String {
        quoted(&self.text.byte_slice(span.range()).chars().take(QUOTED_BYTES + 1).collect::<String>())
    }

    fn block_hover(&self, block: Block) -> Vec<String> {
        let ir = self.ir();
        let name =
            |block: Block| ir.block_name(block).map_or("the entry block".into(), |name| code(format!("^{name}")));
        let list = |title: &str, blocks: indexmap::IndexSet<Block>| {
            (!blocks.is_empty()).then(|| format!("{title}: {}", join(blocks.into_iter().take(32).map(name), ", ")))
        };
        let mut branches = ir.incoming(block).to_vec();
        branches.sort_by_key(|&branch| self.unit().span(branch));
        let from = list("Reached from", branches.into_iter().filter_map(|branch| ir.block_of(branch)).collect());
        let to = list("Branches to", ir.block_successors(block).iter().copied().collect());
        [self.unit().label_span(block).map(|label| self.quote(label)), from, to].into_iter().flatten().collect()
    }

    /// The op's text up to its first region, under the comments directly above it.
    fn symbol_hover(&self, op: Op) -> Vec<String> {
        let Some(&header) = self.own_spans(op).first() else { return Vec::new() };
        let line = self.text.byte_to_line(header.start as usize);
        let above = (0..line).rev().take(12).map(|line| self.text.line(line).chars().take(200).collect::<String>());
        let is_prose = |line: &String| {
            line.trim_start().starts_with("//")
                && !["CHECK", "RUN:", "-----", "expected-"].iter().any(|mark| line.contains(mark))
        };
        let comments =
            above.take_while(is_prose).fold(String::new(), |below, line| format!("{}\n{below}", line.trim()));
        vec![quoted(
            &(comments
                + self.text.byte_slice(header.range()).chars().take(QUOTED_BYTES + 1).collect::<String>().trim_end()),
        )]
    }

    /// The innermost of the op's types whose spelling stands at the offset.
    fn type_at(&self, offset: u32) -> Option<(Type, Span)> {
        let (ir, op, line) = (self.ir(), self.unit().op_at(offset)?, self.lines(Span::at(offset, 0)));
        let arguments = ir.regions(op).iter().filter_map(|&region| ir.entry(region)).flat_map(|entry| ir.args(entry));
        let values = ir.operands(op).iter().chain(ir.results(op)).chain(arguments).map(|&value| ir.ty(value));
        let signature = ir.attr(op, "function_type").and_then(|attr| attr.as_type()?.as_function());
        let types =
            values.chain(signature.into_iter().flat_map(|(inputs, results)| inputs.iter().chain(results)).copied());
        let types: indexmap::IndexSet<Type> = types.flat_map(|ty| [ty, ty.element()]).collect();
        let text = self.slice(line);
        let place = |ty: Type| {
            let mut spans = text
                .match_indices(&ty.to_string())
                .map(|(at, found)| Span::at(line.start + at as u32, found.len()))
                .collect::<Vec<_>>();
            spans.retain(|span| {
                span.touches(offset) && !text[(span.end - line.start) as usize..].starts_with(char::is_alphanumeric)
            });
            Some((ty, spans.pop()?))
        };
        types.into_iter().filter_map(place).min_by_key(|(_, span)| span.range().len())
    }

    fn type_hover(&self, offset: u32) -> Option<(Vec<String>, Span)> {
        let (ty, span) = self.type_at(offset)?;
        Some(([Some(quoted(&ty.to_string())), type_facts(ty)].into_iter().flatten().collect(), span))
    }

    fn hover(&self, offset: u32) -> Option<(Vec<String>, Span)> {
        let Some((target, span)) = self.target_at(offset) else {
            return self.type_hover(offset).or_else(|| self.attribute_hover(offset));
        };
        let paragraphs = match target {
            Target::Value(value) if self.unit().definition_span(value) == Some(span) => {
                self.group_of(value).into_iter().take(8).flat_map(|member| self.value_hover(member)).collect()
            }
            Target::Value(value) => self.value_hover(value),
            Target::Block(block) => self.block_hover(block),
            Target::Symbol(op) => self.symbol_hover(op),
            Target::Op(op) => self.op_hover(op),
            Target::Alias(name) => {
                let alias = self.unit().aliases.get(&name)?;
                let definition = self.quote(Span { start: alias.name.start, end: alias.end.max(alias.name.end) });
                [Some(definition), alias.value.as_type().and_then(type_facts)].into_iter().flatten().collect()
            }
        };
        Some((paragraphs, span))
    }
}

impl Document {
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let (view, offset) = self.view_at(offset);
        let mut found = view.hover(offset).filter(|(paragraphs, _)| !paragraphs.is_empty());
        if let Some((documentation, name, span)) = view.documentation(offset) {
            let (paragraphs, _) = found.get_or_insert_with(|| (vec![quoted(&name)], span));
            paragraphs.splice(1..1, crate::documentation::paragraphs(documentation));
        }
        let (paragraphs, span) = found?;
        Some(Hover { range: view.range(span), markdown: paragraphs.join("\n\n") })
    }
}
