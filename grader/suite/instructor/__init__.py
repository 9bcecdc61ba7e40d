"""The instructor's own functions: generators, checks and measures, in any language that a runtime runs."""
