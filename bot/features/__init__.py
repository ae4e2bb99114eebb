"""A folder for each feature.

Its `handlers.py` takes what people type and press, and declares that in `FEATURE`. Every other module is a
pure screen: it turns views, notices and answers into text and buttons.
"""
