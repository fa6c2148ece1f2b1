//! Older spellings of types. They may stand anywhere, also in aliases and unknown ops, so they are respelt as text.

use crate::{Lexer, Token, TokenKind};

/// Where a spelling at the start of the tokens begins and ends, and the text to put in its place.
type Respell = fn(&str, &[Token]) -> Option<(u32, u32, String)>;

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

fn older_layout(text: &str, tokens: &[Token]) -> Option<(u32, u32, String)> {
    tokens.iter().take(4).map(|token| token.text).eq([",", "strided", "<", "["]).then_some(())?;
    let [strides, end] = ["]", ">"].map(|closer| tokens.iter().position(|token| token.text == closer));
    let (strides, end) = (strides?, end?);
    let offset = tokens.get(strides + 4..end).filter(|offset| !offset.is_empty());
    let offset = offset.map_or("0".into(), |offset| offset.iter().map(|token| token.text).collect::<String>());
    let strides = &text[tokens[3].start as usize..tokens[strides].end() as usize];
    Some((tokens[1].start, tokens[end].end(), format!("offset: {offset}, strides: {strides}")))
}

pub fn upgrade_types(text: &str) -> String {
    respelt(text, upgraded)
}

pub(super) fn with_older_layouts(text: &str) -> String {
    respelt(text, older_layout)
}

fn respelt(text: &str, respell: Respell) -> String {
    let (tokens, mut out, mut copied): (Vec<Token>, _, _) = (Lexer::new(text, 0).collect(), String::new(), 0);
    let starts = (0..tokens.len()).filter(|&index| tokens[index].kind == TokenKind::Bang || tokens[index].text == ",");
    for (start, end, today) in starts.filter_map(|index| respell(text, &tokens[index..])) {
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
        assert_eq!(super::with_older_layouts(today), older.replace("type ", ""));
        assert_eq!(super::with_older_layouts("memref<4xi8, strided<[2]>>"), "memref<4xi8, offset: 0, strides: [2]>");
    }
}
