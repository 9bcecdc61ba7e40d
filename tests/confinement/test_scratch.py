"""Scratch folders are always removed in the end, and nothing else is."""

import os
import subprocess
import sys
import tempfile

import pytest

from grader.confinement.scratch import Scratch, sweep

ABANDON = "import os; from grader.confinement.scratch import Scratch; print(Scratch().path, flush=True); os._exit(0)"


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_a_sweep_takes_abandoned_folders_only(tmp_path):
    (tmp_path / "grader-homework").mkdir()
    with Scratch() as in_use:
        abandoned = subprocess.check_output([sys.executable, "-c", ABANDON], text=True).strip()
        assert os.path.isdir(abandoned)
        sweep()
        assert set(tmp_path.iterdir()) == {tmp_path / "grader-homework", in_use}
    assert os.listdir(tmp_path) == ["grader-homework"]


def test_a_sweep_follows_no_link(tmp_path):
    with Scratch() as name:
        (tmp_path / "mine" / "notes").mkdir(parents=True)
    name.symlink_to(tmp_path / "mine")
    sweep()
    assert (tmp_path / "mine" / "notes").is_dir()


def test_deep_and_unreadable_folders_are_removed(tmp_path, monkeypatch):
    with Scratch() as path:
        monkeypatch.chdir(path)
        for _ in range(1500):
            os.mkdir("deeper", 0o300)
            os.chdir("deeper")
        os.chdir(tmp_path)
    assert not os.listdir(tmp_path)
