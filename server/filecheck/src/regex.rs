//! Tells whether FileCheck takes a regex. Its dialect is POSIX's extended one.

type Verdict = Result<(), &'static str>;

const CLASSES: [&str; 12] =
    ["alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit"];
const MAX_REPETITIONS: u32 = 255;

/// What the text so far ends in, which decides what may follow.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// The start of the regex, or a `|`.
    Nothing,
    Opening,
    Caret,
    Atom,
    Repetition,
}

pub fn validate(regex: &str) -> Verdict {
    let mut rest = regex.as_bytes();
    let mut depth = 0_usize;
    let mut last = Last::Nothing;

    while let [first, following @ ..] = rest {
        rest = following;
        let starts_bound = *first == b'{' && rest.first().is_some_and(u8::is_ascii_digit);

        last = match first {
            _ if starts_bound || b"*+?".contains(first) => {
                if last == Last::Repetition {
                    return Err("one repetition follows another, and there are no lazy ones");
                }
                if last != Last::Atom {
                    return Err("a repetition has nothing to repeat");
                }
                if starts_bound {
                    rest = after_bound(rest)?;
                }
                Last::Repetition
            }
            b'|' if matches!(last, Last::Nothing | Last::Opening) => return Err("an alternative is empty"),
            b'|' => Last::Nothing,
            b'(' => {
                depth += 1;
                Last::Opening
            }
            b')' => {
                depth = depth.checked_sub(1).ok_or("a `)` closes no `(`")?;
                if last == Last::Nothing {
                    return Err("an alternative is empty");
                }
                Last::Atom
            }
            b'[' => {
                rest = after_set(rest)?;
                Last::Atom
            }
            b'\\' => {
                rest = rest.get(1..).ok_or("it ends in a backslash")?;
                Last::Atom
            }
            b'^' => Last::Caret,
            _ => Last::Atom,
        };
    }

    match last {
        _ if depth > 0 => Err("no `)` closes a `(`"),
        Last::Nothing => Err("it or an alternative is empty"),
        _ => Ok(()),
    }
}

/// `rest` follows the `{` of `{2}`, `{2,}` or `{2,4}`.
fn after_bound(rest: &[u8]) -> Result<&[u8], &'static str> {
    let unclosed = "no `}` closes a count; if the regex ends in one, put it in parentheses";
    let end = rest.iter().position(|&byte| byte == b'}').ok_or(unclosed)?;

    let bound = String::from_utf8_lossy(&rest[..end]);
    let (least, most) = bound.split_once(',').unwrap_or((&bound, &bound));
    let most = if most.is_empty() { least } else { most };

    match (least.parse::<u32>(), most.parse::<u32>()) {
        (Ok(least), Ok(most)) if least <= most && most <= MAX_REPETITIONS => Ok(&rest[end + 1..]),
        _ => Err("a count is not a number or an ascending pair, up to 255"),
    }
}

/// `rest` follows the `[` of a set of characters. A backslash escapes nothing there.
fn after_set(rest: &[u8]) -> Result<&[u8], &'static str> {
    for word_boundary in [b"[:<:]]", b"[:>:]]"] {
        if let Some(after) = rest.strip_prefix(word_boundary) {
            return Ok(after);
        }
    }

    let mut rest = rest.strip_prefix(b"^").unwrap_or(rest);
    if let [b']' | b'-', following @ ..] = rest {
        rest = following;
    }

    loop {
        rest = match rest {
            [] | [b'-'] => return Err("no `]` closes a `[`"),
            [b']', after @ ..] | [b'-', b']', after @ ..] => return Ok(after),
            [b'-', ..] => return Err("a `-` in a set must come first or last, or make a range"),
            [b'[', delimiter @ (b':' | b'=' | b'.'), inside @ ..] => {
                let end = inside.windows(2).position(|pair| pair == [*delimiter, b']']);
                let end = end.ok_or("no `]` closes a class")?;
                if *delimiter == b':' && !CLASSES.iter().any(|class| class.as_bytes() == &inside[..end]) {
                    return Err("there is no such class of characters");
                }
                &inside[end + 2..]
            }
            [low, b'-', high, after @ ..] if *high != b']' => {
                if low > high {
                    return Err("a range runs backwards");
                }
                after
            }
            [_, after @ ..] => after,
        };
    }
}

/// The first of Perl's classes, such as `\d`, which POSIX reads as a plain letter.
pub fn perl_class(regex: &str) -> Option<&str> {
    let mut escapes = regex.char_indices();

    while let Some((start, letter)) = escapes.next() {
        if letter == '\\' && escapes.next().is_some_and(|(_, escaped)| "dswDSW".contains(escaped)) {
            return Some(&regex[start..start + 2]);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::validate;

    #[test]
    fn what_posix_takes_is_valid() {
        for regex in [".*", "()", "a{2,}b", "{", "[]a-]", "[^[:space:]\\]+", "(a|b)?$", "\\(", "[[:<:]]a"] {
            assert_eq!(validate(regex), Ok(()), "{regex}");
        }
    }

    #[test]
    fn what_it_refuses_is_not() {
        for regex in ["", "*", ".*?", "(a", "a)", "a|", "(|a)", "[a", "[z-a]", "[a-c-e]", "[[:word:]]", "a{2", "a\\"] {
            assert!(validate(regex).is_err(), "{regex}");
        }
    }
}
