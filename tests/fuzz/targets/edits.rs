//! Cuts a piece out of the text, puts it back, and pastes it elsewhere.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let seed = text.bytes().fold(0usize, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    let start = text.floor_char_boundary(seed % (text.len() + 1));
    let piece = &text[start..text.floor_char_boundary(start + (1 << (seed / 7 % 7)))];
    let edits = [(start, piece.len(), String::new()), (start, 0, piece.into()), (seed / 49, 0, piece.into())];
    laws::edits_give_what_a_fresh_read_gives(text, &edits);
});
