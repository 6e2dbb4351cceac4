"""Neo4j's jars: downloaded once, into a cache that all of a user's servers share."""

import hashlib
import logging
import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from sitewalk.errors import SitewalkError
from sitewalk.neo4j_server.java import find_maven
from sitewalk.progress import Progress

logger = logging.getLogger(__name__)

_POM = Path(__file__).with_name("pom.xml")
_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"


def neo4j_jars() -> Path:
    """A folder with the server's jars in lib/ and those of Graph Data Science in plugins/."""
    pom = _POM.read_text(encoding="utf-8")
    versions = dict(re.findall(r"<(neo4j|browser|gds)>(.+?)<", pom))
    fingerprint = hashlib.sha256(pom.encode()).hexdigest()[:8]
    folder = user_cache_path("sitewalk") / f"neo4j-{versions['neo4j']}-{fingerprint}"
    if not folder.exists():
        maven = find_maven()
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                logger.info(
                    "Downloading Neo4j Community %s (GPLv3), Browser %s and Graph Data Science %s "
                    "with Maven, once: about 190 MB, into %s",
                    *versions.values(),
                    folder,
                )
                _download(maven, folder)
    return folder


def _download(maven: str, folder: Path) -> None:
    partial = Path(f"{folder}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    (partial / "plugins").mkdir(parents=True)
    shutil.copy(_POM, partial)
    command = [maven, "--batch-mode", "--strict-checksums", "--update-snapshots", _COPY]
    command += ["-DincludeScope=runtime", "-Dmdep.prependGroupId=true", "-DoutputDirectory=lib"]
    progress, files, said = Progress("Files downloaded"), 0, []
    with subprocess.Popen(
        command, cwd=partial, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as process:
        for line in process.stdout or ():
            said.append(line)
            if "Downloaded from" in line:
                files += 1
                progress.update(files)
    if process.returncode:
        log = partial / "maven.log"
        log.write_text("".join(said), encoding="utf-8")
        raise SitewalkError(
            f"Maven could not download Neo4j; {log} says why.\n"
            "Check the network, or the proxy in ~/.m2/settings.xml, then run this again."
        )
    for jar in list(partial.glob("lib/org.neo4j.gds.*")):
        jar.rename(partial / "plugins" / jar.name)
    partial.rename(folder)
