"""Cartridge 1.3.4 on Mezzanine, a shop in Spanish with a blog: its published products, posts and
text pages. Categories are listings."""

from benchmarks.corpus.material import CORNERSTONES, articles, picture
from benchmarks.corpus.workshop import Site

PORT = 18606
DEBIAN = ["locales"]
_APPS = ["mezzanine." + app for app in ("boot", "conf", "core", "generic", "pages")]
_APPS += ["cartridge.shop", "mezzanine.blog", "mezzanine.forms", "mezzanine.galleries"]
_APPS += ["mezzanine.accounts", "django.contrib.redirects", "django.contrib.sitemaps"]
_ROUTES = """path("admin/", include(admin.site.urls)),
    path("tienda/", include("cartridge.shop.urls")),
    path("", TemplateView.as_view(template_name="index.html"), name="home"),
    path("", include("mezzanine.urls")),"""
_SETTINGS = """
    import os
    from mezzanine.utils.conf import set_dynamic_settings
    PROJECT_ROOT, DEBUG, LANGUAGES = os.getcwd(), False, [("es", "Español")]
    USE_I18N = True
    MEDIA_ROOT, LOGIN_URL = os.path.abspath("media"), "/accounts/login/"
    SITE_TITLE, SITE_TAGLINE, BLOG_SLUG = "Libros del Puerto", "Guías impresas", "noticias"
    SHOP_CURRENCY_LOCALE, PACKAGE_NAME_FILEBROWSER = "es_ES.UTF-8", "filebrowser_safe"
    PACKAGE_NAME_GRAPPELLI, USE_MODELTRANSLATION = "grappelli_safe", False
    OPTIONAL_APPS = (PACKAGE_NAME_FILEBROWSER, PACKAGE_NAME_GRAPPELLI)
    AUTHENTICATION_BACKENDS = ("mezzanine.core.auth_backends.MezzanineBackend",)
    MIDDLEWARE += [
        "mezzanine.core.request.CurrentRequestMiddleware",
        "cartridge.shop.middleware.ShopMiddleware",
        "mezzanine.pages.middleware.PageMiddleware",
    ]
    TEMPLATES[0]["OPTIONS"]["context_processors"] += [
        "mezzanine.conf.context_processors.settings", "mezzanine.pages.context_processors.page"]
    os.environ["LOCPATH"] = PROJECT_ROOT
    set_dynamic_settings(globals())
"""


def build(workshop):
    workshop.pip("cartridge==1.3.4", "mezzanine==6.1.1", "django==4.2.30", "setuptools<80")
    workshop.run("localedef", "-i", "es_ES", "-f", "UTF-8", "./es_ES.UTF-8")
    server = workshop.django(_APPS, _ROUTES, "es", _SETTINGS)
    written = articles("es-ES", 84)
    rows = []
    for article in written:
        picture(workshop.folder / f"media/product/{article.number}.jpg", article.number)
        if article.number <= 64:  # A product has a line or two, where a post has its full text.
            article.paragraphs = [article.paragraphs[0][: 90 + 40 * (article.number % 7)]]
        html = article.html(lambda cited: f"/tienda/product/articulo-{cited.number}/")
        rows.append((article.number, article.title, article.chapter, html, article.date))
    content, parent = workshop.call(_fill, (workshop.origin.removeprefix("http://"), rows))
    return Site(server, content, cornerstones=content[:CORNERSTONES], parent=parent)


def _fill(given):
    from cartridge.shop.models import Category, Product
    from django.contrib.auth.models import User
    from django.contrib.sites.models import Site
    from mezzanine.blog.models import BlogCategory, BlogPost
    from mezzanine.pages.models import RichTextPage

    host, rows = given
    Site.objects.update(domain=host)
    shop, user = Category.objects.create(title="Catálogo"), User.objects.create(username="editor1")
    RichTextPage.objects.create(title="Noticias", slug="noticias")
    for number, title, chapter, html, date in rows:
        fields = {"title": title, "content": html, "publish_date": date}
        if number <= 64:
            product = Product.objects.create(slug=f"articulo-{number}", available=True, **fields)
            category, _ = Category.objects.get_or_create(title=chapter, parent=shop)
            product.categories.add(category, shop)
            image = product.images.create(file=f"product/{number}.jpg")
            product.variations.create(unit_price=5 + number % 23, default=True, image=image)
            product.copy_default_variation()
            product.related_products.add(*category.products.exclude(id=product.id)[:3])
        elif number <= 80:
            post = BlogPost.objects.create(user=user, **fields)
            post.categories.add(BlogCategory.objects.get_or_create(title=chapter)[0])
        else:
            RichTextPage.objects.create(**fields)
    products = list(Product.objects.published().order_by("id"))
    pages = [*BlogPost.objects.published(), *RichTextPage.objects.exclude(slug="noticias")]
    parent = {p.get_absolute_url(): p.categories.get(parent=shop).title for p in products}
    return [page.get_absolute_url() for page in [*products, *pages]], parent
