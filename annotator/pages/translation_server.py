"""The administrator's form for the translation server."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict

from annotator.core.errors import Conflict, Refused
from annotator.pages.baseline import BaselineForm
from annotator.screening.models import TranslationServer
from annotator.screening.services import name_translation_server


class TranslationServerForm(BaselineForm):
    url = forms.RegexField(
        r"^https?://[^\s/?#@]+(/[^\s?#]*)?$",
        required=False,
        max_length=300,
        strip=True,
        label="Address",
        help_text="Such as http://localhost:5000. Leave it empty for no translation.",
        error_messages={"invalid": "Enter an address that starts with http:// or https://."},
    )
    api_key = forms.CharField(
        required=False,
        max_length=300,
        label="API key, if it needs one",
        # This renders a key that was just typed and rejected, never the stored one.
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    remove_key = forms.BooleanField(required=False, label="Remove the stored key")

    def __init__(self, data: QueryDict | None) -> None:
        server = TranslationServer.objects.first() or TranslationServer()
        super().__init__(data, initial={"url": server.url})
        if server.api_key:
            self.fields["api_key"].help_text = "A key is stored. Leave this empty to keep it."
        else:
            del self.fields["remove_key"]

    @transaction.atomic
    def save(self) -> str:
        """Store the address and the key, and return a confirmation that describes them."""
        server = TranslationServer.objects.select_for_update().first() or TranslationServer()
        url = self.merge_edits({"url": server.url})["url"]
        api_key = self._select_key(server, url)
        name_translation_server(url=url, api_key=api_key)
        if not url:
            return "Saved. There is no translation server."
        return f"Saved. The translation server is {url}, with {'an' if api_key else 'no'} API key."

    def _select_key(self, server: TranslationServer, url: str) -> str:
        """Return the key to store with `url`. A key is never moved to another address."""
        values: dict[str, Any] = self.cleaned_data
        if values["api_key"] or values.get("remove_key"):
            if url != values["url"]:
                raise Conflict(
                    f"Nothing was saved, because the address changed to {url or 'none'} after you "
                    "opened the page. Open Administration again to change its key."
                )
            return values["api_key"]
        if url and server.api_key and url.rstrip("/") != server.url.rstrip("/"):
            raise Refused(
                f"The stored API key is for {server.url}. "
                f"Enter the key for {url}, or choose “Remove the stored key”."
            )
        return server.api_key if url else ""
