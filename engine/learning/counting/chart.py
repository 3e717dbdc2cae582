"""The chart: `adaptive` control, until what is still in doubt is too small to matter.

Calling the last near ties would take most of the episodes, and the indices reopen those anyway.
"""

from engine.learning.estimates import ActionValues
from engine.learning.verdicts import expected_regret

_SETTLED_REGRET = 3e-5  # units a round


def is_good_enough(known: ActionValues) -> bool:
    starts = known.starts
    regret = expected_regret(known.entries[starts.states], starts.legal[starts.states])
    return bool(starts.frequency[starts.states] @ regret < _SETTLED_REGRET) or known.settled
