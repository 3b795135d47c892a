"""Run each form submission once, and replay its response if the browser repeats it.

A repeat has the same page id, path, fields and files as the browser's latest submission. The page
id is `submission_id`, which `forms.js` adds, or else the masked CSRF token, which differs for each
rendering of a page. A response may hold a session cookie, a link or a token, so it is encrypted
with a key that only the request itself yields.
"""

import hashlib
import json
import time
from base64 import urlsafe_b64encode
from datetime import timedelta

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import Error
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotator.accounts.models import FormSubmission, Secret
from annotator.core.outages import log_fault
from annotator.pages.errors import error_page
from annotator.pages.middleware import Middleware
from annotator.pages.shared import CSRF_FIELD, SUBMISSION_ID_FIELD

REPLAY_WINDOW = timedelta(hours=1)
WAIT_TIMEOUT = timedelta(seconds=30)
POLL_INTERVAL_SECONDS = 0.05
UNKNOWN_OUTCOME_MESSAGE = (
    "This form was already submitted, and that request has not finished. "
    "Check whether it took effect before you fill in the form again."
)


class IdempotentForms(Middleware):
    """Deduplicate form submissions. Must precede all middleware that sets cookies."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        key = _derive_key(request)
        if key is None:
            return self.get_response(request)
        csrf_digest = Secret.digest_of(request.COOKIES[settings.CSRF_COOKIE_NAME])
        digest = Secret.digest_of(key)
        _delete_obsolete_submissions(digest, csrf_digest)
        while True:
            submission, is_new = FormSubmission.objects.get_or_create(
                digest=digest, defaults={"csrf_digest": csrf_digest}
            )
            if is_new:
                response = self.get_response(request)
                _complete_submission(submission, request, response, key)
                return response
            if submission.encrypted_response:
                if csrf_digest in (submission.csrf_digest, submission.rotated_csrf_digest):
                    return _decrypt_response(submission.encrypted_response, key)
                return self.get_response(request)  # Another browser, which the CSRF check rejects.
            if timezone.now() - submission.created_at > WAIT_TIMEOUT:
                return error_page(request, 409, UNKNOWN_OUTCOME_MESSAGE)
            time.sleep(POLL_INTERVAL_SECONDS)


def _derive_key(request: HttpRequest) -> str | None:
    """Return a Fernet key that identifies the submission, or None if `request` is not one."""
    if request.method != "POST" or request.path.startswith("/api/"):
        return None
    csrf_token = request.POST.get(CSRF_FIELD, "")
    if len(csrf_token) != CSRF_TOKEN_LENGTH or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return None
    fields = {SUBMISSION_ID_FIELD: [csrf_token]} | dict(request.POST.lists())
    del fields[CSRF_FIELD]
    content = json.dumps([request.get_full_path(), fields, _hash_files(request)], sort_keys=True)
    return urlsafe_b64encode(salted_hmac("form", content, algorithm="sha256").digest()).decode()


def _hash_files(request: HttpRequest) -> list[tuple[str, str | None, str]]:
    """Return each upload's field name, filename and SHA-256 digest."""
    hashes = []
    for field_name, uploads in request.FILES.lists():
        for upload in uploads:
            content_hash = hashlib.sha256()
            for chunk in upload.chunks():
                content_hash.update(chunk)
            upload.seek(0)
            hashes.append((field_name, upload.name, content_hash.hexdigest()))
    return hashes


def _delete_obsolete_submissions(digest: str, csrf_digest: str) -> None:
    """Delete expired submissions, and the browser's completed ones other than `digest`.

    A later submission may have undone an earlier one, which must then be able to run again.
    """
    is_expired = Q(created_at__lt=timezone.now() - REPLAY_WINDOW)
    is_same_browser = Q(csrf_digest=csrf_digest) | Q(rotated_csrf_digest=csrf_digest)
    is_superseded = is_same_browser & ~Q(digest=digest) & ~Q(encrypted_response="")
    FormSubmission.objects.filter(is_expired | is_superseded).delete()


def _complete_submission(
    submission: FormSubmission, request: HttpRequest, response: HttpResponse, key: str
) -> None:
    """Store `response` for replay, or delete `submission` if a repeat should run again.

    Errors and downloads run again. So do anonymous requests, which must not fill the table.
    """
    try:
        is_signed_in = hasattr(request, "user") and request.user.is_authenticated
        if not is_signed_in or response.status_code >= 400 or response.streaming:
            submission.delete()
            return
        csrf_cookie = response.cookies.get(settings.CSRF_COOKIE_NAME)
        FormSubmission.objects.filter(pk=submission.pk).update(
            encrypted_response=_encrypt_response(response, key),
            rotated_csrf_digest=Secret.digest_of(csrf_cookie.value) if csrf_cookie else "",
        )
    except Error as error:  # The view has committed, so its response must still be sent.
        log_fault(error, "Recording a form submission")


def _encrypt_response(response: HttpResponse, key: str) -> str:
    parts = {
        "status": response.status_code,
        "headers": dict(response.items()),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "content": response.content.decode("latin-1"),
    }
    return Fernet(key).encrypt(json.dumps(parts).encode()).decode()


def _decrypt_response(encrypted_response: str, key: str) -> HttpResponse:
    parts = json.loads(Fernet(key).decrypt(encrypted_response))
    location = parts["headers"].get("Location")
    response = HttpResponseRedirect(location) if location else HttpResponse()
    response.status_code = parts["status"]
    response.content = parts["content"].encode("latin-1")
    for name, value in parts["headers"].items():
        response[name] = value
    for cookie in parts["cookies"]:
        response.cookies.load(cookie)
    return response
