"""pytest --rubric RUBRIC --submission PATH.

Every pytest run on the machine loads this file, under any version of pytest. So it imports nothing until it is
asked to, and it never declares its options for a run: pytest stops when two plugins or conftests declare the same
one, and a conftest may be loaded at any time. It takes them off the command line instead, where nobody else has
a use for them.
"""

import argparse
import os
from collections.abc import Generator, Iterable
from typing import Any, NoReturn

import pytest

_OPTIONS: dict[str, dict[str, Any]] = {
    "--rubric": {"metavar": "RUBRIC", "help": "run one test for each question of this rubric"},
    "--submission": {"metavar": "PATH", "help": "the zip, folder or file to check"},
    "--rubric-runtime": {"metavar": "NAME", "help": "python3, python2.7, octave or r, ahead of the rubric's"},
    "--rubric-interpreter": {"metavar": "PATH", "help": "the course's own interpreter for that runtime"},
    "--rubric-unconfined": {"action": "store_true", "help": "run the code with limits but no confinement"},
}


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None]:
    wanted, rest = _split(args, _OPTIONS)
    _keep_pytest_out_of_submission(early_config, wanted)

    yield  # the conftests declare their options

    if getattr(early_config.known_args_namespace, "help", False):
        _add_help(parser, args)
    if len(rest) == len(args) and not (wanted.rubric or wanted.submission):
        return
    ours = _undeclared(parser, args)
    if ours:
        _, args[:] = _split(args, ours)
    if "--rubric" in ours or "--submission" in ours:
        early_config.pluginmanager.register(_Request(wanted))


class _Request:
    """Is registered only in a run that asks for a rubric."""

    def __init__(self, wanted: argparse.Namespace) -> None:
        self._wanted = wanted

    def pytest_configure(self, config: pytest.Config) -> None:
        if not (self._wanted.rubric and self._wanted.submission):
            raise pytest.UsageError("Give both --rubric and --submission.")
        # Not a lazy import: pytest reads every name in a plugin, which would load it.
        from grader.pytest_items import RubricPlugin

        config.pluginmanager.register(RubricPlugin(config, self._wanted))


def _split(args: list[str], names: Iterable[str]) -> tuple[argparse.Namespace, list[str]]:
    """The values of these options, and the other words. It never fails, since the words may be another's."""
    parser = _Parser(add_help=False, allow_abbrev=False, fromfile_prefix_chars="@")
    parser.set_defaults(rubric=None, submission=None)
    for name in names:
        parser.add_argument(name, **_OPTIONS[name])
    try:
        return parser.parse_known_args([str(word) for word in args])
    except ValueError, RecursionError:  # the second is for an @file that names itself
        return parser.parse_args([]), list(args)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _undeclared(parser: pytest.Parser, args: list[str]) -> list[str]:
    """Those of our options that are among `args`, and that no plugin or conftest has declared."""
    try:
        _, unknown = parser.parse_known_and_unknown_args(args)
    except Exception:  # another's option refuses its value, which is for pytest to report
        return []
    names = {word.partition("=")[0] for word in unknown}
    return [name for name in _OPTIONS if name in names]


def _keep_pytest_out_of_submission(config: pytest.Config, wanted: argparse.Namespace) -> None:
    """pytest takes an undeclared option's value for a folder of tests, and would run a student's conftest.py."""
    paths = config.known_args_namespace.file_or_dir
    if not wanted.rubric or wanted.submission not in paths:
        return
    could_be_a_rubric = os.path.isfile(wanted.rubric) or wanted.rubric.endswith((".yaml", ".yml"))
    is_working_folder = os.path.abspath(wanted.submission) == os.getcwd()  # pytest looks there in any case
    if could_be_a_rubric and not is_working_folder:
        paths.remove(wanted.submission)


def _add_help(parser: pytest.Parser, args: list[str]) -> None:
    """With --help no further conftest is loaded, so the names that are still free can be declared."""
    group = parser.getgroup("grader", "checking a submission against a rubric")
    for name in _OPTIONS:
        if name in _undeclared(parser, [*args, f"{name}=x"]):
            group.addoption(name, dest=f"grader{name}", **_OPTIONS[name])
