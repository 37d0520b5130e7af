#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|input: &[u8]| noir_bot::fuzzing::import(input));

fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    match noir_bot::fuzzing::mutate_import(&data[..size], seed) {
        Some(edited) if edited.len() <= room => {
            data[..edited.len()].copy_from_slice(&edited);
            edited.len()
        }
        _ => fuzzer_mutate(data, size, room),
    }
});
