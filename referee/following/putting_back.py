"""Which stand to explain a reading from: the last one, or an earlier one that people went back to."""

from collections.abc import Sequence

from referee.following import readiness
from referee.following.fitting import Base, Fit, best_fit
from referee.following.view import View

# What it costs to suppose that the stand has been put back as it was; and more, if play went on from there.
PUT_BACK = 2.5
AND_PLAYED_ON = 1.5
# A new tile could be any of some thirty, but a missing one that returns is a particular tile.
ONE_OF_MANY = 3.4


def best_of(view: View, bases: Sequence[Base], patient: bool) -> Fit:
    """The first base is the last known stand."""
    best = best_fit(view, bases[0], patient)
    # A tile that is gone with its tray is on its way to another place, if a Swap can be going on.
    carried_off = bool(best.away) and readiness.may_be_swapping(best, view)
    for base in bases[1:]:
        if base.cost < best.cost and not (base.retracts and carried_off):
            fit = best_fit(view, base, patient)
            if fit.new_slots or fit.kept != base.stacks:
                fit = fit._replace(
                    cost=fit.cost + AND_PLAYED_ON, base=base._replace(cost=base.cost + AND_PLAYED_ON)
                )
            elif readiness.returns(fit, best, view):
                fit = fit._replace(cost=fit.cost - base.cost - ONE_OF_MANY)
            if fit.cost < best.cost and not readiness.redrops(fit, view, bases[0].stacks):
                best = fit
    return best
