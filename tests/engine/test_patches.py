import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dropleaf.engine.patches import difference, patched, without_nulls

KEYS = st.sampled_from(["a", "b", "c", ""])
PLAIN = st.sampled_from([0, 1, True, False, 2.5, "", "x", [], [None], [{"a": None}], ["x", 2]])
OBJECTS = st.dictionaries(KEYS, st.recursive(PLAIN, lambda inner: st.dictionaries(KEYS, inner), max_leaves=6))


def exact(value):
    """As text, since in Python True equals 1."""
    return json.dumps(value, sort_keys=True)


@given(st.none() | OBJECTS, st.none() | OBJECTS)
def test_a_patch_turns_one_entity_into_the_other_and_changes_neither(before, after):
    originals = copy.deepcopy((before, after))
    assert exact(patched(before, difference(before, after))) == exact(after)
    assert exact((before, after)) == exact(originals)


def test_a_patch_holds_only_what_changed():
    before = {"same": {"a": 1}, "inner": {"kept": 1, "gone": 2}, "flag": 1}
    after = {"same": {"a": 1}, "inner": {"kept": 1, "new": {}}, "flag": True}
    assert exact(difference(before, after)) == exact({"inner": {"gone": None, "new": {}}, "flag": True})


@pytest.mark.parametrize(
    ("target", "patch", "result"),
    [
        ({"a": "b"}, {"a": None}, {}),
        ({"a": [{"b": "c"}]}, {"a": [1]}, {"a": [1]}),
        ({"a": "text"}, {"a": {"b": 1, "c": None}}, {"a": {"b": 1}}),
        ({}, {"a": {"b": {"c": None}}}, {"a": {"b": {}}}),
    ],
)
def test_patches_apply_as_json_merge_patch_says(target, patch, result):
    assert patched(target, patch) == result


def test_nulls_are_removed_at_every_depth():
    assert without_nulls({"a": None, "b": {"c": None, "d": 0}}) == {"b": {"d": 0}}
