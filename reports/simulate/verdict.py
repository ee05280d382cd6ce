"""The sentence that a simulation leads with. It claims only what the intervals bear out."""

from vandsim.reports.intervals import Estimate, average
from vandsim.reports.tally import Tally
from vandsim.reports.wording import PERCENT, small_share


def verdict(tally: Tally) -> str:
    if tally.unfinished == tally.games:
        return "No verdict: not one game finished."
    return _on_starting(tally) if len(set(tally.strategies)) == 1 else _on_strategies(tally)


def _on_strategies(tally: Tally) -> str:
    """Two intervals that do not meet show a difference, however the two rates are correlated."""
    rates = _by_strategy(tally)
    leader, second, *_ = ranking = sorted(rates, key=lambda name: -rates[name].value)
    each = " per seat" if max(map(tally.strategies.count, (leader, second))) > 1 else ""
    figures = f"{PERCENT(rates[leader])} of games{each}, against {PERCENT(rates[second])}"
    rivals = ranking[1:]
    if close := [name for name in rivals if rates[name].high >= rates[leader].low]:
        if close[0] != second:
            figures += f" for {second} and {PERCENT(rates[close[0]])}"
        return f"No clear winner: {leader} wins {figures} for {close[0]}."
    windfall = {name: _unfinished(tally) / tally.strategies.count(name) for name in rivals}
    if any(rates[name].high + windfall[name] >= rates[leader].low for name in rivals):
        return _withheld(tally, f"{leader} wins {figures} for {second}")
    seats = " from these seats" if tally.fixed_seats else ""
    return f"{leader} wins most often{seats}: {figures} for {second}."


def _on_starting(tally: Tally) -> str:
    """With one strategy at the table, all that there is to tell is whether it pays to start."""
    starter, fair = tally.rate("starter_wins"), tally.fair_share
    figures = (
        f"with {tally.strategies[0]} in every seat, whoever starts wins {PERCENT(starter)} "
        f"of games, against a fair share of {PERCENT(fair)}"
    )
    if starter.low > fair:
        return f"It pays to start: {figures}."
    if starter.high + _unfinished(tally) < fair:
        return f"It is worse to start: {figures}."
    if starter.high < fair or starter.low + _unfinished(tally) > fair:
        return _withheld(tally, figures)
    return f"Starting makes no detectable difference: {figures}."


def _by_strategy(tally: Tally) -> dict[str, Estimate]:
    seats: dict[str, list[Estimate]] = {}
    for name, rate in zip(tally.strategies, tally.rates("wins"), strict=True):
        seats.setdefault(name, []).append(rate)
    return {name: average(rates) for name, rates in seats.items()}


def _unfinished(tally: Tally) -> float:
    """The most that finishing every game could add to anyone's win rate."""
    return tally.unfinished_rate.high if tally.unfinished else 0


def _withheld(tally: Tally, figures: str) -> str:
    share = small_share(tally.unfinished / tally.games)
    return f"No verdict: {figures}, but the unfinished games ({share}) could overturn that."
