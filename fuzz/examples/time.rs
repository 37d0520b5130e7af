#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| noir_bot::fuzzing::time(input));
