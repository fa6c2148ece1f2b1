//! Tells whether a function is the same in two dumps, though one shows it alone and the other within its module.
//!
//! The two differ in indentation, in aliases, and in generic form in the numbers of values. Locations are left out.

use super::boundary::split_name;
use memchr::memmem::Finder;
use memchr::{memchr, memchr2};
use rustc_hash::{FxHashMap, FxHasher};
use std::borrow::Cow;
use std::hash::Hasher;

/// Aliases of debug information can double in size at each level. A longer one stands for itself.
const EXPANDED_BYTES: usize = 16 << 10;

/// How one dump is printed.
pub struct Style<'a> {
    aliases: FxHashMap<&'a str, String>,
    /// `None` if the dump has no locations.
    location: Option<Finder<'static>>,
    pub is_generic: bool,
}

#[derive(Default)]
pub struct Fingerprint {
    hasher: FxHasher,
    /// The values in the order of their first mention.
    values: FxHashMap<String, usize>,
}

/// An attribute that stands after `before`, without its name if it follows `keyword(`. There the op implies which
/// attribute it takes, and may print `keyword(<…>)` in one dump and `keyword(#alias)` in the next.
pub fn without_implied_name<'a>(before: &str, attribute: &'a str) -> &'a str {
    let follows_keyword = before.strip_suffix('(').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
    let body = attribute.strip_prefix('#').map(|named| split_name(named).1);

    body.filter(|body| follows_keyword && body.starts_with('<')).unwrap_or(attribute)
}

/// The length of the text through the parenthesis that closes its first one.
fn parenthesized_length(text: &str) -> usize {
    let mut depth = 0usize;
    let mut is_in_string = false;

    let closing = text.bytes().position(|byte| {
        is_in_string ^= byte == b'"';
        match byte {
            b'(' if !is_in_string => depth += 1,
            b')' if !is_in_string => depth = depth.saturating_sub(1),
            _ => return false,
        }
        depth == 0
    });
    closing.map_or(text.len(), |closing| closing + 1)
}

impl<'a> Style<'a> {
    pub fn of(text: &str) -> Style<'a> {
        let location = Some(Finder::new(" loc(")).filter(|finder| finder.find(text.as_bytes()).is_some());
        Style { aliases: FxHashMap::default(), location, is_generic: false }
    }

    pub fn define_alias(&mut self, name: &'a str, value: &str) {
        if value.starts_with("loc(") {
            return;
        }

        let expanded = self.without_aliases(value).into_owned();
        if expanded.len() <= EXPANDED_BYTES {
            self.aliases.insert(name, expanded);
        }
    }

    fn without_aliases<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut expanded = String::new();
        let mut rest = text;
        while let Some(sigil) = memchr2(b'#', b'!', rest.as_bytes()) {
            let (name, after) = split_name(&rest[sigil + 1..]);
            let name = &rest[sigil..=sigil + name.len()];

            expanded += &rest[..sigil];
            let (attribute, remaining) = match self.aliases.get(name) {
                Some(value) => (value.as_str(), after),
                None => rest[sigil..].split_at(name.len() + usize::from(after.starts_with('<'))),
            };
            expanded += without_implied_name(&expanded, attribute);
            rest = remaining;
        }
        if expanded.is_empty() { text.into() } else { (expanded + rest).into() }
    }

    fn without_locations<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let Some(finder) = &self.location else { return text.into() };
        let Some(first) = finder.find(text.as_bytes()) else { return text.into() };

        // Only a line that opens a region or a block has more than the one location at its end.
        if text.ends_with(')') {
            return text[..first].into();
        }

        let mut kept = String::new();
        let mut rest = text;
        while let Some(start) = finder.find(rest.as_bytes()) {
            kept += &rest[..start];
            rest = &rest[start + parenthesized_length(&rest[start..])..];
        }
        (kept + rest).into()
    }
}

impl Fingerprint {
    /// `line` has no indentation.
    pub fn add(&mut self, line: &str, style: &Style) {
        let line = style.without_locations(line.strip_prefix("builtin.").unwrap_or(line));
        let line = style.without_aliases(&line);

        let mut rest: &str = &line;
        while style.is_generic
            && let Some(sigil) = memchr(b'%', rest.as_bytes())
        {
            let (name, after) = split_name(&rest[sigil + 1..]);
            let next_number = self.values.len();
            let number = self.values.get(name).copied().unwrap_or_else(|| {
                self.values.insert(name.to_owned(), next_number);
                next_number
            });

            self.hasher.write(&rest.as_bytes()[..sigil]);
            self.hasher.write_usize(number);
            rest = after;
        }
        self.hasher.write(rest.as_bytes());
    }

    pub fn finish(&self) -> u64 {
        self.hasher.finish()
    }
}
