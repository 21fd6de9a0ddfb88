//! The scene parser, on any text.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| meniscus_fuzz::try_text(text));
