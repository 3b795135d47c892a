import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from annotator.core.outages import outage_behind

TITLES = {403: "Not allowed", 404: "Not here", 409: "Something has changed", 500: "A fault"}


def error_page(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    # Without the request, since reading its user needs a database that may be the fault.
    context = {"title": TITLES.get(status, "That did not work"), "message": message}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        why = (
            "This server does not answer at this address. Start it with SECONDROUND_URL set to it."
        )
        return error_page(request, 400, why)
    return error_page(request, 400, "The request is malformed, or too large.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    if why := outage_behind(sys.exception()):
        response = error_page(request, 503, f"{why} Try again in a moment.")
        response["Retry-After"] = "2"
        return response
    return error_page(request, 500, "The server failed, and has logged why. Try again.")
