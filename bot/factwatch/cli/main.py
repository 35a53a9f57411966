"""The `factwatch` command."""

import errno
import gc
import logging
import pkgutil
from importlib import import_module
from typing import Any

import click

from ..errors import FactwatchError
from ..imports import hiding
from . import commands


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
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
    # Histories are millions of small tuples without cycles; the default of 700 scans them over and over.
    gc.set_threshold(50_000)
    # sqlite-utils loads both if it can, only to name their column types. That would double our start-up.
    with hiding("numpy", "pandas"):
        import_module("sqlite_utils")
    logger = logging.getLogger("factwatch")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(logging.INFO)
    logger.propagate = False


for _module in pkgutil.iter_modules(commands.__path__):
    for _member in vars(import_module(f"{commands.__name__}.{_module.name}")).values():
        if isinstance(_member, click.Command):
            main.add_command(_member)
