//! The formatter. It changes only white space within lines, and leaves the text of ops that it cannot read alone.

mod spacing;

use crate::document::ChunkView;
use crate::rewrite::changed_lines;
use crate::{Document, TextEdit};
use asm::{Lexer, Span, Token, TokenKind};
use ir::{Op, Traits};
use rustc_hash::FxHashMap;

const STEP: &str = "  ";

/// What a line that starts at an offset is.
#[derive(Clone, Copy)]
enum Start {
    /// An op, a label or the end of a region, at this depth.
    Item(usize),
    /// The next item that is no comment stands in no op.
    Alias,
}

#[derive(Default)]
struct Layout {
    starts: FxHashMap<u32, Start>,
    /// The depth of a comment on the line before an offset, where that is not the depth of what starts there.
    comment_depths: FxHashMap<u32, usize>,
    /// In order, and without overlaps: text whose spacing stays.
    unread: Vec<Span>,
    /// The `{` and `}` of regions.
    braces: rustc_hash::FxHashSet<u32>,
}

impl ChunkView<'_> {
    /// `None` if a region lacks its end, so that no depth is certain.
    fn layout(&self) -> Option<Layout> {
        let (unit, ir, mut layout) = (self.unit(), self.ir(), Layout::default());
        layout.starts.extend(unit.top_level_spans().into_iter().map(|span| (span.start, Start::Alias)));
        layout.unread.extend(&unit.metadata);
        layout.unread.extend(
            unit.aliases
                .values()
                .filter(|alias| alias.value.as_type().is_some_and(|ty| ty.is_unknown()))
                .map(|alias| Span { start: alias.name.start, end: alias.end }),
        );
        let mut pending: Vec<(Op, usize)> = ir.children(unit.root).map(|op| (op, 0)).collect();
        while let Some((op, depth)) = pending.pop() {
            if !unit.is_written(op) {
                continue;
            }
            layout.starts.insert(unit.span(op).start, Start::Item(depth));
            layout.unread.extend(ir.has(op, Traits::OPAQUE).then(|| self.own_spans(op)).into_iter().flatten());
            for &region in ir.regions(op) {
                let Some(span) = unit.region_span(region) else { continue };
                (self.text.byte(span.end as usize - 1) == b'}').then_some(())?;
                let labels = ir.blocks(region).iter().filter_map(|&block| unit.label_span(block));
                layout.starts.extend(
                    labels.map(|label| label.start).chain([span.end - 1]).map(|start| (start, Start::Item(depth))),
                );
                layout.comment_depths.insert(span.end - 1, depth + 1);
                layout.braces.extend([span.start, span.end - 1]);
                pending
                    .extend(ir.blocks(region).iter().flat_map(|&block| ir.ops(block)).map(|inner| (inner, depth + 1)));
            }
        }
        layout.unread.sort();
        self.chunk.is_balanced().then_some(layout)
    }
}

impl Layout {
    fn is_unread(&self, offset: u32) -> bool {
        let after = self.unread.partition_point(|span| span.start < offset);
        after > 0 && offset < self.unread[after - 1].end
    }
}

struct Line<'a> {
    start: u32,
    /// Without the line end.
    text: &'a str,
    ending: &'a str,
    tokens: Vec<Token<'a>>,
}

impl Line<'_> {
    fn indent(&self) -> &str {
        let text = self.text.trim_start_matches('\u{feff}');
        &text[..text.len() - text.trim_start_matches([' ', '\t']).len()]
    }

    /// A lone carriage return ends a line for some editors and not for MLIR.
    fn is_unreadable(&self) -> bool {
        self.text.contains('\r') || self.tokens.iter().any(|token| token.kind == TokenKind::Invalid)
    }

    fn first_code(&self) -> Option<u32> {
        self.tokens.first().filter(|first| first.kind != TokenKind::Comment).map(|first| first.start)
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut start = 0;
    let line = |whole: &'_ str| {
        let (at, length) = (start, whole.trim_end_matches(['\r', '\n']).len());
        start += whole.len();
        let (text, ending) = text[at..start].split_at(length);
        Line { start: at as u32, text, ending, tokens: Lexer::new(text, at as u32).collect() }
    };
    text.split_inclusive('\n').map(line).collect()
}

fn width(indent: &str) -> usize {
    indent.chars().map(|blank| if blank == '\t' { STEP.len() } else { 1 }).sum()
}

/// The new indentation of each line. A line that continues an op keeps its distance from the op's first line.
fn indents(lines: &[Line], layout: &Layout) -> Vec<usize> {
    let (mut indents, mut old, mut new) = (Vec::new(), 0, 0);
    for line in lines {
        match line.first_code().and_then(|first| layout.starts.get(&first)) {
            _ if line.is_unreadable() => (old, new) = (0, 0),
            Some(Start::Item(depth)) => (old, new) = (width(line.indent()), depth * STEP.len()),
            Some(Start::Alias) => (old, new) = (width(line.indent()), 0),
            None => {}
        }
        indents.push(new + width(line.indent()).saturating_sub(old));
    }
    // A comment goes with the code below it. One at the margin stays there, as do those that line up FileCheck's colons.
    let mut below = Some(0);
    for (line, indent) in lines.iter().zip(&mut indents).rev() {
        match line.first_code() {
            Some(first) => below = layout.comment_depths.get(&first).map(|depth| depth * STEP.len()).or(Some(*indent)),
            None if line.indent().is_empty() || line.text.contains("CHECK") => *indent = width(line.indent()),
            None => *indent = below.unwrap_or(0),
        }
    }
    indents
}

impl ChunkView<'_> {
    fn formatted(&self, text: &str) -> Option<String> {
        let (layout, lines) = (self.layout()?, lines(text));
        let (mut out, mut spacer) = (String::with_capacity(text.len()), spacing::Spacer::default());
        for (line, indent) in lines.iter().zip(indents(&lines, &layout)) {
            if line.is_unreadable() {
                out.extend([line.text, line.ending]);
                continue;
            }
            out.extend(line.text.starts_with('\u{feff}').then_some('\u{feff}'));
            let mut previous: Option<&Token> = None;
            for token in &line.tokens {
                if layout.starts.contains_key(&token.start) {
                    spacer = spacing::Spacer::default();
                }
                let gap = &line.text[(previous.map_or(line.start, Token::end) - line.start) as usize
                    ..(token.start - line.start) as usize];
                let is_brace = |token: &Token| layout.braces.contains(&token.start);
                match previous {
                    None if spacer.is_verbatim() => out.push_str(gap),
                    None => out.push_str(&" ".repeat(indent)),
                    Some(_) if layout.is_unread(token.start) => out.push_str(gap),
                    Some(previous) => {
                        out.push_str(spacer.between(previous, gap, token, is_brace(previous) || is_brace(token)))
                    }
                }
                spacer.pass(previous, token);
                out.push_str(if token.kind == TokenKind::Comment {
                    token.text.trim_end_matches([' ', '\t'])
                } else {
                    token.text
                });
                previous = Some(token);
            }
            out.extend([if spacer.is_verbatim() { &line.text[line.text.trim_end().len()..] } else { "" }, line.ending]);
        }
        Some(out)
    }

    /// Formatting may change neither the tokens nor what is made of them.
    fn reads_alike(&self, old: &str, new: &str) -> bool {
        let shape = |view: &ChunkView| {
            let ir = view.ir();
            ir.walk(view.unit().root)
                .map(|op| (ir.name(op), ir.operands(op).len(), ir.children(op).count(), view.chunk.is_valid(op)))
                .collect::<Vec<_>>()
        };
        let tokens = |text| Lexer::new(text, 0).map(|token| token.text.trim_end());
        tokens(old).eq(tokens(new))
            && Document::with_dialects(new, self.dialects())
                .views()
                .last()
                .is_some_and(|view| shape(&view) == shape(self))
    }
}

impl Document {
    pub fn format(&self) -> Vec<TextEdit> {
        let mut edits = Vec::new();
        for view in self.views().filter(|_| self.file.is_parsed()) {
            let old = String::from(view.text);
            let new = view.formatted(&old).filter(|new| *new != old && view.reads_alike(&old, new));
            edits.extend(new.into_iter().flat_map(|new| changed_lines(&old, &new, view.start)));
        }
        edits
    }
}
