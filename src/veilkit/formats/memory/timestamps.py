"""A timestamp as a cell: its day, and a stand-in for its time, so that a column has few distinct cells.

A masker that moves the day hands the stand-in back, and the real time stays. One that cuts it does not.
"""

ANY_TIME = " 12:00:00"
DAY_CHARS = len("2000-01-01")
