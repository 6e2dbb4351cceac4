"""Finds the Java and Maven that the local server needs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from sitewalk.errors import SitewalkError

_LEAST_JAVA = 17
_INSTALL = "`apt install default-jre-headless maven`, or `brew install maven`"


def find_java() -> str:
    home = os.environ.get("JAVA_HOME")
    java = (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
    # macOS has a `java` that only says that there is none.
    said = java and subprocess.run([java, "-version"], capture_output=True, text=True).stderr
    version = re.search(r'version "(?:1\.)?(\d+)', said or "")
    if java and version and int(version[1]) >= _LEAST_JAVA:
        return java
    if version:
        found = f"{java} is Java {version[1]}"
    else:
        found = f"{java} does not start" if java else "none was found"
    raise SitewalkError(
        f"Neo4j needs Java {_LEAST_JAVA} or later, and {found}.\n"
        f"Install it ({_INSTALL}), or set JAVA_HOME."
    )


def find_maven() -> str:
    if maven := shutil.which("mvn"):
        return maven
    raise SitewalkError(
        f"Maven downloads Neo4j the first time, and `mvn` was not found.\nInstall it: {_INSTALL}."
    )
