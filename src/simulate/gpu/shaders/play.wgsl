// One dispatch: each thread plays so many legs of up to 32 moves.
//
//     for game in (thread..games).step_by(threads) { tally(play(game)) }
//
// A thread whose game is over starts its next one with the next leg, so it never waits for the longest
// game of its group. Whatever it has not finished is saved for the next dispatch.

const IS_TRACKED = COUNTS_VISITS || HAS_SERIES;

fn begin_game() {
    game.score = vec4u(0u);
    game.steps = wide(0u, 0u);
    if HAS_SERIES {
        game.steps_to_row = params.every;
        game.row = 0u;
        game.east = wide(0u, 0u);
        game.north = wide(0u, 0u);
    }
    seed();
    go_to_start();
}

fn is_over() -> bool { return has_ended() || is_zero(game.steps ^ params.steps); }

fn play_leg() {
    let left = subtract(params.steps, game.steps);
    let moves = select(32u, min(low(left), 32u), high(left) == 0u);
    leg_gain = 0;
    leg_steps = 0u;
    begin_leg();
    var drawn = 0u;
    if SPAN > 0u {
        drawn = play_on_small_table(moves);
    } else if DRAWS_AHEAD && !IS_TRACKED {
        for (; drawn + 4u <= moves && !has_ended(); drawn += 4u) {
            let four = draw_four();
            make_move(four & 3u);
            make_move((four >> 2u) & 3u);
            make_move((four >> 4u) & 3u);
            make_move(four >> 6u);
        }
    }
    for (; drawn < moves && !has_ended(); drawn++) {
        make_move(draw_one(drawn));
        tally_step();
    }
    game.steps = add(game.steps, wide(select(moves, leg_steps, CAN_END), 0u));
    add_to_score(signed(leg_gain));
}

fn play_thread(thread: u32) {
    if params.is_first != 0u {
        game.games_left = params.games_each + u32(thread < params.longer_threads);
        game.counter = add(params.first_counter, multiply(golden(), wide(3u * thread, 0u)));
        begin_game();
    } else {
        game = saved[thread];
    }
    let games_before = game.games_left;
    var legs = 0u;
    var has_room = true;
    for (; legs < params.legs && game.games_left > 0u && has_room; legs++) {
        if !is_over() {
            play_leg();
        }
        if is_over() {
            has_room = tally_game(thread);
            if has_room {
                game.games_left--;
                game.counter = add(game.counter, params.counter_stride);
                begin_game();
            }
        }
    }
    saved[thread] = game;
    let is_busy = game.games_left > 0u && has_room;
    add_amount(WAITING_THREADS, u32(game.games_left > 0u));
    add_amount(BUSY_THREADS, u32(is_busy));
    add_amount(GAMES_DONE, games_before - game.games_left);
    // A driver may end a long loop in silence.
    if is_busy && legs < params.legs {
        add_carrying(CUT_LOOPS, 1u);
    }
}

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) member: u32) {
    for (var slot = member; slot < SLOTS; slot += GROUP) {
        atomicStore(&owners[slot], 0u);
        atomicStore(&cached[slot], 0u);
    }
    for (var i = member; i < SMALL_LEN; i += GROUP) {
        small[i] = data(SMALL_AT + i);
    }
    if member < 16u {
        let row = 4u * member;
        threshold_rows[member] = vec4u(data(row), data(row + 1u), data(row + 2u), 0u);
    }
    workgroupBarrier();
    if id.x < params.threads {
        play_thread(id.x);
    }
    workgroupBarrier();
    for (var slot = member; slot < SLOTS; slot += GROUP) {
        let amount = atomicLoad(&cached[slot]);
        if amount != 0u {
            add_carrying(atomicLoad(&owners[slot]), amount);
        }
    }
}
