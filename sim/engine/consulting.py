"""The network in the engine: choosing moves, weighing luck, and keeping records for training."""

from typing import Any

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    call_kernel,
    count_bits,
    moved,
    read_address,
    read_word,
    shift_down,
    shift_up,
    write_word,
)
from vandsim.sim.compiler.structs import Layout, Struct, in_registers, size_of, struct_at
from vandsim.sim.engine.job import DONE, JOB, Job
from vandsim.sim.engine.lane import READY, Lane, player_to_move, seat_stream
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.outcomes import LUCK_SHARE
from vandsim.sim.engine.seating import entry, is_among
from vandsim.sim.engine.streams import advanced, scrambled
from vandsim.sim.learning.evaluating import (
    GUMBEL,
    RECORD,
    RECORD_BYTES,
    WHOLE,
    begin_decision,
    chance_of,
    choice_record,
    evaluator,
    preference_of,
    score_of,
)
from vandsim.sim.learning.inputs import MOST_CHOICES, Features
from vandsim.sim.learning.network import GLANCE, NOT_TO_LOSE, ONE, TO_WIN, large_part

RECORDS_AT = 2 * 8 * MOST_CHOICES
SCRATCH_BYTES = RECORDS_AT + 2 * RECORD_BYTES * (1 + MOST_CHOICES)
"""`Job.scratch` holds a list of moves, a weight for each, and the records of the last decision."""
MARGIN, HASTY_MARGIN = 4 * ONE, 3 * ONE // 2
"""No move is scored in full whose preference, at a glance, is further below the favourite's."""
SOFTMAX = 16
"""The noise with which a move's chance is in proportion to the exponential of its score."""
PLAINLY = 0x800
"""Added to a noise: make the game's `idle_move` only when there is no other."""
HASTILY = 0x400
"""Added to a noise: trust the glance more, which is quicker and a little weaker."""
EVERY_MOVE = HASTILY - 1
"""In place of a noise: choose without any, and fill in the records even for a lone move."""
NOISE_MASK = PLAINLY | HASTILY | EVERY_MOVE


class Log(Struct):
    """Room for the records of a job's games, 63 at most, which is then played for training."""

    learners: int
    """The set of the players whose decisions are kept. They choose by softmax."""
    end: Address
    """Where the next record goes."""
    limit: Address
    overflowed: int
    """The set of the games whose records did not all fit."""


LOG = Layout(Log, seats=0)


def consult(view: Any, noise: int) -> int:
    """The move that the strategy's `NETWORK` scores highest, after adding so much noise."""
    word = seat_stream(view._game) & ~NOISE_MASK | noise
    return call_kernel(struct_at(JOB, view._job, 0).network_kernel, view._job, view._lane, word)


def switch_network(view: Any, word: Address) -> Address:
    """Have `consult` take its network's address from `word`. Returns where it took it from."""
    job = struct_at(JOB, view._job, 0)
    before = moved(job.networks, 8 * job.asked)
    job.networks = moved(word, -8 * job.asked)
    return before


def last_position(view: Any) -> Address:
    """The first record of the decision that `consult` last made with `EVERY_MOVE`."""
    return moved(struct_at(JOB, view._job, 0).scratch, RECORDS_AT)


def plays_not_to_lose(job: Job, game: Lane) -> bool:
    """Whether that is the aim of the player to move."""
    return is_among(job.not_to_lose, player_to_move(game))


def features_of(mechanics: Mechanics) -> Features:
    if mechanics.features is None:
        raise TypeError("The game describes nothing to a network.")
    return mechanics.features


def scoring_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Has the large part score the moves in `Job.scratch`. Its words are a lane and a record."""
    tables, rules_layout, view_of = layouts.tables, layouts.rules, mechanics.view
    features = features_of(mechanics)
    evaluate = evaluator(large_part(features.size), features.in_full)

    def score(address: Address, lane: int, position: Address) -> int:
        job = struct_at(JOB, address, 0)
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        view = view_of(in_registers(game), in_registers(rules), address, lane)
        evaluate(view, position, job.scratch)
        return DONE

    return score


def network_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """Answers `consult`."""
    tables, rules_layout, view_of = layouts.tables, layouts.rules, mechanics.view
    features = features_of(mechanics)
    list_choices, aim_in_reach = features.list_choices, features.aim_in_reach
    glance, idle_move = evaluator(GLANCE, features.at_a_glance), features.idle_move

    def answer(address: Address, lane: int, word: int) -> int:
        job = struct_at(JOB, address, 0)
        game = struct_at(tables, job.batch, lane)
        rules = struct_at(rules_layout, job.rules, 0)
        view = view_of(in_registers(game), in_registers(rules), address, lane)
        count, noise = list_choices(view, job.scratch), word & EVERY_MOVE
        position, is_plain = moved(job.scratch, RECORDS_AT), word & PLAINLY != 0
        if is_plain and count > 1 and read_word(job.scratch, count - 1) == idle_move:
            count -= 1
        is_logged, network = is_learner(job, game), read_address(job.networks, job.asked)
        head = NOT_TO_LOSE if aim_in_reach(view, plays_not_to_lose(job, game)) else TO_WIN
        if is_logged:
            position = logged(job, game, count + (count > 1) * (count + 1))
            noise = max(noise, SOFTMAX)
        if count > 1 and noise != EVERY_MOVE:
            glanced = choice_record(position, count) if is_logged else position
            begin_decision(glanced, network, count, is_plain)
            glance(view, glanced, job.scratch)
            struct_at(RECORD, glanced, 0).choices = 0
            if not is_logged:
                count = _keep_likely(glanced, job.scratch, count, head, word & HASTILY != 0)
        if count == 1 and not is_logged and noise != EVERY_MOVE:
            return read_word(job.scratch, 0)
        begin_decision(position, network, count, is_plain)
        call_kernel(job.scoring_kernel, address, lane, position)
        chosen = _best(position, count, head, 0 if noise == EVERY_MOVE else noise, word)
        decision = struct_at(RECORD, position, 0)
        decision.chosen, decision.head = chosen, head
        return read_word(job.scratch, chosen)

    return answer


def _keep_likely(position: Address, moves: Address, count: int, head: int, is_hasty: bool) -> int:
    """Drop the moves that the glance dislikes. In haste, keep its three favourites at most."""
    first = second = third = -(2**15)
    for index in range(count):
        liking = preference_of(choice_record(position, index), head)
        third = max(third, min(second, liking))
        second, first = max(second, min(first, liking)), max(first, liking)
    kept, least = 0, max(first - HASTY_MARGIN, third) if is_hasty else first - MARGIN
    for index in range(count):
        write_word(moves, kept, read_word(moves, index))
        kept += preference_of(choice_record(position, index), head) >= least
    return kept


def _best(position: Address, count: int, head: int, noise: int, stream: int) -> int:
    best = best_score = 0
    for index in range(count):
        score = SOFTMAX * score_of(choice_record(position, index), head)
        if noise:
            stream = advanced(stream)
            score += noise * int(GUMBEL[shift_down(scrambled(stream), 54)])
        if index == 0 or score > best_score:
            best, best_score = index, score
    return best


def is_learner(job: Job, game: Lane) -> bool:
    return job.log != 0 and is_among(struct_at(LOG, job.log, 0).learners, player_to_move(game))


def logged(job: Job, game: Lane, count: int) -> Address:
    """Room in the log for a decision and `count` more records, or else in the scratch."""
    log, size = struct_at(LOG, job.log, 0), RECORD_BYTES * (1 + count)
    if log.end + size > log.limit:
        log.overflowed |= shift_up(1, game.number)
        return moved(job.scratch, RECORDS_AT)
    position, log.end = log.end, moved(log.end, size)
    record = struct_at(RECORD, position, 0)
    record.game, record.player = game.number, player_to_move(game)
    record.chosen = record.head = 0
    return position


def luck_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    """An observer that has `Job.judge` weigh every card that is turned blind.

    A card's luck is what the network makes of it, less the mean over all that it might have been.
    That is zero on average however wrong the network is, so subtracting it biases nothing. In
    training, the card's own record is logged, which is how the network learns to weigh it.
    """
    (tables, rules_layout, outcome_layout), view_of = layouts, mechanics.view
    features = features_of(mechanics)
    list_chances, aim_in_reach = features.list_chances or _no_chances, features.aim_in_reach

    def observe(address: Address, lane: int, _: int) -> int:
        job = struct_at(JOB, address, 0)
        game, rules = struct_at(tables, job.batch, lane), struct_at(rules_layout, job.rules, 0)
        weights = moved(job.scratch, 8 * MOST_CHOICES)
        count = list_chances(game, rules, job.scratch, weights) if game.phase == READY else 0
        if count and is_learner(job, game):
            position = logged(job, game, 1)
            begin_decision(position, job.judge, 1, False)
            call_kernel(job.scoring_kernel, address, lane, position)
        elif count > 1 and not job.log and is_in(game, 0):
            position, view = moved(job.scratch, RECORDS_AT), view_of(game, rules, address, lane)
            begin_decision(position, job.judge, count, False)
            call_kernel(job.scoring_kernel, address, lane, position)
            head = NOT_TO_LOSE if aim_in_reach(view, is_among(job.not_to_lose, 0)) else TO_WIN
            luck = _luck(position, weights, count, head)
            if player_to_move(game) != 0:  # one player's luck is shared out among the others
                luck = -luck // max(count_bits(game.still_in) - 1, 1)
            row = moved(job.outcomes, game.number * size_of(outcome_layout))
            struct_at(outcome_layout, row, 0).luck += luck
        return DONE

    return observe


def is_in(game: Lane, player: int) -> bool:
    """Whether a player of the line-up still has cards. After that, nobody's luck is theirs."""
    players = 0
    for seat in range(game.seats):
        players |= shift_up(int(is_among(game.still_in, seat)), entry(game.players, seat))
    return is_among(players, player)


def _no_chances(game: Any, rules: Any, moves: Address, weights: Address) -> int:
    return 0


def _luck(position: Address, chances: Address, count: int, head: int) -> int:
    """Of the first outcome, in parts of `LUCK_SHARE`."""
    total = weights = 0
    for index in range(count):
        weight = read_word(chances, index)
        total += weight * chance_of(choice_record(position, index), head)
        weights += weight
    above_mean = chance_of(choice_record(position, 0), head) * weights - total
    return above_mean * LUCK_SHARE // (weights * WHOLE)
