//! Older spellings of types. They may stand anywhere, also in aliases and unknown ops, so they are upgraded as text.

use crate::{Lexer, Token, TokenKind};

/// Where the older spelling at the start of `tokens` begins and ends, and today's.
fn upgraded(text: &str, tokens: &[Token]) -> Option<(u32, u32, String)> {
    let texts: Vec<&str> = tokens.iter().take(8).map(|token| token.text).collect();
    match texts[..] {
        [_, "=", "type", _, ..] if tokens[0].kind == TokenKind::Bang => {
            Some((tokens[2].start, tokens[3].start, String::new()))
        }
        [",", "offset", ":", offset, ",", "strides", ":", "["] => {
            let close = tokens[8..].iter().find(|token| matches!(token.text, "]" | "["))?;
            let strides = &text[tokens[7].start as usize..close.end() as usize];
            let offset = if offset == "0" { String::new() } else { format!(", offset: {offset}") };
            Some((tokens[1].start, close.end(), format!("strided<{strides}{offset}>")))
        }
        _ => None,
    }
}

pub fn upgrade_types(text: &str) -> String {
    let (tokens, mut out, mut copied): (Vec<Token>, _, _) = (Lexer::new(text, 0).collect(), String::new(), 0);
    let starts = (0..tokens.len()).filter(|&index| tokens[index].kind == TokenKind::Bang || tokens[index].text == ",");
    for (start, end, today) in starts.filter_map(|index| upgraded(text, &tokens[index..])) {
        if copied <= start as usize {
            out.extend([&text[copied..start as usize], &today]);
            copied = end as usize;
        }
    }
    out + &text[copied..]
}

#[cfg(test)]
mod tests {
    #[test]
    fn aliases_and_layouts_are_respelt() {
        let older = "!rows = type memref<?x4xf32, offset: ?, strides: [4, 1]> // , offset: 0, strides: [1]";
        let today = "!rows = memref<?x4xf32, strided<[4, 1], offset: ?>> // , offset: 0, strides: [1]";
        assert_eq!(super::upgrade_types(older), today);
    }
}
