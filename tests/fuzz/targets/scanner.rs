//! The grammar takes any bytes, and an edited tree marks what a fresh one does.
#![no_main]

use grammar::Structure;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let removed = bytes.len() / 2..bytes.len() * 5 / 8;
    let rest = [&bytes[..removed.start], &bytes[removed.end..]].concat();
    let mut tree = Structure::new(|offset| bytes.get(offset..).unwrap_or_default(), &[]);
    let text = |offset: usize| rest.get(offset..).unwrap_or_default();
    tree.edit(removed, 0, text, &[], &mut || true).expect("nothing cancels it");
    assert_eq!(tree.marks(0..rest.len()), Structure::new(text, &[]).marks(0..rest.len()));
});
