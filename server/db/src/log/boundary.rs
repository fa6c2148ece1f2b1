//! Where the IR after a header ends, and messages, reports or the compiler's final output begin.
//!
//! Only lines at the margin are looked into. Once the IR has ended it does not resume, since messages quote IR.

use super::Header;

/// Each line with its line end.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |end| end + 1);
        let line;
        (line, text) = text.split_at(length);
        (length > 0).then_some(line)
    })
}

fn is_name_part(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '$' | '.')
}

/// The leading name, and what follows it.
pub fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !is_name_part(byte.into())).unwrap_or(text.len()))
}

/// The name with its `#` or `!`, and what it stands for.
pub fn alias_definition(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = split_name(line.strip_prefix(['#', '!'])?);
    Some((&line[..=name.len()], rest.trim_start().strip_prefix('=')?.trim()))
}

fn starts_op(line: &str) -> bool {
    let (name, rest) = split_name(line);
    let is_custom = (name.contains('.') || name == "module") && !name.ends_with('.') && !rest.starts_with([':', '/']);

    is_custom || line.starts_with(['%', '"'])
}

/// Whether a line at the margin, outside any op, goes on with the IR.
fn is_top_level_item(line: &str, has_dumped_op: bool, follows_blank: bool) -> bool {
    if alias_definition(line).is_some() {
        // The aliases of locations stand right under the op. After a blank line another module is about to start.
        return !(has_dumped_op && follows_blank);
    }

    // The dump of an op with operands has no names for them, and cannot be parsed.
    if line.contains("<<UNKNOWN SSA VALUE>>") {
        return false;
    }

    // A dump is one op, but a person may have added a function to it.
    let is_added_symbol = || line.contains('@') && !line.contains("module");
    starts_op(line) && (!has_dumped_op || is_added_symbol())
}

/// The length of the IR that `text` starts with. It runs from a header, a `// -----` or the start of the file.
pub fn ir_length(text: &str) -> usize {
    let is_dump = Header::parse(text).is_some();
    let mut length = 0;

    let mut open_regions = 0usize;
    let mut has_op = false;
    let mut is_in_metadata = false;
    let mut follows_blank = false;
    let mut follows_code = false;

    for whole_line in lines(text) {
        let line = whole_line.trim_ascii_end().trim_start_matches('\u{feff}');
        let is_indented = line.starts_with([' ', '\t']);
        let is_inside = open_regions > 0 || is_in_metadata;

        if line.is_empty() || !is_inside && line.trim_ascii_start().starts_with("//") {
            follows_blank = line.is_empty();
            follows_code &= !follows_blank;
            length += whole_line.len();
            continue;
        }

        let continues_item = follows_code && (is_indented || line.starts_with(['}', ')', ']', '>', '{', '^']));
        let starts_item = || is_top_level_item(line.trim_ascii_start(), is_dump && has_op, follows_blank);
        if !(is_inside || continues_item || line.starts_with("{-#") || starts_item()) {
            break;
        }

        if is_in_metadata || line.starts_with("{-#") {
            is_in_metadata = !line.ends_with("#-}");
        } else if !is_indented || open_regions == 0 {
            let code = line.split_once(" //").map_or(line, |(code, _)| code.trim_ascii_end());
            open_regions = open_regions.saturating_sub(code.starts_with('}').into()) + usize::from(code.ends_with('{'));
            has_op |= !continues_item && alias_definition(line).is_none();
        }

        follows_blank = false;
        follows_code = true;
        length += whole_line.len();
    }
    length
}

#[cfg(test)]
mod tests {
    use super::ir_length;

    const HEADER: &str = "// -----// IR Dump After A (a) //----- //\n";
    const FUNCTION: &str = "func.func @f() {\n  cf.br ^bb1\n^bb1:  // pred: ^bb0\n\n  return\n} loc(#loc)\n";

    #[test]
    fn a_dump_ends_where_other_output_begins() {
        let metadata = "\n{-#\n  dialect_resources: {\n  }\n#-}\n";
        let dump = format!("{HEADER}#map = affine_map<() -> ()>\n{FUNCTION}#loc = loc(unknown)\n{metadata}\n");

        for rest in [
            "",
            "m.mlir:1:1: error: no\nfunc.func @f() {\n^\n",
            "loc(\"m.mlir\":1:1): warning: no\n",
            "===---===\n  Total Execution Time: 0.01 seconds\n",
            "  indented debug output\n",
            "\x1b[0m",
            "#map = affine_map<() -> ()>\nmodule {\n}\n",
            "module @output {\n}\n",
        ] {
            assert_eq!(ir_length(&format!("{dump}{rest}")), dump.len(), "{rest}");
        }
    }

    #[test]
    fn what_a_person_writes_stays_ir() {
        let text = format!("{HEADER}func.func @long(\n    %a: i32) {{\n  return\n}}\n\n// A note.\n{FUNCTION}");
        assert_eq!(ir_length(&text), text.len());

        let preamble = format!("{FUNCTION}\n#map = affine_map<() -> ()>\nmodule {{\n}}\n");
        assert_eq!(ir_length(&preamble), preamble.len());
    }
}
