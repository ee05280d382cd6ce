"""The engine's main loop, which repeats three things until a job's games are played.

1. Lanes in a scalar phase are advanced one at a time. A finished game is replaced by the next.
2. Each distinct strategy is asked for its plays in all lanes at once.
3. All lanes are stepped at once.

The last two are other kernels, made by `vector_loops`. The functions here that return a whole
number return a status: `DONE`, or why the job must end.

Whatever else plays a game is a hook in this loop. A `Start` gives advice and play-outs another
dealer, and first moves to force on the same cards. An observer is shown every state, for `replay`
and for weighing luck. A game that comes to a `decide` function, or to a seat that is played from
outside, waits in a row until Python has answered, while the engine goes on with the others.
"""

from collections.abc import Callable
from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    call_kernel,
    lowest_bit,
    moved,
    read_kernel,
    read_word,
    separate,
    shift_up,
    write_word,
)
from vandsim.sim.compiler.structs import (
    Across,
    copy_struct,
    lanes_above,
    lanes_at,
    size_of,
    struct_at,
    word_in_lane,
)
from vandsim.sim.engine.job import (
    BLOCK_LANES,
    DEALT,
    DONE,
    JOB,
    LANES,
    STOPPED,
    Control,
    Job,
    decider_entry,
)
from vandsim.sim.engine.lane import (
    DECISIONS_END,
    EMPTY,
    IDLE,
    NO_MOVE,
    OVER,
    PLAY,
    READY,
    Lane,
    give_key,
    player_to_move,
)
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.outcomes import record
from vandsim.sim.engine.seating import IN_ORDER, is_among, rotated, shuffled, without
from vandsim.sim.engine.streams import SEATING, deal_key, stream_for

STOP, PROGRESS = Control.STOP, Control.PROGRESS
SCALAR_PHASES = -1 << PLAY + 1
"""The set of the phases that are handled one lane at a time."""


def engine_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Plays a job's games."""
    tables, phases = layouts.tables, Across(layouts.tables, "phase", LANES)
    advance_scalar = _scalar_advancer(mechanics, layouts)

    @separate
    def compact_lanes(job: Job) -> None:
        """Move the last games together. A short job spends much of its time on a few long ones."""
        job.blocks = blocks_for(job.in_play)
        busy, kept = lanes_above(phases, job.batch, IDLE), shift_up(1, BLOCK_LANES * job.blocks) - 1
        outside, free = busy & ~kept, kept & ~busy
        while outside:
            game = struct_at(tables, job.batch, lowest_bit(outside))
            copy_struct(struct_at(tables, job.batch, lowest_bit(free)), game)
            game.phase = IDLE
            outside, free = outside & outside - 1, free & free - 1

    def take_ways_out(job: Job, address: Address) -> None:
        hopeful = call_kernel(job.hopes_kernel, address, 0, 0)
        while hopeful:
            if call_kernel(job.way_out_kernel, address, lowest_bit(hopeful), 0):
                struct_at(tables, job.batch, lowest_bit(hopeful)).phase = READY
            hopeful &= hopeful - 1

    def show_plays(job: Job, address: Address) -> int:
        for lane in range(job.width):
            if struct_at(tables, job.batch, lane).phase == READY:
                status = call_kernel(job.observer, address, lane, 0)
                if status != DONE:
                    return status
        return DONE

    def step_all(job: Job, address: Address) -> int:
        if blocks_for(job.in_play) < job.blocks:
            compact_lanes(job)
        if job.seekers:
            take_ways_out(job, address)
        if job.mistakes_kernel:
            call_kernel(job.mistakes_kernel, address, 0, 0)
        status = ask_all(job, address)
        if job.observer and status == DONE:
            status = show_plays(job, address)
        return call_kernel(job.step, address, 0, 0) if status == DONE else status

    def run(address: Address, _: int, __: int) -> int:
        job = struct_at(JOB, address, 0)
        if not job.pause:  # a job that pauses goes on from where it was
            job.started = job.copy = 0
        job.in_play, job.blocks, let_through = 0, blocks_for(job.width), 0
        for lane in range(job.width):
            struct_at(tables, job.batch, lane).phase = EMPTY
        while not read_word(job.control, STOP):
            write_word(job.control, PROGRESS, read_word(job.control, PROGRESS) + 1)
            status = advance_scalar(job, address)
            if status != DONE or not job.in_play:
                return status
            plays = lanes_at(phases, job.batch, PLAY) & ~let_through if job.pause else 0
            if plays:
                let_through |= call_kernel(job.pause, address, plays, 0)
                continue  # to fill the lanes that it has emptied
            let_through, status = 0, step_all(job, address)
            if status != DONE:
                return status
        return STOPPED

    return run


def blocks_for(lanes: int) -> int:
    return (lanes + BLOCK_LANES - 1) // BLOCK_LANES


def _scalar_advancer(mechanics: Mechanics, layouts: Layouts) -> Callable[[Job, Address], int]:
    """A function of a job and its address that brings every lane to a play."""
    tables, rules_layout = layouts.tables, layouts.rules
    phases, scalar_step = Across(tables, "phase", LANES), mechanics.scalar_step
    next_game, has_common_phase = _game_starter(mechanics, layouts), bool(mechanics.common_phase)
    common_phase, common_step = mechanics.common_phase or (IDLE, _nothing)

    def advance_lane(job: Job, address: Address, lane: int, left_alone: int) -> int:
        """Go on until the lane is ready for the vector loops, or is in the phase `left_alone`."""
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        status, handled = DONE, without(SCALAR_PHASES, left_alone)
        while is_among(handled, game.phase) and status == DONE:
            if game.phase < DECISIONS_END:
                status = ask_one(job, address, game, lane)
            if job.observer and status == DONE and game.phase != EMPTY:
                status = call_kernel(job.observer, address, lane, 0)
            if status != DONE:
                break
            if game.phase in (EMPTY, OVER):
                status = next_game(job, address, game, lane)
            else:
                scalar_step(game, rules)
        game.decider = player_to_move(game)
        return status

    def run_common_phase(job: Job) -> int:
        """Do the game's commonest scalar phase lane after lane, with no branch to mispredict.

        Returns the set of the lanes that are left in other scalar phases.
        """
        rules = struct_at(rules_layout, job.rules, 0)
        batch, again, others = job.batch, lanes_at(phases, job.batch, common_phase), 0
        while again:
            waiting, again = again, 0
            while waiting:
                lane = lowest_bit(waiting)
                game = struct_at(tables, batch, lane)
                common_step(game, rules)
                game.decider = player_to_move(game)
                again |= shift_up(int(game.phase == common_phase), lane)
                others |= shift_up(int(game.phase > PLAY), lane)
                waiting &= waiting - 1
            others &= ~again
        return others

    def advance_scalar(job: Job, address: Address) -> int:
        """Lanes in the same phase are advanced together, so that branches are predicted."""
        left_alone = common_phase if has_common_phase and not job.observer else IDLE
        waiting, deciding = lanes_above(phases, job.batch, PLAY), 0
        if has_common_phase:
            waiting &= ~lanes_at(phases, job.batch, left_alone)
            deciding = waiting & ~lanes_above(phases, job.batch, DECISIONS_END - 1)
        while True:
            while waiting:
                lane = lowest_bit(deciding or waiting)
                status = advance_lane(job, address, lane, left_alone)
                if status != DONE:
                    return status
                waiting, deciding = without(waiting, lane), without(deciding, lane)
            waiting = run_common_phase(job) if left_alone else 0
            if not waiting:
                return DONE

    return advance_scalar


def _nothing(game: Any, rules: Any) -> None:
    pass


def _game_starter(
    mechanics: Mechanics, layouts: Layouts
) -> Callable[[Job, Address, Any, int], int]:
    """A function that records a lane's game if it is over, and puts the next one in its place."""
    tables, rules_layout, outcome_layout = layouts
    deal = mechanics.deal
    first, second = (Across(tables, name, tables.lanes) for name in mechanics.counters.values())

    @separate
    def next_deal(address: Address) -> int:
        job = struct_at(JOB, address, 0)
        dealt = struct_at(tables, job.batch, DEALT)
        if not job.copy:
            number, key = job.deal, deal_key(job.seed, job.deal)
            job.deal += 1
            if job.dealer:
                return call_kernel(job.dealer, address, key, number)
            seat_players(dealt, key, job.shuffles_seats)
        deal(dealt, struct_at(rules_layout, job.rules, 0))
        return DONE

    def next_game(job: Job, address: Address, game: Any, lane: int) -> int:
        if game.phase == OVER:
            if job.pause:
                call_kernel(job.pause, address, shift_up(1, lane), 0)
            row = moved(job.outcomes, game.number * size_of(outcome_layout))
            outcome = struct_at(outcome_layout, row, 0)
            record(outcome, game)
            outcome.first_counter = word_in_lane(first, job.batch, lane)
            outcome.second_counter = word_in_lane(second, job.batch, lane)
            job.in_play -= 1
        if job.to_resume:
            return call_kernel(job.resume, address, lane, 0)
        if job.started == job.games:
            game.phase = IDLE
            return DONE
        status = next_deal(address) if job.deals_each_copy or not job.copy else DONE
        start_copy(job, game, struct_at(tables, job.batch, DEALT))
        return status

    return next_game


def seat_players(dealt: Lane, key: int, shuffles_seats: int) -> None:
    """Make a table ready for the first rotation of the deal that has this key."""
    give_key(dealt, key)
    dealt.players, dealt.first_move = IN_ORDER, NO_MOVE
    if shuffles_seats:
        dealt.players = shuffled(dealt.seats, stream_for(key, SEATING))


def start_copy(job: Job, game: Lane, dealt: Lane) -> None:
    """Put the next copy of the deal into play."""
    copy_struct(game, dealt)
    game.number = job.started
    if not job.first_moves:
        dealt.players = rotated(dealt.players, dealt.seats)
    elif game.phase == PLAY:
        game.move, game.phase = read_word(job.first_moves, job.copy), READY
    else:
        game.first_move = read_word(job.first_moves, job.copy)
    job.started += 1
    job.in_play += 1
    job.copy = job.copy + 1 if job.copy + 1 < job.copies else 0


def ask_one(job: Job, address: Address, game: Lane, lane: int) -> int:
    """Have a decision other than `PLAY` made."""
    game.decider = player_to_move(game)
    if game.first_move != NO_MOVE and game.decider == 0:
        game.move, game.first_move = game.first_move, NO_MOVE
        return DONE
    if job.pause and not call_kernel(job.pause, address, shift_up(1, lane), 0):
        return DONE
    if is_among(job.seekers, game.decider) and call_kernel(job.way_out_kernel, address, lane, 0):
        return DONE
    job.asked_lane = lane
    return ask(job, address, decider_entry(game.decider, game.phase), lane)


def ask_all(job: Job, address: Address) -> int:
    """Have every lane's play chosen, with one call for each distinct strategy."""
    playing, status = job.playing, DONE
    job.asked_lane = -1
    while playing and status == DONE:
        player = lowest_bit(playing)
        job.asked_group = read_word(job.groups, player)
        status = ask(job, address, decider_entry(player, PLAY), job.asked_group)
        playing &= playing - 1
    return status


def ask(job: Job, address: Address, entry: int, word: int) -> int:
    """Call a strategy's kernel, noting which, so that a fault can be traced to it."""
    job.asked, arguments = entry, read_word(job.deciders, entry + 1)
    status = call_kernel(read_kernel(job.deciders, entry), address, word, arguments)
    if status == DONE:
        job.asked = 0
    return status
