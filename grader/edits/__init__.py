"""The small changes to code that undo what people slip on. Nothing here runs any code."""
