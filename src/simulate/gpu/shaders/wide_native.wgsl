// Integers of 64 bits, on a device that has them. wide_pairs.wgsl has the same functions.

alias Wide = u64;

fn wide(low: u32, high: u32) -> Wide { return u64(low) | (u64(high) << 32u); }
fn low(a: Wide) -> u32 { return u32(a); }
fn high(a: Wide) -> u32 { return u32(a >> 32u); }
fn add(a: Wide, b: Wide) -> Wide { return a + b; }
fn subtract(a: Wide, b: Wide) -> Wide { return a - b; }
fn multiply(a: Wide, b: Wide) -> Wide { return a * b; }
fn shift_left(a: Wide, bits: u32) -> Wide { return a << bits; }
fn shift_right(a: Wide, bits: u32) -> Wide { return a >> bits; }
