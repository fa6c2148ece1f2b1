//! What the name or type at the cursor is, as Markdown.

mod attribute;
mod buffer;
pub(crate) mod constant;
mod contents;
mod op;
mod range;
mod spread;
mod types;
mod value;
mod why;

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::{code, code_block, shortened};
use crate::{Document, TextRange};
use analysis::fold::Budget;
use asm::Span;
use indexmap::IndexSet;
use ir::{Block, Name, Op, join};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Hover {
    pub range: TextRange,
    pub markdown: String,
}

/// The most text that a hover quotes.
const QUOTED_BYTES: usize = 1500;
/// The most blocks that it lists, and the most members of a group of results that it describes.
const LISTED_BLOCKS: usize = 32;
const DESCRIBED_MEMBERS: usize = 8;
/// The most of the comment above a symbol that it shows.
const COMMENT_LINES: usize = 12;
const COMMENT_COLUMNS: usize = 200;

fn quoted(text: &str) -> String {
    code_block(&shortened(text, QUOTED_BYTES))
}

/// Whether the line is a comment for people, and not for a test tool.
fn is_prose(line: &str) -> bool {
    let is_directive = ["CHECK", "RUN:", "-----", "expected-"].iter().any(|mark| line.contains(mark));
    line.trim_start().starts_with("//") && !is_directive
}

impl ChunkView<'_> {
    /// One more character than is shown, so that the rest is marked as left out.
    fn quotable(&self, span: Span) -> String {
        self.prefix(span, QUOTED_BYTES + 1)
    }

    fn block_list(&self, title: &str, blocks: IndexSet<Block>) -> Option<String> {
        let name =
            |block| self.ir().block_name(block).map_or("the entry block".into(), |name| code(format!("^{name}")));
        (!blocks.is_empty())
            .then(|| format!("{title}: {}", join(blocks.into_iter().take(LISTED_BLOCKS).map(name), ", ")))
    }

    fn block_hover(&self, block: Block) -> Vec<String> {
        let ir = self.ir();
        let mut branches = ir.incoming(block).to_vec();
        branches.sort_by_key(|&branch| self.unit().span(branch));

        let paragraphs = [
            self.unit().label_span(block).map(|label| quoted(&self.quotable(label))),
            self.block_list("Reached from", branches.into_iter().filter_map(|branch| ir.block_of(branch)).collect()),
            self.block_list("Branches to", ir.block_successors(block).iter().copied().collect()),
        ];
        paragraphs.into_iter().flatten().collect()
    }

    /// The op's text up to its first region, under the comments directly above it.
    fn symbol_hover(&self, op: Op) -> Vec<String> {
        let Some(&header) = self.own_spans(op).first() else { return Vec::new() };
        let mut text = self.quotable(header).trim_end().to_owned();

        for number in (0..self.text.byte_to_line(header.start as usize)).rev().take(COMMENT_LINES) {
            let line: String = self.text.line(number).chars().take(COMMENT_COLUMNS).collect();
            if !is_prose(&line) {
                break;
            }
            text = format!("{}\n{text}", line.trim());
        }

        vec![quoted(&text)]
    }

    fn alias_hover(&self, name: Name) -> Option<Vec<String>> {
        let alias = self.unit().aliases.get(&name)?;
        let definition = Span { start: alias.name.start, end: alias.end.max(alias.name.end) };

        let mut paragraphs = vec![quoted(&self.quotable(definition))];
        paragraphs.extend(alias.value.as_type().and_then(types::type_facts));
        Some(paragraphs)
    }

    fn hover(&self, offset: u32, budget: &Budget) -> Option<(Vec<String>, Span)> {
        let Some((target, span)) = self.target_at(offset) else {
            return self.type_hover(offset).or_else(|| self.attribute_hover(offset));
        };

        let mut paragraphs = match target {
            Target::Value(value) if self.unit().definition_span(value) == Some(span) => self
                .group_of(value)
                .into_iter()
                .take(DESCRIBED_MEMBERS)
                .flat_map(|member| self.value_hover(member, budget))
                .collect(),
            Target::Value(value) => self.value_hover(value, budget),
            Target::Block(block) => self.block_hover(block),
            Target::Symbol(op) => [self.symbol_hover(op), self.contents_hover(op)].concat(),
            Target::Op(op) => self.op_hover(op),
            Target::Alias(name) => self.alias_hover(name)?,
        };
        paragraphs.extend(self.range_hover(target, span, budget));
        Some((paragraphs, span))
    }
}

impl Document {
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        self.hover_while(offset, &|| true)
    }

    /// The evaluator stops as soon as `is_wanted` says no, and its values are then left out.
    pub fn hover_while(&self, offset: usize, is_wanted: &dyn Fn() -> bool) -> Option<Hover> {
        if let Some(hover) = self.test_hover(offset).or_else(|| self.compiler_hover(offset)) {
            return Some(hover);
        }

        let (view, offset) = self.view_at(offset);
        let mut found = view.hover(offset, &Budget::new(is_wanted)).filter(|(paragraphs, _)| !paragraphs.is_empty());

        // What the user's own dialect says comes right after the quoted name.
        if let Some((documentation, name, span)) = view.documentation(offset) {
            let (paragraphs, _) = found.get_or_insert_with(|| (vec![quoted(&name)], span));
            paragraphs.splice(1..1, crate::documentation::paragraphs(documentation));
        }

        let (paragraphs, span) = found?;
        Some(Hover { range: view.range(span), markdown: paragraphs.join("\n\n") })
    }
}
