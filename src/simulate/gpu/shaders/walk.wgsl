// A die in a maze or on the floor, as `Walk::attempt` moves it. `game.at` is its place, and `game.die`
// four times its orientation.
//
// The data have a tile for each place at `moves_at`, and its multiplier at `gains_at`. The small table
// has an entry for each orientation and roll, then each orientation's points and its top face, and then
// what each roll adds to a place. A roll is allowed if its entry and its tile share a top.

const DIE = 0x7Fu;
const SHOWN_TOPS = 0x3F00u;
const MAY_FINISH = 0x4000u;
// An entry has the top after the roll from this bit on, and small points in its highest byte.
const TOP_SHIFT = 16u;
const POINTS_AT = 96u;
const TOPS_AT = 120u;
const OFFSETS_AT = 144u;

// In `game.tops`.
const ALL_TOPS = 0x3Fu;
const FINISHED = 0x40u;

fn go_to_start() {
    game.at = params.start;
    game.die = 0u;
    game.tops = params.start_tops;
}

fn has_ended() -> bool { return CAN_END && (game.tops & FINISHED) != 0u; }
fn top() -> u32 { return small[TOPS_AT + game.die / 4u]; }
fn visited() -> u32 { return game.at; }
fn end_of_record() -> vec2u { return vec2u(game.at, game.die / 4u); }
fn end_key() -> u32 { return 24u * game.at + game.die / 4u; }

// A walk has no small table of several moves.
fn play_on_small_table(moves: u32) -> u32 { return 0u; }

fn blocked_bit(roll: u32) -> u32 {
    let tile = data(params.moves_at + game.at + small[OFFSETS_AT + roll]);
    return u32((tile & small[game.die | roll] & SHOWN_TOPS) == 0u) << roll;
}

fn row_of_weights() -> u32 {
    return blocked_bit(0u) | blocked_bit(1u) | blocked_bit(2u) | blocked_bit(3u);
}

fn make_move(roll: u32) {
    let entry = small[game.die | roll];
    let place = game.at + small[OFFSETS_AT + roll];
    let shared_bits = data(params.moves_at + place) & entry;
    let is_allowed = (shared_bits & SHOWN_TOPS) != 0u && !has_ended();
    leg_steps += u32(!has_ended());
    game.at = select(game.at, place, is_allowed);
    game.die = select(game.die, entry & DIE, is_allowed);
    if IS_SCORED {
        var points = signed(bitcast<i32>(entry) >> 24u);
        if !HAS_BYTE_POINTS {
            points = signed(bitcast<i32>(small[POINTS_AT + (entry & DIE) / 4u]));
        }
        if HAS_MULTIPLIERS {
            points = multiply(points, wide(data(params.gains_at + place), 0u));
        }
        gain(select(wide(0u, 0u), points, is_allowed));
    }
    if CAN_END && is_allowed {
        game.tops |= (entry >> TOP_SHIFT) & ALL_TOPS;
        if game.tops == ALL_TOPS && (shared_bits & MAY_FINISH) != 0u {
            game.tops |= FINISHED;
        }
    }
    if HAS_SERIES && is_allowed {
        game.east = add(game.east, signed(i32(roll == 0u) - i32(roll == 1u)));
        game.north = add(game.north, signed(i32(roll == 2u) - i32(roll == 3u)));
    }
}
