"""How a server was asked to run."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from ninetynine.store.database.database import Location


@dataclass(frozen=True)
class Config:
    location: Location
    host: str = "0.0.0.0"
    port: int = 9999
    public_url: str | None = None
    """With no slash at the end."""
    trusted_proxies: tuple[str, ...] = ()
    keep_days: int | None = None
    open_browser: bool = True
    show_host_link: bool = True
    host_link_minutes: int | None = None
    """How long the printed link lasts. None is until the next start."""
    demo: bool = False
    """Open a rehearsed lesson, and let the host link lead to it."""
    one_device: bool = False
    """No other device can reach it, so nothing shows how to join."""
    framed: bool = False
    """Its pages are shown in a frame of a page from the same origin."""

    seed: int | None = None
    """For tests: it makes every deal predictable."""

    @cached_property
    def prefix(self) -> str:
        """The sub-path that every address begins with, or nothing."""
        return urlsplit(self.public_url or "").path

    def without_prefix(self, path: str) -> str:
        """A proxy may pass the sub-path on or take it off."""
        if f"{path}/".startswith(f"{self.prefix}/"):
            path = path[len(self.prefix) :]
        return path.rstrip("/") or "/"

    @cached_property
    def public_origin(self) -> str | None:
        """As a browser writes it."""
        if self.public_url is None:
            return None
        parts = urlsplit(self.public_url)
        usual_port = ":443" if parts.scheme == "https" else ":80"
        return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"
