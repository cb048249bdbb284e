import gzip
import unicodedata

import numpy as np
import pytest

from elman import data, text

FRENCH = "“Où est le café ?” demanda l’élève. Il était déjà fermé, hélas.\n"
SIMPLIFIED = "小猫在门口等妈妈回来。妈妈说，我们今天去学校看书，然后回家吃饭。\n"
TRADITIONAL = "小貓在門口等媽媽回來。媽媽說，我們今天去學校看書，然後回家吃飯。\n"
MIXED = "我们用 Python 训练 Elman 网络，然后看它学会了什么。The cat sat.\n"
ENGLISH = "“I don’t know,” said Alice — and she paid £5 for the tarts.\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "text.txt").write_bytes(content)
        return tmp_path / "text.txt"

    return save


@pytest.mark.parametrize("repeats", [2, 3000])
@pytest.mark.parametrize(
    ("sample", "encoding"),
    [
        *((sample, name) for sample in (FRENCH, MIXED, ENGLISH) for name in UNICODE),
        ("Zoë 疗跌酣短 Toë Mârî-Siçdüdô ", "utf-8"),
        ("D6 ð&% #(é) *~ ±§ ", "utf-8"),
        (SIMPLIFIED, "utf-8"),
        (SIMPLIFIED, "utf-16"),
        (FRENCH, "cp1252"),
        (ENGLISH, "cp1252"),
        (SIMPLIFIED, "gb18030"),
        (TRADITIONAL, "gb18030"),
        (MIXED, "gb18030"),
        (TRADITIONAL, "big5"),
    ],
    ids=lambda value: ascii(value[:9]),
)
def test_each_encoding_is_detected_and_named(saved, sample, encoding, repeats):
    path = saved((sample * repeats).encode(encoding))
    assert text.read(path) == (sample * repeats, encoding.removesuffix("-sig"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("odd", ["don’t", "café", "naïve élan"])
def test_one_accent_at_the_end_of_a_book(saved, odd, encoding):
    book = data.alice() + odd
    assert text.read(saved(book.encode(encoding))) == (book, encoding)


def test_a_named_encoding_overrides_detection(saved):
    path = saved("Привет, мир".encode("koi8-r"))
    assert text.read(path, "koi8-r") == ("Привет, мир", "koi8-r")
    with pytest.raises(ValueError, match="is not in utf-8"):
        text.read(path, "utf-8")
    with pytest.raises(ValueError, match="not a known text encoding"):
        text.read(path, "klingon")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\n", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (bytes(5000), "binary"),
        (np.random.default_rng(0).bytes(5000), "binary"),
        (np.arange(1000.0).tobytes(), "binary"),
        (gzip.compress(data.alice().encode(), mtime=0), "binary"),
    ],
    ids=range(7),
)
def test_what_is_not_text_is_refused(saved, content, cause):
    with pytest.raises(ValueError, match=cause):
        text.read(saved(content))


def test_the_size_limit_is_exact(saved, monkeypatch):
    monkeypatch.setattr(text, "MAX_BYTES", 8)
    assert text.read(saved(b"the cats")).text == "the cats"
    with pytest.raises(ValueError, match="over the limit"):
        text.read(saved(b"the cats."))


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("'Don't,' said ALICE’S cat", "' don't , ' said alice's cat"),
        ("`tis a rabbit-hole--or _not_", "` tis a rabbit-hole - - or _ not _"),
        ("$x$ costs <5 (net)", "$x$ costs <5 ( net )"),
        ("我用Python写了3行。", "我 用 python 写 了 3 行 。"),
        ("हिन्दी में किताब।", "हिन्दी में किताब ।"),
        ("ที่นี่มีแมว", "ที่ นี่ มี แ ม ว"),
        ("cafe\u0301\u00a0CAFÉ\r\nsoft\u00adly", "café café softly"),
    ],
)
def test_words(written, wanted):
    assert text.words(written) == wanted.split()


def test_a_transcript_can_be_split_at_spaces_alone():
    assert text.words("D6 d%z (r 你好", True, True) == ["D6", "d%z", "(r", "你好"]


def test_characters_keep_their_marks():
    assert text.characters("किताबe\u0301ที่") == ["कि", "ता", "ब", "e\u0301", "ที่"]


def test_lines_end_as_any_system_ends_them_and_nowhere_else():
    written = unicodedata.normalize("NFD", "é\r\n\rb\x0cc\n\n")
    assert text.lines(written) == ["é", "", "b\x0cc", ""]


def test_rare_tokens_share_one_unit():
    vocabulary = text.vocabulary("abbcccdd", size=3, least=2)
    assert vocabulary == ["c", "b", text.RARE]
    assert text.vocabulary("abb", size=9, least=2) == ["b", text.RARE]
    assert text.indices("abcd", vocabulary).tolist() == [2, 1, 0, 2]
