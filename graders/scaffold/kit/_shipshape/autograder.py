"""Entry script for Classroom 50. It runs `check` on the student's checkout.

It writes result.json, and the report for the student's release page in release-body.md.

Copy it to <classroom>/autograders/<assignment>/autograder.py. With a fresh kit beside it, in a folder
named "kit", nothing that a student edits can change the checks. Without one it uses the student's copy.
Everything in that folder is served in public, so hidden tests must never go there.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

work = Path.cwd()
beside = Path(__file__).resolve().parent / "kit"
kit = beside if beside.is_dir() else work
result = work / "result.json"
release_body = work / "release-body.md"

# Whatever the student committed under these names must neither be published nor stand in the way.
for output in (result, release_body):
    if output.is_dir() and not output.is_symlink():
        shutil.rmtree(output)
    output.unlink(missing_ok=True)

npm, node = shutil.which("npm"), shutil.which("node")
if not npm or not node:
    sys.exit('Node is missing. Set "node" to "22" in the runtime settings of the assignment.')

install = [npm, "install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"]
if subprocess.run(install, cwd=kit).returncode != 0:
    sys.exit("npm could not install the kit.")

check = [node, kit / ".shipshape" / "run.js", "check", work, "--kit", kit]
# An older kit ignores this variable, whereas it would refuse a flag that it does not know.
environment = {**os.environ, "SHIPSHAPE_RELEASE_BODY": str(release_body)}
code = subprocess.run([*check, "--format", "classroom50", "--output", result], env=environment).returncode

# Failing checks are a result. Any code but 0 tells Classroom 50 that the grader broke.
sys.exit(0 if code in (0, 1) and result.is_file() else 1)
