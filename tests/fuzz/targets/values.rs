#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cuberoll_fuzz::job::values(data));
