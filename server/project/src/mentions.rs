//! Finds the dialects that a text names, before it can be parsed with them.

use std::collections::BTreeSet;

pub type DialectNames = BTreeSet<String>;

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

/// The prefixes of the ops, types and attributes, and of attribute names such as `llvm.noalias`.
pub fn mentioned_dialects(text: &str) -> DialectNames {
    let bytes = text.as_bytes();
    let mut names = BTreeSet::new();

    let mut start = 0;
    while let Some(&first) = bytes.get(start) {
        let rest = &text[start..];
        let name_length =
            |from: usize| from + bytes[start + from..].iter().take_while(|&&byte| is_in_name(byte)).count();

        start += match first {
            b'/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            b'"' => {
                // Of all strings, only the name of an op in generic form stands before a parenthesis.
                let length = string_length(rest);
                if rest[length..].starts_with('(') {
                    names.extend(prefix(&rest[1..length]));
                }
                length
            }
            b'%' | b'@' | b'^' | b'0'..=b'9' => name_length(1),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                let length = name_length(0);
                names.extend(prefix(&rest[..length]));
                length
            }
            _ => rest.ceil_char_boundary(1),
        };
    }

    names.into_iter().map(str::to_owned).collect()
}

fn prefix(name: &str) -> Option<&str> {
    name.split_once('.').map(|(dialect, _)| dialect)
}

/// With its quotes. One that is not closed ends with its line.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (offset, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'\n' || (byte == b'"' && !is_escaped) {
            return offset + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::mentioned_dialects;

    #[test]
    fn only_names_of_ops_types_and_attributes_count() {
        let text = r#"
            // RUN: some.tool é
            %a.b = paint.fill @c.d, 1.5e3 : !canvas.grid<é> loc("model\".py":1:2)
            "brush.dab"() {shade = #colour.grey} : () -> ()
            "open.string"#;

        assert_eq!(Vec::from_iter(mentioned_dialects(text)), ["brush", "canvas", "colour", "paint"]);
    }
}
