//! Puts users' text into Markdown so that it stays text.

/// More backticks than any run of them in `text`.
fn fence(text: &str, at_least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(at_least, usize::max))
}

pub fn code(text: impl ToString) -> String {
    let text = text.to_string().replace(['\r', '\n'], " ");
    let (fence, padding) = (fence(&text, 1), if text.contains('`') { " " } else { "" });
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_cannot_end_the_code() {
        assert_eq!(code("a`b"), "`` a`b ``");
        assert_eq!(code_block("```\n[x](y)"), "````mlir\n```\n[x](y)\n````");
    }
}
