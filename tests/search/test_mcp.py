"""The server as a program, through the SDK's own client."""

import asyncio
import json
import os
import sys

import pytest

import sitewalk
from tests.support.commands import BIN
from tests.support.library import HOME, crawl_library, library
from tests.support.server import serving
from tests.support.webs import Reply, word

READING = {"sites", "outline", "search", "read_page", "key_pages", "explain"}


def talk(conversation, db, *flags):
    from mcp import Client, StdioServerParameters

    async def main():
        server = StdioServerParameters(
            command=str(BIN / "sitewalk"),
            args=["mcp", "--db", str(db), *flags],
            env=dict(os.environ),
        )
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                text = result.content[0].text
                return text if result.is_error else json.loads(text)

            await conversation(call, {tool.name for tool in (await client.list_tools()).tools})

    asyncio.run(main())


def test_an_agent_finds_a_page_and_reads_it_in_pieces(db, tmp_path):
    long = "</p><p>".join(" ".join(word(90 * n + k) for k in range(90)) for n in range(40))
    crawl_library(db, tmp_path, code=long)
    [whole] = [row["text"] for row in sitewalk.texts(db=db) if row["url"] == f"{HOME}code"]

    async def conversation(call, tools):
        assert tools == READING
        assert [site["site"] for site in (await call("sites"))["sites"]] == [HOME]
        assert {"url": f"{HOME}owls", "title": "Owls"} in (await call("outline"))["own_pages"]
        found, many = await asyncio.gather(
            call("search", query="voles"), call("search", query="more", top=1000)
        )
        assert len(many["passages"]) == 10
        assert "Barn owls" in (await call("read_page", url=found["passages"][0]["link"]))["text"]
        pieces, offset = [], 0
        while offset is not None:
            answer = await call("read_page", url=f"{HOME}code", offset=offset)
            pieces.append(answer["text"])
            offset = answer["next_offset"]
        assert "".join(pieces) == whole
        assert max(map(len, pieces)) <= 10_000 < len(whole)
        assert (await call("key_pages", top=1))["key_pages"][0]["url"] == HOME
        assert (await call("explain", url=f"{HOME}owls"))["kind"] == "content"
        assert "not a stored page" in await call("read_page", url=f"{HOME}nothing")
        assert "no section 7" in await call("outline", section=7)
        assert "Unknown tool" in await call("crawl", url=HOME)

    talk(conversation, db)


def test_an_agent_that_may_crawl_obeys_robots_and_reads_no_folder(tmp_path):
    web = library("/") | {"/robots.txt": Reply("User-agent: *\nDisallow: /fr", headers={})}
    (tmp_path / "index.html").write_text(web["/owls"])
    with serving(web) as server:

        async def conversation(call, tools):
            assert tools == READING | {"crawl"}
            assert "There is no store" in await call("sites")
            for local in (str(tmp_path), tmp_path.as_uri()):
                assert "Error" in await call("crawl", url=local)
            assert (await call("crawl", url=server.url))["pages"] == 9
            assert (await call("search", query="voles"))["passages"][0]["title"] == "Owls"

        talk(conversation, tmp_path / "db", "--allow-crawl")
        assert "/fr" not in [asked.path for asked in server.log]


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    with pytest.raises(sitewalk.InputError, match=r"\.\[mcp\]"):
        sitewalk.mcp()
