"""What a reading of a MATLAB program says about the ways of loading it."""

from grader.languages.matlab.needs import Needs, handles, is_variable, read_by, setters
from grader.languages.matlab.project import Block, MFile, Project
from grader.workers.loading import Survey


def survey(project: Project, function: str) -> Survey:
    entry = project.entry
    needs = Needs(project, function)
    definitions = [block for block in entry.functions if block.code.name == function]
    definitions += handles(project)[function]
    if is_variable(project, function):
        definitions += _values(project, function)
    definitions.sort(key=lambda block: block.position)
    # At an earlier moment, another definition of the function itself could count, and nobody be told.
    moments = _moments(entry, definitions[0], function, needs) if len(definitions) == 1 else []
    return Survey(
        self_contained=not needs.steps and not moments and len(definitions) < 2,
        has_analysis=bool(needs.steps),
        definitions=[block.place for block in definitions],
        moments=[block.place for block in moments],
    )


def _values(project: Project, name: str) -> list[Block]:
    """The last step in the making of each value that the name is given in turn."""
    found: list[Block] = []
    for step in setters(project, name):
        if found and name in read_by(step.code):
            found.pop()
        found.append(step)
    return found


def _moments(entry: MFile, definition: Block, function: str, needs: Needs) -> list[Block]:
    moments = []
    earlier = {block.code.name for block in entry.functions if block.position < definition.position}
    helpers = [entry.definitions[name] for name in earlier if name]
    if any(helper in needs.reached and helper.position > definition.position for helper in helpers):
        moments.append(definition)
    uses = (step for step in entry.steps if function in step.code.mentions and step != definition)
    first_use = next(uses, None)
    if first_use and any(step.position > first_use.position for step in needs.steps):
        moments.append(first_use)
    return moments
