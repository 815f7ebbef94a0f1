"""Which spelling of tag a small language model keeps best, and how many of its echoes come back.

    python benchmarks/conversation_tags.py [--model NAME] [--replies FILE]

It needs the `huggingface` extra. With --replies, the model's replies are kept in FILE and used again.
"""

import argparse
import json
import re
from itertools import product
from pathlib import Path

from faker import Faker

from veilkit import Veil

SPELLINGS = ("<{}>", "[{}]", "{{{}}}", "{}")
TASKS = ("Rewrite this politely:", "Fix the grammar:", "Make this formal:", "Reply to this:", "Shorten this:")
MESSAGES = (
    "tell {name} to call me on {phone}",
    "my name is {name}, send the invoice to {email}",
    "{name} can't log in from {ip} since Monday",
    "ask {name} whether {other} has paid",
    "refund card {card} and write to {email}",
    "my phone is {phone}, not {other_phone}",
    "Dr. {name} moved the visit of Mrs. {other}",
    "block {ip} and warn {email}",
    "ship the order to {name}, phone {phone}",
    "{email} bounced, so try {phone}",
)
NEW_TOKENS, BATCH = 32, 50


def conversations(veil):
    """100 messages with invented details, each masked in a conversation of its own."""
    fake = Faker("en_US")
    fake.seed_instance(0)
    for task, message, is_later_turn in product(TASKS, MESSAGES, range(2)):
        names = {key: f"{fake.first_name()} {fake.last_name()}" for key in ("name", "other")}
        phones = {key: fake.numerify("(415) 7##-####") for key in ("phone", "other_phone")}
        others = {
            "email": fake.free_email(),
            "ip": fake.ipv4_public(),
            "card": fake.credit_card_number("visa16"),
        }
        chat = veil.conversation()
        # The second of each pair comes in a later turn, so that its tags have other numbers.
        if is_later_turn:
            chat.mask(f"Dr. {fake.first_name()} {fake.last_name()}, {fake.free_email()}, (212) 736-5000")
        yield chat, task, chat.mask(message.format(**names, **phones, **others))


def replies_of(model_name, prompts):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model_name, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(model_name, dtype=torch.float32)
    for start in range(0, len(prompts), BATCH):
        chats = [
            [{"role": "system", "content": "You edit messages."}, {"role": "user", "content": prompt}]
            for prompt in prompts[start : start + BATCH]
        ]
        inputs = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
        )
        outputs = model.generate(**inputs, max_new_tokens=NEW_TOKENS, do_sample=False)
        yield from tokenizer.batch_decode(
            outputs[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--replies", type=Path)
    args = parser.parse_args()
    cases = list(conversations(Veil()))
    saved = json.loads(args.replies.read_text()) if args.replies and args.replies.exists() else {}
    print("| Spelling | Tags sent | Echoed | Echoed exactly | Restored |\n|---|---|---|---|---|")
    for spelling in SPELLINGS:
        respelled = spelling.format(r"\1")
        prompts = [f"{task}\n{re.sub('<(.+?)>', respelled, masked)}" for _, task, masked in cases]
        if new := [prompt for prompt in dict.fromkeys(prompts) if prompt not in saved]:
            saved.update(zip(new, replies_of(args.model, new), strict=True))
        if args.replies:
            args.replies.write_text(json.dumps(saved, indent=1))
        sent = echoed = exact = restored = 0
        for (chat, _, masked), prompt in zip(cases, prompts, strict=True):
            for tag in set(re.findall("<(.+?)>", masked)):
                # An echo is the tag's words and number in any case, with anything but letters between them.
                echo = re.compile(r"(?i)(?<![a-z])" + r"[\W_]{0,3}".join(tag.split("_")) + r"(?!\d)")
                sent += 1
                if echo.search(saved[prompt]):
                    echoed += 1
                    exact += spelling.format(tag) in saved[prompt]
                    restored += not echo.search(chat.unmask(saved[prompt]))
        print(f"| `{spelling.format('PERSON_1')}` | {sent} | {echoed} | {exact} | {restored} |", flush=True)


if __name__ == "__main__":
    main()
