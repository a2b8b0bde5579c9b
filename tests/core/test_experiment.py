import doctest
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nn_core
from nn_core import ACTIVATIONS, Experiment, SettingError, presets
from nn_core.experiment import RULES
from nn_core.link import link_texts, read_link
from nn_core.shapes import SHAPES

experiments = st.builds(
    Experiment,
    dataset=st.sampled_from(list(SHAPES)),
    noise=st.floats(0, 1),
    features=st.sampled_from([("xy",), ("y", "x", "sin_x")]),
    hidden=st.lists(st.integers(1, 32), max_size=8),
    activation=st.sampled_from(list(ACTIVATIONS)),
    learning_rate=st.floats(1e-6, 100),
    seed=st.integers(0, 2**32 - 1),
    added=st.sampled_from([(), ((-1.25, 6, 1), (0, 0, 0))]),
)


@given(experiments)
def test_a_link_holds_the_whole_experiment(experiment):
    link = experiment.to_link()
    assert Experiment.from_link(link) == experiment
    assert Experiment.from_link(f"http://a.example/b/?{link}#c") == experiment


def test_each_preset_survives_its_link():
    for preset in (presets.DIGITS, presets.COLORS):
        assert Experiment.from_link(preset.to_link()) == preset


@pytest.mark.parametrize(
    ("key", "value", "allowed"),
    [
        ("batch_size", 0, "a whole number from 1 to 10000"),
        ("batch_size", 2.5, "a whole number"),
        ("batch_size", True, "a whole number"),
        ("learning_rate", "0.1", "a number from 0.000001 to 100"),
        ("learning_rate", math.nan, "a number"),
        ("penalty_rate", -1, "a number from 0 to 10"),
        ("hidden", (4, 33), "from 1 to 32"),
        ("hidden", (1,) * 9, "0 to 8 values"),
        ("hidden", "42", "0 to 8 values"),
        ("features", (), "1 to 7 different values"),
        ("features", ("x", "x"), "different"),
        ("activation", "__import__('os')", "one of sigmoid, tanh"),
        ("dataset", None, "one of circle"),
        ("added", ((0, 0, 2),), "class from 0 to 1"),
        ("classes", 1, "from 2 to 10"),
    ],
)
def test_a_bad_value_names_the_setting_and_its_limits(key, value, allowed):
    with pytest.raises(SettingError, match=f"^{key} .*{allowed}"):
        Experiment(**{key: value})


def test_a_set_cannot_be_emptied():
    with pytest.raises(SettingError, match="one test point"):
        Experiment(samples=10, removed=tuple(range(10)))


@given(st.sampled_from(list(RULES)), st.text() | st.text("0123456789,.:-e"))
def test_any_text_gives_a_good_value_or_a_message(key, text):
    defaults = vars(Experiment())
    values, problems = read_link({key: text}, RULES, defaults)
    assert RULES[key].check(values[key]) == values[key]
    if problems:
        assert values == defaults
        assert problems[0].startswith(f"{key} must be")


def test_links_as_people_paste_them():
    assert link_texts("?a=1&amp;b=&c=4%2C2\n") == {
        "a": "1",
        "b": "",
        "c": "4,2",
    }
    pasted = Experiment.from_link("activation=ReLU&hidden=4,+3&epochs=1e2")
    assert pasted == Experiment(activation="relu", hidden=(4, 3), epochs=100)


def test_the_example_in_the_package_docstring():
    result = doctest.testmod(nn_core)
    assert (result.failed, result.attempted) == (0, 3)
