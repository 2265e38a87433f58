"""Reads a page's forms, and gives the fields that a browser would send if nobody touched them."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._fields, self._list, self._text = [], {}, None, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self._fields = {}
            self.forms.append((given.get("action", ""), self._fields))
        elif tag == "input" and "name" in given:
            if given.get("type") != "checkbox":
                self._fields[given["name"]] = given.get("value", "")
            elif "checked" in given:
                self._fields[given["name"]] = given.get("value", "on")
        elif tag == "select":
            self._list = given["name"]
        elif tag == "option" and ("selected" in given or self._list not in self._fields):
            self._fields[self._list] = given["value"]
        elif tag == "textarea":
            self._text = given["name"]
            self._fields[self._text] = ""

    def handle_data(self, data):
        if self._text:
            self._fields[self._text] += data

    def handle_endtag(self, tag):
        self._text = None


def forms_in(page, action=""):
    parser = _Forms()
    parser.feed(page)
    return [fields for sent_to, fields in parser.forms if sent_to == action]


def form_in(page, action):
    [fields] = forms_in(page, action)
    return fields
