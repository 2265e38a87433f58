import pickle

from ninetynine.words.messages import Message, MessageError

GERMAN = {
    "Line {line}: {fault}": "Zeile {line}: {fault}",
    "{name} is there twice.": "{name} kommt zweimal vor.",
    "Rose": "Rosa",
}
TWICE = Message(
    "Line {line}: {fault}", line=3, fault=Message("{name} is there twice.", name="Rose")
)


def test_a_message_and_those_inside_it_are_translated_but_a_users_text_is_not():
    assert str(TWICE) == "Line 3: Rose is there twice."
    assert TWICE.translated(GERMAN.get) == "Zeile 3: Rose kommt zweimal vor."


def test_braces_in_a_value_or_in_a_phrase_without_values_are_text():
    assert str(Message("{name} is there twice.", name="{line}")) == "{line} is there twice."
    assert str(MessageError("Write {add = 1}.")) == "Write {add = 1}."


def test_an_error_keeps_its_phrase_and_values_on_the_way_from_another_process():
    error = pickle.loads(pickle.dumps(MessageError(TWICE)))
    assert error.message.translated(GERMAN.get) == "Zeile 3: Rose kommt zweimal vor."
