import shutil

from grader.workers.catalogue import install_folder

_FOUND = {
    "system": shutil.which("octave-cli"),
    "conda-forge": shutil.which("octave-cli", path=install_folder("octave") / "bin"),
}
INTERPRETERS = {name: path for name, path in _FOUND.items() if path} or {"absent": "octave-cli"}
"""Each Octave on this machine. With none, tests fail with the command that installs one."""
