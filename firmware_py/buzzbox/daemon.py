"""`buzzbox run`: opens the hardware and plays until it is told to stop."""

import gc
import logging
import queue
import secrets
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from random import SystemRandom

from faceoff import Dealer, Deck, Game
from faceoff.facts import Fact

from . import clock
from .config import Settings, is_none
from .decks import all_decks, shipped_decks
from .decks.restock import Restock
from .errors import BuzzboxError
from .inputs import open_buttons
from .inputs.source import Source
from .language import Words
from .loop import SWITCH_INTERVAL, Loop
from .part import Part
from .power import Power
from .scenario import Scenario
from .service import Service
from .story import Log
from .web.link import WebProcess, listen

log = logging.getLogger(__name__)


def run(settings: Settings, scenario: Scenario | None = None) -> None:
    from .store.journal import Journal  # the demo stores nothing, and may run where there is no flock
    from .venue.check import BuzzerCheck
    from .web.address import Address

    game = new_game(settings, scenario, all_decks(settings.state_dir))
    with ExitStack() as stack:
        # Before the pins, which a second daemon would find busy.
        journal = stack.enter_context(closing(Journal(Path(settings.state_dir), settings.rules)))
        source = stack.enter_context(closing(open_buttons(settings.buttons)))
        parts: list[Part] = []
        words = Words.load(settings.language)
        if not is_none(settings.pods.port):  # first, so that the lamps and the commit never wait for another part
            from .pods.part import Pods
            from .pods.serial_line import SerialLine

            pods = Pods(
                lambda: SerialLine(settings.pods.port), len(settings.buttons.seats), words, settings.pods.rotate
            )
            parts.append(stack.enter_context(closing(pods)))
        if not is_none(settings.sound.device):
            from .sound.part import Sound

            parts.append(stack.enter_context(closing(Sound(game, settings.sound.device))))
        parts.append(journal)
        if not is_none(settings.centre.driver):
            from .centre import Centre
            from .oled import open_oled

            parts.append(stack.enter_context(closing(Centre(lambda: open_oled(settings.centre), words))))
        listener = listen(settings.web)
        parts.append(Address(game, settings.web, listener))
        parts.append(stack.enter_context(closing(WebProcess(game, settings, listener))))
        parts.append(BuzzerCheck(game, settings, words))
        parts.append(Power())
        assert game.dealer
        parts.append(stack.enter_context(closing(Restock(game.dealer, settings.state_dir))))
        parts.append(stack.enter_context(closing(Service())))  # last: ready once every other part has had its turn
        play(game, source, parts, journal.take_up(game))


def new_game(settings: Settings, scenario: Scenario | None = None, decks: Sequence[Deck] = ()) -> Game:
    decks, buzzers = decks or shipped_decks(), len(settings.buttons.seats)
    game = Game(
        settings.playable(settings.rules),
        Dealer(decks, SystemRandom(), settings.language),
        wired=list(settings.buttons.lines),
    )
    game.fitted = settings.playable
    game.salt = lambda: secrets.token_hex(16)
    if scenario:
        deal = scenario.deal
        if len(deal.seats) > buzzers:
            raise BuzzboxError(
                f"{scenario.path} has {len(deal.seats)} seats, but [buttons] seats lists {buzzers} buzzers. "
                "Wire more, or deal to fewer."
            )
        # A live round must never stop for want of a tie question.
        game.start(
            replace(deal, spare=deal.spare or decks[0].categories), clock.now(), settings.playable(scenario.rules)
        )
    return game


def play(game: Game, source: Source, parts: Sequence[Part], facts: Sequence[Fact] = ()) -> None:
    """Run the loop until SIGINT or SIGTERM. The caller closes the source and the parts."""
    with _logging():
        log.info("Buttons: %s", source.name)
        loop = Loop(game, source, [*parts, Log()])
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.stop())
        sys.setswitchinterval(SWITCH_INTERVAL)
        gc.freeze()
        loop.run(facts)


@contextmanager
def _logging() -> Iterator[None]:
    """Log from a thread, so that a slow terminal or journal can't hold up a race."""
    records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[QueueHandler(records)], force=True)
    listener = QueueListener(records, logging.StreamHandler())
    listener.start()
    try:
        yield
    finally:
        listener.stop()
