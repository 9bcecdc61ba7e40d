import tempfile
import zipfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.intake.locate import locate
from grader.intake.unpack import read_submission
from grader.rubric.model import SubmissionRules
from tests.intake.zips import write_tree, zipped

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=250)
methods = st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
pieces = ["/", "\\", "..", ".", "solve", "Solve", ".py", ".zip", "C:", " (1)", "é", "\n", "x" * 130, "venv"]
odd_paths = st.lists(st.sampled_from(pieces) | st.text(max_size=2), min_size=1, max_size=6).map("".join)
plain_paths = st.builds(
    "{}{}.py".format, st.sampled_from(["", "A/", "A/B C/"]), st.text("abé样", min_size=1, max_size=3)
)
CODE = b"def run(): return 1\n"


def read(data):
    with tempfile.TemporaryDirectory() as folder:
        return read_submission(write_tree(Path(folder), {"sample.zip": data}) / "sample.zip")


@seeded
@given(st.dictionaries(plain_paths, st.binary(max_size=40), min_size=1), methods, st.sampled_from("/\\"))
def test_ordinary_files_come_back_exactly(files, method, slash):
    assert (
        read(zipped({name.replace("/", slash): data for name, data in files.items()}, method)).files == files
    )


@seeded
@given(
    methods, st.lists(st.tuples(st.integers(0, 10**4), st.integers(0, 255)), max_size=4), st.integers(0, 40)
)
def test_damage_never_raises_and_never_yields_other_bytes(method, changes, cut):
    data = bytearray(zipped({"solve.py": CODE, "notes.csv": b"1,2\n" * 9}, method))
    for position, value in changes:
        data[position % len(data)] = value
    submission = read(bytes(data[: len(data) - cut * (cut > 30)]))
    assert bool(submission.files) != bool(submission.refused)
    assert set(submission.files.values()) <= {CODE, b"1,2\n" * 9}


@seeded
@given(st.lists(odd_paths, max_size=8), st.booleans())
def test_whatever_else_is_there_the_script_is_found_and_the_folder_can_be_written(paths, single_file):
    paths = [path for path in paths if path.partition("\0")[0]]
    submission = read(zipped([*((path, b"other") for path in paths), ("solve.py", CODE)]))
    located = locate(
        submission, {"solve": ["run"]}, [".py"], SubmissionRules(), [], "solve" if single_file else None
    )
    assert located.files[located.entries["solve"]] == CODE
    with tempfile.TemporaryDirectory() as folder:
        write_tree(Path(folder), located.files)
        assert sum(path.is_file() for path in Path(folder).rglob("*")) == len(located.files)
