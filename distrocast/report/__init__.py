"""The HTML report. `queries` gathers its data, and `page` holds what is inlined."""
