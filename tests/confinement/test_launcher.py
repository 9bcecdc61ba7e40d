"""The choice of a back end, and what each one promises."""

import pytest

from grader.confinement import catalogue
from grader.confinement.catalogue import confining_launcher, trusting_launcher
from grader.confinement.launcher import INTERPRETER_BYTES, MEGABYTE, Room
from grader.confinement.linux import FilterOnly, Landlock, OtherUser
from grader.confinement.unconfined import Unconfined
from grader.errors import GraderError
from grader.rubric.model import Limits

needs_landlock = pytest.mark.skipif(not Landlock.available(), reason="this kernel has no Landlock")


class Absent(Unconfined):
    @classmethod
    def available(cls):
        return False


@pytest.fixture
def secret(tmp_path):
    path = tmp_path / "reference.py"
    path.write_text("42\n")
    return path


def read_with_cat(launcher, path):
    """What a started process can read of a file in its own folder, and then of this one."""
    with launcher.scratch() as folder:
        (folder / "own").write_text("own\n")
        room = Room(folder, launcher.view([]), Limits())
        process = launcher.start(["cat", "own", str(path)], {}, room)
        try:
            return b"".join(iter(lambda: process.read(100), b""))
        finally:
            process.end()


def test_the_first_available_back_end_is_given_the_secrets(monkeypatch, secret):
    monkeypatch.setattr(catalogue, "BACK_ENDS", [Absent, FilterOnly, Unconfined])
    launcher = confining_launcher([secret])
    assert (type(launcher), launcher.secrets) == (FilterOnly, (secret,))


def test_without_a_back_end_students_code_is_refused_with_the_cure(monkeypatch):
    monkeypatch.setattr(catalogue, "BACK_ENDS", [Absent])
    with pytest.raises(GraderError, match="--unconfined"):
        confining_launcher()


def test_without_landlock_only_the_instructors_code_goes_unconfined(monkeypatch):
    monkeypatch.setenv("GRADER_LANDLOCK", "off")
    assert not trusting_launcher().confines
    assert type(confining_launcher()) is (OtherUser if OtherUser.available() else FilterOnly)
    assert confining_launcher().confines


@needs_landlock
@pytest.mark.parametrize("choose", [confining_launcher, trusting_launcher])
def test_a_started_command_reads_its_folder_and_no_secret(choose, secret):
    assert read_with_cat(choose([secret]), secret) == b"own\n"


def test_unconfined_keeps_the_limits_and_hides_nothing(secret, tmp_path):
    launcher = Unconfined([secret])
    assert read_with_cat(launcher, secret) == b"own\n42\n"
    room = Room(tmp_path, launcher.view([]), Limits(memory=100))
    assert launcher.policy(room, warm=True)["memory"] == 100 * MEGABYTE
    assert launcher.policy(room, warm=False)["memory"] == 100 * MEGABYTE + INTERPRETER_BYTES


def test_the_probe_names_a_secret_that_a_back_end_leaves_readable(secret):
    launcher = FilterOnly([secret])
    with pytest.raises(GraderError, match=f"it could read {secret}"):
        launcher.probe(launcher.view([]), [])


@needs_landlock
def test_the_probe_passes_only_if_the_interpreter_can_be_read(secret, tmp_path):
    interpreter = tmp_path / "interpreter"
    interpreter.touch()
    launcher = Landlock([secret])
    launcher.probe(launcher.view([str(interpreter)]), [str(interpreter)])
    with pytest.raises(GraderError, match="could not read its own interpreter"):
        launcher.probe(launcher.view([]), [str(interpreter)])


def test_a_view_goes_round_a_secret_inside_a_needed_folder(secret, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "tool").touch()
    view = Unconfined([secret]).view([str(tmp_path)])
    assert str(tmp_path) in view.listed
    readable = [path for path in [*view.folders, *view.files] if path.startswith(str(tmp_path))]
    assert readable == [str(tmp_path / "lib"), str(tmp_path / "tool")]
