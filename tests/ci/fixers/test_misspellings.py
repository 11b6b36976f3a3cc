import pytest

PROSE = {
    "cart.py": '"""We recieve the order."""\n\n# Keep them seperate.\nA = 1\n',
    "README.md": "# Shop\n\nYou will recieve a mail.\n",
    "docs/use.rst": "Use\n===\n\nYou will recieve a mail.\n",
}
DOUBTFUL = {
    "key.py": 'FIELDS = {"adress": 1}\n',
    "name.py": "# What we recieve.\nrecieve = 1\n",
    "credits.md": "Thanks to Ada Recieve for the idea.\n",
    "command.md": "Run `shop recieve` first.\n",
    "spanish.md": "Puede cambiar los valores seperate desde cualquier carpeta del proyecto.\n",
    "sample.rst": "Run::\n\n    shop recieve\n",
    "tests/data/mail.md": "You will recieve a mail.\n",
}


@pytest.mark.parametrize("checker", ["codespell", "typos"])
def test_prose_is_corrected_and_the_rest_is_offered(broken, checker):
    result = broken.make(PROSE | DOUBTFUL, checker).repair()
    assert broken.changed() == set(PROSE)
    for name, text in PROSE.items():
        assert broken.read(name) == text.replace("recieve", "receive").replace("seperate", "separate")
    assert {path for offer in result.offers for path in offer.files} == set(DOUBTFUL)


def test_a_person_chooses_between_corrections(broken):
    result = broken.make({"a.py": "# Put it over ther.\n"}, "codespell").repair()
    assert not broken.changed()
    assert result.offers


def test_a_name_is_corrected_everywhere_on_approval(broken):
    source = "def recieve_order():\n    return 1\n\n\nlastRecieved = recieve_order()\n"
    broken.make({"a.py": source}, "typos --format brief").repair(approved=True)
    assert broken.read("a.py") == source.replace("ecieve", "eceive")
