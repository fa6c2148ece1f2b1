//! Tells when one name is probably a typo for another.

use ods::{DialectSet, Origin};

/// Short names of real dialects differ by one letter, as `gpu` and `tpu` do.
const SHORT_DIALECT_NAME: usize = 4;

/// The number of edits between the two, if it is small for a name of that length, and not zero.
pub fn typo_distance(written: &str, candidate: &str) -> Option<usize> {
    let allowed = (written.len() / 3).clamp(1, 3);
    if candidate.len().abs_diff(written.len()) > allowed {
        return None;
    }

    let distance = strsim::osa_distance(written, candidate);
    (1..=allowed).contains(&distance).then_some(distance)
}

/// The known dialects that an unknown one is a single edit away from.
pub fn misspelt_dialects(dialects: DialectSet, written: &str) -> impl Iterator<Item = &'static str> {
    dialects.dialect_names().filter(move |known| {
        let is_one_edit = known.len().abs_diff(written.len()) <= 1 && strsim::osa_distance(written, known) == 1;
        let has_other_letters = written.chars().any(|letter| !known.contains(letter));

        is_one_edit && !(known.len() <= SHORT_DIALECT_NAME && has_other_letters)
    })
}

/// Whether a known op, or a typo for one, is what an op of an unknown dialect turns into when its dialect is mended.
fn has_misspelt_dialect(dialects: DialectSet, dialect: &str, name: &str) -> bool {
    misspelt_dialects(dialects, dialect).any(|known| {
        let has_op = dialects.lookup(&format!("{known}.{name}")).is_some();
        has_op || known.len() > SHORT_DIALECT_NAME && has_near_op(dialects, known, name)
    })
}

fn has_near_op(dialects: DialectSet, dialect: &str, name: &str) -> bool {
    dialects.unsorted_op_names(dialect).any(|op| typo_distance(name, &op[dialect.len() + 1..]) == Some(1))
}

/// Whether it is news to the user that the op `dialect.name` has no definition.
pub(crate) fn is_suspect(dialects: DialectSet, dialect: &str, name: &str) -> bool {
    match dialects.origin(dialect) {
        Some(Origin::Upstream | Origin::User) => true,
        // The file may be of another version, or of another project with a dialect of that name.
        Some(Origin::Project(_)) => has_near_op(dialects, dialect, name),
        None => has_misspelt_dialect(dialects, dialect, name),
    }
}
