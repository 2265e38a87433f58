"""The options with which the app runs, most of which come from `ninety-nine serve`."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from ninetynine.store.database.database import Location

if TYPE_CHECKING:
    from ninetynine.web.sign_in.settings import SignInSettings


@dataclass(frozen=True)
class Config:
    location: Location
    """The data folder, or the URL of a PostgreSQL database."""
    host: str = "0.0.0.0"
    port: int = 9999
    public_url: str | None = None
    """The address at which players reach the app, with no slash at the end."""
    trusted_proxies: tuple[str, ...] = ()
    keep_days: int | None = None
    """The age in days at which rooms and classes are erased. With None, they are kept."""
    nightly_backups: int = 0
    """How many nightly backups to keep in the data folder. With 0, none is made."""
    sign_in: "SignInSettings | None" = None
    """How hosts sign in with a school's accounts. With None, they have only links."""
    open_browser: bool = True
    show_host_link: bool = True
    host_link_minutes: int | None = None
    """How long the printed host link lasts. With None, it lasts until the next start."""
    demo: bool = False
    """True to open a lesson of simulated players at the start, to which the host link leads."""
    one_device: bool = False
    """True if no other device can reach the app, so that no page shows how to join."""
    framed: bool = False
    """True if the app's pages are shown in a frame of a page from the same origin."""

    site: str | None = None
    """The address of the site, if the app runs as that. Tickets and results are links to it."""
    runs_a_ticket: bool = False
    """True for the copy of the app that plays a device's ticket, and has no host."""
    seed: int | None = None
    """A seed that makes every deal predictable, for tests."""

    @cached_property
    def prefix(self) -> str:
        """The sub-path that every address begins with, such as `/99`, or an empty string."""
        return urlsplit(self.public_url or "").path

    def without_prefix(self, path: str) -> str:
        """Return a request's path without the sub-path, unless a proxy has removed it already."""
        if f"{path}/".startswith(f"{self.prefix}/"):
            path = path[len(self.prefix) :]
        return path.rstrip("/") or "/"

    @cached_property
    def public_origin(self) -> str | None:
        """The scheme and host of `public_url`, as a browser writes them in an Origin header."""
        if self.public_url is None:
            return None
        parts = urlsplit(self.public_url)
        usual_port = ":443" if parts.scheme == "https" else ":80"
        return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"
