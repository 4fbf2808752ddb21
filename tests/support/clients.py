"""How to start each client. scripts/setup-clients installs those that scripts/setup does not."""

import json
import os
import shutil
from pathlib import Path

from support.browser import ARGUMENTS

ROOT = Path(__file__).parents[2]
INSTALLED = ROOT / "build/clients"
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-cp", f"{INSTALLED}/jars/*"]
PYTHON_BIN = INSTALLED / "python/bin"
NODE_BIN = INSTALLED / "node_modules/.bin"
PLAYWRIGHT = [ROOT / "node_modules/.bin/playwright", "test"]
VARIABLES = {
    "BROWSER": shutil.which("chromium"),
    "BROWSER_ARGUMENTS": json.dumps(ARGUMENTS),
    "CHROMEDRIVER_PATH": shutil.which("chromedriver"),  # or WebdriverIO downloads one
    "NODE_PATH": f"{ROOT}/node_modules:{INSTALLED}/node_modules",
    "PATH": f"{os.environ['PATH']}:{INSTALLED}/gecko/bin",
}
