"""A client for LibreTranslate's HTTP API. No other module sends tweets off the machine."""

from functools import cached_property
from http import HTTPStatus
from typing import Any

import requests

from annotator.core.errors import Refused
from annotator.core.validation import storable
from annotator.corpus.mapping.languages import language_code
from annotator.screening.models import TranslationServer

TIMEOUT_SECONDS = (5, 120)
MAX_ERROR_LENGTH = 200
INVALID_RESPONSE = "the response is not in LibreTranslate's format"


class ResponseError(Refused):
    """The server returned an error, or a response in another format."""

    def __init__(self, status_code: int, reason: str) -> None:
        reason = storable(reason[:MAX_ERROR_LENGTH])
        super().__init__(f"The translation server answered {status_code}: {reason}.")
        self.status_code = status_code


class LibreTranslateClient:
    """Translates into `target`. All language arguments are the funnel's codes, not the server's."""

    def __init__(self, server: TranslationServer, target: str) -> None:
        self._server = server
        self._target = target

    def supports(self, source: str) -> bool:
        """Return whether the server translates from `source` into the target language."""
        return source in self._server_codes

    def translate(self, texts: list[str], source: str) -> list[str | None]:
        """Translate `texts` from `source`. The result is None for a text that the server rejects.

        `source` is explicit because, with "auto", the server detects one language per request.
        """
        source_code, target_code = self._server_codes[source]
        body = {"q": texts, "source": source_code, "target": target_code, "format": "text"}
        if self._server.api_key:
            body["api_key"] = self._server.api_key
        try:
            content = self._send_request("POST", "translate", body)
        except ResponseError as error:
            # The server's --batch-limit and --char-limit reject the whole request with 400.
            if error.status_code != HTTPStatus.BAD_REQUEST or not _is_over_limit(error):
                raise
            if len(texts) == 1:
                return [None]
            return [self.translate([text], source)[0] for text in texts]
        translations = content.get("translatedText") if isinstance(content, dict) else None
        if not isinstance(translations, list) or len(translations) != len(texts):
            raise ResponseError(HTTPStatus.OK, INVALID_RESPONSE)
        return [storable(str(translation)) for translation in translations]

    @cached_property
    def _server_codes(self) -> dict[str, tuple[str, str]]:
        """The server's source and target codes for each supported source language."""
        languages = self._send_request("GET", "languages")
        try:
            all_codes = [str(language["code"]) for language in languages]
            targets = {str(entry["code"]): entry.get("targets", all_codes) for entry in languages}
        except TypeError, KeyError:
            raise ResponseError(HTTPStatus.OK, INVALID_RESPONSE) from None
        # The server spells Chinese zh-Hans, and Norwegian nb. Reverse order lets pt replace pt-BR.
        codes = {language_code(code): code for code in sorted(all_codes, reverse=True)}
        codes |= {code: code for code in all_codes}
        target_code = codes.get(self._target)
        if not target_code:
            raise Refused(
                f"The translation server does not have the language {self._target!r}. "
                f"Translate into one of: {storable(', '.join(sorted(all_codes)))}."
            )
        return {
            source: (code, target_code)
            for source, code in codes.items()
            if target_code in targets[code]
        }

    def _send_request(self, method: str, path: str, body: Any = None) -> Any:
        """Return the JSON body of a 200 response, or None if it is not JSON."""
        base_url = self._server.url.rstrip("/").removesuffix("/translate")
        try:
            with requests.Session() as session:
                # No proxy and no redirect, so that only the configured server gets the texts.
                session.trust_env = False
                response = session.request(
                    method,
                    f"{base_url}/{path}",
                    json=body,
                    headers={"Accept-Language": "en"},  # The server localises its errors.
                    timeout=TIMEOUT_SECONDS,
                    allow_redirects=False,
                )
        except requests.RequestException:
            raise Refused(
                f"The translation server at {self._server.url} does not answer."
            ) from None
        try:
            content = response.json()
        except ValueError:
            content = None
        if response.status_code != HTTPStatus.OK:
            reason = content.get("error") if isinstance(content, dict) else None
            raise ResponseError(response.status_code, str(reason or INVALID_RESPONSE))
        return content


def _is_over_limit(error: ResponseError) -> bool:
    """Distinguish a size limit from the server's other 400 errors, such as a missing API key."""
    return "exceeds text limit" in str(error)
