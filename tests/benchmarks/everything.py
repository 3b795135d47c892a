"""Every page, operation of the API and command, on a small study and on an awkward large one.

The large one has long texts, many members, both rounds, rulings and big word lists. Requests are
made in the server's process, and whatever they change is undone. `small` or `large` runs one.
"""

import sys

from tests.benchmarks.stage import fresh_site, timed
from tests.support.needs import ROOT

COMMANDS = [
    ["--help"],
    ["create_study", "other"],
    ["add_member", "flood", "newcomer", "--role", "annotator"],
    ["sign_in_link", "newcomer"],
    ["export_study", "flood", "labels.csv"],
    ["export_study", "flood", "bundle.zip"],
    ["import_tweets", "other", "labels.csv"],
    ["export_model", "flood", "model.npz"],
    ["score", "flood", "labels.csv", "scores.csv"],
    ["backup", "backup.zip"],
    ["erase_tweets", "flood", "--file", "ids.txt"],
    ["delete_study", "other", "--name", "other"],
]


def measure(site, size):
    site.env |= {"PYTHONPATH": str(ROOT), "SECONDROUND_ENCODER": "none"}
    site.run("migrate")
    code = f"from tests.benchmarks.touring import *; time_all(set_up({size!r}))"
    print(site.run("shell", "--verbosity", 0, "--command", code))
    (site.folder / "ids.txt").write_text("\n".join(f"long{n}\n{n}" for n in range(10)))
    helps = [[path.stem, "--help"] for path in sorted(ROOT.glob("annotator/*/commands/[a-z]*.py"))]
    for command in COMMANDS + (helps if size == "small" else []):
        print(f"{timed(site.run, *command)[0]:>7.2f} s  {' '.join(command)}", flush=True)
    with fresh_site() as empty:
        print(f"{timed(empty.run, 'restore', site.folder / 'backup.zip')[0]:>7.2f} s  restore")
    print(f"{timed((serving := site.serving()).__enter__)[0]:>7.2f} s  start")
    serving.__exit__(None, None, None)


if __name__ == "__main__":
    for size in sys.argv[1:] or ("small", "large"):
        print(f"The {size} study", flush=True)
        with fresh_site() as site:
            measure(site, size)
