"""Model-written and seeded random strings that tokenizers tend to disagree on."""

import random

WRITTEN = [
    "The animal didn't cross the street because it was too tired.",
    "translate English to German: The house is wonderful.",
    "I'M SURE they'll say we've WON'T it's O'Neil's",
    "我喜欢吃洋葱。魑魅魍魉𠮷野家，「引号」！",
    "日本語のカタカナ、ｶﾞｷﾞ and 한국어 문장",
    "Emoji 🙂🙃 👩‍👩‍👧‍👦 👍🏽 🇫🇷 ❤️ 1️⃣",
    "Café naïve Ångström façade œuvre Straße İstanbul ΟΔΟΣ ǅ",
    "cafe\u0301 a\u0323\u0308 \u0301alone",
    "Привет, мир! مرحبا بالعالم שָׁלוֹם नमस्ते दुनिया สวัสดี",
    "ﬁne Ｆｕｌｌ　ｗｉｄｔｈ ½ x² ㎞ ™ …",
    "  two before,  two between and two after  ",
    "tabs\tand\nnewlines\r\n\n\n  indented\n",
    "no\u00a0break\u2009thin\u2028line\u200bzero\ufeffmark\u00adsoft\u180e\u0085next",
    "control\x01\x1c\x7f\ufffd\ue000 end",
    "3.14159 1,000,000 2024-01-02  42   7 ٣٤ ①",
    "def f(x):\n    return x**2  # $5 + 10% <= a_b",
    "https://example.org/a?b=c&d=e#f me@example.org",
    "------- ....... !!!??? ''\"\" ##ing Ġ ▁ <0x41>",
    "Paris is the [MASK] of France. [CLS][SEP] [PAD] [UNK] [mask]",
    "<s>Paris is the <mask> of  <mask>France</s> <pad> <unk>",
    "one<|endoftext|> two <|im_start|>user\nHi<|im_end|>\n",
    "The <extra_id_0> walks in<extra_id_1>the <extra_id_10> park</s> again",
    "x" * 120,
    "antidisestablishmentarianism",
    " ",
    "\n",
    "a",
]

GAPS = ["", " ", " ", " ", "  ", "     ", "\n", "\n\n", " \n ", "\t", "\u3000", "\u00a0"]


def varied_strings(count: int = 240, seed: int = 0) -> list[str]:
    """The written strings, then random mixtures of their words and of slices through them."""
    generator = random.Random(seed)
    words = [word for text in WRITTEN for word in text.split(" ") if 0 < len(word) < 40]

    def fragment() -> str:
        if generator.random() < 0.7:
            return generator.choice(words)
        text = generator.choice(WRITTEN)
        start = generator.randrange(len(text))
        return text[start : start + generator.randint(1, 8)]

    strings = WRITTEN[:count]
    while len(strings) < count:
        parts = [fragment() + generator.choice(GAPS) for _ in range(generator.randint(1, 8))]
        strings.append(generator.choice(GAPS) + "".join(parts))
    return strings
