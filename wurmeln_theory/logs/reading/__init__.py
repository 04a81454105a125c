"""From a file as people save it to entries: one checked row for each player and turn.

`files` finds the rows, with `csv_text` and `workbooks`. `headers` says which column is which, and `layouts` takes
the cells from under them. `cells` reads one cell, and `entries` makes whole games, whose `winners` may be named.
`class_lists` turns rounds of the one-turn game into the cells of such games.
"""
