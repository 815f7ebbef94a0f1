"""Made-up names, organisations, places and words for Chinese text."""

import random
from collections import Counter
from itertools import pairwise
from random import choice

from training import resources
from training.examples import mark
from training.resources import is_chinese
from training.templates import Maker, one_of, weighted

PROPER_TAGS = {"nr", "nrt", "nrfg", "ns", "nt", "nz", "j", "zg", "x"}
# They end place names and titles that jieba takes for people.
NOT_IN_GIVEN_NAMES = "镇村乡县庄寺祠阁传氏家老王帝公侯某"


def by_rank(words: list[str], flatness: int) -> Maker:
    return weighted({word: 1 / (rank + flatness) for rank, word in enumerate(words)})


class Chinese:
    def __init__(self, historical: list[str]) -> None:
        self._parts, jieba, cedict = (
            resources.chinese_name_parts(),
            resources.jieba_words(),
            resources.cedict(),
        )
        surnames = set(self._parts["surnames"])
        self._surname, self._given = by_rank(self._parts["surnames"], 4), by_rank(self._parts["given"], 50)
        self._common = {
            word: count
            for word, (count, tag) in jieba.items()
            if (len(word) > 1 and word in cedict["common"]) or (tag not in PROPER_TAGS and count > 30)
            if word not in cedict["person"] and word not in cedict["place"]
        }
        self.word = weighted({word: count**0.75 for word, count in self._common.items()})
        # The words most easily taken for names.
        self.tricky_word = weighted(
            {
                word: count**0.4
                for word, count in self._common.items()
                if len(word) > 1
                and word in cedict["common"]
                and (word[0] in surnames or "nr" in jieba[word][1])
            }
        )
        self._by_tag = {
            tag: weighted({w: count**0.7 for w, count in self._common.items() if jieba[w][1] == tag})
            for tag in "nvd"
        }

        # jieba's tags are rough: keep the names whose characters are usual in names.
        tagged = [w for w, (_, tag) in jieba.items() if tag in ("nr", "nrfg") and w not in self._common]
        triples = [word for word in tagged if len(word) == 3 and word[0] in self._parts["surnames"][:250]]
        in_names = Counter(character for word in triples for character in word[1:])
        anywhere = Counter(character for word in jieba for character in word)
        usual = {c for c, count in in_names.items() if count > max(2, 0.17 * anywhere[c])}
        usual = usual.union(self._parts["given"]).difference(NOT_IN_GIVEN_NAMES)
        self._attested = [word for word in triples if set(word[1:]) <= usual and word not in cedict["place"]]
        people = sorted(word for word in cedict["person"] if len(word) > 1 and word not in cedict["common"])
        self._famous = [word for word in people if len(word) < 5 and is_chinese(word)]
        self._famous += [name for name in historical if len(name) == 3 and name[0] in surnames]
        # Parents also choose characters that are on no list.
        self._unusual = [c for c, count in in_names.items() if count > 3 and c not in NOT_IN_GIVEN_NAMES]

        foreign = [part for name in people if "·" in name for part in name.split("·") if is_chinese(part)]
        sounds = {character for character, count in Counter("".join(foreign)).items() if count > 1}
        guessed = [
            word for word, (_, tag) in jieba.items() if tag in ("nr", "nrt") and len(word) > 2
        ] + people
        self._foreign = foreign + self._parts["western"] * 3
        self._foreign += [word for word in guessed if set(word) <= sounds and word not in cedict["place"]]
        self._follows: dict[str, list[str]] = {}
        for name in self._foreign:
            for before, after in pairwise(f"^{name}$"):
                self._follows.setdefault(before, []).append(after)

        places = sorted(
            word for word in cedict["place"] - cedict["common"] if len(word) > 1 and is_chinese(word)
        )
        self._place = weighted({word: jieba.get(word, (2,))[0] ** 0.5 for word in places})
        self._bodies = [word for word, (_, tag) in jieba.items() if tag == "nt" and len(word) > 4]

    def surname(self) -> str:
        return choice(self._parts["compound_surnames"]) if random.random() < 0.025 else self._surname()

    def given_name(self) -> str:
        return one_of(
            (22, self._given),
            (6, lambda: choice(self._attested)[2]),
            (45, lambda: self._given() + self._given()),
            (3, lambda: self._given() * 2),
            (5, lambda: "".join(random.sample([self._given(), choice(self._unusual)], 2))),
            (24, lambda: choice(self._attested)[1:]),
        )

    def full_name(self) -> str:
        name = one_of(
            (80, lambda: self.surname() + self.given_name()),
            (0.7, lambda: f"{self._surname()} {self._given()}"),
            (9, lambda: choice(self._attested)),
            (8, lambda: choice(self._famous)),
            (1.5, lambda: choice(["", "·", "·"]).join(random.sample(self._parts["minority"], 2))),
            (1.5, lambda: choice(self._parts["japanese_surnames"]) + choice(self._parts["japanese_given"])),
            (2, self.foreign_name),
        )
        return name if self._common.get(name, 0) < 1000 else self.full_name()

    def foreign_name(self) -> str:
        parts = [
            choice([self._invented(), choice(self._foreign)]) for _ in range(choice([1, 1, 1, 1, 2, 2, 2, 3]))
        ]
        if len(parts) > 1 and random.random() < 0.25:
            parts[0] = choice([choice(self._unusual) + parts[0][1:], parts[0][:-1] + choice(self._unusual)])
        if len(parts) == 3 and random.random() < 0.5:
            parts[1] = choice("ABCDEFGHJKLMRSW")
        return choice("·········.-").join(parts)

    def _invented(self) -> str:
        name = "^"
        while name[-1] != "$":
            name += choice(self._follows[name[-1]])
        return name[1:-1] if 4 <= len(name) <= 8 else self._invented()

    def person(self) -> str:
        """A marked name, in any of the ways in which people are addressed.

        A courtesy makes one name with a surname (王先生); a job title stays outside it (王经理).
        """
        return one_of(
            (70, lambda: mark("PERSON", self.full_name())),
            (6, lambda: mark("PERSON", self.surname() + choice(self._parts["courtesies"]))),
            (7, lambda: mark("PERSON", self.surname()) + choice(self._parts["job_titles"])),
            (
                4,
                lambda: (
                    mark("PERSON", self.full_name())
                    + choice([*self._parts["job_titles"], "先生", "女士", "同志"])
                ),
            ),
            (4, lambda: mark("PERSON", choice("小小老") + self._surname())),
            (1, lambda: mark("PERSON", choice("小阿") + self._given())),
            (4, self._given_alone),
            (4, lambda: mark("PERSON", self.foreign_name())),
        )

    def _given_alone(self) -> str:
        name = self.given_name()
        return mark("PERSON", name) if len(name) == 2 and name not in self._common else self._given_alone()

    def place(self) -> str:
        return one_of(
            (9, self._place), (1, lambda: self._brand() + choice(["村", "镇", "乡", "路", "山", "家村"]))
        )

    def organisation(self) -> str:
        trade, form = choice(self._parts["trades"]), choice(["有限公司", "股份有限公司"])
        return one_of(
            (3, lambda: choice(self._bodies)),
            (3, lambda: self._place() + choice(self._parts["bodies"])),
            (2, lambda: self._place() + self._brand() + trade + form),
            (2, lambda: self._brand() + choice([trade, trade, "集团", "公司", "证券", "银行", "酒店"])),
            (1, lambda: choice(self._foreign) + choice(["公司", "大学", "集团", "队", "银行"])),
        )

    def _brand(self) -> str:
        return self._given() + self._given()

    def word_salad(self) -> str:
        """Words in no order: they show the tagger every ordinary word, and names beside any word."""
        makers = [
            (74, self.word),
            (9, self.tricky_word),
            (6, lambda: choice("，，，。、")),
            (4, lambda: mark("PERSON", self.full_name())),
            (1, self.person),
            (1, lambda: mark("PERSON", self.foreign_name())),
            (2, lambda: mark("LOCATION", self._place())),
            (0.5, lambda: mark("ORG", self.organisation())),
        ]
        return "".join(one_of(*makers) for _ in range(random.randint(1, 16)))

    def makers(self) -> dict[str, Maker]:
        return {
            "人": self.person,
            "名": lambda: mark("PERSON", self.full_name()),
            "姓": lambda: mark("PERSON", self.surname()),
            "单名": lambda: mark("PERSON", self._brand()),
            "某": lambda: mark("PERSON", self.surname() + choice(["某", "某", "某某", "某" + self._given()])),
            "译名": lambda: mark("PERSON", self.foreign_name()),
            "地": lambda: mark("LOCATION", self.place()),
            "裸姓": self._surname,
            "字号": self._brand,
            "机构": lambda: mark("ORG", self.organisation()),
            "词": lambda: one_of((9, self.word), (1, self.tricky_word)),
            "疏排": lambda: " ".join("".join(self._by_tag["n"]() for _ in range(random.randint(1, 3)))),
            "易混词": self.tricky_word,
            "名词": self._by_tag["n"],
            "动词": self._by_tag["v"],
            "副词": self._by_tag["d"],
        }
