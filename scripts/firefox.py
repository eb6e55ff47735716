"""Run the main browser tests in the Firefox that is installed. Usage: firefox.py [pytest's words]

It takes an older Playwright into a temporary folder. The pinned one sends a command,
emulation.setMediaFeaturesOverride, that Firefox 153 and 157 do not know. The older one
sends Firefox no touches and misses downloads and leaving by Back, so tests of those fail.
"""

import os
import shutil
import subprocess
import sys
import tempfile

from trial import require

PLAYWRIGHT = "playwright==1.58.0"
TESTS = ["tests/browser/test_scenes.py", "tests/browser/test_stream.py"]


def main() -> int:
    firefox = os.environ.get("FIREFOX") or shutil.which("firefox") or shutil.which("firefox-esr")
    require(firefox, "there is no Firefox on the PATH: install one, or set FIREFOX to its program")
    with tempfile.TemporaryDirectory() as folder:
        install = ["pip", "install", "-q", "--disable-pip-version-check", "--target", folder]
        subprocess.check_call([sys.executable, "-m", *install, PLAYWRIGHT])
        settings = {**os.environ, "FIREFOX": firefox, "PYTHONPATH": folder}
        return subprocess.call(
            [sys.executable, "-m", "pytest", *(sys.argv[1:] or TESTS)], env=settings
        )


if __name__ == "__main__":
    sys.exit(main())
