import httpx
import psutil
import pytest

from tests.support.processes import eventually, free_port, running

pytestmark = pytest.mark.long


def attempt_second_start(site):
    """Return the output of a second `start`, once it has exited or begun to serve."""
    log_path = site.folder / "second.log"
    command = [site.scripts / "secondround", "start", "--port", free_port()]
    with log_path.open("w") as log, running(command, env=site.env, stdout=log, stderr=log) as start:
        eventually(lambda: start.poll() is not None or "Ctrl+C" in log_path.read_text())
    return log_path.read_text()


def test_second_start_on_one_home_is_refused(site):
    output = attempt_second_start(site)

    assert output.startswith("Error: Second Round is already running")
    assert site.url in output
    assert (site.folder / "home/address").read_text() == site.url


def test_start_succeeds_after_a_kill(new_site):
    site = new_site()
    with site.serving():
        site.server.kill()

    with site.serving():
        assert httpx.get(f"{site.url}/healthz", trust_env=False).is_success


def test_lock_outlives_a_web_process(new_site, redis_url):
    site = new_site(REDIS_URL=redis_url)
    with site.serving("--processes", 2):
        eventually(lambda: httpx.get(f"{site.url}/healthz", timeout=60, trust_env=False).is_success)
        web_process = psutil.Process(site.server.pid).children()[0]
        web_process.terminate()
        web_process.wait(30)

        assert "already running" in attempt_second_start(site)
