"""An invented application log in Chinese and English, full of numbers that are not personal."""

import random
import uuid
from collections.abc import Iterator

from veilkit.core.checksums import luhn_digit
from veilkit.entities.countries.china import cn_id_digit

SERVICES = ["order-service", "gateway", "payment", "search", "inventory", "notify"]
LEVELS = ["INFO", "INFO", "INFO", "DEBUG", "WARN", "ERROR"]


def lines(share_with_values: float, seed: int = 0) -> Iterator[str]:
    rng = random.Random(seed)
    while True:
        time = f"2026-{rng.randint(1, 12):02}-{rng.randint(1, 28):02} " + ":".join(
            f"{rng.randrange(limit):02}" for limit in (24, 60, 60)
        )
        message = _personal(rng) if rng.random() < share_with_values else _harmless(rng)
        source = f"[{rng.choice(SERVICES)}] [exec-{rng.randint(1, 64)}]"
        yield f"{time}.{rng.randrange(1000):03} {rng.choice(LEVELS)} {source} {message}\n"


def text(size: int, share_with_values: float = 0.1, seed: int = 0) -> str:
    """Whole lines, to about `size` bytes."""
    kept = []
    for line in lines(share_with_values, seed):
        kept.append(line)
        size -= len(line.encode())
        if size <= 0:
            break
    return "".join(kept)


def _digits(rng: random.Random, count: int) -> str:
    return f"{rng.randrange(10**count):0{count}}"


def _harmless(rng: random.Random) -> str:
    n, ms = rng.randint(1, 99999), rng.randint(1, 3000)
    return rng.choice(
        [
            f"GET /api/v2/items/{n}?page={n % 40}&sort=price status=200 bytes={n * 7} cost={ms}ms",
            f"request finished trace_id={uuid.UUID(int=rng.getrandbits(128))} cost={ms}ms",
            f"订单创建成功，订单号2026{_digits(rng, 14)}，金额{n / 100:.2f}元，耗时{ms}毫秒",
            f"cache miss key=item:{n}:v3 ts=17{_digits(rng, 11)} retry={n % 3}",
            f"库存同步完成，共处理{n}条记录，失败0条，批次{rng.getrandbits(64):016x}",
            f"connection pool stats active={n % 50} idle={n % 20} waiting=0 version=4.17.{n % 30}",
            f"user {n} viewed the checkout page; the payment form was shown in {ms} ms",
            f"slow query took {ms}ms: SELECT id, name FROM products WHERE category_id = {n}",
        ]
    )


def _personal(rng: random.Random) -> str:
    mobile = f"1{rng.choice('35789')}{_digits(rng, 9)}"
    email = f"{rng.choice(['ana', 'lin.yao', 'tom_b'])}{rng.randint(1, 9999)}@fernway.org"
    resident = (
        f"330106{rng.randint(1950, 2005)}{rng.randint(1, 12):02}{rng.randint(1, 28):02}{_digits(rng, 3)}"
    )
    card = f"4{_digits(rng, 14)}"
    ip = ".".join(str(rng.randint(1, 223)) for _ in range(4))
    return rng.choice(
        [
            f"短信已发送至{mobile}，模板SMS_{_digits(rng, 4)}，耗时{rng.randint(1, 900)}毫秒",
            f"profile updated phone={mobile} source=app cost={rng.randint(1, 900)}ms",
            f"sent the receipt to {email} through the second relay",
            f"实名认证通过，身份证号{resident}{cn_id_digit(resident)}，渠道=小程序",
            f"charge declined for {card}{luhn_digit(card)} code=51 attempt=2",
            f"login failed from {ip} after 3 attempts, locking for 15 minutes",
            f"customer asked for a callback at ({rng.randint(201, 989)}) 555-01{_digits(rng, 2)} tomorrow",
        ]
    )
