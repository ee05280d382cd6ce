"""The answer that one table's games give, in words that claim only what they bear out."""

from vandsim.reports.layout.names import strategy_names
from vandsim.reports.layout.wording import COUNT, NOTICEABLE, PERCENT, chance_doubt, sentences
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.options.aims import WIN
from vandsim.sim.text.language import _


def verdict(tally: Tally) -> str:
    if tally.unfinished == tally.games:
        return _("No verdict: not one game finished.")
    return _on_starting(tally) if len(tally.teams) == 1 else _on_strategies(tally)


def doubt(tally: Tally) -> str:
    if tally.unfinished == tally.games:
        return ""
    if len(tally.teams) == 1:
        text = _("A computer played every seat, and people may play differently.")
        return sentences(chance_doubt(tally.starter_rate), text)
    fixed = _("Seats were fixed, so a good seat can pass for a good strategy.")
    return sentences(chance_doubt(*tally.strategy_rates.values()), fixed * tally.fixed_seats)


def seating(tally: Tally) -> str:
    """How the games were played, for the method."""
    if tally.fixed_seats:
        return _("{games} games were played, with fixed seats.").format(games=COUNT(tally.games))
    text = _("{games} games were played: each deal once for every rotation of the seats.")
    return text.format(games=COUNT(tally.games))


def clear_winner(tally: Tally) -> str | None:
    """The strategy that `verdict` says does best, if any."""
    return None if _close_rivals(tally) or _overturning(tally) else tally.ranked[0]


def _close_rivals(tally: Tally) -> list[str]:
    """Those whose intervals meet the leader's.

    Two intervals that do not meet show a difference, however the two rates are correlated.
    """
    rates, (leader, *rivals) = tally.strategy_rates, tally.ranked
    best = rates[leader]
    return [
        name for name in rivals if rates[name].high >= best.low and rates[name].low <= best.high
    ]


def _overturning(tally: Tally) -> list[str]:
    """Those who would be ahead of the leader, if all the unfinished games had gone their way."""
    rates, (leader, *rivals) = tally.strategy_rates, tally.ranked

    def windfall(rival: str) -> float:
        return tally.unfinished_share / len(tally.teams[rival if tally.aim == WIN else leader])

    return [
        name for name in rivals if windfall(name) >= abs(rates[leader].value - rates[name].value)
    ]


def _on_strategies(tally: Tally) -> str:
    rates, names, wins = tally.strategy_rates, strategy_names(tally.strategies), tally.aim == WIN
    leader, *rivals = tally.ranked
    if close := _close_rivals(tally):
        text = _("No clear winner: {leader} ({rate}) and {rival} ({other}) are too close to call.")
        if not wins:
            text = _(
                "Too close to call: {leader} comes last in {rate} of games, {rival} in {other}."
            )
    elif close := _overturning(tally):
        text = _(
            "No verdict: the unfinished games could overturn the lead of {leader} ({rate}) over "
            "{rival} ({other})."
        )
    elif wins:
        text = _("{Leader} wins most often: {rate} of games, against {other} for {rival}.")
    else:
        text = _("{Leader} is least often last: in {rate} of games, against {other} for {rival}.")
    rival = (close or rivals)[0]
    rate, other = PERCENT.apart(rates[leader].value, rates[rival].value)
    who = {"leader": names[leader].phrase, "Leader": names[leader].opening}
    parts = [text.format(**who, rival=names[rival].phrase, rate=rate, other=other)]
    if not wins and rivals[-1] != rival:
        text, worst = _("{Player} comes last in {rate}."), rivals[-1]
        parts.append(text.format(Player=names[worst].opening, rate=PERCENT(rates[worst].value)))
    shares_seats = len(tally.teams[leader]) + len(tally.teams[rival]) > 2
    return sentences(*parts, _("The rates are per seat.") * shares_seats)


def _on_starting(tally: Tally) -> str:
    """With one strategy at the table, all that there is to tell is whether it pays to start."""
    starter, edge, fair = tally.starter_rate, tally.starter_edge, tally.fair_share
    least, most = starter.value, starter.value + tally.unfinished_share
    if least < fair < most and most - least > NOTICEABLE:
        opening = _("No verdict on starting: the unfinished games could overturn it.")
    elif edge.covers(0):
        opening = _("Starting makes no detectable difference.")
    elif abs(edge.value) < NOTICEABLE:
        opening = _("Starting makes hardly any difference.")
    elif edge.value > 0:
        opening = _("It pays to start.")
    else:
        opening = _("It is worse to start.")
    text = _("Whoever starts wins {rate} of games, and a fair share is {share}.")
    if tally.aim != WIN:
        text = _("Whoever starts comes last in {rate} of games, and a fair share is {share}.")
    return sentences(opening, text.format(rate=PERCENT(starter.value), share=PERCENT(fair)))
