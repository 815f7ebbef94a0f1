"""Made-up names, organisations, places and words for English text."""

import random
import re
import string
from collections import Counter
from random import choice

from faker import Faker
from pypinyin import lazy_pinyin

from training import resources
from training.chinese import Chinese
from training.examples import Example, mark
from training.templates import Maker, one_of, weighted

TITLES = "Mr.|Mr|Mrs.|Mrs|Ms.|Ms|Miss|Dr.|Dr|Prof.|Professor|Mx.|Rev.|Sir|Judge|Officer"
ALSO_WORDS = "Will|Mark|Bill|Grace|Rose|Hope|Frank|Pat|Sue|Rob|Dawn|Joy|Grant|Max|Ray|Drew|Amber|Chase"
PARTICLES = [
    "van ",
    "van der ",
    "de ",
    "de la ",
    "von ",
    "del ",
    "da ",
    "di ",
    "bin ",
    "al-",
    "El-",
    "O'",
    "St. ",
]
LEGAL_FORMS = (
    "Inc.|Ltd|LLC|LLP|& Sons|Group|Holdings|Bank|Hospital|University|Clinic|Insurance|GmbH|High School"
)
KOREAN = (
    ["Kim", "Lee", "Park", "Choi", "Jung", "Kang", "Yoon", "Han"],
    ["Min", "Ji", "Seo", "Hyun", "Soo", "Young", "Jae", "Eun", "Woo", "Hee", "Sung", "Ho"],
)
VIETNAMESE = (
    ["Nguyen", "Tran", "Le", "Pham", "Hoang", "Vu", "Dang", "Bui"],
    ["Thi", "Van", "Minh", "Anh", "Huong", "Duc", "Thanh", "Linh", "Tuan", "Ngoc"],
)
CANTONESE = (
    ["Chan", "Wong", "Cheung", "Lau", "Ng", "Leung", "Ho", "Tsai", "Hsu", "Yip"],
    ["Ka", "Wai", "Man", "Siu", "Chi", "Ming", "Kwok", "Mei", "Yee", "Hsin"],
)


class English:
    def __init__(self, taught: list[Example], chinese: Chinese) -> None:
        self._chinese = chinese
        wordnet = resources.wordnet()
        self._first = weighted(
            {n: (share + 0.001) ** 0.7 for n, share in resources.census_first_names().items()}
        )
        self._last = weighted(
            {n: (share + 0.0001) ** 0.8 for n, share in resources.census_surnames().items()}
        )
        self._famous = sorted(name for name in wordnet["person"] if name.count(" ") == 1 and name.istitle())
        self._places = sorted(wordnet["place"])
        self._seen = {
            label: sorted(
                {text[a:b] for text, spans in taught for a, b, kind in spans if kind == label and b > a + 2}
            )
            for label in ("ORG", "LOCATION")
        }
        counts = Counter(word for text, _ in taught for word in re.findall(r"\b[a-z]{2,}\b", text))
        first_names = {name.lower() for name in resources.census_first_names()}
        common = {word: count**0.5 for word, count in counts.items() if word in wordnet["common"]}
        self.word = weighted(common)
        # Alone and with a capital, a word such as "bill" or "smith" may well be a name.
        surnames = {name.lower() for name, share in resources.census_surnames().items() if share > 0.008}
        names = first_names | surnames
        self._heading = weighted({w: weight for w, weight in common.items() if w not in names})
        self._foreign = [Faker(locale) for locale in ("de_DE", "fr_FR", "es_ES", "it_IT", "nl_NL", "pl_PL")]

    def parts(self) -> tuple[str, str]:
        if random.random() < 0.6:
            return self._first(), re.sub("^Mc(.)", lambda found: f"Mc{found[1].upper()}", self._last())
        first, last = choice(resources.world_names())
        return choice(first), choice(last)

    def surname(self) -> str:
        return one_of(
            (88, lambda: self.parts()[1]),
            (4, lambda: f"{self.parts()[1]}-{self.parts()[1]}"),
            (3, lambda: choice(PARTICLES) + self.parts()[1]),
            (5, lambda: self._pinyin_parts()[0]),
        )

    def first_name(self) -> str:
        return one_of(
            (93, lambda: self.parts()[0]),
            (5, lambda: self._pinyin_parts()[1]),
            (2, lambda: choice(ALSO_WORDS.split("|"))),
        )

    def full_name(self) -> str:
        (first, last), initial = self.parts(), choice(string.ascii_uppercase)
        return one_of(
            (55, lambda: f"{first} {last}"),
            (13, lambda: f"{first} {self.surname()}"),
            (5, lambda: f"{first} {initial}{choice(['.', '.', ''])} {last}"),
            (4, lambda: f"{first} {choice(self.parts())} {last}"),
            (3, lambda: f"{initial}. {choice(['', '', first[0] + '. '])}{last}"),
            (2, lambda: f"{first} {initial}"),
            (1, lambda: f"{first}-{self.parts()[0]} {last}"),
            (6, lambda: choice(self._famous)),
            (8, self.pinyin),
            (3, self._east_asian),
        )

    def with_initials(self) -> str:
        initials = "".join(
            f"{letter}." for letter in random.choices(string.ascii_uppercase, k=choice([1, 1, 2]))
        )
        return initials + choice([" ", " ", ""]) + self.surname()

    def any_name(self) -> str:
        return one_of((55, self.full_name), (37, self.first_name), (8, self.surname))

    def pinyin(self) -> str:
        surname, given = self._pinyin_parts()
        return choice(
            [f"{surname} {given}"] * 4 + [f"{given} {surname}"] * 3 + [f"{surname.upper()} {given}"]
        )

    def _pinyin_parts(self) -> tuple[str, str]:
        given = choice(["", "", "", "", "", "-", " "]).join(lazy_pinyin(self._chinese.given_name()))
        return "".join(lazy_pinyin(self._chinese.surname())).title(), given.title()

    def _east_asian(self) -> str:
        surnames, syllables = choice([KOREAN, VIETNAMESE, CANTONESE])
        first, second = random.sample(syllables, 2)
        given = choice([f"{first} {second}", f"{first}-{second.lower()}"])
        return choice([f"{choice(surnames)} {given}", f"{given} {choice(surnames)}"])

    def organisation(self) -> str:
        stem = choice([self._last(), self.heading(), self.place()])
        return choice([choice(self._seen["ORG"]), f"{stem} {choice(LEGAL_FORMS.split('|'))}"])

    def place(self) -> str:
        return one_of(
            (6, lambda: choice(self._places)),
            (5, lambda: choice(self._seen["LOCATION"])),
            (1, lambda: "".join(lazy_pinyin(self._chinese.place()[:2])).title()),
        )

    def heading(self, most_words: int = 2) -> str:
        return " ".join(self._heading().title() for _ in range(random.randint(1, most_words)))

    def coined_word(self) -> str:
        """Like a package's or a variable's name. A word that the lexicon lacks need not be a person."""
        return "".join(self.word()[: random.randint(3, 7)] for _ in range(2))

    def makers(self) -> dict[str, Maker]:
        def digits(count: int) -> Maker:
            return lambda: "0" * count

        return {
            "P": lambda: mark("PERSON", self.any_name()),
            "N": lambda: mark("PERSON", self.full_name()),
            "F": lambda: mark("PERSON", self.first_name()),
            "S": lambda: mark("PERSON", self.surname()),
            "PINYIN": lambda: mark("PERSON", self.pinyin()),
            "TITLED": lambda: (
                f"{choice(TITLES.split('|'))} {mark('PERSON', choice([self.surname, self.full_name])())}"
            ),
            "LAST_FIRST": lambda: mark("PERSON", f"{self.surname()}, {self.first_name()}"),
            "SHORT_NAME": lambda: (
                mark("PERSON", f"{self.first_name()} {choice(string.ascii_uppercase)}") + "."
            ),
            "INITIAL_NAME": lambda: mark("PERSON", self.with_initials()),
            "BARE_FIRST": self._first,
            "BARE_SURNAME": self._last,
            "BARE_PLACE": self.place,
            "PLAIN_NAME": lambda: mark("UNSURE", self.full_name()),
            "PLAIN_SURNAME": lambda: mark("LOCATION", choice([self._last, self._last, self.heading])()),
            "O": lambda: mark("ORG", self.organisation()),
            "L": lambda: mark("LOCATION", self.place()),
            "WORD": self.word,
            "FOREIGN_WORDS": lambda: " ".join(choice(self._foreign).words(random.randint(1, 5))),
            "CAPITAL_WORD": lambda: self.heading(1),
            "UPPER_WORD": lambda: self.heading(1).upper(),
            "TITLE_WORDS": lambda: self.heading(4),
            "CAMEL": lambda: choice([str.title, str.lower])(self.word()) + self.heading().replace(" ", ""),
            "COINED": self.coined_word,
            "COINED_NAME": lambda: self.coined_word().title(),
            "ACRONYM": lambda: "".join(self.word()[0] for _ in range(random.randint(2, 5))).upper(),
            "GIBBERISH": lambda: "".join(
                random.choices(
                    choice([string.ascii_letters, string.ascii_lowercase, "abcdef"]), k=random.randint(2, 12)
                )
            ),
            "D2": lambda: choice(["0", "00", "00"]),
            "D3": digits(3),
            "D4": digits(4),
        }
