"""Parts of addresses: China's real divisions down to the village, and made-up streets elsewhere."""

import random
import re
from random import choice

from faker import Faker

from training import resources
from training.resources import is_chinese
from training.sources import OpenText
from training.templates import Maker

_KIND = re.compile("(?<=..)(?:省|市|区|县|镇|乡|街道|社区|村|[壮回]族自治区|维吾尔自治区|自治[区州县])$")
_DOOR = re.compile(r"[\u4e00-\u9fff]{2,}\d+(?:-\d+)?号").fullmatch
_FOREIGN_LOCALES = ("en_GB", "en_AU", "en_CA", "en_IN", "en_US", "de_DE", "fr_FR", "es_ES", "it_IT", "nl_NL")


def short_name(name: str) -> str:
    return _KIND.sub("", name)


class Places:
    def __init__(self, text: OpenText) -> None:
        self._villages = resources.chinese_villages()
        # Most parcels go to cities, whose smallest divisions are called 社区.
        self._urban = [village for village in self._villages if village[4].endswith("社区")]
        venues = text.beijing_venues()
        self._venues = [venue["名称"] for venue in venues if is_chinese(venue["名称"])]
        self._addresses = [address for venue in venues if _DOOR(address := venue["地址"] or "")]
        Faker.seed(0)
        self._foreign = [
            faker.street_address().replace("\n", ", ")
            for faker in map(Faker, _FOREIGN_LOCALES)
            for _ in range(300)
        ]
        american = Faker("en_US")
        self._towns = [american.city() for _ in range(2000)]

    def divisions(self, depth: int) -> str:
        """Province, city, county, town and village down to `depth`, with some left out or shortened."""
        names = choice(self._urban if random.random() < (0.8 if depth < 5 else 0.2) else self._villages)
        first = min(choice([0, 0, 0, 1, 1, 2, 2, 3, 4]), depth - 1)
        kept = [name for name in names[first : depth - 1] if random.random() < 0.88] + [names[depth - 1]]
        if depth == 3 and len(kept) > 1 and random.random() < 0.15:
            kept.pop()
        shortened = choice([0, 0, 0.3, 0.9])
        kept = [short_name(name) if random.random() < shortened else name for name in kept]
        return choice([""] * 20 + [" ", " ", "-"]).join(kept)

    def place_name(self) -> str:
        """A place's name without its kind. Roads and estates are named in the same way."""
        name = short_name(choice(choice([self._urban, self._villages]))[choice([2, 3, 3, 4, 4, 4])])
        return name if len(name) < 5 else self.place_name()

    def makers(self) -> dict[str, Maker]:
        return {
            "区划": lambda: self.divisions(3),
            "区划到镇": lambda: self.divisions(4),
            "区划到村": lambda: self.divisions(5),
            "地名字": self.place_name,
            "单位名": lambda: choice(self._venues),
            "真实地址": lambda: choice(self._addresses),
            "真实门牌": lambda: choice(self._addresses).rpartition("区")[2],
            "FOREIGN_ADDRESS": lambda: choice(self._foreign),
            "US_TOWN": lambda: choice(self._towns),
        }
