"""Files to start from: a new course, and the files that students are handed."""
