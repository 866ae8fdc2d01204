"""The caller's own estimators as contestants: the guests of foldwise/guest.h.

`line_up` turns each into a `component`. The library calls that on its own threads with the numbers of some rows, and
the `crew` passes each call on to a `worker` process, which holds the caller's table and does the `fitting`. A winner's
state is its pickle, which is `loaded` into this process to predict.
"""
