//! Writes `mlir-analyzer.toml`, or adds to one and keeps every byte of it.

use crate::config::Config;
use std::ops::Range;
use toml::Spanned;

pub struct Entry {
    pub file: String,
    /// Empty if the common folders serve it.
    pub includes: Vec<String>,
}

impl Entry {
    fn to_toml(&self) -> String {
        if self.includes.is_empty() {
            return quoted(&self.file);
        }

        let includes = ir::join(self.includes.iter().map(|folder| quoted(folder)), ", ");
        format!("{{ file = {}, include = [{includes}] }}", quoted(&self.file))
    }
}

/// JSON's escapes are TOML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Where the items of an existing array end, and whether it has any.
fn end_of_items<T>(array: &Spanned<Vec<Spanned<T>>>) -> (usize, bool) {
    let Range { start, .. } = array.span();
    array.get_ref().last().map_or((start + "[".len(), false), |last| (last.span().end, true))
}

pub fn with_additions(config: Option<&Config>, entries: &[Entry], includes: &[String]) -> String {
    let mut text = config.map_or(String::new(), |config| config.text.clone());
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let start = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };

    let keys = config.map(|config| &config.keys);
    let dialects_end = keys.and_then(|keys| keys.dialects.as_ref()).map(end_of_items);
    let include_end = keys.and_then(|keys| keys.include.as_ref()).map(end_of_items);
    let arrays = [
        ("dialects", dialects_end, Vec::from_iter(entries.iter().map(Entry::to_toml))),
        ("include", include_end, Vec::from_iter(includes.iter().map(|folder| quoted(folder)))),
    ];

    let mut insertions = Vec::new();
    for (key, end, items) in arrays.into_iter().filter(|(_, _, items)| !items.is_empty()) {
        let lines = ir::join(items.iter().map(|item| format!("\n  {item}")), ",");
        insertions.push(match end {
            Some((offset, true)) => after_last_item(&text, offset, &lines),
            Some((offset, false)) => (offset, format!("{lines},\n")),
            // A key must come before the first table.
            None if items.len() == 1 => (after_leading_comments(&text, start), format!("{key} = [{}]\n", items[0])),
            None => (after_leading_comments(&text, start), format!("{key} = [{lines},\n]\n")),
        });
    }

    insertions.sort_by_key(|(offset, _)| *offset);
    for (offset, insertion) in insertions.into_iter().rev() {
        text.insert_str(offset, &insertion.replace('\n', newline));
    }
    text
}

/// A comment after the last item stays on that item's line, where a comma already parts the two.
fn after_last_item(text: &str, item_end: usize, lines: &str) -> (usize, String) {
    let rest_of_line = text[item_end..].lines().next().unwrap_or_default();
    let after_comma = rest_of_line.trim_start().strip_prefix(',').map(str::trim_start);

    match after_comma {
        Some(rest) if rest.is_empty() || rest.starts_with('#') => (item_end + rest_of_line.len(), format!("{lines},")),
        _ => (item_end, format!(",{lines}")),
    }
}

/// Passes a heading that a blank line sets off, such as a licence or `#:schema`.
fn after_leading_comments(text: &str, start: usize) -> usize {
    let mut offset = start;
    for line in text[start..].split_inclusive('\n') {
        offset += line.len();
        if line.trim().is_empty() && line.ends_with('\n') {
            return offset;
        }
        if !line.starts_with('#') {
            break;
        }
    }
    start
}
