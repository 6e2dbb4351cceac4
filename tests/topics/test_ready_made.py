"""The texts here are model-written, so they show that each language is wired up, not how well."""

import subprocess
import sys

import pytest

from sitewalk.topics.readymade import MODEL_FILE, ready_made_model
from sitewalk.topics.readymade.sources import read_vocabularies
from sitewalk.topics.site import SiteText

KNOWN = [
    (
        "en",
        "Health",
        "Our dentists offer gentle treatment for teeth and gums to patients of all ages.",
    ),
    ("en", "Sports", "Riverside Rugby Club: fixtures, results, league table"),
    ("de", "Society", "Unsere Kanzlei berät Sie im Arbeitsrecht. Ein Rechtsanwalt ist für Sie da."),
    ("fr", "Home", "Une recette de tarte aux pommes : les ingrédients et le temps de cuisson."),
    (
        "es",
        "Recreation",
        "Reserva tus vacaciones con nosotros: hoteles, vuelos y cruceros por el sur.",
    ),
    (
        "pt",
        "Shopping",
        "Na nossa loja você compra roupas e sapatos com frete grátis para o Brasil.",
    ),
    (
        "it",
        "Sports",
        "La squadra di calcio ha vinto il campionato con un gol nella partita finale.",
    ),
    ("nl", "Reference", "Op onze basisschool krijgen de leerlingen goed onderwijs van een docent."),
    ("pl", "Health", "Nasza przychodnia zaprasza pacjentów na leczenie zębów i wizyty u lekarza."),
    ("tr", "News", "Son dakika haberleri ve gündem için gazetemizin manşetlerini okuyun."),
    ("id", "Games", "Mainkan game dan permainan catur yang seru dengan pemain dari seluruh dunia."),
    ("vi", "Recreation", "Đặt tour du lịch và khách sạn giá tốt cho kỳ nghỉ của bạn."),
    ("ru", "Computers", "Разработка программного обеспечения, настройка серверов и баз данных."),
    ("ru", "Shopping", "Диваны Кровати Шкафы Доставка Корзина"),
    ("zh", "Science", "本实验室从事量子物理和天文学研究，拥有一台大型望远镜。"),
    ("zh", "Arts", "本劇場每週上演芭蕾與戲劇，並舉辦音樂演唱會。"),
    ("ja", "Health", "当院は地域の歯科クリニックです。虫歯の治療や矯正を行っています。"),
    ("ko", "Sports", "프로 축구 리그의 경기 일정과 선수 소식을 전합니다."),
    ("ar", "Reference", "تقدم الجامعة برامج البكالوريوس في كليات متعددة مع منح للطلاب."),
    ("hi", "Sports", "क्रिकेट मैच में भारत के बल्लेबाजों ने टूर्नामेंट की सबसे बड़ी पारी खेली।"),
]
UNKNOWN = [
    "Tervetuloa hammaslääkäriin. Meillä on myös päivystys ja voit varata ajan verkossa.",
    "Välkommen till vår klubb för fotboll och tennis. Här kan du läsa om en match i vår liga.",
    "Hotelünk a Balaton partján várja a vendégeket, és egy étterem is van.",
    "Clubul nostru de fotbal și tenis este cel mai mare din oraș și are un stadion.",
    "Vítejte v naší škole. Nabízíme kurzy pro děti i dospělé a sport.",
    "Футбольний клуб запрошує на матч чемпіонату, що відбудеться на стадіоні у місті.",
    "Футболният клуб ще играе мач от турнира, който се провежда на стадиона.",
    "باشگاه فوتبال ما در این فصل با تیم های بزرگ بازی می کند",
    "Καλώς ήρθατε στο ξενοδοχείο μας. Hotel booking",
    "ยินดีต้อนรับสู่สโมสรฟุตบอลของเรา",
    "Karibu kwenye klabu yetu ya mpira wa miguu na michezo kwa vijana katika mji.",
    "Velkomin á heimasíðu knattspyrnufélagsins þar sem fréttir birtast daglega.",
]


@pytest.mark.parametrize(("language", "label", "text"), KNOWN)
def test_it_names_topics_in_its_languages(language, label, text):
    model, site = ready_made_model(), SiteText.of_text(text)
    topic = model.name("", site)
    assert (model.language_of(site), topic.label) == (language, label)
    assert topic.words and all(word in text.lower() for word in topic.words)


@pytest.mark.parametrize("text", UNKNOWN)
def test_it_is_unsure_of_other_languages_at_any_threshold(text):
    topic = ready_made_model().name("", SiteText.of_text(text, title=text), threshold=0)
    assert (topic.status, topic.reason) == ("unsure", "the model does not know its language")
    assert topic.label and topic.confidence < 0.5


def test_it_is_small_credited_and_built_from_todays_vocabularies():
    model = ready_made_model()
    assert MODEL_FILE.stat().st_size < 3e6 and "DMOZ" in model.credit and len(model.classes) == 13
    built = {b.language: b.terms for b in model.blocks if not b.reader.is_general}
    assert built == {v.language: list(v.entries) for v in read_vocabularies() if v.entries}
    for vocabulary in read_vocabularies():
        assert sorted(vocabulary.telling) in ([], model.classes)


def test_applying_it_imports_neither_scikit_learn_nor_scipy():
    script = """if True:
        import sys, sitewalk.stages.topic, sitewalk.api.classifying
        from sitewalk.topics.readymade import ready_made_model
        from sitewalk.topics.site import SiteText
        ready_made_model().name("", SiteText.of_text("chess"))
        print([name for name in ("sklearn", "scipy", "onnxruntime") if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
