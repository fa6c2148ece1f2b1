//! What our manual, or a user's TableGen file, says about an op, a type or an attribute.

use crate::Document;
use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::{code, code_block};
use crate::template::{Spelling, attribute_values};
use asm::{Lexer, Span, TokenKind};
use ods::{AttrDef, DefaultValue, DialectSet, Documentation};

/// How far from the cursor the name of a type or attribute may start or end.
const NAME_BYTES: usize = 128;

impl ChunkView<'_> {
    /// Also gives the name that it is for, and where that stands.
    pub(crate) fn documentation(&self, offset: u32) -> Option<(&'static Documentation, String, Span)> {
        if !self.dialects().has_user_dialects() {
            return None;
        }

        let (name, span) = match self.target_at(offset) {
            Some((Target::Op(op), span)) => (self.ir().name(op).to_owned(), span),
            _ => self.item_name_at(offset)?,
        };
        Some((self.dialects().documentation(&name)?, name, span))
    }

    fn item_name_at(&self, offset: u32) -> Option<(String, Span)> {
        let start = self.boundary((offset as usize).saturating_sub(NAME_BYTES));
        let text = self.slice(Span { start, end: self.boundary(offset as usize + NAME_BYTES) });

        // Lexed from each sigil, since the text may start in the middle of a token.
        let mut names =
            text.match_indices(['!', '#']).filter_map(|(at, _)| Lexer::new(&text[at..], start + at as u32).next());
        let name =
            names.find(|name| matches!(name.kind, TokenKind::Bang | TokenKind::Hash) && name.span().touches(offset))?;
        Some((name.text.to_owned(), name.span()))
    }
}

impl Document {
    pub fn documentation(&self, offset: usize) -> Option<&'static Documentation> {
        let (view, offset) = self.view_at(offset);
        view.documentation(offset).map(|(documentation, ..)| documentation)
    }
}

/// What the op does, in one line of plain text.
pub(crate) fn summary(dialects: DialectSet, op_name: &'static str) -> Option<String> {
    let users = dialects.documentation(op_name).map(|documentation| documentation.summary.as_str());
    let ours = || dialects::manual::entry(op_name).map(|entry| entry.summary);

    users.filter(|summary| !summary.is_empty()).or_else(ours).map(str::to_owned)
}

/// What the attribute's value must be, as a phrase.
pub(crate) fn attribute_kind(dialects: DialectSet, attr: &AttrDef) -> String {
    let values = attribute_values(dialects, attr, Spelling::Dictionary);
    if values.is_empty() {
        return attr.requirement();
    }

    ir::phrase_list(values.iter().map(|value| &value.keyword), "or")
}

pub(crate) fn attribute_default(attr: &AttrDef) -> Option<String> {
    Some(match attr.default.as_ref()? {
        DefaultValue::Bool(value) => value.to_string(),
        DefaultValue::Int(value) => value.to_string(),
        DefaultValue::Case(keyword) => keyword.clone(),
        DefaultValue::EmptyArray => "[]".into(),
    })
}

/// Whether the attribute may be left out, and what it then is.
pub(crate) fn attribute_presence(attr: &AttrDef) -> String {
    match attribute_default(attr) {
        Some(default) => format!("{default} by default"),
        None if attr.optional => "optional".into(),
        None => "required".into(),
    }
}

/// Keeps code and paragraphs. All other Markdown, such as a link or an image, is shown as it is written.
pub(crate) fn paragraphs(documentation: &Documentation) -> Vec<String> {
    let mut all = vec![prose(&documentation.summary)];

    for (part, is_code) in alternating(&documentation.description, "```") {
        if is_code {
            all.push(code_block(&dedented_code(part)));
        } else {
            let lines: Vec<&str> = part.lines().map(str::trim).collect();
            all.extend(lines.split(|line| line.is_empty()).map(|lines| prose(&lines.join("\n"))));
        }
    }

    all.retain(|paragraph| !paragraph.is_empty());
    all
}

/// The parts of the text between its delimiters, each with whether it stands inside a pair of them.
fn alternating<'a>(text: &'a str, delimiter: &'a str) -> impl Iterator<Item = (&'a str, bool)> {
    text.split(delimiter).zip([false, true].into_iter().cycle())
}

/// Without its first line, which names the language.
fn dedented_code(fenced: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let lines: Vec<&str> = fenced.trim_end().lines().skip(1).collect();

    let margin = lines.iter().filter(|line| !line.trim().is_empty()).map(|line| indent(line)).min().unwrap_or(0);
    ir::join(lines.iter().map(|line| &line[margin.min(indent(line))..]), "\n")
}

pub(crate) fn prose(text: &str) -> String {
    let mut markdown = String::new();

    for (part, is_code) in alternating(&text.replace("``", "`"), "`") {
        if is_code && !part.is_empty() {
            markdown += &code(part);
            continue;
        }

        for letter in part.chars() {
            if "\\[]<>&".contains(letter) {
                markdown.push('\\');
            }
            markdown.push(letter);
        }
    }

    markdown.replace("~~~", "\\~~~")
}
