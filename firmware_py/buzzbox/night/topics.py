"""What the pages are told of the night."""

from . import door, ranking
from .records import Records
from .seating import Seating, table_sizes

SEASON_SHOWN = 50


def public(records: Records, seating: Seating) -> dict[str, object]:
    night = records.night
    called, sizes, leaders = night.called, table_sizes(len(night.queue), seating.sizes), ranking.leaders(night)
    queue = [night.players[id] for id in night.queue]
    following = queue[: sizes[0]] if sizes and night.calling else []
    return {
        "open": night.open,
        "calling": night.calling,
        "final": bool(night.finalists) or any(table.final and not table.done for table in night.tables),
        "queue": [{"id": player.id, "name": player.name} for player in queue],
        "tables": sizes,
        "fewest": seating.sizes.start,
        "called": called
        and {
            "ticket": called.ticket,
            "final": called.final,
            "seats": [
                {"seat": seat, "id": id, "name": night.players[id].name} for seat, id in sorted(called.seats.items())
            ],
        },
        "playing": night.playing,
        "finals": [table.ticket for table in (*night.tables, called) if table and table.final],
        "next": [player.name for player in following],
        "leaders": leaders,
        "champion": ranking.champion(night),
        "season": [
            {"rank": rank, "name": row.name, "points": row.points, "wins": row.wins, "nights": row.nights}
            for rank, row in ranking.season(records)[:SEASON_SHOWN]
        ],
    }


def for_host(records: Records, seating: Seating, trouble: str, refereed: bool) -> dict[str, object]:
    night = records.night
    known = night.played | night.busy
    return {
        "players": [
            {"id": player.id, "name": player.name, "misses": player.misses}
            for player in night.players.values()
            if not player.removed and (player.id in known or player.misses)
        ],
        "sizes": list(seating.sizes),
        "finalists": night.finalists,
        "barred": records.barred,
        "trouble": trouble,
        "refereed": refereed,
    }


def for_phone(records: Records, phone: str) -> dict[str, object]:
    return {
        "entries": [
            {"id": each.id, "name": each.name, "missed": each.misses > 0, "dropped": each.misses >= door.CHANCES}
            for each in door.of_phone(records.night, phone)
        ]
    }
