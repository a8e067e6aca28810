"""English words that hold a sentence together but say little about its subject."""

_LISTED = """
a about after again all also am an and any are as at be because been before being both but by can
could did do does each for from had has have he her here him his how i if in into is it its just
may me more most much must my no nor not now of off on once one only or other our out over own
said shall she should so some such than that the their them then there these they this those
through to too under until up upon us very was we were what when where which while who whom why
will with would you your
"""
STOP_WORDS = frozenset(_LISTED.split())
