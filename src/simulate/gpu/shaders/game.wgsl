// What a thread knows of the run and of its game.

// `Params` in params.rs has the same fields, and says what they are.
struct Params {
    thresholds: vec4u,
    key: Wide,
    first_counter: Wide,
    counter_stride: Wide,
    steps: Wide,
    every: Wide,
    least_score: Wide,
    threads: u32,
    games_each: u32,
    longer_threads: u32,
    is_first: u32,
    legs: u32,
    first_end: u32,
    ends: u32,
    lengths: u32,
    scores: u32,
    rows: u32,
    ends_at: u32,
    lengths_at: u32,
    scores_at: u32,
    visits_at: u32,
    rows_at: u32,
    start: u32,
    start_tops: u32,
    states: u32,
    width: u32,
    moves_at: u32,
    gains_at: u32,
    limits_at: u32,
    limits_stride: u32,
    spill_capacity: u32,
}

// All that a thread carries from one dispatch to the next.
struct Game {
    // 128 bits, the lowest first. Without WIDE_SCORES only the first 32 are used.
    score: vec4u,
    // The generator. With uniform moves it is advanced before an output, and otherwise after one.
    a: Wide,
    b: Wide,
    c: Wide,
    d: Wide,
    // The state of SplitMix64 that the game's generator comes from.
    counter: Wide,
    steps: Wide,
    steps_to_row: Wide,
    // The cells east, and north, of the start.
    east: Wide,
    north: Wide,
    row: u32,
    // The thread's games, with this one.
    games_left: u32,
    // An edge of the table, or a place in the maze.
    at: u32,
    die: u32,
    tops: u32,
    last_move: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> saved: array<Game>;

var<private> game: Game;
// What the current leg of up to 32 moves has scored, and the steps that it has made.
var<private> leg_gain: i32;
var<private> leg_steps: u32;

// The data begin with sixteen rows of thresholds and then the small table. Each workgroup copies both.
const SMALL_AT = 64u;
var<workgroup> threshold_rows: array<vec4u, 16>;
var<workgroup> small: array<u32, SMALL_LEN>;

fn is_zero(a: Wide) -> bool { return (low(a) | high(a)) == 0u; }
fn signed(a: i32) -> Wide { return wide(bitcast<u32>(a), bitcast<u32>(a >> 31u)); }
fn sign_bits(a: Wide) -> u32 { return bitcast<u32>(bitcast<i32>(high(a)) >> 31u); }

fn magnitude(a: Wide) -> Wide {
    let sign = wide(sign_bits(a), sign_bits(a));
    return subtract(a ^ sign, sign);
}

fn add_128(a: vec4u, b: vec4u) -> vec4u {
    let first = add(wide(a.x, 0u), wide(b.x, 0u));
    let second = add(add(wide(a.y, 0u), wide(b.y, 0u)), wide(high(first), 0u));
    let upper = add(add(wide(a.z, a.w), wide(b.z, b.w)), wide(high(second), 0u));
    return vec4u(low(first), low(second), low(upper), high(upper));
}

fn add_to_score(gain: Wide) {
    if WIDE_SCORES {
        let sign = sign_bits(gain);
        game.score = add_128(game.score, vec4u(low(gain), high(gain), sign, sign));
    } else {
        game.score.x += low(gain);
    }
}

// Adds what a step scores. A leg's sum is quicker, but it has 32 bits and no series can see it.
fn gain(points: Wide) {
    if SCORES_EACH_STEP {
        add_to_score(points);
    } else {
        leg_gain += bitcast<i32>(low(points));
    }
}

fn score() -> Wide {
    if WIDE_SCORES {
        return wide(game.score.x, game.score.y);
    }
    return signed(bitcast<i32>(game.score.x));
}

fn score_overflows() -> bool {
    return WIDE_SCORES && any(game.score.zw != vec2u(sign_bits(score())));
}
