"""Where one site is installed, filled and served."""

import inspect
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import dedent
from typing import Any

HOST = "127.0.0.1"


@dataclass
class Site:
    """How to serve a site, and what its software says that it holds. Addresses are paths."""

    server: list[str]
    content: list[str]
    """One address for each page that someone wrote. Home is always one, and need not be here."""
    home: str = "/"
    same: dict[str, str] = field(default_factory=dict)
    """Other addresses that may stand for a true page."""
    either: list[str] = field(default_factory=list)
    """Addresses that count neither way. A star at the end stands for any text."""
    cornerstones: list[str] = field(default_factory=list)
    parent: dict[str, str] = field(default_factory=dict)
    """The title of the section that holds a page."""


@dataclass
class Workshop:
    folder: Path
    port: int

    @property
    def origin(self) -> str:
        return f"http://{HOST}:{self.port}"

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def run(self, *command: object, given: str = "", **variables: str) -> str:
        """Runs a program in the folder, with `given` as its input, and returns its output."""
        done = subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            env=self._environment | variables,
            input=given,
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return done.stdout

    def pip(self, *packages: str) -> None:
        self.run("uv", "venv", "--python", sys.executable, "venv")
        self.run("uv", "pip", "install", "--python", "venv", *packages)

    def call(self, function: Callable[[Any], Any], argument: Any) -> Any:
        """Runs a function that imports all it needs among the site's own packages, through JSON."""
        script = f"""{inspect.getsource(function)}
import json, os, pathlib, sys
if os.path.exists("settings.py"):
    import django
    django.setup()
pathlib.Path("result.json").write_text(json.dumps({function.__name__}(json.load(sys.stdin))))"""
        self.run("python", "-c", script, given=json.dumps(argument, default=str))
        return json.loads((self.folder / "result.json").read_text())

    def django(self, apps: list[str], routes: str, language: str, more: str = "") -> list[str]:
        """Sets up a Django project, and returns the command that serves it."""
        settings = _DJANGO_SETTINGS.format(apps=apps, language=language)
        self.write("settings.py", settings + dedent(more))
        self.write("urls.py", _DJANGO_ROUTES.format(routes=routes))
        self.run("django-admin", "migrate")
        return ["django-admin", "runserver", "--noreload", "--insecure", f"{HOST}:{self.port}"]

    def static(self, folder: str) -> list[str]:
        """The command that serves a folder."""
        return [sys.executable, "-m", "http.server", "-b", HOST, "-d", folder, str(self.port)]

    @contextmanager
    def serving(self, command: list[str]) -> Iterator[subprocess.Popen[bytes]]:
        socket.create_server((HOST, self.port)).close()  # Fails if another program has the port.
        log = self.folder / "server.log"
        with (
            log.open("w") as out,
            subprocess.Popen(
                command, cwd=self.folder, env=self._environment, stdout=out, stderr=out
            ) as server,
        ):
            try:
                deadline = time.monotonic() + 120
                while not self._is_listening():
                    if server.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError(f"The server did not start. See {log}")
                    time.sleep(0.1)
                yield server
            finally:
                server.terminate()

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    @property
    def _environment(self) -> dict[str, str]:
        programs = [self.folder / "venv/bin", self.folder / "node_modules/.bin", os.environ["PATH"]]
        return os.environ | {
            "PATH": os.pathsep.join(map(str, programs)),
            "PYTHONPATH": str(self.folder),
            "DJANGO_SETTINGS_MODULE": "settings",
            "LC_ALL": "C.UTF-8",
            "TZ": "UTC",
            "USER": "editor1",
        }


_DJANGO_SETTINGS = """\
SECRET_KEY, ALLOWED_HOSTS, SITE_ID, ROOT_URLCONF = "loopback only", ["127.0.0.1"], 1, "urls"
LANGUAGE_CODE, USE_TZ, TIME_ZONE = {language!r}, True, "UTC"
STATIC_URL, STATIC_ROOT, MEDIA_URL, MEDIA_ROOT = "/static/", "static", "/media/", "media"
DATABASES = {{"default": {{"ENGINE": "django.db.backends.sqlite3", "NAME": "site.db"}}}}
INSTALLED_APPS = {apps!r} + ["django.contrib." + app for app in (
    "admin", "auth", "contenttypes", "sessions", "sites", "messages", "staticfiles")]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [{{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "DIRS": ["templates"],
    "APP_DIRS": True,
    "OPTIONS": {{"context_processors": [
        "django.template.context_processors.request",
        "django.template.context_processors.i18n",
        "django.template.context_processors.media",
        "django.template.context_processors.static",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]}},
}}]
LOGIN_URL = "/admin/login/"
LOGGING = {{"version": 1, "disable_existing_loggers": False,
    "handlers": {{"log": {{"class": "logging.StreamHandler"}}}}, "root": {{"handlers": ["log"]}}}}
"""
_DJANGO_ROUTES = """\
from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView
from django.views.static import serve
urlpatterns = [
    path("media/<path:path>", serve, {{"document_root": "media"}}),
    {routes}
]
"""
