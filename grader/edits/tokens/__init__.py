"""The edits that R and MATLAB share. A language's editor supplies tokens, blocks of statements and a `Table`."""
