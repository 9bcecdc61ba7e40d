import zipfile

from tests.intake.documents import knitr, live_script
from tests.intake.zips import write_tree

QUESTION = "{points: 2, args: {n: 1..9}, returns: int"
DOUBLE = "def doubled(n):\n    return 2 * n\n"


def handed_in(kit, run_kit, folder, files):
    ran = run_kit(kit, "--zip", "mine", cwd=write_tree(folder, files))
    assert ran.status == 0, ran.out + ran.err
    with zipfile.ZipFile(folder / "mine.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_documents_are_handed_in_as_they_are(make_kit, run_kit, tmp_path):
    kit = make_kit(
        f"file: hw\nruntimes: [python3, r, octave]\nquestions:\n  doubled: {QUESTION}}}", {"hw.py": DOUBLE}
    )
    mixed = knitr(("r", "show <- function(x) x"), ("python", DOUBLE)).encode()
    files = {"work.qmd": mixed, "work.html": b"<html>"}
    assert handed_in(kit, run_kit, tmp_path / "quarto", files) == {"hw.qmd": mixed}

    main = live_script("function y = doubled(n)\ny = twice(n);\nend")
    helper = live_script("function y = twice(n)\ny = 2 * n;\nend")
    files = {"hw.m": main, "twice.mlx": helper}
    assert handed_in(kit, run_kit, tmp_path / "live", files) == {"hw.mlx": main, "twice.mlx": helper}


def test_a_package_keeps_the_files_that_it_needs(make_kit, run_kit, tmp_path):
    kit = make_kit(f"file: net.layers\nquestions:\n  doubled: {QUESTION}}}", {"net/layers.py": DOUBLE})
    needed = {
        "net/__init__.py": b"",
        "net/layers.py": b"from .tools.scale import factor\ndef doubled(n):\n    return factor() * n\n",
        "net/tools/__init__.py": b"",
        "net/tools/scale.py": b"def factor():\n    return int(open('data/factor.txt').read())\n",
        "data/factor.txt": b"2",
    }
    others = {"net/unused.py": b"", "old/scale.py": b"", "data/big.csv": b"1", "tests/__init__.py": b""}
    assert handed_in(kit, run_kit, tmp_path / "work", needed | others) == needed
