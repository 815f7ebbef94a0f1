"""One module for each format, which declares it as `FORMAT`. To add a format, add a module here.

Every run imports all of them, so a declaration imports nothing slow and compiles no pattern.
"""
