"""What a user waits for: real commands with their default settings, from start to exit."""

import functools
import json
import re
import shlex
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator
from http import HTTPStatus

from benchmarking.sampling import Bench, Row, in_turn, timed
from benchmarking.sides import CannotMeasureError, Finished, Side, wait_for

FAMILY = "--rules family.toml --players 4"
HAND = "3 5 9 K A 10"
ANSWERS = (
    f"keep {HAND} F",
    "keep 7 9 J K A 2",
    'advise vandatta --hand "6s 4c 6c 9s Jh 8s 7h" --top 2s',
    "compare vandtia F --variant swap=false",
    "compare vandatta --variant ace_on_ace=false",
)
EACH_RULE = "compare vandtia --each-rule"
STUDIES = (
    "tips vandtia F",
    "design vandtia skilled casual casual beginner F --even --turns 80",
)
RELEASE_CHART_GAMES, SHORT_CHART_GAMES = 3_000_000, 200_000


def words(command: str) -> list[str]:
    """`F` stands for four players under a family's rules."""
    return [*shlex.split(re.sub(r"\bF\b", FAMILY, command)), "--seed", "1"]


def warm_runs(
    bench: Bench, *commands: tuple[Side, str], warm_up: int = 100
) -> list[list[Finished]]:
    """A small run compiles nearly all that is needed. One that still compiles is done again."""

    def run(side: Side, command: str) -> Finished:
        first = side.run(words(command))
        return side.run(words(command)) if first.has_compiled else first

    for side, command in commands:
        side.run(words(command if "--games" in command else f"{command} --games {warm_up}"))
    return in_turn(bench.command_rounds, *(functools.partial(run, *each) for each in commands))


def both_sides(bench: Bench, command: str) -> Row:
    return timed(f"`{command}`", *warm_runs(bench, (bench.now, command), (bench.release, command)))


def answers(bench: Bench) -> Iterator[Row]:
    """`keep`, `advise` and `compare`, with everything compiled."""
    return (both_sides(bench, command) for command in ANSWERS)


def first_runs(bench: Bench) -> Iterator[Row]:
    """The first `keep` with an empty cache, and then the first at another table size."""

    def from_an_empty_cache(side: Side) -> list[Finished]:
        with tempfile.TemporaryDirectory() as cache:
            cold = side.given(VANDSIM_CACHE=cache)
            return [cold.run(words(f"keep {HAND} F{more}")) for more in ("", " --players 5")]

    sides = (functools.partial(from_an_empty_cache, side) for side in (bench.now, bench.release))
    ours, theirs = in_turn(bench.command_rounds, *sides)
    measures = f"The first `keep {HAND} F`, with an empty cache", "Then the first with five players"
    for place, measure in enumerate(measures):
        yield timed(measure, [each[place] for each in ours], [each[place] for each in theirs])


def chart(bench: Bench) -> Iterator[Row]:
    """`keep-chart`. The release takes minutes, so a short run scales up some of its games."""
    command, part = "keep-chart --players 2", f" --games {SHORT_CHART_GAMES} --json"
    with tempfile.TemporaryDirectory() as folder:
        saved = ["--out", folder, "--force"]
        bench.now.run([*words(f"{command} --games 20k"), *saved])
        ours = bench.now.run([*words(command), *saved])
    with tempfile.TemporaryDirectory() as folder:
        bench.release.run(words("keep 7 9 J K A 2 --games 100"))
        theirs = bench.release.run([*words(command + part * bench.is_short), "--out", folder])
    if not bench.is_short:
        yield timed(f"`{command}`", [ours], [theirs])
        return
    speed = json.loads(theirs.output)["timing"]["games_per_second"]
    whole = theirs.seconds + (RELEASE_CHART_GAMES - SHORT_CHART_GAMES) / speed
    measure = f"`{command}` (the release's time is scaled up from a part of its games)"
    yield timed(measure, [ours], [theirs._replace(seconds=whole)])


def studies(bench: Bench) -> Iterator[Row]:
    """`tips` and `design`. The release has neither, so they meet its longest everyday study."""
    commands = [(bench.release, EACH_RULE), *((bench.now, each) for each in STUDIES)]
    theirs, *ours = warm_runs(bench, *commands, warm_up=2000)
    for command, runs in zip(STUDIES, ours, strict=True):
        yield timed(f"`{command}`, against the release's `{EACH_RULE}`", runs, theirs)


def web(bench: Bench) -> Iterator[Row]:
    """One answer from a server that has got ready, and has answered about another hand."""
    [by_command] = warm_runs(bench, (bench.now, f"keep {HAND} F"))
    with tempfile.TemporaryDirectory() as data:
        arguments = ["web", *FAMILY.split(), "--port", "0", "--no-browser", "--data", data]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        server = bench.now.start(["-u", "-m", "vandsim", *arguments], **streams)
        try:
            assert server.stdout
            if not (address := re.search(r"http://[^/\s]+", server.stdout.readline())):
                raise CannotMeasureError("vandsim web did not start")
            while _fetch(f"{address[0]}/ready") == HTTPStatus.ACCEPTED:
                time.sleep(0.2)
            for hand in ("4 6 8 J Q 2", HAND):
                began = time.perf_counter()
                _fetch(f"{address[0]}/keep?cards={urllib.parse.quote(hand)}")
                seconds = time.perf_counter() - began
        finally:
            server.terminate()
            megabytes = wait_for(server)
    measure = f"That `keep {HAND} F` as a web page, against the command"
    yield timed(measure, [Finished(seconds, megabytes, "", False)], by_command[:1])


def _fetch(address: str) -> int:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
        page.read()
        return int(page.status)


def sizes(bench: Bench) -> Iterator[Row]:
    """`simulate`. The smallest run shows the start, and the largest that memory does not grow."""
    for games in ("1k", "1M", "10M", "50M"):
        yield both_sides(bench, f"simulate vandtia lowest lowest --games {games}")
