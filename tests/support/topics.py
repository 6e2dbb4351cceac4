"""Made-up sites in a few topics and languages. The word lists are model-written."""

import csv
import random

from sitewalk.topics.site import PageText, SiteText
from tests.support.webs import html, write_warc

WORDS = {
    "en": {
        "baking": "flour oven dough yeast crust loaf pastry butter recipe sourdough",
        "stars": "telescope galaxy comet orbit nebula planet eclipse astronomy lunar meteor",
        "football": "league goal striker match referee stadium season coach keeper fixtures",
        None: "the and of welcome contact about our with news more page people today visit",
    },
    "zh": {
        "baking": "面粉 烤箱 面团 酵母 蛋糕 食谱 烘焙 黄油 甜点 做法",
        "stars": "望远镜 星系 彗星 轨道 星云 行星 日食 天文 月球 流星",
        "football": "联赛 进球 前锋 比赛 裁判 球场 赛季 教练 门将 足球",
        None: "的 我们 欢迎 联系 关于 今天 更多 这里 可以 一个 首页 大家",
    },
    "ja": {
        "baking": "小麦粉 オーブン 生地 酵母 ケーキ レシピ 焼き菓子 バター 材料 作り方",
        "stars": "望遠鏡 銀河 彗星 軌道 星雲 惑星 日食 天文 観測 流星",
        "football": "リーグ ゴール 選手 試合 審判 スタジアム シーズン 監督 サッカー 優勝",
        None: "の は を です ようこそ について こちら 今日 ください 私たち ます",
    },
    "th": {
        "baking": "แป้ง เตาอบ ยีสต์ ขนมปัง เค้ก สูตร เนย น้ำตาล",
        "stars": "กล้องโทรทรรศน์ กาแล็กซี ดาวหาง วงโคจร ดาวเคราะห์ ดาราศาสตร์",
        "football": "ฟุตบอล ประตู กองหน้า การแข่งขัน ผู้ตัดสิน สนาม ฤดูกาล",
        None: "และ ของ ยินดีต้อนรับ ติดต่อ เกี่ยวกับ วันนี้ เรา",
    },
}
TOPICS = ("baking", "football", "stars")


def prose(topic, rng, language="en", length=40):
    own, common = (WORDS[language][key].split() for key in (topic, None))
    chosen = (rng.choice(own if rng.random() < 0.3 else common) for _ in range(length))
    return (" " if language == "en" else "").join(chosen)


def site_texts(each, language="en", seed=0):
    rng = random.Random(seed)
    labels = [topic for topic in TOPICS for _ in range(each)]
    texts = [prose(topic, rng, language) for topic in labels]
    return [SiteText((PageText(text=text),)) for text in texts], labels


def topic_web(each=6):
    """A web of three-page sites, and its rows of url, label and split."""
    rng, web, rows = random.Random(1), {}, []
    for number in range(each * len(TOPICS)):
        topic, home = TOPICS[number % len(TOPICS)], f"http://site{number}.test/"
        for path in ("", "a", "b"):
            title, text = prose(topic, rng, length=4), prose(topic, rng)
            web[home + path] = html(title, "/", "/a", "/b", text=text)
        rows.append((home, topic, "test" if number >= (each - 2) * len(TOPICS) else "train"))
    return web, rows


def write_rows(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def read_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def offline(folder, web):
    """The keywords that make a job read `web`, with its store in `folder`."""
    return {"archives": write_warc(folder / "web.warc", web), "db": folder / "db"}
