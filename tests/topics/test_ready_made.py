"""The texts here are model-written, so they show that each language is wired up, not how well."""

import subprocess
import sys

import pytest

from benchmarks.sites import page
from sitewalk.topics.dictionary import DICTIONARY_FILE
from sitewalk.topics.readymade import MODEL_FILE, iab_model, read_taxonomy, ready_made_model
from sitewalk.topics.readymade.sources import read_vocabularies
from sitewalk.topics.site import SiteText
from sitewalk.web.html import parse_page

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
    ("ru", "Computers", "Мы занимаемся разработкой программ, настройкой серверов и баз данных."),
    ("ru", "Shopping", "Диваны и кровати в каталоге: доставка, корзина"),
    ("zh", "Science", "本实验室从事量子物理和天文学研究，拥有一台大型望远镜。"),
    ("zh", "Arts", "本劇場每週上演芭蕾與戲劇，並舉辦音樂演唱會。"),
    ("ja", "Health", "当院は地域の歯科クリニックです。虫歯の治療や矯正を行っています。"),
    ("ko", "Sports", "프로 축구 리그의 경기 일정과 선수 소식을 전합니다."),
    ("ar", "Reference", "تقدم الجامعة برامج البكالوريوس في كليات متعددة مع منح للطلاب."),
    ("hi", "Sports", "क्रिकेट मैच में भारत के बल्लेबाजों ने टूर्नामेंट की सबसे बड़ी पारी खेली।"),
]
WITHOUT_A_VOCABULARY = [
    # Too few of the small words to tell that this is Russian.
    ("Shopping", "Диваны Кровати Шкафы Доставка Корзина"),
    ("Health", "Tervetuloa hammaslääkäriin. Sairaala ja lääkäri hoitavat jokaista potilasta."),
    ("Sports", "Välkommen till vår klubb för fotboll och tennis. Här kan du läsa om en match."),
    ("Recreation", "Szállodánk várja a vendégeket: nyaralás, utazás, strand és kirándulás."),
    ("Reference", "Vítejte v naší škole. Učitelé nabízejí kurzy a vzdělávání pro studenty."),
    ("Sports", "Футбольний клуб запрошує на матч чемпіонату, що відбудеться на стадіоні у місті."),
    ("Sports", "باشگاه فوتبال ما در این فصل با تیم های بزرگ بازی می کند"),
    ("Recreation", "Καλώς ήρθατε στο ξενοδοχείο μας, για διακοπές και ταξίδια στην παραλία."),
    ("Sports", "ยินดีต้อนรับสู่สโมสรฟุตบอลของเรา"),
    ("Health", "আমাদের হাসপাতালে ডাক্তাররা রোগীদের চিকিৎসা করেন"),
    ("Society", "עורך דין לענייני משפט: ייצוג בבית המשפט וייעוץ משפטי"),
]


@pytest.mark.parametrize(("language", "label", "text"), KNOWN)
def test_it_names_topics_in_the_languages_of_its_vocabularies(language, label, text):
    model, site = ready_made_model(), SiteText.of_text(text)
    topic = model.name("", site)
    assert topic.label == label
    assert topic.words and all(word in text.lower() for word in topic.words)
    assert model.language_of(site) == language


@pytest.mark.parametrize(("label", "text"), WITHOUT_A_VOCABULARY)
def test_it_names_topics_in_languages_that_nobody_wrote_words_for(label, text):
    site = SiteText.of_text(text, title=text)
    topic = ready_made_model().name("", site)
    assert ready_made_model().language_of(site) is None
    assert topic.label == label and topic.confidence > 2 * topic.runners_up[0].confidence


@pytest.mark.parametrize("seed", range(5))
def test_it_is_unsure_of_made_up_words(seed):
    pages = (parse_page(f"http://a.test/{n}", page(n, 8, f"S{seed}").encode()) for n in range(8))
    assert ready_made_model().name("", SiteText.of_own_text(pages)).status == "unsure"


@pytest.mark.parametrize(
    ("text", "dmoz", "iab"),
    [
        ("Karate and judo classes at our dojo", "Martial Arts", ("Sports", "Martial Arts")),
        (
            "Die Wissenschaft vom Weltraum: Astronomie, Planeten und Teleskop",
            "Astronomy",
            ("Science", "Space and Astronomy"),
        ),
        ("Sports: teams, leagues, athletes and championships", None, ("Sports", None)),
    ],
)
def test_a_subtopic_is_given_only_where_one_stands_out(text, dmoz, iab):
    site = SiteText.of_text(text, title=text)
    assert ready_made_model().name("", site).subtopic == dmoz
    topic = iab_model().name("", site)
    assert (topic.label, topic.subtopic) == iab


@pytest.mark.parametrize("model", [ready_made_model, iab_model])
def test_every_finer_class_has_words_that_the_dictionary_knows(model):
    finer = [model().finer(label) for label in model().classes]
    assert sum(len(own.classes) for own in finer if own) > 150


def test_it_is_small_credited_and_built_from_todays_vocabularies():
    model = ready_made_model()
    assert MODEL_FILE.stat().st_size + DICTIONARY_FILE.stat().st_size < 12e6
    assert "DMOZ" in model.credit and model.classes == list(read_taxonomy("subtopics"))
    built = {b.language: b.terms for b in model.blocks if not b.reader.is_general}
    listed = [v for v in read_vocabularies() if v.entries and v.language != "en"]
    assert built == {vocabulary.language: list(vocabulary.entries) for vocabulary in listed}
    assert [sorted(vocabulary.telling) for vocabulary in listed] == [model.classes] * 16


def test_applying_it_imports_neither_scikit_learn_nor_scipy():
    script = """if True:
        import sys, sitewalk.stages.topic, sitewalk.api.classifying
        from sitewalk.topics.readymade import ready_made_model
        from sitewalk.topics.site import SiteText
        ready_made_model().name("", SiteText.of_text("chess"))
        print([name for name in ("sklearn", "scipy", "onnxruntime") if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
