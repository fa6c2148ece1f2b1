//! The passes and the code actions.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    laws::passes_add_no_error_and_keep_comments(text);
    laws::actions_add_no_error_and_keep_comments(text, text.len() / 2);
});
