"""Days and times in a host's time zone. With None for a zone, they are in the server's."""

from datetime import date, datetime, timedelta, tzinfo


def moment(wall: int, zone: tzinfo | None) -> datetime:
    return datetime.fromtimestamp(wall / 1000, zone)


def date_at(wall: int, zone: tzinfo | None) -> date:
    return moment(wall, zone).date()


def end_of_day(wall: int, zone: tzinfo | None) -> int:
    """The next midnight."""
    tomorrow = date_at(wall, zone) + timedelta(days=1)
    return round(datetime.combine(tomorrow, datetime.min.time(), zone).timestamp() * 1000)


def day(wall: int, zone: tzinfo | None) -> str:
    when = date_at(wall, zone)
    return f"{day_and_month(when)} {when.year}"


def day_and_month(when: date) -> str:
    return f"{when.day} {when:%b}"


def time_of_day(wall: int, zone: tzinfo | None) -> str:
    return f"{moment(wall, zone):%H:%M}"
