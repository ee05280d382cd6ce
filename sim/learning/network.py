"""The network: its layers, its weights as whole numbers, and the file that keeps them.

The inputs that are on each add a row of weights to the first layer. A second layer follows, then
two outputs for each aim: the log-odds of reaching it, and a preference. A move's score is a blend
of the two. All arithmetic is on integers, so a seed gives the same games on any processor.

There are two such parts. The small one, the glance, guesses which moves the large one will like,
so that the others need not be scored.

A trained file is a numpy .npz archive. Its `facts` are JSON text, with `format`, `game`,
`takes_ways_out`, `digest` and `about`. `rows` are int16 in which 512 stands for 1.0, `second` and
`output` are int16 in which 1,024 does, and `second_biases` and `output_biases` are int32 in which
524,288 does. The glance has the same five after `glance_`. Format 1 had a narrower network for one
aim, which is widened with zeros as it is read, and plays as it always did.
"""

import functools
import hashlib
import io
import json
import math
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.primitives import Address, address_of_array
from vandsim.sim.compiler.vectors import Dense
from vandsim.sim.migrations.networks import migrate_network
from vandsim.sim.text.errors import InputError

FORMAT = 2
MOST_FILE_BYTES = 3_000_000

OUTPUTS = 8
"""Only four of them are used."""
TO_WIN, NOT_TO_LOSE = HEADS = (0, 2)
"""Where each aim's outputs begin."""
ODDS, PREFERENCE = 0, 1
ODDS_WORTH = 6
"""A score is the preference plus this many times the log-odds."""
ONE = 512
"""What stands for 1.0 in every layer's results."""
WEIGHT_BITS = 10

Floats = NDArray[np.float32]
Weights = dict[str, NDArray[Any]]
SCALES: dict[str, tuple[int, Any]] = {
    "rows": (ONE, np.int16),
    "second": (2**WEIGHT_BITS, np.int16),
    "second_biases": (ONE * 2**WEIGHT_BITS, np.int32),
    "output": (2**WEIGHT_BITS, np.int16),
    "output_biases": (ONE * 2**WEIGHT_BITS, np.int32),
}
"""For each array of weights: the whole number that stands for 1.0, and its type."""

CACHE_LINE = 64


@dataclass(frozen=True)
class Part:
    """The sizes of one part's layers, and where they lie in the network's memory.

    From `start` on it has a row of zeros, the two dense layers, and the first layer's rows.
    """

    prefix: str
    """Of the names of its arrays."""
    inputs: int
    first: int
    second: int
    start: int = 0

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        first, second = self.first, self.second
        sizes = ((self.inputs, first), (second, first), (second,), (OUTPUTS, second), (OUTPUTS,))
        return {self.prefix + name: size for name, size in zip(SCALES, sizes, strict=True)}

    @property
    def layers(self) -> tuple[Dense, Dense, Dense]:
        second = Dense(self.first, self.second, WEIGHT_BITS)
        return Dense(self.inputs, self.first), second, Dense(self.second, OUTPUTS, WEIGHT_BITS)

    @property
    def places(self) -> tuple[int, int, int]:
        """Where the weights of each of its `layers` begin."""
        second = self.start + 2 * self.first
        output = second + 4 * self.second + 2 * self.first * self.second
        return output + 2 * self.second * OUTPUTS + CACHE_LINE, second, output

    @property
    def end(self) -> int:
        return self.places[0] + 2 * self.inputs * self.first


GLANCE = Part("glance_", 400, 32, 16)
FIRST, SECOND = 128, 32
"""The widths of the large part."""


def large_part(inputs: int) -> Part:
    return Part("", inputs, FIRST, SECOND, GLANCE.end)


def shapes_for(inputs: int) -> dict[str, tuple[int, ...]]:
    return large_part(inputs).shapes | GLANCE.shapes


def scale_of(name: str) -> tuple[int, Any]:
    return SCALES[name.removeprefix(GLANCE.prefix)]


def named(floats: Floats) -> Weights:
    """The arrays that lie one after another in `floats`, which is how training keeps them."""
    shapes = shapes_for((len(floats) - sum(map(math.prod, shapes_for(0).values()))) // FIRST)
    parts = np.split(floats, np.cumsum([math.prod(shape) for shape in shapes.values()]))
    return {name: part.reshape(shapes[name]) for name, part in zip(shapes, parts, strict=False)}


def rounded(floats: Floats) -> Weights:
    """The whole numbers that play."""
    weights = {}
    for name, array in named(floats).items():
        scale, kind = scale_of(name)
        limit = np.iinfo(kind).max // 2
        weights[name] = np.rint(array * scale).clip(-limit, limit).astype(kind)
    return weights


@dataclass(frozen=True, eq=False)
class Network:
    """Weights that can play.

    Attributes:
        game: The name of the game whose inputs it takes.
        weights: Whole numbers, by the names in `shapes_for`.
        about: How it was trained, as JSON. It does not affect play.
        takes_ways_out: Whether the engine takes any sure way out for it, without asking it.
        stored_digest: That by which saved runs know it, if its file says.
    """

    game: str
    weights: Weights
    about: Mapping[str, Any] = field(default_factory=dict)
    takes_ways_out: bool = True
    stored_digest: str | None = None

    def as_floats(self) -> Floats:
        parts = [self.weights[name].reshape(-1) / scale_of(name)[0] for name in shapes_for(0)]
        return np.concatenate(parts, dtype=np.float32)

    @functools.cached_property
    def digest(self) -> str:
        """Changes whenever a weight does."""
        return self.stored_digest or hashlib.sha256(self._memory.tobytes()).hexdigest()[:32]

    @property
    def address(self) -> Address:
        return address_of_array(self._memory)

    @functools.cached_property
    def _memory(self) -> NDArray[np.uint8]:
        size = large_part(len(self.weights["rows"])).end
        room = np.zeros(size + CACHE_LINE, np.uint8)
        memory = room[-room.ctypes.data % CACHE_LINE :][:size]
        _lay_out(self.weights, memory)
        return memory

    def update(self, weights: Weights) -> None:
        """For training only: change the weights where they lie, between two jobs."""
        self.weights.update(weights)
        vars(self).pop("digest", None)
        _lay_out(self.weights, self._memory)

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, tuple(getattr(self, each.name) for each in fields(self))

    def to_bytes(self) -> bytes:
        """A numpy .npz archive without pickles. The same network gives the same bytes."""
        facts = {"format": FORMAT, "game": self.game, "about": dict(self.about)}
        facts |= {"takes_ways_out": self.takes_ways_out, "digest": self.stored_digest}
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, array in {"facts": np.array(json.dumps(facts)), **self.weights}.items():
                entry = io.BytesIO()
                np.save(entry, array, allow_pickle=False)
                member = zipfile.ZipInfo(f"{name}.npy")
                archive.writestr(member, entry.getvalue(), zipfile.ZIP_DEFLATED)
        return content.getvalue()

    @classmethod
    def read(cls, path: Path, game: str, inputs: int) -> Self:
        """The network in a file, which must be for `game` and have that many inputs."""
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_FILE_BYTES:
                    raise InputError(f"{path} is too large to be a trained player.")
            with np.load(path, allow_pickle=False) as arrays:
                facts = json.loads(str(arrays["facts"]))
                if facts["format"] > FORMAT:
                    raise InputError(f"{path} is from a newer vandsim. Upgrade vandsim to use it.")
                if facts["game"] != game:
                    raise InputError(f"{path} was trained for {facts['game']!r}, not {game}.")
                facts, stored = migrate_network(facts, arrays, shapes_for(inputs))
                weights = {
                    name: stored[name].astype(scale_of(name)[1], casting="equiv").reshape(shape)
                    for name, shape in shapes_for(inputs).items()
                }
                about, takes_ways_out = dict(facts["about"]), bool(facts["takes_ways_out"])
                return cls(game, weights, about, takes_ways_out, facts["digest"])
        except InputError:
            raise
        except FileNotFoundError:
            raise InputError(f"There is no file {path}.") from None
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
        except Exception:  # zipfile, zlib, numpy and json each have their own kinds
            raise InputError(f"{path} is damaged, or was not written by `vandsim train`.") from None


def _lay_out(weights: Weights, memory: NDArray[np.uint8]) -> None:
    """Write the weights in the order that `sum_rows` and `apply_dense` read them."""

    def put(at: int, array: NDArray[Any]) -> int:
        memory[at : at + array.nbytes] = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        return at + array.nbytes

    for part in (GLANCE, large_part(len(weights["rows"]))):
        rows_at, *dense_at = part.places
        put(rows_at, weights[f"{part.prefix}rows"])
        for at, layer in zip(dense_at, ("second", "output"), strict=True):
            name = part.prefix + layer
            pairs = weights[name].reshape(len(weights[name]), -1, 2).transpose(1, 0, 2)
            put(put(at, weights[f"{name}_biases"]), pairs)
