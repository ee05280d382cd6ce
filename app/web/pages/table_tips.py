"""Tips: the habits that gain most at our table, and the keep chart to take away."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from vandsim.web.jobs import Order
from vandsim.web.pages.keep_cards import has_swap
from vandsim.web.pages.reports import result_of
from vandsim.web.site import site

pages = Blueprint("tips", __name__, url_prefix="/tips")


@pages.get("")
def show() -> str:
    jobs = {study: site().jobs.find(order.name) for study, order in _orders().items()}
    return render_template("tips.html", jobs=jobs, result=result_of(jobs["tips"]))


@pages.post("/<study>")
def start(study: str) -> ResponseReturnValue:
    site().jobs.start(_orders().get(study) or abort(404))
    return redirect(url_for(".show", _anchor=study), 303)


def _orders() -> dict[str, Order]:
    rules = site().table.rules
    orders = {"tips": site().order("tips", game=rules.game)}
    return orders | ({"keep_chart": site().order("keep_chart")} if has_swap(rules) else {})
