"""This machine's time zone, which is what a cron line means to whoever types it."""

import click


def local_zone() -> str:
    import tzlocal

    try:
        name = str(tzlocal.get_localzone())
    except (LookupError, ValueError):
        name = "local"
    if name == "local":
        raise click.UsageError("This machine's time zone has no name. Give --timezone, such as Europe/Berlin or UTC.")
    return name
