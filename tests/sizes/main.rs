//! Dims and ranges, where a fixture cannot show them: across edits, on hover, and for every pair of small ranges.

mod arithmetic;
mod editing;
mod hover;
mod specialize;

use ide::{Document, HintKind};

const MODEL: &str = include_str!("../models/scaled.mlir");

fn hints(document: &Document) -> Vec<String> {
    document
        .hints(0..document.len_bytes(), &[HintKind::Value, HintKind::Dims])
        .into_iter()
        .map(|hint| hint.text)
        .collect()
}

fn hover(text: &str, needle: &str) -> String {
    Document::new(text).hover(text.find(needle).unwrap() + 1).unwrap().markdown
}
