//! Puts users' text into Markdown so that it stays text, and turns Markdown into plain text.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// More backticks than any run of them in `text`.
fn fence(text: &str, at_least: usize) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest_run + 1))
}

pub fn code(text: impl ToString) -> String {
    let text = text.to_string().replace(['\r', '\n'], " ");
    let fence = fence(&text, 1);
    let padding = if text.contains('`') { " " } else { "" };

    format!("{fence}{padding}{text}{padding}{fence}")
}

pub fn code_block(text: &str) -> String {
    format!("{0}mlir\n{text}\n{0}", fence(text, 3))
}

/// At most `length` bytes of the text, and an ellipsis for the rest.
pub fn shortened(text: &str, length: usize) -> String {
    let kept = &text[..text.floor_char_boundary(length)];
    format!("{kept}{}", if kept.len() < text.len() { "…" } else { "" })
}

/// For an editor that shows no Markdown. A link's address follows its text.
pub fn plain_text(markdown: &str) -> String {
    let mut plain = String::new();
    let mut link_address = None;
    for event in Parser::new(markdown) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => plain += &text,
            Event::Start(Tag::Item) => plain += "- ",
            Event::Start(Tag::Link { dest_url, .. }) => link_address = Some(dest_url),
            Event::End(TagEnd::Link) => plain.extend(link_address.take().map(|address| format!(" ({address})"))),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => plain += "\n\n",
            // A list or a block of code stands right under its title.
            Event::Start(Tag::List(_) | Tag::CodeBlock(_)) if plain.ends_with("\n\n") => drop(plain.pop()),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Item | TagEnd::List(_) | TagEnd::CodeBlock) => {
                plain += "\n";
            }
            _ => {}
        }
    }
    plain.trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::{code, code_block, plain_text};

    #[test]
    fn plain_text_keeps_what_is_quoted() {
        let markdown =
            format!("{}\n\n**Operands**\n- {}\n\n[Manual](https://a.example)", code_block("**a**"), code("`*`"));
        assert_eq!(plain_text(&markdown), "**a**\n\nOperands\n- `*`\n\nManual (https://a.example)");
    }

    #[test]
    fn backticks_cannot_end_the_code() {
        assert_eq!(code("a`b"), "`` a`b ``");
        assert_eq!(code_block("```\n[x](y)"), "````mlir\n```\n[x](y)\n````");
    }
}
