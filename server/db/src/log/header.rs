//! The line above each dump, as in `// -----// IR Dump After CSE (cse) //----- //`.

use super::message::without_leading_colour;
use memchr::{memmem, memrchr2};

const MARK: &str = " IR Dump ";
/// What stands before the mark. The second is the style of releases until 2021.
const OPENINGS: [&str; 2] = ["// -----//", "// ***"];
const CLOSINGS: [&str; 2] = ["//-----", "***"];
/// More than an opening needs, with the blanks and colour codes before it.
const PREFIX_BYTES: usize = 64;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Header {
    /// As in `After CSE (cse)`.
    pub title: String,
    /// The pass's flag, as in `cse`, or else its name.
    pub pass: String,
    pub has_failed: bool,
    /// The symbol that the pass ran on, where the dump shows the whole module.
    pub anchor: Option<String>,
}

/// The offset of each header. One that follows a colour code starts after it.
pub fn header_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    memmem::find_iter(text, MARK).filter_map(|mark| {
        let earliest = mark.saturating_sub(PREFIX_BYTES);
        let line_end = memrchr2(b'\n', b'\r', &text[earliest..mark]);
        let line_start = line_end.map(|end| earliest + end + 1).or((earliest == 0).then_some(0))?;

        let prefix = without_leading_colour(str::from_utf8(&text[line_start..mark]).ok()?);
        OPENINGS.contains(&prefix.trim_start_matches([' ', '\t', '\u{feff}'])).then(|| mark - prefix.len())
    })
}

impl Header {
    /// The header that `text` starts with.
    pub fn parse(text: &str) -> Option<Header> {
        let start = &text.as_bytes()[..text.len().min(PREFIX_BYTES + MARK.len())];
        header_starts(start).next().filter(|&offset| offset == 0)?;

        let (_, rest) = text.split(['\n', '\r']).next()?.split_once(MARK)?;
        let rest = CLOSINGS.iter().find_map(|closing| rest.split_once(closing)).map_or(rest, |(inside, _)| inside);
        let (title, operation) = rest.split_once(" ('").unwrap_or((rest, ""));

        // The flag stands in parentheses, or in later releases after a colon and before the pass's options.
        let (name, flag) = title.split_once(": ").or_else(|| title.split_once(" (")).unwrap_or((title, ""));
        let flag = flag.split([')', '{', ' ']).next().unwrap_or_default();

        let succeeded = name.trim().strip_suffix(" Failed");
        let name = succeeded.unwrap_or(name.trim());
        let anchor = operation.split_once("operation: ").map(|(_, symbol)| symbol.trim().trim_end_matches(')'));

        Some(Header {
            title: if flag.is_empty() { name.to_owned() } else { format!("{name} ({flag})") },
            pass: if flag.is_empty() { name.rsplit(' ').next().unwrap_or(name) } else { flag }.to_owned(),
            has_failed: succeeded.is_some(),
            anchor: anchor.map(str::to_owned),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Header, header_starts};

    #[test]
    fn each_release_has_its_header() {
        let read = |line: &str| {
            let header = Header::parse(line).unwrap();
            format!("{}|{}|{}|{:?}", header.title, header.pass, header.has_failed, header.anchor)
        };

        assert_eq!(read("// *** IR Dump After CSE ***"), "After CSE|CSE|false|None");
        assert_eq!(read("// -----// IR Dump After A Failed (a) //----- //\r\n"), "After A (a)|a|true|None");
        assert_eq!(read("// -----// IR Dump Before A: a{b=1 c=2} //----- //"), "Before A (a)|a|false|None");
        assert_eq!(
            read("// -----// IR Dump After A (a) ('func.func' operation: @f) //----- //"),
            "After A (a)|a|false|Some(\"@f\")"
        );
    }

    #[test]
    fn a_header_starts_its_line() {
        let text = "// CHECK: // -----// IR Dump After A\n; *** IR Dump After B\n\x1b[0m// -----// IR Dump After C";
        assert_eq!(Vec::from_iter(header_starts(text.as_bytes())), [text.rfind("// -----//").unwrap()]);
    }
}
