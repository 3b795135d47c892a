"""Read a page's forms and submit them as a browser without JavaScript does."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client


@dataclass
class HtmlForm:
    client: Client
    action: str
    data: dict[str, list[str]] = field(default_factory=dict)
    # The name and value of each submit button, by its text.
    buttons: dict[str, dict[str, str]] = field(default_factory=dict)

    def submit(self, follow=True, **values):
        return self.client.post(self.action, self.data | values, follow=follow)


class FormParser(HTMLParser):
    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.forms = client, url, []
        self.open_tag, self.attributes, self.select_name = "", {}, ""

    def handle_starttag(self, tag, attrs):
        self.open_tag, self.attributes = tag, dict(attrs)
        name, value = self.attributes.get("name"), self.attributes.get("value") or ""
        if tag == "form":
            self.forms.append(HtmlForm(self.client, self.attributes.get("action") or self.url))
        elif tag == "select":
            self.select_name = name
        elif tag == "option":
            if "selected" in self.attributes or self.select_name not in self.forms[-1].data:
                self.forms[-1].data[self.select_name] = [value]
        elif tag == "input" and name:
            if self.attributes.get("type") not in ("checkbox", "radio"):
                self.forms[-1].data.setdefault(name, []).append(value)
            elif "checked" in self.attributes:
                self.forms[-1].data.setdefault(name, []).append(value or "on")

    def handle_data(self, data):
        name = self.attributes.get("name")
        if self.open_tag == "textarea":
            self.forms[-1].data[name] = [data.removeprefix("\n")]
        elif self.open_tag == "button" and self.forms:
            value = self.attributes.get("value") or ""
            self.forms[-1].buttons[data.strip()] = {name: [value]} if name else {}
        self.open_tag = ""


def find_form(response, button_text):
    """Return the first form in `response` with that button, ready to be submitted by it."""
    parser = FormParser(response.client, response.wsgi_request.get_full_path())
    parser.feed(response.text)
    form = next(form for form in parser.forms if button_text in form.buttons)
    form.data |= form.buttons[button_text]
    return form


def create_client(user=None):
    """Return a client that is subject to CSRF checks, signed in as `user` if one is given."""
    client = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    if user:
        client.force_login(user)
    return client
