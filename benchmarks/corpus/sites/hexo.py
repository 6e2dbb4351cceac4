"""Hexo 7.3.0 in its Landscape theme, a blog in Chinese with its own words in every route: its
source posts. Half of them have an excerpt, and its lists show the others whole."""

import json

from benchmarks.corpus.material import CORNERSTONES, articles
from benchmarks.corpus.workshop import Site

PORT = 18615
_PACKAGES = {
    "hexo": "7.3.0",
    "hexo-theme-landscape": "1.1.0",
    "hexo-renderer-ejs": "2.0.0",
    "hexo-renderer-stylus": "3.0.1",
    "hexo-generator-index": "4.0.0",
    "hexo-generator-archive": "2.0.0",
    "hexo-generator-category": "2.0.0",
    "hexo-generator-tag": "2.0.0",
}


def build(workshop):
    def path(article):
        return f"/{article.date:%Y/%m/%d}/{article.slug}/"

    project = {"hexo": {"version": _PACKAGES["hexo"]}, "dependencies": _PACKAGES}
    workshop.write("package.json", json.dumps(project))
    workshop.run("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts")
    settings = {"title": "运维笔记", "language": "zh-CN", "url": workshop.origin, "per_page": 6}
    settings |= {"tag_dir": "biaoqian", "category_dir": "fenlei", "archive_dir": "guidang"}
    settings |= {"pagination_dir": "ye", "timezone": "UTC"}
    settings |= {"theme_config": {"menu": {"首页": "/", "归档": "/guidang/"}}}
    workshop.write("_config.yml", json.dumps(settings))
    workshop.write("_config.landscape.yml", "menu:")
    written = articles("zh-CN", 60)
    for a in written:
        head = {"title": a.title, "date": f"{a.date:%Y-%m-%d %H:%M:%S}", "categories": [a.chapter]}
        head["tags"] = [f"专题{a.number % 8}", f"系列{a.number % 21}"]
        html = a.html(path).replace("</p>", "</p><!-- more -->", a.number % 2)
        workshop.write(f"source/_posts/{a.slug}.html", f"---\n{json.dumps(head)}\n---\n{html}")
    workshop.run("hexo", "generate")
    content, parent = list(map(path, written)), {path(a): a.chapter for a in written}
    return Site(workshop.static("public"), content, "/", {}, [], content[:CORNERSTONES], parent)
