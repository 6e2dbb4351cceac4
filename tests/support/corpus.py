"""Many small sites on a few subjects, which cite each other."""

from random import Random

from tests.support.prose import links, prose

SUBJECTS = {
    "Dental Care": "Our dentists treat teeth and gums. New patients get a check-up and fillings.",
    "Rugby Club": "The rugby team won the league match. Players train with the coach for the cup.",
    "Bakery Notes": "Recipes for bread and cakes: mix the flour, butter and sugar, then bake.",
    "Code Works": "Our software runs on Linux servers, with a database and a programming API.",
}


def home_of(number):
    return f"http://site{number}.test/"


def small_site(number, cites=(), footer=(), pages=3, home=None):
    name, subject = list(SUBJECTS.items())[number % len(SUBJECTS)]
    name, home = f"{name} {number}", home or home_of(number)
    urls = [home, *(f"{home}page{n}" for n in range(1, pages))]
    web = {}
    for n, url in enumerate(urls):
        cited = links(dict.fromkeys(cites, "a friend")) if n == 1 else ""
        onward = links({u: f"Page {u[-2:]}" for u in urls[3:]}) if n == 0 else ""
        web[url] = (
            f"<html><head><title>{f'Part {n} | ' if n else ''}{name}</title></head><body>"
            f"<nav>{links(dict.fromkeys(urls[:3], 'Menu'))}</nav><main><h1>{name}, part {n}</h1>"
            f"<p>{subject} {prose(50 * number + n, 20)} {cited}</p>{onward}</main>"
            f"<footer>{name} {links(dict.fromkeys(footer, 'Hosted by'))}</footer></body></html>"
        )
    return web


def corpus(size, pages=3):
    """The first sites are cited most. One site that is not in it is cited by every third."""
    rng, web = Random(size), {}
    for number in range(size):
        cited = {home_of(int(size * rng.random() ** 3)) for _ in range(2)} | {
            home_of((number + 1) % size)
        }
        cited |= {"https://outside.test/report"} if number % 3 == 0 else set()
        web |= small_site(number, sorted(cited), [home_of(0)] * (number % 4 == 2), pages)
    return web
