"""A site on loopback that can be edited, and can fail in the ways that real ones do."""

from tests.support.webs import HTML, Reply, html, redirect, word

MAINTENANCE = html("Back soon", text="We are down for maintenance.")
# No list of phrases has these, so only their behaviour can give them away.
UNKNOWN_NOTICE = html("Tillfälligt stängt", text="Vi är snart tillbaka.")
PROOF_OF_WORK = html(
    "Making sure you're not a bot!",
    text="Your browser is solving a proof-of-work challenge. <script src='/pow.js'></script>",
)
OUTAGES = {
    "302": lambda path: MAINTENANCE if path == "/down" else redirect("/down", 302),
    "302-unknown": lambda path: UNKNOWN_NOTICE if path == "/down" else redirect("/down", 302),
    "301-unknown": lambda path: UNKNOWN_NOTICE if path == "/down" else redirect("/down"),
    "301-to-501": lambda path: Reply(status=501) if path == "/down" else redirect("/down"),
    "200-unknown": lambda path: UNKNOWN_NOTICE,
    "200-in-the-theme": lambda path: html("Stängt", "/", "/p1", "/p2", text="Snart tillbaka."),
    "200-blank": lambda path: "",
    "200-text": lambda path: Reply("Out of order", headers={"content-type": "text/plain"}),
    "proof-of-work": lambda path: PROOF_OF_WORK,
    "403": lambda path: Reply(status=403),
    "400": lambda path: Reply(status=400),
    "503-challenge": lambda path: Reply(PROOF_OF_WORK, 503, HTML | {"retry-after": "0"}),
    "500": lambda path: Reply(status=500),
}


class ChangingSite:
    """A tree of pages: `/` is page 0, and each links to its children and home."""

    def __init__(self, size, branching=3):
        self.parents = {n: (n - 1) // branching for n in range(1, size)}
        self.versions = dict.fromkeys(range(size), 0)
        self.deleted = set()
        self.outage = None
        self.spares = lambda path: False

    def __call__(self, path):
        if self.outage and path != "/robots.txt" and not self.spares(path):
            return OUTAGES[self.outage](path)
        number = next((n for n in self.versions if self.path(n) == path), None)
        if number is None or number in self.deleted:
            return None
        children = [self.path(n) for n, parent in self.parents.items() if parent == number]
        text = " ".join(word(1000 * number + 20 * self.versions[number] + i) for i in range(20))
        return html(f"About {word(number)}", "/", *children, text=f"<p>{text}</p>")

    @staticmethod
    def path(number):
        return f"/p{number}" if number else "/"

    def add(self, parent):
        number = len(self.versions)
        self.parents[number], self.versions[number] = parent, 0

    def living(self):
        """The paths that a reader can get to."""
        found = [0]
        for number in found:
            found += [n for n, p in self.parents.items() if p == number and n not in self.deleted]
        return {self.path(number) for number in found}
