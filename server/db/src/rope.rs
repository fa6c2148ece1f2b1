//! Builds the rope of a large text on all cores. Most of that time goes into getting fresh memory from the system.

use ropey::Rope;

const PART_BYTES: usize = 1 << 20;

pub fn rope_of(text: &str) -> Rope {
    if text.len() <= PART_BYTES {
        return Rope::from_str(text);
    }

    let part_at = |start: usize| &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + PART_BYTES)];
    let parts: Vec<&str> = (0..text.len()).step_by(PART_BYTES).map(part_at).collect();

    let mut whole = Rope::new();
    for part in threads::map(&parts, |part| Rope::from_str(part)) {
        whole.append(part);
    }
    whole
}

#[cfg(test)]
mod tests {
    use super::{PART_BYTES, rope_of};

    #[test]
    fn a_line_end_or_a_character_stays_whole_where_parts_meet() {
        let text = ["x".repeat(PART_BYTES - 1), "\r\n".into(), "y".repeat(PART_BYTES - 2), "é\n".into()].concat();
        let rope = rope_of(&text);

        assert!(rope == text);
        assert_eq!(rope.len_lines(), 3);
    }
}
