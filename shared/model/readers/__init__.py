"""Numbers, times and words as people type them in English, Japanese and Russian.

Any of the three is read from anyone. A reader raises ValueError for what it cannot read.
"""
