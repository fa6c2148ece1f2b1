#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| laws::formatting_keeps_the_meaning_and_settles(text));
