"""Text normalisation and WordPiece tokens. core/text must give the same tokens."""

import ctypes
import ctypes.util
import functools
import unicodedata

import regex

PAD, START, END, UNKNOWN = range(4)
SPECIAL_TOKENS = ["<pad>", "<s>", "</s>", "<unk>"]
CONTINUATION = "##"

_APOSTROPHES = dict.fromkeys("\u2018\u2019\u201b\u02bc`\u00b4", "'")
_QUOTES = dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d\u300e\u300f", '"')
_DASHES = dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
_STOPS = dict.fromkeys("\u3002\uff61", ".")
_PUNCTUATION = str.maketrans(_APOSTROPHES | _QUOTES | _DASHES | _STOPS)
_CHINESE_VARIANTS = str.maketrans("妳牠祂麽", "你它他么")
_CHINESE_PUNCTUATION = dict(zip(".,?!:;", "。，？！：；", strict=True))

_INVISIBLE = regex.compile(r"[\p{Cf}\u034f\ufe00-\ufe0f]")
_BLANKS = regex.compile(r"[\p{Z}\p{Cc}]+")
_SPACE_BESIDE_HAN = regex.compile(r" (?=\p{Han})|(?<=\p{Han}) ")
# 著 is a simplified character of its own only in words such as 著名 and 显著.
_PARTICLE_ZHE = regex.compile(r"(?<![显名原巨土昭卓编专])著(?![名作者述称])")
_SENTENCE_MARK = regex.compile(r"(?<![0-9])[.,:]|[.,:](?![0-9])|[?!;]")
_LETTER = r"[^\P{L}\p{Han}]"
_WORD_CHARACTER = rf"(?:{_LETTER}|[\p{{M}}0-9])"
_ELISION = r"(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quelqu)'"
_WORD = regex.compile(rf"{_ELISION}(?={_LETTER})|{_WORD_CHARACTER}+(?:'{_WORD_CHARACTER}+)?|[^ ]")


@functools.cache
def _opencc() -> tuple[ctypes.CDLL, int]:
    """The system's OpenCC, so that training and the program share one dictionary."""
    path = ctypes.util.find_library("opencc")
    if path is None:
        raise RuntimeError("OpenCC is missing: install libopencc-dev")
    library = ctypes.CDLL(path)
    library.opencc_open.restype = ctypes.c_void_p
    return library, library.opencc_open(b"t2s.json")


def _simplify(text: str) -> str:
    library, handle = _opencc()
    data = text.encode()
    result = ctypes.create_string_buffer(2 * len(data) + 1)
    library.opencc_convert_utf8_to_buffer(
        ctypes.c_void_p(handle), data, ctypes.c_size_t(len(data)), result
    )
    return _PARTICLE_ZHE.sub("着", result.value.decode().translate(_CHINESE_VARIANTS))


def normalise(text: str, language: str) -> str:
    text = _INVISIBLE.sub("", text).translate(_PUNCTUATION)
    text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    text = _BLANKS.sub(" ", text.translate(_PUNCTUATION)).strip(" ")
    if language != "zh":
        return text
    text = _simplify(_SPACE_BESIDE_HAN.sub("", text))
    return _SENTENCE_MARK.sub(lambda mark: _CHINESE_PUNCTUATION[mark[0]], text)


def words(text: str, language: str) -> list[str]:
    """Chinese characters, punctuation marks and French elisions count as words."""
    return list(_WORD.findall(normalise(text, language)))


class Tokenizer:
    def __init__(self, tokens: list[str], language: str) -> None:
        self.tokens = tokens
        self.language = language
        self._ids = {token: index for index, token in enumerate(tokens)}

    def encode(self, text: str) -> list[int]:
        return self.encode_words(words(text, self.language))

    def encode_words(self, sentence: list[str]) -> list[int]:
        return [piece for word in sentence for piece in self._pieces(word)]

    def decode(self, ids: list[int]) -> str:
        text = " ".join(self.tokens[index] for index in ids)
        text = text.replace(" " + CONTINUATION, "")
        return regex.sub(r"(?<=\p{L}') | (?=[.,])| (?=-)|(?<=-) ", "", text)

    def _pieces(self, word: str) -> list[int]:
        """Longest match first; a word with an unknown character is one unknown token."""
        pieces: list[int] = []
        while word:
            prefix = CONTINUATION if pieces else ""
            for end in range(len(word), 0, -1):
                if prefix + word[:end] in self._ids:
                    break
            else:
                return [UNKNOWN]
            pieces.append(self._ids[prefix + word[:end]])
            word = word[end:]
        return pieces
