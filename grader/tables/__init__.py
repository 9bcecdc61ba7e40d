"""CSV files and their cells, as spreadsheets write them."""
