//! The edits that people make, found in any file. Most are made in its middle.

use std::ops::Range;

pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    fn insertion(offset: usize, text: impl ToString) -> Edit {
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

/// Types an op with a new name above the one that it copies, and then removes it.
pub fn typing(text: &str) -> Option<(Vec<Edit>, Edit)> {
    let line = middle_op(text)?;
    let old = text[line.clone()].trim_end();
    let new = format!("{}%typed{}", &old[..old.find('%')?], &old[old.find(" =")?..]);
    let keys = new.char_indices().map(|(at, key)| Edit::insertion(line.start + at, key));
    let undo = Edit { range: line.start..line.start + new.len() + 1, text: String::new() };
    Some(([Edit::insertion(line.start, "\n")].into_iter().chain(keys).collect(), undo))
}

type Finder = fn(&str) -> Option<Edit>;

pub const ONE_STEP: [(&str, Finder); 5] = [
    ("Deleting a line", |text| Some(Edit { range: middle_op(text)?, text: String::new() })),
    ("Changing a constant", |text| {
        let digit = text.find("constant 1 : index")? + "constant ".len();
        Some(Edit { range: digit..digit + 1, text: "0".into() })
    }),
    ("An unclosed brace", |text| {
        let start = middle_op(text)?.start;
        let indent = &text[start..start + text[start..].find('%')?];
        Some(Edit::insertion(start, format!("{indent}scf.execute_region {{\n")))
    }),
    ("Changing an alias", |text| {
        let alias = text.find(" = affine_map<")?;
        Some(Edit::insertion(alias + text[alias..].find(")>")?, " * 1"))
    }),
    ("Changing a signature", |text| {
        let function = text[..middle_op(text)?.start].rfind("func.func")?;
        let arguments = function + text[function..].find('(')? + 1;
        Some(Edit::insertion(arguments, if text[arguments..].starts_with(')') { "%added: i1" } else { "%added: i1, " }))
    }),
];
