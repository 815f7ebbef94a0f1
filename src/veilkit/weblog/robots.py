"""Tell crawlers, scanners, health checks and HTTP libraries from people's browsers."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

import re2
from crawlerdetect.providers import crawlers, exclusions  # type: ignore[import-untyped]

# The library lists what crawls the open web. These are health checks, scripts and hints that it lacks.
_MORE = (
    *("kube-probe", "health.?check", "GoogleHC", "Envoy/HC", "Prometheus", "Blackbox.Exporter", "probe"),
    *("internal dummy connection", "slurp", "scanner", r"\+https?://", "^(HAProxy|Traefik|Datadog)"),
    *("PowerShell/", "^(node$|insomnia/|k6/|Deno/|Bun/|aws-sdk|aws-cli)"),
)
# IIS writes a space as +, and CloudFront as %20 or %2520.
_ENCODED_SPACE = re.compile(r"(?<![ (+])\+|%(?:25)?20")
# A phone's maker may have any name, such as CUBOT.
_PHONE_MODEL = re.compile(r"(?<=Android)([ \d.]*);(?![^)]*(?:compatible|http))[^)]*")
_LOOKAROUND = re.compile(r"\(\?<?[!=]")
_LONGEST_AGENT = 1000
_RE2_BYTES = 1 << 26


@lru_cache(maxsize=1 << 16)
def is_robot(agent: str) -> bool:
    """
    >>> is_robot("curl/8.1.0"), is_robot("Mozilla/5.0 (Linux; Android 11; CUBOT X50) Chrome/110.0")
    (True, False)
    """
    agent = agent[:_LONGEST_AGENT]
    agent = agent if " " in agent else _ENCODED_SPACE.sub(" ", agent)
    rest = _browser_words().sub("", _PHONE_MODEL.sub(r"\1", agent))
    return any(search(rest) for search in _searches())


@cache
def _browser_words() -> re.Pattern[str]:
    return re.compile("|".join(exclusions.data), re.IGNORECASE)


@cache
def _searches() -> list[Callable[[str], object]]:
    """RE2 tries the library's patterns many times as fast as `re`, but cannot run those that look ahead."""
    options = re2.Options()
    options.case_sensitive, options.never_capture, options.max_mem = False, True, _RE2_BYTES
    plain = [pattern for pattern in (*crawlers.data, *_MORE) if not _LOOKAROUND.search(pattern)]
    others = filter(_LOOKAROUND.search, crawlers.data)
    return [re2.compile("|".join(plain), options).search, *(re.compile(one, re.I).search for one in others)]
