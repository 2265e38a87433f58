"""`ninety-nine backup` and `ninety-nine restore`: copy all the data to one file, and load it back.

`store/backups` does the work. This module checks the options, and asks before data is replaced.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ninetynine.cli import options
from ninetynine.cli.failing import fail
from ninetynine.cli.roster import show
from ninetynine.words.messages import Message

if TYPE_CHECKING:
    from ninetynine.store.backups.comparing import RestorePreview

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
        from ninetynine.store.backups import copying
        from ninetynine.store.database.database import FILE_NAME

        where = options.location(data, database)
        with options.opened(where, existing=True) as source:
            if isinstance(where, Path) and file.resolve() == (where / FILE_NAME).resolve():
                fail(
                    Message(
                        "{file} is the database itself. Choose another name for the backup.",
                        file=file,
                    )
                )
            if file.is_dir():
                fail(
                    Message(
                        "{file} is a folder. Give the backup a name, such as {example}.",
                        file=file,
                        example=file / "backup",
                    )
                )
            if file.exists() and not replace:
                fail(
                    Message(
                        "{file} already exists. Choose another name, or add --replace.", file=file
                    )
                )
            if not file.parent.is_dir():
                fail(Message("There is no folder {parent}.", parent=file.parent))
            copying.backup(source, file)
        typer.echo(f"Backed up {source} to {file}.")

    @app.command()
    def restore(
        file: BackupFile,
        data: options.Data = None,
        database: options.DatabaseUrl = None,
        replace: Annotated[
            bool,
            typer.Option("--replace", help="Replace the data that is there, keeping a backup."),
        ] = False,
        keep_as: Annotated[
            Path | None,
            typer.Option(metavar="FILE", help="Where to keep the data that is replaced."),
        ] = None,
        yes: Annotated[bool, typer.Option("--yes", help="Go on without being asked.")] = False,
    ) -> None:
        """Load a backup into a data folder or PostgreSQL. Stop the server first."""
        import asyncio

        from ninetynine.live.clock import wall_ms
        from ninetynine.store.backups import copying
        from ninetynine.store.backups.backup_file import name_for_replaced
        from ninetynine.store.database.database import FILE_NAME
        from ninetynine.store.erasing.erasing import OF_A_HOST
        from ninetynine.store.erasing.scrubbing import TRACES_STAY, finish_erasing

        where = options.location(data, database)
        if isinstance(where, Path) and file.resolve() == (where / FILE_NAME).resolve():
            fail(Message("{file} is the database itself, and nothing was changed.", file=file))
        with options.opened(where, alone=True) as target:
            with target.reading() as c:
                copies = copying.list_replaced(c, target)
            kept = keep_as or name_for_replaced(target.folder or file.parent, copies)
            if kept.exists():
                fail(
                    Message("{kept} already exists. Choose another name with --keep-as.", kept=kept)
                )
            preview = copying.preview_restore(target, file, wall_ms())
            _print_preview(preview, wall_ms())
            if preview.is_replacing and not replace:
                fail(copying.ADD_REPLACE)
            if not yes:
                _confirm(preview)
            if copying.restore(target, file, replace=replace, keep_as=kept, now=wall_ms()):
                if target.shared and not keep_as:
                    with target.writing() as c:
                        copying.register_replaced(c, kept)
                typer.echo(f"Kept what was there as {kept}. Restore that to undo this.")
                if keep_as:
                    typer.echo("It is your own backup, which erasing does not reach.")
                elif target.shared:
                    typer.echo("Erasing reaches it only while the servers can write to it there.")
            if not asyncio.run(finish_erasing(target, OF_A_HOST)):
                typer.echo(TRACES_STAY, err=True)
        typer.echo(f"Restored {file} into {target}.")


def _print_preview(preview: "RestorePreview", now: int) -> None:
    """Print how old the backup is, and what restoring it would change."""
    from ninetynine.printouts.restoring import describe_restore

    said = describe_restore(preview, now, zone=None)
    lines = [said.age, said.caution]
    for heading, items in said.lists.items():
        lines += [f"{heading}:", *(f"  {item}" for item in items)]
    show([line for line in (*lines, *said.rest) if line])


def _confirm(preview: "RestorePreview") -> None:
    """Ask a person at a terminal before a risky restore, and exit if they decline.

    A script has said enough with --replace, unless the file may lack its last changes.
    """
    if sys.stdin is not None and sys.stdin.isatty():
        if (preview.is_replacing or preview.may_lack_changes) and not typer.confirm("Restore it?"):
            fail("Nothing was changed.")
    elif preview.may_lack_changes:
        fail(
            "Nothing was changed. Put the copy's -wal file beside it, or, if its data is as new "
            "as you expect, add --yes."
        )
