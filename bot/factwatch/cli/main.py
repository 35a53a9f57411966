"""The `factwatch` command."""

import atexit
import errno
import gc
import io
import logging
import sys
from importlib import import_module
from typing import Any

import click

from .. import faults, imports
from ..errors import FactwatchError
from . import corrections, findings, history, publishing


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return faults.failing_last(super().invoke)(ctx)
        except FactwatchError as error:
            raise click.ClickException(" ".join(str(error).split())) from error
        except OSError as error:
            if error.errno == errno.EPIPE:  # click ends quietly when `head` has read enough
                raise
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(cause) from error


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="factwatch")
def main() -> None:
    """Find stale infobox fields and corrected mistakes in a wiki's edit history.

    Start with `factwatch demo`. Nothing is saved to a wiki without --write.
    """
    # Histories are millions of small objects that live long; the default of 700 scans them over and over.
    gc.set_threshold(1_500_000)
    atexit.register(gc.freeze)  # the last collection would only walk what is about to go
    imports.owns_process = True
    # sqlite-utils loads both if it can, only to name their column types. That would double our start-up.
    with imports.hiding("numpy", "pandas"):
        import_module("sqlite_utils")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal shows what it can. A file or a pipe gets UTF-8, and loses nothing.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    logger = logging.getLogger("factwatch")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(logging.INFO)
    logger.propagate = False


for _module in (history, findings, corrections, publishing):
    main.commands.update({name: cmd for name, cmd in vars(_module).items() if isinstance(cmd, click.Command)})
