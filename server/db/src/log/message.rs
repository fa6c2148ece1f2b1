//! The compiler's messages between dumps, as in `model.mlir:3:8: error: op was not bufferized`.

use crate::TextRange;

const SEVERITIES: [&str; 4] = ["error: ", "warning: ", "note: ", "remark: "];
/// A message may quote an op of any length, but its severity stands near its start.
const SEARCHED_BYTES: usize = 1000;

pub struct Message {
    pub is_error: bool,
    /// Without colour codes, and cut short if it is long.
    pub text: String,
    /// What stands before the severity, as a range of the line.
    pub location: TextRange,
}

pub fn without_leading_colour(mut text: &str) -> &str {
    while let Some(code) = text.strip_prefix("\x1b[") {
        let rest = code.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';');
        text = rest.strip_prefix(['m', 'K']).unwrap_or(rest);
    }
    text
}

fn without_colour(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(code) = text.find("\x1b[") {
        plain += &text[..code];
        text = without_leading_colour(&text[code..]);
    }
    plain + text
}

impl Message {
    pub fn parse(line: &str) -> Option<Message> {
        let line = &line[..line.floor_char_boundary(SEARCHED_BYTES)];
        let start = line.len() - without_leading_colour(line).len();
        if line[start..].starts_with([' ', '\t', '/']) && !is_absolute_path(&line[start..]) {
            return None;
        }

        let ends = line.match_indices(": ").map(|(colon, _)| (colon, colon + 2));
        let (end, severity) = [(start, start)].into_iter().chain(ends).find_map(|(end, next)| {
            let rest = without_leading_colour(&line[next..]);
            Some((end, *SEVERITIES.iter().find(|&&severity| rest.starts_with(severity))?))
        })?;

        let text = without_colour(line).trim_end().to_owned();
        Some(Message { is_error: severity == SEVERITIES[0], text, location: start..end })
    }
}

/// As opposed to a comment.
fn is_absolute_path(text: &str) -> bool {
    text.starts_with('/') && !text.starts_with("//")
}
