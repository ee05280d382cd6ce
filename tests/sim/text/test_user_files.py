import io
import os
import zipfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import MAX_FILE_BYTES, read_text, write_atomically
from vandsim.sim.text.toml import read_toml


def word_document():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("word/document.xml"), "<w:t>skip = 8</w:t>")
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    def save_and_read(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_toml(path)

    return save_and_read


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_and_line_end(read, encoding, line_end):
    text = '# Från mormor\nname = "Vändåtta"\nsize = 3'.replace("\n", line_end)
    assert read(text.encode(encoding)) == {"name": "Vändåtta", "size": 3}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_shortest_files_are_read_as_written(tmp_path, encoding):
    letters = "åäöÅé–" + "♠♥♦♣" * (encoding != "cp1252")
    for text in (f"{'a' * length}{letter}\n" for length in range(12) for letter in letters):
        (tmp_path / "short").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "short") == text


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("a = when stuck  # it's ours", {"a": "when stuck"}),
        ("a = False", {"a": False}),
        ("a = 2, 10, ess", {"a": "2, 10, ess"}),
        ('a = "2", "10", A', {"a": ["2", "10", "A"]}),
        ("a = [2, 10, A]", {"a": [2, 10, "A"]}),
        ("a = [\n  K,  # king\n  10♥,\n  A]", {"a": ["K", "10♥", "A"]}),
        ("a = [K,\n  A]", {"a": ["K", "A"]}),
        ("a = {K = ten, A = 5}", {"a": {"K": "ten", "A": 5}}),
        ("a = 8:25,A:15", {"a": "8:25,A:15"}),
        ("a = \u201cb\u201d\nc = [\u2018d\u2019]", {"a": "b", "c": ["d"]}),
        ("a\u00a0=\u00a01", {"a": 1}),
        ("a = 1,\nb = true;", {"a": 1, "b": True}),
        ("a: 1", {"a": 1}),
        ("```toml\na = 1\n```", {"a": 1}),
        ("två ord = 1", {"två ord": 1}),
        ('a = "C:\\Users\\bot.py"', {"a": "C:\\Users\\bot.py"}),
        (
            '[b]\na = K\nc = "\u201ckept\u201d # too"',
            {"b": {"a": "K", "c": "\u201ckept\u201d # too"}},
        ),
    ],
)
def test_harmless_slips_are_read_as_meant(read, text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a = 1\na = 2", "line 2: 'a = 2' sets something a second time"),
        ("a = one\n\na = two\n", "line 3: 'a = two' sets something a second time"),
        ("Our rules\na = 1", "line 1: cannot read 'Our rules'.*comment with #"),
        ('a = 1\nb = "open\nc = 2', "line 2: cannot read"),
        ("a = 1\nb =", "line 2: cannot read"),
        ("a = [1, 2\n", "line 1: a comma or a closing bracket"),
        ("a = " + "[" * 5000, "too deeply nested"),
        ("a = " + "9" * 5000, "too long"),
        (word_document(), "not a plain text file"),
        (b"{\\rtf1\\ansi a = 1}", "not a plain text file"),
        (b"#" * (MAX_FILE_BYTES + 1), "over 1 MB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_refusal_names_the_file_and_the_cause(read, content, message):
    with pytest.raises(InputError, match=f"mine.toml.*{message}"):
        read(content)


def test_a_file_at_the_size_limit_is_read(read):
    assert read("a = b\n#".ljust(MAX_FILE_BYTES, "#")) == {"a": "b"}


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    (tmp_path / "ours.toml.txt").write_text("")
    with pytest.raises(InputError, match="is a folder"):
        read_toml(tmp_path)
    with pytest.raises(InputError, match=r"no file .*Did you mean .*ours\.toml\.txt"):
        read_toml(tmp_path / "ours.toml")
    with pytest.raises(InputError, match=r"Cannot read|no file"):
        read_toml(tmp_path / ("long" * 100))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        read_toml(tmp_path / "pipe")


@pytest.mark.parametrize(
    "content",
    [
        "# På Åland\nname = 'our rules'".encode("mac-roman"),
        b"\xef\xbb\xbf" + "name = 'our rules'  # Från mormor".encode("cp1252"),
        "# Så här, encoding: utf-16\nname = 'our rules'".encode(),
    ],
)
def test_a_comment_in_any_encoding_does_no_harm(read, content):
    assert read(content) == {"name": "our rules"}


@pytest.mark.parametrize("encoding", ["cp850", "mac-roman", "iso-8859-1"])
def test_a_declared_encoding_is_not_guessed_at(tmp_path, encoding):
    (tmp_path / "bot.py").write_bytes("tålamod = 1".encode(encoding))
    assert read_text(tmp_path / "bot.py", encoding) == "tålamod = 1"


@pytest.mark.parametrize(("refusals", "content"), [(3, "new"), (99, "old")])
def test_a_file_that_a_virus_scanner_holds_is_waited_for(tmp_path, monkeypatch, refusals, content):
    path, waits, replace = tmp_path / "run.json", [], Path.replace

    def held_at_first(source, target):
        if len(waits) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    path.write_text("old")
    monkeypatch.setattr(Path, "replace", held_at_first)
    monkeypatch.setattr("time.sleep", waits.append)
    with pytest.raises(PermissionError) if content == "old" else nullcontext():
        write_atomically(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == (content, [path])
