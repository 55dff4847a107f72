// Integers of 64 bits as pairs of 32, the low half first. Shifts are by 1 to 31 bits.

alias Wide = vec2u;

fn wide(low: u32, high: u32) -> Wide { return vec2u(low, high); }
fn low(a: Wide) -> u32 { return a.x; }
fn high(a: Wide) -> u32 { return a.y; }

fn add(a: Wide, b: Wide) -> Wide {
    let sum = a.x + b.x;
    return vec2u(sum, a.y + b.y + u32(sum < a.x));
}

fn subtract(a: Wide, b: Wide) -> Wide {
    return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

// WGSL has no upper half of a product, so that of the low halves is made of four products of 16 bits.
fn multiply(a: Wide, b: Wide) -> Wide {
    let a_low = a.x & 0xFFFFu;
    let a_high = a.x >> 16u;
    let b_low = b.x & 0xFFFFu;
    let b_high = b.x >> 16u;
    let first = a_high * b_low + ((a_low * b_low) >> 16u);
    let second = a_low * b_high + (first & 0xFFFFu);
    let upper = a_high * b_high + (first >> 16u) + (second >> 16u);
    return vec2u(a.x * b.x, upper + a.x * b.y + a.y * b.x);
}

fn shift_left(a: Wide, bits: u32) -> Wide {
    return vec2u(a.x << bits, (a.y << bits) | (a.x >> (32u - bits)));
}

fn shift_right(a: Wide, bits: u32) -> Wide {
    return vec2u((a.x >> bits) | (a.y << (32u - bits)), a.y >> bits);
}
