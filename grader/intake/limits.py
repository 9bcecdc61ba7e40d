"""How much of one submission is read."""

MEGABYTE = 2**20

FILE_BYTES = 25 * MEGABYTE
TOTAL_BYTES = 50 * MEGABYTE
"""For all the files, unpacked. The smallest are read first, so that data cannot crowd out code."""
ZIP_BYTES = 250 * MEGABYTE
"""For all the archives: zips still packed, and tars unpacked. Generous, since they may hold a whole environment."""
NOTEBOOK_BYTES = 200 * MEGABYTE
"""For all the notebooks that are too large until their outputs are dropped. That takes three times as much memory."""
OUTPUT_BRACKETS = 3_000_000
"""In one such notebook's outputs. Each takes a step, so this bounds the time."""
LIVE_SCRIPTS = 100
LIVE_SCRIPT_BYTES = 4 * MEGABYTE
"""For the text of one, without its outputs and pictures. It is packed, so the file's own size bounds nothing."""
FILES = 5_000
FOLDERS = 5_000
"""Every worker is given a copy of each, and one path can name many."""
DEPTH = 32
"""Folders within folders."""
LISTED = 100_000
"""Entries of any kind, clutter included."""
NESTING = 3
"""Archives within archives, counting the outermost."""
PATH_LENGTH = 500
