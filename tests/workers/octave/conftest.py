from tests.workers.octave.fixtures import interpreter, octave, reader  # noqa: F401
