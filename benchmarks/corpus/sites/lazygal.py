"""lazygal 0.10.5, a static gallery in French: a page for each source photo. Each comes in two
sizes, of which either may stand for it. Albums are listings."""

from benchmarks.corpus.material import picture
from benchmarks.corpus.workshop import Site

PORT = 18609
DEBIAN = ["lazygal=0.10.5*"]
_ALBUMS = {
    "2022/bretagne": "Bretagne",
    "2022/vendanges": "Les vendanges",
    "2023/alpes": "Les Alpes",
    "2023/regates": "Les régates",
    "atelier": "À l'atelier",
}


def build(workshop):
    parent = {}
    for album, title in _ALBUMS.items():
        workshop.write(f"photos/{album}/album_description", f'Album name "{title}"\n')
        for number in range(len(parent), len(parent) + 9):
            picture(workshop.folder / f"photos/{album}/dsc_{1200 + number}.jpg", number)
            parent[f"/{album}/dsc_{1200 + number}.html"] = title
    workshop.write("photos/album_description", 'Album name "Photos du club"\n')
    sizes = "--image-size=small=400x300,medium=640x480"
    workshop.run("lazygal", sizes, "--output-directory=site", "photos", LANGUAGE="fr")
    same = {path.replace(".html", "_medium.html"): path for path in parent}
    same |= dict.fromkeys(["/index.html", "/index_medium.html"], "/")
    return Site(workshop.static("site"), list(parent), same=same, parent=parent)
