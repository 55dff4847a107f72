// How a seed becomes moves, as in draw/. Stored seeds depend on every line.

// The values of DRAW. Rolls of the first three kinds can be drawn before they are made.
const UNIFORM = 0u;
const WEIGHTED = 1u;
const BY_LAST_MOVE = 2u;
const BY_BLOCKED_ROLLS = 3u;
const BY_POLICY = 4u;
const DRAWS_AHEAD = DRAW <= BY_LAST_MOVE;

// The row of thresholds for a first move that may not reverse.
const NO_MOVE = 4u;

// The bits of an output that no move has used yet.
var<private> word: Wide;

// What the state of SplitMix64 grows by with each output.
fn golden() -> Wide { return wide(0x7F4A7C15u, 0x9E3779B9u); }

fn split_mix(n: u32) -> Wide {
    var z = add(game.counter, multiply(golden(), wide(n, 0u)));
    z = multiply(z ^ shift_right(z, 30u), wide(0x1CE4E5B9u, 0xBF58476Du));
    z = multiply(z ^ shift_right(z, 27u), wide(0x133111EBu, 0x94D049BBu));
    return z ^ shift_right(z, 31u);
}

// By 1 to 31 bits.
fn rotate_left(a: Wide, bits: u32) -> Wide {
    return shift_left(a, bits) | wide(high(a) >> (32u - bits), 0u);
}

fn output() -> Wide { return add(rotate_left(add(game.a, game.d), 23u), game.a); }

fn advance() {
    let c = game.c ^ game.a;
    let d = game.d ^ game.b;
    game.a ^= d;
    let shifted = shift_left(game.b, 17u);
    game.b ^= c;
    game.c = c ^ shifted;
    game.d = rotate_left(wide(high(d), low(d)), 13u);
}

fn next_output() -> Wide {
    let next = output();
    advance();
    return next;
}

fn seed_middle() {
    game.b = split_mix(2u);
    game.c = split_mix(3u);
}

// A first output needs only `a` and `d`, and it lasts most short games of uniform moves.
fn seed() {
    game.a = split_mix(1u);
    game.d = params.key;
    game.last_move = NO_MOVE;
    if DRAW != UNIFORM {
        seed_middle();
    }
}

fn begin_leg() {
    if DRAW == UNIFORM {
        if !is_zero(game.steps) {
            if is_zero(game.steps ^ wide(32u, 0u)) {
                seed_middle();
            }
            advance();
        }
        word = output();
    }
}

// The move that half of an output draws.
fn choose(half: u32) -> u32 {
    let number = half >> 1u;
    if DRAW == BY_POLICY {
        let limits = params.limits_at + row_of_weights() * params.limits_stride;
        var least = 0u;
        var most = params.width - 1u;
        while least < most {
            let middle = (least + most) / 2u;
            if bitcast<i32>(data(limits + middle)) < i32(number) {
                least = middle + 1u;
            } else {
                most = middle;
            }
        }
        return least;
    }
    var thresholds = params.thresholds;
    if DRAW == BY_LAST_MOVE {
        thresholds = threshold_rows[game.last_move];
    } else if DRAW == BY_BLOCKED_ROLLS {
        thresholds = threshold_rows[row_of_weights()];
    }
    let chosen = u32(number >= thresholds.x) + u32(number >= thresholds.y) + u32(number >= thresholds.z);
    if DRAW == BY_LAST_MOVE {
        game.last_move = chosen;
    }
    return chosen;
}

// Move `i` of a leg.
fn draw_one(i: u32) -> u32 {
    if DRAW == UNIFORM {
        let chosen = low(word) & 3u;
        word = shift_right(word, 2u);
        return chosen;
    }
    if i % 2u == 0u {
        word = next_output();
    }
    return choose(select(high(word), low(word), i % 2u == 0u));
}

fn draw_two() -> u32 {
    let next = next_output();
    let first = choose(low(next));
    return first | (choose(high(next)) << 2u);
}

// The next four rolls as a byte, the first in its lowest bits.
fn draw_four() -> u32 {
    if DRAW == UNIFORM {
        let four = low(word) & 0xFFu;
        word = shift_right(word, 8u);
        return four;
    }
    let first = draw_two();
    return first | (draw_two() << 4u);
}
