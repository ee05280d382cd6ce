"""Reordering a vectorised loop's LLVM code, so that the table fits in the registers.

LLVM loads every field first and stores every field last, so most values wait on the stack, and
writing them there takes longer than the rules do. Here each store comes straight after the work
that it needs, and a field is read again wherever it is used. Nothing that is computed changes.
"""

import re

_NAME = re.compile(r"%[\w.]+")
_BODY = re.compile(r"^vector\.body[\w.]*:.*\n((?:  .*\n)+)", re.MULTILINE)
_DEFINITION = re.compile(r"  (%[\w.]+) = (.*)")
_LOAD = re.compile(r"load <(\d+) x i64>, ptr (%[\w.]+),")
_STORE = re.compile(r"  store <(\d+) x i64> .*, ptr (%[\w.]+),")
_OFFSET = re.compile(
    r"(%[\w.]+) = getelementptr [a-z ]*i8, ptr (%[\w.]+), i64 (\d+)$", re.MULTILINE
)
_READS_MEMORY = re.compile(r"^load |\bcall .*\bptr\b")


def reordered(module: str) -> str:
    named = re.sub(r"%(\d+)\b", r"%n\1", module)  # numbered values would have to stay in order
    if not _BODY.search(module) or re.search(r'^\d+:|c"', module, re.MULTILINE):
        return module  # a numbered block, or a string, would not survive that renaming
    return _BODY.sub(lambda found: found[0].replace(found[1], _Body(found[1]).text()), named)


class _Body:
    def __init__(self, text: str) -> None:
        self._source = text.splitlines()
        self._waiting = {m[1]: m[2] for m in map(_DEFINITION.match, self._source) if m}
        self._offsets = {name: (base, int(at)) for name, base, at in _OFFSET.findall(text)}
        self._lines: list[str] = []

    def text(self) -> str:
        """Unchanged, if the loop does anything besides computing values and storing vectors."""
        stores = [line for line in self._source[:-1] if not _DEFINITION.match(line)]
        if not all(map(_STORE.match, stores)) or '%"' in "".join(self._source):
            return "\n".join(self._source) + "\n"
        for name, code in list(self._waiting.items()):
            if code.startswith("phi "):
                self._lines.append(f"  {name} = {self._waiting.pop(name)}")
        for name, code in list(self._waiting.items()):
            if _READS_MEMORY.search(code) and not _LOAD.match(code):
                self._define(name)
        for store in stores:
            self._store(store)
        for name in list(self._waiting):
            self._define(name)
        return "\n".join([*self._lines, self._source[-1]]) + "\n"

    def _store(self, line: str) -> None:
        """Whatever still needs the old contents must read them first."""
        line, written = self._with_operands(line), _STORE.findall(line)[0]
        for name, code in list(self._waiting.items()):
            if (load := _LOAD.match(code)) and self._may_overlap(load.groups(), written):
                self._define(name)
        self._lines.append(line)

    def _may_overlap(self, *vectors: tuple[str, ...]) -> bool:
        """Each is given by its number of words and its pointer."""
        (base, offset), (other_base, other) = (self._offsets.get(p, (p, 0)) for _, p in vectors)
        longest = 8 * max(int(words) for words, _ in vectors)
        return base != other_base or abs(offset - other) < longest

    def _define(self, name: str) -> None:
        if name in self._waiting:
            code = self._with_operands(self._waiting.pop(name))
            self._lines.append(f"  {name} = {code}")

    def _with_operands(self, code: str) -> str:
        for name in _NAME.findall(code):
            if not _LOAD.match(self._waiting.get(name, "")):
                self._define(name)
        return _NAME.sub(self._read_again, code)

    def _read_again(self, found: re.Match[str]) -> str:
        if found[0] not in self._waiting:
            return found[0]
        code = self._with_operands(self._waiting[found[0]])
        name = f"{found[0]}.again{len(self._lines)}"
        self._lines.append(f"  {name} = {code}")
        return name
