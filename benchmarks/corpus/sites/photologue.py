"""django-photologue 3.20, a gallery in Russian: its public photos, half of them with a caption.
Galleries have a description of their own, and count neither way. Date archives are listings."""

from benchmarks.corpus.material import articles, picture
from benchmarks.corpus.workshop import Site

PORT = 18608
_ROUTES = """path("", TemplateView.as_view(template_name="base.html")),
    path("foto/", include("photologue.urls", namespace="photologue")),"""
# Photologue leaves the frame of its pages to the project.
_BASE = """<!doctype html><html lang="ru"><meta charset="utf-8">
<title>{% block title %}Главная{% endblock %} — Фотоклуб</title>
<div class="navbar"><a class="navbar-brand" href="/">Фотоклуб</a><ul class="nav">
<li><a href="/foto/gallery/">Альбомы</a><li><a href="/foto/gallerylist/">Все альбомы</a>
<li><a href="/foto/photo/">Снимки</a><li><a href="/foto/photolist/">Все снимки</a></ul></div>
<div class="container">{% block content %}<h1>Фотоклуб</h1><p>Снимки с наших встреч.</p>
{% endblock %}</div>"""


def build(workshop):
    workshop.pip("django-photologue==3.20", "django==5.2.20")
    workshop.write("templates/base.html", _BASE)
    server = workshop.django(["photologue", "sortedm2m"], _ROUTES, "ru")
    rows = []
    for a in articles("ru-RU", 64):
        picture(workshop.folder / f"media/photologue/photos/{a.number}.jpg", a.number)
        rows.append((a.number, a.title, a.chapter, a.paragraphs, a.date))
    parent, galleries = workshop.call(_fill, rows)
    return Site(server, list(parent), either=galleries, parent=parent)


def _fill(rows):
    from photologue.models import Gallery, Photo

    for number, title, chapter, paragraphs, date in rows:
        about = {"slug": f"albom-{number}", "description": paragraphs[1][:200], "date_added": date}
        gallery, _ = Gallery.objects.get_or_create(title=chapter, defaults=about)
        photo = Photo.objects.create(
            title=title,
            slug=f"snimok-{number}",
            image=f"photologue/photos/{number}.jpg",
            caption=paragraphs[0][:120] if number % 2 else "",
            date_added=date,
        )
        gallery.photos.add(photo)
    parent = {p.get_absolute_url(): p.galleries.get().title for p in Photo.objects.is_public()}
    return parent, [gallery.get_absolute_url() for gallery in Gallery.objects.all()]
