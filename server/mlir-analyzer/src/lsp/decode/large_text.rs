//! Takes the text of a large document out of the message that opens it, in the message's own memory.
//!
//! Decoding the message as a whole would hold the text three times, and a model may have hundreds of megabytes.

use super::parse_json;
use serde_json::Value;
use std::ops::Range;

/// So much is unescaped at a time.
const PIECE_BYTES: usize = 64 << 10;
/// The longest escape is a pair of surrogates, each of which takes six bytes.
const LONGEST_ESCAPE: usize = 12;
const TEXT_POINTER: &str = "/params/textDocument/text";

/// What stands between the quotes of the first member `text`.
fn text_range(body: &[u8]) -> Option<Range<usize>> {
    const KEY: &[u8] = b"\"text\"";

    let after_key = &body[memchr::memmem::find(body, KEY)? + KEY.len()..];
    let from_content = after_key.trim_ascii_start().strip_prefix(b":")?.trim_ascii_start().strip_prefix(b"\"")?;
    let start = body.len() - from_content.len();

    let backslashes_before =
        |quote: usize| from_content[..quote].iter().rev().take_while(|&&byte| byte == b'\\').count();
    let length = memchr::memchr_iter(b'"', from_content).find(|&quote| backslashes_before(quote).is_multiple_of(2))?;
    Some(start..start + length)
}

/// The first place from `earliest` on that lies within no escape and no character.
fn piece_end(content: &[u8], earliest: usize) -> usize {
    let is_boundary = |&end: &usize| content[end].is_ascii() && !content[end - LONGEST_ESCAPE..end].contains(&b'\\');
    (earliest..content.len()).find(is_boundary).unwrap_or(content.len())
}

/// No escape is shorter than what it stands for, so the text never overtakes what is still to be read.
fn unescape_in_place(mut body: Vec<u8>, content: Range<usize>) -> Option<String> {
    let mut read = content.start;
    let mut written = 0;

    while read < content.end {
        let end = piece_end(&body[..content.end], read + PIECE_BYTES);

        if memchr::memchr(b'\\', &body[read..end]).is_none() {
            body.copy_within(read..end, written);
            written += end - read;
        } else {
            let Value::String(piece) = parse_json([b"\"", &body[read..end], b"\""].concat())? else { return None };
            body[written..written + piece.len()].copy_from_slice(piece.as_bytes());
            written += piece.len();
        }
        read = end;
    }

    body.truncate(written);
    Some(super::as_text(body))
}

/// `None` if the body is no JSON.
pub fn parse_message(body: Vec<u8>) -> Option<Value> {
    let Some(content) = (body.len() > PIECE_BYTES).then(|| text_range(&body)).flatten() else {
        return parse_json(body);
    };

    let mut message = parse_json([&body[..content.start], &body[content.end..]].concat())?;
    let Some(text) = message.pointer_mut(TEXT_POINTER).filter(|text| *text == "") else { return parse_json(body) };

    *text = unescape_in_place(body, content)?.into();
    Some(message)
}

#[cfg(test)]
mod tests {
    use super::{PIECE_BYTES, parse_message};
    use serde_json::{Value, json};

    #[test]
    fn a_large_text_is_decoded_as_a_small_one_is() {
        let plain = "é0123456789abcdef".repeat(PIECE_BYTES / 8);
        let escaped = r#"\"text\": \\\\\ud83d\ude00\n and some more of it\\"#.repeat(PIECE_BYTES / 8);

        for member in ["textDocument", "other"] {
            let body = format!(r#"{{"params": {{"{member}": {{"text" : "{plain}{escaped}", "version": 1}}}}}}"#);
            assert!(parse_message(body.clone().into()) == Some(serde_json::from_str::<Value>(&body).unwrap()));
        }
    }

    #[test]
    fn what_editors_get_wrong_is_mended_in_a_large_text_too() {
        let padding = "x".repeat(2 * PIECE_BYTES);
        let body = [br#"{"params":{"textDocument":{"text":"\ud800 "#, padding.as_bytes(), b"\xff\"}}}"].concat();

        let text = format!("\u{fffd} {padding}?");
        assert!(parse_message(body) == Some(json!({"params": {"textDocument": {"text": text}}})));
    }
}
