"""How much of one submission is read."""

MEGABYTE = 2**20

FILE_BYTES = 25 * MEGABYTE
TOTAL_BYTES = 50 * MEGABYTE
"""For all the files, unpacked. The smallest are read first, so that data cannot crowd out code."""
ZIP_BYTES = 250 * MEGABYTE
"""For all the zips, still packed. Generous, since they may hold a whole environment."""
FILES = 5_000
FOLDERS = 5_000
"""Every worker is given a copy of each, and one path can name many."""
DEPTH = 32
"""Folders within folders."""
LISTED = 100_000
"""Entries of any kind, clutter included."""
NESTING = 3
"""Zips within zips, counting the outermost."""
PATH_LENGTH = 500
