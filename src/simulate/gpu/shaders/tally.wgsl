// Adding games up on the device. counters.rs has the layout.
//
// A counter is two or four words, the lowest first. Whoever wraps a word carries into the next, so the
// sums are exact in any order. Thousands of threads would queue for the few counters that most games
// share. So each workgroup has a cache, whose slots go to the first words that ask for them.

// The counters of the run's progress.
const WAITING_THREADS = 2u;
const BUSY_THREADS = 4u;
const GAMES_DONE = 6u;
const OVERFLOWS = 8u;
const CUT_LOOPS = 10u;

// The words of a row: six tops, and then these.
const ROW_FINISHED = 12u;
const ROW_GAINS = 14u;
const ROW_LOSSES = 18u;
const ROW_DISTANCE = 22u;
const ROW_WORDS = 26u;

// Ends, lengths and scores each have a part of the cache. The rest is for all other counters.
const PART = 256u;
const SLOTS = 3u * PART + OTHER_SLOTS;
var<workgroup> owners: array<atomic<u32>, SLOTS>;
var<workgroup> cached: array<atomic<u32>, SLOTS>;

// A game that no counter is kept for. `Spilled` in params.rs has the same fields.
struct Spilled {
    steps: Wide,
    score: Wide,
    end: vec2u,
    thread: u32,
    is_finished: u32,
}

struct Spill {
    // It counts on when `games` is full.
    len: atomic<u32>,
    games: array<Spilled>,
}

@group(0) @binding(2) var<storage, read_write> spill: Spill;

fn add_carrying(first: u32, amount: u32) {
    var index = first;
    var carry = amount;
    loop {
        if add_to_word(index, carry) <= ~carry {
            break;
        }
        index++;
        carry = 1u;
    }
}

// No counter is at 0, which marks a free slot.
fn owns(slot: u32, index: u32) -> bool {
    var owner = atomicLoad(&owners[slot]);
    if owner == 0u {
        let claim = atomicCompareExchangeWeak(&owners[slot], 0u, index);
        owner = select(claim.old_value, index, claim.exchanged);
    }
    return owner == index;
}

// A workgroup makes fewer than 2^32 steps in a dispatch, so a cached count does not wrap.
fn count(index: u32, slot: u32) {
    if owns(slot, index) {
        atomicAdd(&cached[slot], 1u);
    } else {
        add_carrying(index, 1u);
    }
}

fn add_amount(index: u32, amount: u32) {
    let slot = 3u * PART + index % OTHER_SLOTS;
    if amount == 0u {
        return;
    }
    var uncached = vec2u(index, amount);
    if owns(slot, index) {
        if atomicAdd(&cached[slot], amount) <= ~amount {
            return;
        }
        uncached = vec2u(index + 1u, 1u);
    }
    add_carrying(uncached.x, uncached.y);
}

fn square(cells: Wide) -> vec4u {
    let size = magnitude(cells);
    let lower = multiply(wide(low(size), 0u), wide(low(size), 0u));
    let middle = multiply(wide(low(size), 0u), wide(2u * high(size), 0u));
    let upper = multiply(wide(high(size), 0u), wide(high(size), 0u));
    let outer = vec4u(low(lower), high(lower), low(upper), high(upper));
    return add_128(outer, vec4u(0u, low(middle), high(middle), 0u));
}

// Each row has the sums of the games that pass it, and then of those that were over before it.
fn add_to_row(is_over: bool) {
    let row = params.rows_at + (2u * game.row + u32(is_over)) * ROW_WORDS;
    let size = magnitude(score());
    let score_at = row + select(ROW_GAINS, ROW_LOSSES, sign_bits(score()) != 0u);
    let distance_at = row + ROW_DISTANCE;
    let distance = add_128(square(game.east), square(game.north));
    var terms = array(
        vec2u(row + 2u * top(), u32(HAS_DIE)),
        vec2u(row + ROW_FINISHED, u32(has_ended())),
        vec2u(score_at, low(size)),
        vec2u(score_at + 1u, high(size)),
        vec2u(distance_at, distance.x),
        vec2u(distance_at + 1u, distance.y),
        vec2u(distance_at + 2u, distance.z),
        vec2u(distance_at + 3u, distance.w),
        vec2u(OVERFLOWS, u32(score_overflows())),
    );
    for (var i = 0u; i < 9u; i++) {
        add_amount(terms[i].x, terms[i].y);
    }
}

fn tally_step() {
    if COUNTS_VISITS {
        count(params.visits_at + 2u * visited(), 3u * PART + visited() % OTHER_SLOTS);
    }
    if HAS_SERIES {
        game.steps_to_row = subtract(game.steps_to_row, wide(1u, 0u));
        if is_zero(game.steps_to_row) {
            add_to_row(false);
            game.row++;
            game.steps_to_row = params.every;
        }
    }
}

// Counts a game that is over, or spills it. It gives `false` if the spill is full, and then adds nothing.
fn tally_game(thread: u32) -> bool {
    let end = end_key() - params.first_end;
    // No game finishes in 0 steps, so that counter is for those that are cut off.
    let length = select(wide(0u, 0u), game.steps, has_ended());
    let points = subtract(score(), params.least_score);
    let has_counters = end < params.ends
        && low(length) < params.lengths
        && low(points) < params.scores
        && (high(length) | high(points)) == 0u;
    if has_counters {
        count(params.ends_at + 2u * end, end % PART);
        if CAN_END {
            count(params.lengths_at + 2u * low(length), PART + low(length) % PART);
        }
        if IS_SCORED {
            count(params.scores_at + 2u * low(points), 2u * PART + low(points) % PART);
        }
    } else {
        let place = atomicAdd(&spill.len, 1u);
        if place >= params.spill_capacity {
            return false;
        }
        spill.games[place] = Spilled(game.steps, score(), end_of_record(), thread, u32(has_ended()));
    }
    if score_overflows() {
        add_carrying(OVERFLOWS, 1u);
    }
    if HAS_SERIES && game.row < params.rows {
        add_to_row(true);
    }
    return true;
}
