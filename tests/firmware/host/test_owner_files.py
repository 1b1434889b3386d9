import time
import tracemalloc
from contextlib import contextmanager

import pytest

from firmware.games import GAMES, check_own_data
from firmware.host import owner_files
from firmware.host.errors import BadInput
from firmware.host.owner_files import read_own_data, read_toml
from firmware.settings import load_settings

OUTSIZE = {
    "dotted key": "a" + ".a" * 20_000 + " = 1",
    "quoted parts": "a" + ' . "a#"' * 20_000 + " = 1",
    "dotted section": "[a" + ".'a'" * 20_000 + "]",
    "many dotted keys": "".join(f"k{n}{'.a' * 15}=1\n" for n in range(6000)),
    "dotted table": "park = [{a" + ".a" * 2000 + " = 1}]",
    "dots in depth": "park = [" + "{a.a.a.a.a.a.a.a.a.a = " * 200 + "1" + "}" * 200 + "]",
    "deep list": "park = " + "[" * 2000 + "]" * 2000,
    "hex": "park = [0x" + "f" * 5000 + "]",
    "decimal": "park = [" + "9" * 5000 + "]",
    "open string": 'park = """' + '\\"""' * 20_000,
}


@contextmanager
def within(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("content", OUTSIZE.values(), ids=OUTSIZE)
def test_an_outsize_file_is_refused_in_little_memory(tmp_path, content):
    (path := tmp_path / "own.toml").write_text(content)
    with within(megabytes=10), pytest.raises(BadInput, match=r"own\.toml: .{,400}$"):
        load_settings(path)
    for game in GAMES:
        with pytest.raises(BadInput, match=r"own\.toml: .{,400}$"):
            check_own_data({game: path})


def test_dots_in_text_and_comments_are_no_keys(tmp_path):
    dots = ".a" * 40
    (path := tmp_path / "own.toml").write_text(
        f'# it\'s {dots}\na = "\\"{dots}"\nb = \'{dots}\'\nc = """"\n{dots}""""\n'
        f"d = '''\n{dots}'''\ne = [{'1.5, ' * 40}]\n"
    )
    assert list(read_toml(path)) == list("abcde")
    path.write_text(f"{path.read_text()}f{dots} = 1")
    with pytest.raises(BadInput, match="line 9: a key has far too many dots"):
        read_toml(path)


def test_a_file_is_read_again_only_once_it_has_changed(tmp_path, monkeypatch):
    path, reads = tmp_path / "own.toml", []
    monkeypatch.setattr(owner_files, "read_toml", lambda p: reads.append(p) or read_toml(p))

    def ask():
        try:
            return read_own_data(path, dict)
        except BadInput as error:
            return str(error).split(": ")[1]

    for content, answer in (('a = "1"', {"a": "1"}), ('a = "2', """line 1, 'a = "2'""")):
        path.write_text(content)
        assert ask() == answer
        time.sleep(0.03)
        reads.clear()
        assert [ask(), ask(), ask()] == [answer] * 3
        assert len(reads) == 1
