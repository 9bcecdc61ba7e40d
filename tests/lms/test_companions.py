import pytest

from grader.lms.download import open_download
from tests.intake.zips import tarred, write_tree, zipped

CODE = b"def run(): pass\n"


def students_in(path):
    with open_download(path) as download:
        return {entry.id: sorted(entry.read().files) for entry in download.entries}


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("jdoe.Rmd jdoe.html jdoe.pdf jdoe.nb.html jdoe.md jdoe_files/a.png", {"jdoe": ["jdoe.Rmd"]}),
        ("jdoe.Rnw jdoe.tex jdoe.log jdoe-concordance.tex jdoe.synctex.gz", {"jdoe": ["jdoe.Rnw"]}),
        ("jdoe/hw.py jdoe.pdf", {"jdoe": ["hw.py"]}),
        ("jdoe.html jdoe.pdf", {"jdoe": ["jdoe.html"]}),
        ("j.doe.Rmd j.roe.pdf j.R", {"j": ["j.R"], "j.doe": ["j.doe.Rmd"], "j.roe": ["j.roe.pdf"]}),
        ("jdoe.R jdoe2.pdf JDoe.html", {"jdoe": ["jdoe.R"], "jdoe2": ["jdoe2.pdf"], "JDoe": ["JDoe.html"]}),
        ("jdoe.R jdoe_files/hw.R", {"jdoe": ["jdoe.R"], "jdoe_files": ["hw.R"]}),
        ("jdoe.R jdoe.py jdoe.pdf", {"jdoe": ["jdoe.R"], "jdoe (2)": ["jdoe.py"]}),
    ],
)
def test_what_was_rendered_from_the_work_is_no_second_student(tmp_path, names, students):
    assert students_in(write_tree(tmp_path, dict.fromkeys(names.split(), CODE))) == students


def test_a_download_and_an_upload_may_be_tars(tmp_path):
    uploads = {
        "sampleann_101_9001_hw.tar.gz": tarred({"hw.py": CODE}),
        "samplebo_102_9002_hw.tar-1.gz": tarred({"hw.py": CODE}),
        "samplecy_103_9003_hw.zip": zipped({"hw.py": CODE}),
    }
    write_tree(tmp_path, {"download.tar.xz": tarred(uploads, "xz")})
    assert list(students_in(tmp_path / "download.tar.xz").values()) == [["hw.py"]] * 3
