"""A saved class as its teacher handles it from year to year, through her pages' own forms."""

import re
from html import unescape

from kit.forms import form_in


class SchoolClass:
    def __init__(self, host, class_id):
        self.host, self.id, self.here = host, class_id, f"/host/classes/{class_id}"

    @classmethod
    def of(cls, host, *names, name="2B"):
        return cls(host, host.make_class(names, name))

    @classmethod
    def named(cls, host, name):
        """The host's newest class of this name, in use or put away."""
        found = re.findall(rf'/host/classes/(\d+)"><b>{name}</b>', host.get("/host/classes").text)
        return cls(host, max(map(int, found)))

    def page(self, rest=""):
        return self.host.get(self.here + rest).raise_for_status().text

    def _rows(self, label):
        rows = re.findall(rf'/pupils/(\d+)/edit" aria-label="{label} ([^"]+)"', self.page())
        return {unescape(name): int(pupil) for pupil, name in rows}

    @property
    def pupils(self):
        """The id of each pupil on the list, by name."""
        return self._rows("Edit")

    @property
    def leavers(self):
        return self._rows("Rename or erase")

    def path_of(self, name):
        return f"/host/pupils/{(self.leavers | self.pupils)[name]}"

    @property
    def profile(self):
        """All that the class keeps, with its pupils by name."""
        kept = self.host.get(f"{self.here}/profile.json").json()
        return kept | {"pupils": {it["name"]: it for it in kept["pupils"]}}

    @property
    def cards(self):
        """The path that each pupil's card opens, by name."""
        card = r'<h2 dir="auto">(?:<svg.*?</svg>)? ([^<]+)</h2>.*?class="code">([\d ]+)<'
        found = re.findall(card, self.page("/cards"))
        return {unescape(name): "/p/" + code.replace(" ", "") for name, code in found}

    @property
    def link(self):
        return re.search(r"/c/[\w-]+", self.page())[0]

    def new_year_form(self, without=(), **fields):
        """The fields of **Start a new year**, with these pupils unticked."""
        form = form_in(self.page("/new-year"), f"{self.here}/new-year") | fields
        for name in without:
            del form[f"pupil-{self.pupils[name]}"]
        return form

    def send(self, form):
        return self.host.post(f"{self.here}/new-year", **form)

    def new_year(self, without=(), **fields):
        """Start a new year, and return the class whose page that leads to."""
        response = self.send(self.new_year_form(without, **fields))
        assert response.status_code == 303, response.text
        return SchoolClass(self.host, int(response.headers["location"].rsplit("/", 1)[1]))

    def move(self, pupil, **fields):
        action = f"{self.path_of(pupil)}/move"
        return self.host.post(action, **form_in(self.host.get(action).text, action) | fields)

    def press(self, name, action):
        """Press `left`, `back`, `card` or `erase` for a pupil."""
        return self.host.post(f"{self.path_of(name)}/{action}")
