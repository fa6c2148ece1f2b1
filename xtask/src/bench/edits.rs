//! The edits that people make, found in any file. Most are made in its middle.

use std::ops::Range;

pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insertion(offset: usize, text: impl ToString) -> Edit {
        Edit { range: offset..offset, text: text.to_string() }
    }

    /// The edit that gives `original` again.
    pub fn undone(&self, original: &str) -> Edit {
        Edit { range: self.range.start..self.range.start + self.text.len(), text: original[self.range.clone()].into() }
    }
}

/// The middle one of the lines that hold a whole op with a result and an operand.
fn middle_op(text: &str) -> Option<Range<usize>> {
    let is_op =
        |line: &&str| line.trim_start().starts_with('%') && line.matches('%').count() > 1 && !line.contains('{');
    let lines: Vec<&str> = text.split_inclusive('\n').filter(is_op).collect();
    let line = lines.get(lines.len() / 2)?;
    let start = line.as_ptr() as usize - text.as_ptr() as usize;
    Some(start..start + line.len())
}

/// Misspells an operand.
pub fn slip(text: &str) -> Option<Edit> {
    let line = middle_op(text)?;
    Some(Edit::insertion(line.start + text[line].rfind('%')? + 1, "q"))
}

/// What is typed, and where in a file if it has such a place.
type Typing = fn(&str) -> Option<(usize, String)>;

/// The start of the function that holds the middle op. Its dialect may be any.
fn middle_function(text: &str) -> Option<usize> {
    let dot = text[..middle_op(text)?.start].rfind(".func ")?;
    Some(text[..dot].rfind(char::is_whitespace).map_or(0, |blank| blank + 1))
}

/// The last key of each makes a valid file valid again.
pub const TYPED: [(&str, Typing); 9] = [
    ("An op", |text| {
        let line = middle_op(text)?;
        let old = &text[line.clone()];
        Some((line.start, format!("{}%typed{}", &old[..old.find('%')?], &old[old.find(" =")?..])))
    }),
    ("A comment on the first line", |_| Some((0, "// note\n".into()))),
    ("The end of the file", |text| Some((text.len(), "\n// note\n".into()))),
    ("A new function", |text| Some((middle_function(text)?, "func.func @typed() { return }\n".into()))),
    ("An argument", |text| {
        let function = middle_function(text)?;
        let arguments = function + text[function..].find('(')? + 1;
        Some((arguments, if text[arguments..].starts_with(')') { "%added: i1" } else { "%added: i1, " }.into()))
    }),
    ("A new alias", |_| Some((0, "#added = 1\n".into()))),
    ("Inside an alias", |text| {
        let alias = text.find(" = affine_map<")?;
        Some((alias + text[alias..].find(")>")?, " * 1".into()))
    }),
    ("A constant", |text| Some((text.find("constant 1 : i")? + "constant 1".len(), "0".into()))),
    ("A region", |text| {
        let start = middle_op(text)?.start;
        let indent = &text[start..start + text[start..].find('%')?];
        Some((start, format!("{indent}scf.execute_region {{\n{indent}  scf.yield\n{indent}}}\n")))
    }),
];

pub fn keys(start: usize, typed: &str) -> Vec<Edit> {
    typed.char_indices().map(|(offset, key)| Edit::insertion(start + offset, key)).collect()
}

/// Puts a blank after the first 2,000 `=` of ops, last first, as editors send such a change.
pub fn replace_all(text: &str) -> Vec<Edit> {
    let mut edits: Vec<Edit> = text.match_indices(" = ").take(2000).map(|(at, _)| Edit::insertion(at, " ")).collect();
    edits.reverse();
    edits
}
