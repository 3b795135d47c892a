"""The server, as a process."""

import httpx
import pytest


@pytest.mark.long
def test_the_public_address_sets_links_hosts_and_cookies(new_site):
    site = new_site(on_team_server=False, SECONDROUND_URL="https://labels.example.org")
    with site.serving(), httpx.Client(base_url=site.url, trust_env=False) as http:
        known = http.get("/sign-in/", headers={"Host": "labels.example.org"})
        unknown = http.get("/sign-in/", headers={"Host": "other.example.org"})
        probe = http.get("/healthz", headers={"Host": "10.0.0.7:8000"})

    assert site.printed_link("account:").startswith("https://labels.example.org/setup/")
    assert "Secure" in known.headers["Set-Cookie"]
    assert "max-age" in known.headers["Strict-Transport-Security"]
    assert (known.status_code, unknown.status_code, probe.status_code) == (200, 400, 200)
    assert "SECONDROUND_URL" in unknown.text
