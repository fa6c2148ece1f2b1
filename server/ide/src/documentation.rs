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
        let boundary = |at: usize| self.text.char_to_byte(self.text.byte_to_char(at.min(self.text.len_bytes()))) as u32;
        let near = Span {
            start: boundary((offset as usize).saturating_sub(NAME_BYTES)),
            end: boundary(offset as usize + NAME_BYTES),
        };
        let text = self.slice(near);
        let names =
            text.match_indices(['!', '#']).filter_map(|(at, _)| Lexer::new(&text[at..], near.start + at as u32).next());
        let name = names
            .filter(|name| matches!(name.kind, TokenKind::Bang | TokenKind::Hash))
            .find(|name| name.span().touches(offset))?;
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
        return attr.constraint.to_string();
    }

    ir::phrase_list(values.iter().map(|value| &value.keyword), "or")
}

pub(crate) fn attribute_default(attr: &AttrDef) -> Option<String> {
    Some(match attr.default.as_ref()? {
        DefaultValue::Bool(value) => value.to_string(),
        DefaultValue::Int(value) => value.to_string(),
        DefaultValue::Case(keyword) => keyword.clone(),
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
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let mut all = vec![prose(&documentation.summary)];
    for (index, part) in documentation.description.split("```").enumerate() {
        if index % 2 == 0 {
            let lines: Vec<&str> = part.lines().map(str::trim).collect();
            all.extend(lines.split(|line| line.is_empty()).map(|lines| prose(&lines.join("\n"))));
        } else {
            let lines: Vec<&str> = part.trim_end().lines().skip(1).collect();
            let margin =
                lines.iter().filter(|line| !line.trim().is_empty()).map(|line| indent(line)).min().unwrap_or(0);
            all.push(code_block(&ir::join(lines.iter().map(|line| &line[margin.min(indent(line))..]), "\n")));
        }
    }
    all.retain(|paragraph| !paragraph.is_empty());
    all
}

pub(crate) fn prose(text: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        1 if !piece.is_empty() => code(piece),
        _ => piece.chars().flat_map(|c| "\\[]<>&".contains(c).then_some('\\').into_iter().chain([c])).collect(),
    };
    text.replace("``", "`").split('`').enumerate().map(piece).collect::<String>().replace("~~~", "\\~~~")
}
