//! The formatter. It changes only white space within lines, and leaves the text of ops that it cannot read alone.

mod layout;
mod spacing;

use crate::document::ChunkView;
use crate::rewrite::changed_lines;
use crate::{Document, TextEdit};
use asm::{Lexer, Token, TokenKind};
use layout::Layout;
use spacing::Spacer;

/// The columns of one level of indentation.
pub(crate) const STEP: usize = 2;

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

    fn between(&self, start: u32, end: u32) -> &str {
        &self.text[(start - self.start) as usize..(end - self.start) as usize]
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;

    for whole in text.split_inclusive('\n') {
        let (text, ending) = whole.split_at(whole.trim_end_matches(['\r', '\n']).len());
        lines.push(Line { start, text, ending, tokens: Lexer::new(text, start).collect() });
        start += whole.len() as u32;
    }
    lines
}

fn width(indent: &str) -> usize {
    indent.chars().map(|blank| if blank == '\t' { STEP } else { 1 }).sum()
}

/// The new indentation of each line. A line that continues an op keeps its distance from the op's first line.
fn indents(lines: &[Line], layout: &Layout) -> Vec<usize> {
    let mut indents = Vec::new();

    // Of the last line that started an item.
    let mut old_indent = 0;
    let mut new_indent = 0;

    for line in lines {
        if line.is_unreadable() {
            old_indent = 0;
            new_indent = 0;
        } else if let Some(depth) = line.first_code().and_then(|first| layout.depths.get(&first)) {
            old_indent = width(line.indent());
            new_indent = depth * STEP;
        }
        indents.push(new_indent + width(line.indent()).saturating_sub(old_indent));
    }

    indent_comments(lines, layout, &mut indents);
    indents
}

/// A comment goes with the code below it. One at the margin stays there, as do those that line up FileCheck's colons.
fn indent_comments(lines: &[Line], layout: &Layout, indents: &mut [usize]) {
    let mut below = 0;

    for (line, indent) in lines.iter().zip(indents).rev() {
        match line.first_code() {
            Some(first) => below = layout.comment_depths.get(&first).map_or(*indent, |depth| depth * STEP),
            None if line.indent().is_empty() || line.text.contains("CHECK") => *indent = width(line.indent()),
            None => *indent = below,
        }
    }
}

fn write_line(out: &mut String, line: &Line, indent: usize, layout: &Layout, spacer: &mut Spacer) {
    if line.text.starts_with('\u{feff}') {
        out.push('\u{feff}');
    }

    let is_brace = |token: &Token| layout.braces.contains(&token.start);
    let mut previous: Option<&Token> = None;

    for token in &line.tokens {
        if layout.depths.contains_key(&token.start) {
            *spacer = Spacer::default();
        }

        let gap = line.between(previous.map_or(line.start, Token::end), token.start);
        match previous {
            None if spacer.is_verbatim() => out.push_str(gap),
            None => out.push_str(&" ".repeat(indent)),
            Some(_) if layout.is_unread(token.start) => out.push_str(gap),
            Some(previous) => out.push_str(spacer.between(previous, gap, token, is_brace(previous) || is_brace(token))),
        }

        let is_comment = token.kind == TokenKind::Comment;
        out.push_str(if is_comment { token.text.trim_end_matches([' ', '\t']) } else { token.text });

        spacer.pass(previous, token);
        previous = Some(token);
    }

    if spacer.is_verbatim() {
        out.push_str(&line.text[line.text.trim_end().len()..]);
    }
}

impl ChunkView<'_> {
    fn formatted(&self, text: &str) -> Option<String> {
        let layout = Layout::of(self)?;
        let lines = lines(text);

        let mut out = String::with_capacity(text.len());
        let mut spacer = Spacer::default();
        for (line, indent) in lines.iter().zip(indents(&lines, &layout)) {
            if line.is_unreadable() {
                out.push_str(line.text);
            } else {
                write_line(&mut out, line, indent, &layout, &mut spacer);
            }
            out.push_str(line.ending);
        }
        Some(out)
    }

    /// Whether the text is a module as MLIR prints it, in which the formatter would only drop the doubled and
    /// trailing spaces that the printers of some ops leave.
    fn is_as_printed(&self, old: &str, new: &str) -> bool {
        let ir = self.ir();
        let is_module = ir.children(self.unit().root).all(|op| ir.name(op) == ir.name(self.unit().root));

        let indent = |line: &str| line.len() - line.trim_start().len();
        let has_only_stray_spaces = |(old, new): (&str, &str)| {
            let is_comment = old.trim_start().starts_with("//") && old.trim() != "// -----";
            !is_comment && indent(old) == indent(new) && old.split_whitespace().eq(new.split_whitespace())
        };
        is_module && old.lines().zip(new.lines()).all(has_only_stray_spaces)
    }

    /// Formatting may change neither the tokens nor what is made of them.
    fn reads_alike(&self, old: &str, new: &str) -> bool {
        let tokens = |text| Lexer::new(text, 0).map(|token| token.text.trim_end());
        if !tokens(old).eq(tokens(new)) {
            return false;
        }

        let structure = |view: &ChunkView| {
            let ir = view.ir();
            let summary = |op| (ir.name(op), ir.operands(op).len(), ir.children(op).count(), view.chunk.is_valid(op));
            ir.walk(view.unit().root).map(summary).collect::<Vec<_>>()
        };

        // A chunk's text starts with its separator, which leaves an empty chunk before it.
        let reread = Document::with_dialects(new, self.dialects());
        reread.views().last().is_some_and(|view| structure(&view) == structure(self))
    }
}

impl Document {
    pub fn format(&self) -> Vec<TextEdit> {
        // A log is a record of what the compiler printed.
        if !self.file.is_parsed() || self.file.is_log() {
            return Vec::new();
        }

        let mut edits = Vec::new();
        for view in self.views() {
            let old = String::from(view.text);
            if let Some(new) = view.formatted(&old)
                && new != old
                && !view.is_as_printed(&old, &new)
                && view.reads_alike(&old, &new)
            {
                edits.extend(changed_lines(&old, &new, view.start));
            }
        }
        edits
    }
}
