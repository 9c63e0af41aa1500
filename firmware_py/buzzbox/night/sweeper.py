"""Clears away a table that has walked off, so that the queue never waits for the host."""

from faceoff import Phase

from ..web.messages import Do, Report
from .records import Night
from .seating import Seating


class Sweeper:
    def __init__(self) -> None:
        self._swept = ""  # a ticket: ending its round wakes the box, but more of its rounds may be to come

    def step(self, night: Night, report: Report) -> Do | None:
        """Call it as often as the caller. A pause and the final are left for the host to end."""
        view = report.view
        table = night.called if view.practice else night.table(view.ticket)
        if view.phase in (Phase.JOIN, Phase.PAUSED) or report.refereed or not table or table.final or table.done:
            self._swept = ""
            return None
        sizes = Seating.of(report).sizes
        waited_for = night.finalists or (night.calling and sizes and len(night.queue) >= sizes[0])
        if view.resting and waited_for:
            self._swept = table.ticket
            return Do("reject" if view.phase is Phase.OVER else "end")
        if view.phase is not Phase.OVER:
            self._swept = ""  # they came back
        # To the lobby, once the result has had its time.
        return Do("reject") if self._swept == table.ticket else None
