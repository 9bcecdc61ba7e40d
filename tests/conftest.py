import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from grader.workers.catalogue import install_folder
from tests.kit.fixtures import make_kit, run_kit, student_python  # noqa: F401
from tests.support import Course

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Installed runtimes are shared with the user; suites are cached apart from theirs.
os.environ["GRADER_RUNTIMES"] = str(install_folder("any").parent)
os.environ["GRADER_CACHE"] = str(Path(sys.prefix) / "test-cache")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
