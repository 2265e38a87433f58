"""`ninety-nine backup` and `ninety-nine restore`."""

from pathlib import Path
from typing import Annotated

import typer

from ninetynine.cli import options
from ninetynine.cli.failing import fail

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.")]


def register(app: typer.Typer) -> None:
    @app.command()
    def backup(
        file: BackupFile,
        data: options.Data = None,
        database: options.DatabaseUrl = None,
        replace: Annotated[bool, typer.Option("--replace", help="Overwrite FILE.")] = False,
    ) -> None:
        """Copy all the data into one file. Play can go on meanwhile."""
        from ninetynine.store import copying
        from ninetynine.store.database import FILE_NAME

        where = options.location(data, database)
        with options.opened(where, existing=True) as source:
            if isinstance(where, Path) and file.resolve() == (where / FILE_NAME).resolve():
                fail(f"{file} is the database itself. Choose another name for the backup.")
            if file.is_dir():
                fail(f"{file} is a folder. Give the backup a name, such as {file / 'backup'}.")
            if file.exists() and not replace:
                fail(f"{file} already exists. Choose another name, or add --replace.")
            if not file.parent.is_dir():
                fail(f"There is no folder {file.parent}.")
            copying.backup(source, file)
        typer.echo(f"Backed up {source} to {file}.")

    @app.command()
    def restore(
        file: BackupFile,
        data: options.Data = None,
        database: options.DatabaseUrl = None,
        replace: Annotated[
            bool, typer.Option("--replace", help="Erase the data that is there now.")
        ] = False,
    ) -> None:
        """Load a backup into a data folder or PostgreSQL. Stop the server first."""
        import asyncio

        from ninetynine.store import copying

        with options.opened(options.location(data, database), alone=True) as target:
            copying.restore(target, file, replace)
            asyncio.run(target.scrub())
        typer.echo(f"Restored {file} into {target}.")
