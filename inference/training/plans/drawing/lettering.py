"""The words that plans carry, and their pixels."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from training.plans.chance import Chance
from training.plans.plan import Use

FONT_FOLDER = Path("/usr/share/fonts")
FONT_FAMILIES = ("DejaVu", "Liberation", "NimbusSans", "URWGothic", "Z003")
FANCY_FONTS = ("Italic", "Oblique", "Bold", "Mono")
# Stands for Pillow's own font, which every machine has.
BUILT_IN_FONT = ""

NAMES = {
    Use.CORRIDOR: "Corridor,Hall,Lobby,Entry,Dégagement,Entrée,Palier,Flur,Gang,ET,Aula,Pasillo,Коридор",
    Use.LIVING: "Living room,Living,Dining,Lounge,Séjour,Salon,Repas,Wohnen,OH,Stue,Sala,Гостиная",
    Use.KITCHEN: "Kitchen,Pantry,Cuisine,Küche,K,Keittiö,Køkken,Cocina,Кухня",
    Use.BEDROOM: "Bedroom,Bed 2,Guest,Chambre,Chambre 1,Zimmer,Schlafen,MH,H,Dormitorio,Спальня",
    Use.BATHROOM: "Bath,Bathroom,Shower,Bains,Douche,Bad,KPH,PH,Baño",
    Use.TOILET: "WC,W.C.,Toilet,Women,Men,Aseo",
    Use.SAUNA: "Sauna,S",
    Use.STORE: "Store,Storage,Utility,Elec.,Jan.,Closet,Cellier,Lingerie,Abst.,VH,Var.,Depot",
    Use.GARAGE: "Garage,Garage,Garage,Garages,Autotalli,Garaje",
    Use.OFFICE: "Office,Lab,Reception,Bureau,Büro,Kontor,Toimisto,Oficina,Кабинет",
    Use.MEETING: "Meeting,Conference,Canteen,Réunion,Besprechung,Møde",
    Use.CLASSROOM: "Classroom,Seminar,Lecture,Classe,Klasse,Auditorium",
    Use.WARD: "Ward,Patient,Exam,Treatment,Station",
    Use.STAIR: "Stair,Stairs,Escalier,Treppe,Trappe,Up,Dn",
    Use.LIFT: "Lift,Elev.,Elevator,Asc.,Aufzug,Hissi",
    Use.SHAFT: "Shaft,Duct,Riser,Gaine",
    Use.ATRIUM: "Open to below,Open to below,Void,Atrium,Vide,Luftraum",
    Use.COURTYARD: "Courtyard,Patio,Garden,Hof,Cour",
    Use.LIGHT_WELL: "Light well,Patio,Lichthof,Courette,Roof",
    Use.TERRACE: "Terrace,Balcony,Porch,Deck,Terrasse,Porche,Balkon,Parveke,Terassi",
}
CUPBOARD_NAMES = ("P.", "Pl.", "PL.", "Placard", "PLACARD", "CL", "Closet", "Robe", "Cpd", "SK")
TITLES = ("Ground floor plan", "Level 2", "Scale 1:100", "Plan du rez-de-chaussée", "Grundriss", "Legend")


def room_name(chance: Chance, use: Use | None = None) -> str:
    return chance.choice(NAMES[use or chance.choice(list(Use))].split(","))


def length(chance: Chance) -> str:
    metres = chance.uniform(0.3, 12)
    feet = f"{metres * 3:.0f}'-{chance.randint(0, 11)}\""
    return chance.pick(f"{metres:.2f}", f"{metres * 100:.0f}", f"{metres * 1000:.0f}", feet)


def tag(chance: Chance) -> str:
    return chance.choice("ABCDEFHILT123456789")


def note(chance: Chance) -> str:
    return chance.pick(room_name(chance), length(chance), chance.choice(TITLES), f"{length(chance)} m²")


@cache
def fonts() -> list[str]:
    """More fonts give more varied plans, and none is needed."""
    found = (path for path in FONT_FOLDER.rglob("*.[ot]tf") if path.name.startswith(FONT_FAMILIES))
    paths = sorted(str(path) for path in found if "Math" not in path.name)
    # Most plans are lettered in an upright sans serif, so those count several times.
    plain = [path for path in paths if "Sans" in path and not any(word in path for word in FANCY_FONTS)]
    return [BUILT_IN_FONT, *paths, *plain * 6]


@lru_cache(512)
def _font(name: str, size_px: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if name == BUILT_IN_FONT:
        return ImageFont.load_default(size_px)
    return ImageFont.truetype(name, size_px, layout_engine=ImageFont.Layout.BASIC)


def glyphs(words: str, font: str, size_px: int) -> NDArray[np.uint8]:
    """How much ink covers each pixel of a line of text."""
    face = _font(font, size_px)
    image = Image.new("L", (int(face.getlength(words)) + 4, int(size_px * 1.3) + 2))
    ImageDraw.Draw(image).text((2, 1), words, 255, face)
    return np.asarray(image)
