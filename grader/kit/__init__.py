"""The one file with which students check their work, and what may go into it."""
