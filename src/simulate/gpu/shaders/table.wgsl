// Games on a table. `game.at` is an `Edge`.
//
// The data have the edges at `moves_at`, and each row's score in two words at `gains_at`. A small table
// of the four rolls is also in workgroup memory, at SPAN moves a look-up. Its entries are those of
// `MultiStep`, but their low half is where the next row begins, with a bit for the end of the game.

const BLOCKED = 0x80000000u;
const ENDED = 0x40000000u;
const ROW = ENDED - 1u;
const ENTRY_ENDED = 0x8000u;
const ENTRY_ROW = ENTRY_ENDED - 1u;

var<private> entry: u32;
// The high halves of the leg's entries: the score, above six bits for the steps.
var<private> entry_sum: i32;

fn go_to_start() { game.at = params.start; }
fn has_ended() -> bool { return CAN_END && (game.at & ENDED) != 0u; }
fn row_of_weights() -> u32 { return game.at & ROW; }
fn top() -> u32 { return 0u; }

// The row after the states is that of a game that has ended on its start.
fn visited() -> u32 { return select(game.at & ROW, params.start, (game.at & ROW) == params.states); }
fn end_key() -> u32 { return visited(); }
fn end_of_record() -> vec2u { return vec2u(visited(), 0u); }

fn make_move(chosen: u32) {
    leg_steps += u32(!has_ended());
    game.at = data(params.moves_at + (game.at & ROW) * params.width + chosen);
    if IS_SCORED && (game.at & BLOCKED) == 0u {
        let score_at = params.gains_at + 2u * (game.at & ROW);
        gain(wide(data(score_at), data(score_at + 1u)));
    }
}

fn look_up(moves: u32) {
    entry = small[(entry & ENTRY_ROW) | moves];
    entry_sum += bitcast<i32>(entry) >> 16u;
}

fn look_up_four(four: u32) {
    if SPAN == 4u {
        look_up(four);
    } else {
        look_up(four & 15u);
        look_up(four >> 4u);
    }
}

fn look_up_sixteen(moves: u32) {
    look_up_four(moves & 0xFFu);
    look_up_four((moves >> 8u) & 0xFFu);
    look_up_four((moves >> 16u) & 0xFFu);
    look_up_four(moves >> 24u);
}

// Plays whole fours of so many `moves` from the small table, and gives how many moves it drew.
fn play_on_small_table(moves: u32) -> u32 {
    entry = (game.at & ROW) << (2u * SPAN);
    entry_sum = 0;
    var drawn = 0u;
    // Without a loop, whose turns wgpu would count to keep it from being endless.
    if DRAW == UNIFORM && !CAN_END && moves == 32u {
        look_up_sixteen(low(word));
        look_up_sixteen(high(word));
        drawn = 32u;
    } else {
        for (; drawn + 4u <= moves && (entry & ENTRY_ENDED) == 0u; drawn += 4u) {
            look_up_four(draw_four());
        }
    }
    game.at = ((entry & ENTRY_ROW) >> (2u * SPAN)) | ((entry & ENTRY_ENDED) << 15u);
    leg_gain += entry_sum >> 6u;
    leg_steps += u32(entry_sum & 63);
    return drawn;
}
