"""A real OpenID provider on loopback, and a person's way through its pages without a browser."""

import asyncio
import json
import re
import shutil
import subprocess
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import httpx

from kit.in_process import App
from kit.server import free_port
from kit.waiting import eventually
from ninetynine.web.sign_in.settings import CALLBACK, SignInSettings

CLIENT, SECRET, DOMAIN = "ninety-nine", "the-clients-own~secret", "school.example"
MISSING = "The OpenID provider is not installed. Run: npm install"
_SCRIPT = Path(__file__).with_name("openid_provider.mjs")


def is_installed():
    return shutil.which("node") and (_SCRIPT.parents[1] / "node_modules/oidc-provider").exists()


class PatientApp(App):
    """An app whose clock skips only in `wait`, since a provider answers in real time."""

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(120)

    def wait(self, seconds):
        super().call(asyncio.sleep(seconds))


class Provider(AbstractContextManager):
    """Knows one client, at the addresses `apps`.

    With `bare_id_tokens`, it tells a person's email address only at its userinfo endpoint.
    """

    def __init__(self, folder, apps, bare_id_tokens=False):
        self._file, port = folder / "provider.json", free_port()
        self.issuer = f"http://127.0.0.1:{port}"
        callbacks = [it + CALLBACK for it in apps]
        client = {"client_id": CLIENT, "client_secret": SECRET, "redirect_uris": callbacks}
        self._told = {"port": port, "client": client, "bareIdTokens": bare_id_tokens, "people": {}}
        self.knows("nobody")

    def knows(self, subject, **claims):
        """Add a person, or change her claims. By default she has a verified school address."""
        usual = {"name": f"Ms {subject.title()}", "email": f"{subject}@{DOMAIN}"}
        self._told["people"][subject] = usual | {"email_verified": True} | claims
        self._file.write_text(json.dumps(self._told))

    def settings(self, **changes):
        usual = {"issuer": self.issuer, "client": CLIENT, "secret": SECRET, "domains": (DOMAIN,)}
        return SignInSettings(**usual | changes)

    @property
    def options(self):
        """The options of `serve`. The secret goes in the environment."""
        return (
            "--sign-in-issuer",
            self.issuer,
            "--sign-in-client",
            CLIENT,
            "--sign-in-domain",
            DOMAIN,
        )

    def start(self):
        with self._file.with_suffix(".log").open("a") as log:
            self._process = subprocess.Popen(["node", _SCRIPT, self._file], stdout=log, stderr=log)
        eventually(self._answers)
        return self

    def _answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.issuer}/jwks", trust_env=False).is_success

    def stop(self):
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def visit(self, url, subject, agrees=True):
        """Go through the provider's pages as this person, and return where it sends her back to."""
        if subject not in self._told["people"]:
            self.knows(subject)
        with httpx.Client(trust_env=False) as browser:
            while url.startswith(self.issuer):
                answer = browser.get(url)
                if answer.is_success and not agrees:
                    answer = browser.get(f"{url}/abort")
                elif answer.is_success:
                    prompt = re.search(r'name="prompt" value="(\w+)"', answer.text)[1]
                    answer = browser.post(url, data={"prompt": prompt, "login": subject})
                assert answer.is_redirect, answer.text
                url = str(answer.next_request.url)
        return url

    def way_back(self, device, subject, button="/sign-in", agrees=True, **fields):
        """Press a button that starts a sign-in, and return the callback's URL, unopened."""
        pressed = device.post(button, **fields)
        assert pressed.status_code == 303, pressed.text
        return self.visit(pressed.headers["location"], subject, agrees)

    def sign_in(self, device, subject, **how):
        """Return the app's answer to the callback."""
        return device.get(self.way_back(device, subject, **how))
