"""The engine's main loop: tend the lanes that need it, ask for the plays, make them, repeat."""

from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    call_kernel,
    lowest_bit,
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
    struct_at,
)
from vandsim.sim.engine.job import DEALT, DONE, JOB, LANES, STOPPED, Job, decider_entry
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
from vandsim.sim.engine.mechanics import Mechanics, Shapes
from vandsim.sim.engine.outcomes import record
from vandsim.sim.engine.seating import IN_ORDER, is_among, rotated, shuffled, without
from vandsim.sim.engine.streams import SEATING, deal_key, stream_for
from vandsim.sim.task import Control

STOP, PROGRESS = Control.STOP, Control.PROGRESS


def engine_kernel(mechanics: Mechanics, shapes: Shapes) -> KernelFunction:
    """Plays a job's games, and returns `DONE` or why it could not."""
    tables, rules_layout, outcome_layout = shapes.tables, shapes.rules, shapes.outcome
    deal, tend, outcome_bytes = mechanics.deal, mechanics.tend, outcome_layout.size
    phases, has_common_chore = Across(tables, "phase", LANES), mechanics.common_chore is not None
    common_phase, common_chore = mechanics.common_chore or (IDLE, _nothing)

    @separate
    def next_deal(address: int) -> int:
        job = struct_at(JOB, address, 0)
        number, key = job.deal, deal_key(job.seed, job.deal)
        job.deal += 1
        if job.dealer:
            return call_kernel(job.dealer, address, key, number)
        dealt = struct_at(tables, job.batch, DEALT)
        give_key(dealt, key)
        dealt.players, dealt.first_move = IN_ORDER, NO_MOVE
        if job.shuffles_seats:
            dealt.players = shuffled(dealt.seats, stream_for(key, SEATING))
        deal(dealt, struct_at(rules_layout, job.rules, 0))
        return DONE

    def next_game(job: Job, address: int, game: Any) -> int:
        if game.phase == OVER:
            record(struct_at(outcome_layout, job.outcomes + game.number * outcome_bytes, 0), game)
            job.in_play -= 1
        if job.started == job.games:
            game.phase = IDLE
            return DONE
        status = DONE if job.copy else next_deal(address)
        start(job, game, struct_at(tables, job.batch, DEALT))
        return status

    def serve(job: Job, address: int, lane: int, hurried: int) -> int:
        """Bring a lane to where the vectorised loops, or `hurry`, take over."""
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        status, served = DONE, without(-1 << PLAY + 1, hurried)
        while is_among(served, game.phase) and status == DONE:
            if game.phase < DECISIONS_END:
                status = ask_one(job, address, game, lane)
            if job.observer and status == DONE and game.phase != EMPTY:
                status = call_kernel(job.observer, address, lane, 0)
            if status != DONE:
                break
            if game.phase == EMPTY or game.phase == OVER:
                status = next_game(job, address, game)
            else:
                tend(game, rules)
        game.decider = player_to_move(game)
        return status

    def show_plays(job: Job, address: int) -> int:
        for lane in range(job.width):
            if struct_at(tables, job.batch, lane).phase == READY:
                status = call_kernel(job.observer, address, lane, 0)
                if status != DONE:
                    return status
        return DONE

    def hurry(job: Job) -> int:
        """Do the game's commonest chore lane after lane, with no branch to mispredict between.

        Returns the set of the lanes that are left needing something else.
        """
        rules = struct_at(rules_layout, job.rules, 0)
        batch, again, others = job.batch, lanes_at(phases, job.batch, common_phase), 0
        while again:
            waiting, again = again, 0
            while waiting:
                lane = lowest_bit(waiting)
                game = struct_at(tables, batch, lane)
                common_chore(game, rules)
                game.decider = player_to_move(game)
                again |= shift_up(int(game.phase == common_phase), lane)
                others |= shift_up(int(game.phase > PLAY), lane)
                waiting &= waiting - 1
            others &= ~again
        return others

    def serve_all(job: Job, address: int) -> int:
        """Lanes in the same phase are served together, so that branches are predicted."""
        hurried = common_phase if has_common_chore and not job.observer else IDLE
        waiting, deciding = lanes_above(phases, job.batch, PLAY), 0
        if has_common_chore:
            waiting &= ~lanes_at(phases, job.batch, hurried)
            deciding = waiting & ~lanes_above(phases, job.batch, DECISIONS_END - 1)
        while True:
            while waiting:
                lane = lowest_bit(deciding or waiting)
                status = serve(job, address, lane, hurried)
                if status != DONE:
                    return status
                waiting, deciding = without(waiting, lane), without(deciding, lane)
            waiting = hurry(job) if hurried else 0
            if not waiting:
                return DONE

    def step_all(job: Job, address: int) -> int:
        careless = job.careless
        while careless:
            player = lowest_bit(careless)
            call_kernel(job.blunder, address, player, read_word(job.mistakes, player))
            careless &= careless - 1
        status = ask_all(job, address)
        if job.observer and status == DONE:
            status = show_plays(job, address)
        return call_kernel(job.step, address, 0, 0) if status == DONE else status

    def run(address: int, _: int, __: int) -> int:
        job = struct_at(JOB, address, 0)
        job.started = job.copy = job.in_play = 0
        for lane in range(job.width):
            struct_at(tables, job.batch, lane).phase = EMPTY
        while not read_word(job.control, STOP):
            write_word(job.control, PROGRESS, read_word(job.control, PROGRESS) + 1)
            status = serve_all(job, address)
            if status == DONE and job.in_play:
                status = step_all(job, address)
            if status != DONE or not job.in_play:
                return status
        return STOPPED

    return run


def _nothing(game: Any, rules: Any) -> None:
    pass


def start(job: Job, game: Lane, dealt: Lane) -> None:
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


def ask_one(job: Job, address: int, game: Lane, lane: int) -> int:
    """Have a rare decision made."""
    game.decider = player_to_move(game)
    if game.first_move != NO_MOVE and game.decider == 0:
        game.move, game.first_move = game.first_move, NO_MOVE
        return DONE
    job.asked_lane = lane
    return ask(job, address, decider_entry(game.decider, game.phase), lane)


def ask_all(job: Job, address: int) -> int:
    """Have every lane's play chosen, with one call for each distinct strategy."""
    playing, status = job.playing, DONE
    job.asked_lane = -1
    while playing and status == DONE:
        player = lowest_bit(playing)
        job.asked_group = read_word(job.groups, player)
        status = ask(job, address, decider_entry(player, PLAY), job.asked_group)
        playing &= playing - 1
    return status


def ask(job: Job, address: int, entry: int, word: int) -> int:
    job.asked = read_word(job.deciders, entry)
    status = call_kernel(job.asked, address, word, read_word(job.deciders, entry + 1))
    if status == DONE:
        job.asked = 0
    return status
