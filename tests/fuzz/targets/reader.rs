//! The parser, the verifier, the printer and the features.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    laws::printing_keeps_the_meaning(text);
    laws::answers_lie_in_the_text(text, text.len() / 2);
});
