"""What `scripts/start.py` does before it installs anything."""

import pytest

from scripts import environment


@pytest.mark.parametrize(
    ("machine", "words"), [("x86_64", "Intel Macs.*no wheels"), ("arm64", "pip")]
)
def test_an_intel_mac_is_told_before_pip_runs(monkeypatch, tmp_path, machine, words):
    monkeypatch.setattr(environment, "FOLDER", tmp_path)
    monkeypatch.setattr(environment, "_pip", lambda: environment.sys.exit("pip"))
    monkeypatch.setattr(environment.platform, "machine", lambda: machine)
    with monkeypatch.context() as patch:
        patch.setattr(environment.sys, "platform", "darwin")
        with pytest.raises(SystemExit, match=words):
            environment.set_up()
