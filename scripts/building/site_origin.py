"""Stops the publishing workflow where other pages could read the site's data.

A browser gives all pages of one origin the same storage. GitHub Pages serves each repository of an
account under the origin of the account's own site, unless the repository has a domain to itself.
"""

import argparse
import sys
from urllib.parse import urlsplit

VARIABLE = "NOTHING_ELSE_AT"


def has_own_origin(address: str, repository: str) -> bool:
    owner, name = repository.lower().split("/")
    is_the_accounts_site = name in (f"{owner}.github.io", f"{owner}.github.com")
    return urlsplit(address).path in ("", "/") and not is_the_accounts_site


def refusal(address: str, repository: str, nothing_else_at: str) -> str | None:
    """Return why the site must not be published at `address`, or None if it may be.

    `nothing_else_at` is a host name on which the publisher states that nothing else is served.
    Because it names the host, the statement lapses if the site moves to another.
    """
    host = urlsplit(address).hostname
    if not host:
        return "GitHub Pages gave no address. Under Settings, Pages, choose GitHub Actions."
    if has_own_origin(address, repository) or nothing_else_at.strip().lower() == host:
        return None
    return (
        f"The site was not published. At {address}, every other page on {host} could read the "
        "children's names and results that it keeps in a browser. Give this repository a custom "
        "domain that the account's other repositories are not served under. Or, if nothing else "
        f"is or will be published on {host}, set the repository variable {VARIABLE} to {host}. "
        "Then run all the jobs again."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="where GitHub Pages would serve the site")
    parser.add_argument("repository", help="as owner/name")
    parser.add_argument("nothing_else_at", help=f"the value of {VARIABLE}, which may be empty")
    if why := refusal(**vars(parser.parse_args())):
        print(f"::error::{why}")
        sys.exit(1)


if __name__ == "__main__":
    main()
