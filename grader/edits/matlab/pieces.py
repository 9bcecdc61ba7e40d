"""Chooses the functions and the steps of scripts that a question depends on."""

from collections.abc import Collection, Mapping, Sequence

from grader.edits.edit import Line
from grader.languages.matlab.needs import Needs
from grader.languages.matlab.project import Block, MFile, Project


def project_of(texts: Mapping[str, str]) -> Project:
    """The main file comes first, and only that can be a notebook."""
    files = [MFile(name, {name: text}) for name, text in texts.items() if name.endswith(".m")]
    cells = {name: text for name, text in texts.items() if not name.endswith(".m")}
    return Project([MFile("", cells), *files] if cells or not files else files)


def wanted_blocks(project: Project, names: Sequence[str], reached: Collection[Line] | None) -> list[Block]:
    """None of them lies within another."""
    if reached is None:
        reached = _reachable(project, names)
    named = {block for name in names for block in project.resolve(name, project.entry) if block.code.name}
    wanted: list[Block] = []
    for file in project.files:
        blocks = [block for start, block in file.by_start.items() if start in reached or block in named]
        for block in sorted(blocks, key=lambda block: block.position):
            if not (wanted and wanted[-1].chunk == block.chunk and block.line in wanted[-1].code.lines):
                wanted.append(block)
    return wanted


def _reachable(project: Project, names: Sequence[str]) -> set[Line]:
    """As far as reading the code tells."""
    if not names:
        return {start for file in project.files for start in file.by_start}
    blocks = {block for name in names for block in Needs(project, name).reached}
    return {(block.chunk, statement.line) for block in blocks for statement in block.code.statements}
