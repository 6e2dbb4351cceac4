"""The folder of one local server: its ports, password, settings and data."""

import json
import os
import secrets
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from sitewalk.errors import InputError, SitewalkError
from sitewalk.options import AnyPath

USERNAME = "neo4j"
_SETTINGS = Path(__file__).with_name("neo4j.conf")


class Ports(NamedTuple):
    bolt: int = 7687
    http: int = 7474


class Home:
    """A local server's folder."""

    def __init__(self, folder: AnyPath | None = None) -> None:
        self.folder = Path(folder or user_data_path("sitewalk") / "neo4j").expanduser().resolve()
        self.password_file = self.folder / "password"
        self.conf = self.folder / "conf"
        self.log = self.folder / "server.log"
        self._ports_file = self.folder / "ports.json"

    @property
    def ports(self) -> Ports:
        """Those of its latest start."""
        try:
            return Ports(**json.loads(self._ports_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return Ports()

    @property
    def has_login(self) -> bool:
        return (self.folder / "data" / "dbms" / "auth.ini").exists()

    def create(self) -> None:
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"{self.folder} is a file.\nGive --home a folder.")
        ours = (self.conf / "neo4j.conf", self.folder / "data", self.password_file, self.log)
        is_taken = any(path.exists() for path in ours)
        if is_taken and not self._ports_file.exists():
            raise InputError(
                f"{self.folder} holds files that are not sitewalk's.\nGive --home a new folder."
            )
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def configure(self, ports: Ports, plugins: Path) -> dict[str, str]:
        """Write neo4j.conf, and return its settings."""
        self._ports_file.write_text(json.dumps(ports._asdict()), encoding="utf-8")
        self.conf.mkdir(exist_ok=True)
        ours = _SETTINGS.read_text(encoding="utf-8")
        ours = ours.format(**ports._asdict(), plugins=plugins.as_posix())
        local = self.conf / "local.conf"
        settings = _parse(ours) | _parse(local.read_text("utf-8-sig") if local.exists() else "")
        lines = [ours.splitlines()[0], *(f"{name}={value}" for name, value in settings.items())]
        # Java reads such a file as Latin-1, with escapes for other letters.
        (self.conf / "neo4j.conf").write_text("\n".join(lines), "latin-1", "backslashreplace")
        return settings

    def new_password(self) -> str:
        password = secrets.token_hex(16)
        write_privately(self.password_file, password)
        return password

    def password(self) -> str:
        try:
            return self.password_file.read_text(encoding="utf-8").strip()
        except FileNotFoundError as error:
            raise SitewalkError(
                f"The password of the local Neo4j is gone from {self.password_file}.\n"
                "Put it back, or start a new server in another folder with --home."
            ) from error


def write_privately(path: Path, text: str) -> None:
    path.unlink(missing_ok=True)
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(text)


def _parse(conf: str) -> dict[str, str]:
    lines = (line.partition("=") for line in conf.splitlines() if not line.lstrip().startswith("#"))
    return {name.strip(): value.strip() for name, equals, value in lines if equals}
