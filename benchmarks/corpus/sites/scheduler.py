"""django-scheduler 0.12.0, a calendar in Portuguese: its `Event` table. Its days, weeks, months
and years go on without end."""

from datetime import UTC, datetime, timedelta

from benchmarks.corpus.material import articles
from benchmarks.corpus.workshop import Site

PORT = 18607
_ROUTES = """path("", TemplateView.as_view(template_name="home.html")),
    path("admin/", admin.site.urls),
    path("agenda/", include("schedule.urls")),"""
_HOME = """{% extends "base.html" %}{% block head_title %}Centro do Porto{% endblock %}
{% block body %}<h1>Centro do Porto</h1><p>Cursos e palestras sobre administração de sistemas.</p>
<p><a href="/agenda/calendar/month/cursos/">Este mês</a>
<a href="/agenda/calendar/year/cursos/">Este ano</a> <a href="/agenda/">Agenda</a></p>
{% endblock %}"""
# The templates that it ships have no title, and do not link to an event.
_BASE = """{% extends "base.html" %}
{% block head_title %}{{ event.title|default:"Agenda" }} | Centro do Porto{% endblock %}"""
_DAY = """{% for occurrence in day.get_occurrences %}<div class="eventcell">
{{ occurrence.start|time }}
<a href="{{ occurrence.event.get_absolute_url }}">{{ occurrence.title }}</a>
</div>{% endfor %}"""


def build(workshop):
    workshop.pip("django-scheduler==0.12.0", "django==5.2.20")
    workshop.write("templates/home.html", _HOME)
    workshop.write("templates/base.html", _BASE)
    workshop.write("templates/schedule/_day_cell_big.html", _DAY)
    server = workshop.django(["schedule"], _ROUTES, "pt-br")
    # The calendar opens at today, so the events lie around it.
    first = datetime.now(UTC).replace(hour=14, minute=0, second=0, microsecond=0) - timedelta(90)
    rows = [
        (a.title, " ".join(a.paragraphs[:2]), first + timedelta(3 * a.number))
        for a in articles("pt-BR", 56)
    ]
    return Site(server, workshop.call(_fill, rows))


def _fill(rows):
    from datetime import datetime, timedelta

    from schedule.models import Calendar, Event, Rule

    calendar = Calendar.objects.create(name="Cursos", slug="cursos")
    weekly = Rule.objects.create(name="Semanal", frequency="WEEKLY")
    for number, (title, text, day) in enumerate(rows):
        start = datetime.fromisoformat(day)
        fields = {"start": start, "end": start + timedelta(hours=2), "calendar": calendar}
        if number % 10 == 0:
            fields |= {"rule": weekly, "end_recurring_period": start + timedelta(weeks=6)}
        Event.objects.create(title=title, description=text, **fields)
    return [event.get_absolute_url() for event in Event.objects.order_by("id")]
