"""The paper's tables and figures check one another, which catches a slip in copying."""

from elman.paper import classes, tokens
from elman.trees import branch_distance


def test_the_tables_and_figure_7_share_their_words_and_classes():
    assert len(classes.WORDS) == classes.N_WORDS
    assert (len(classes.TABLE_3), len(classes.TABLE_4)) == (12, 16)
    assert set().union(*classes.TABLE_4) == classes.TABLE_3.keys()
    assert set().union(*classes.TABLE_3.values()) < set(classes.WORDS)
    assert set().union(*classes.TABLE_5, ["lion"]) == classes.TABLE_5_BITS.keys()


def test_the_inferred_bits_agree_with_every_printed_one():
    assert len(classes.BITS) == classes.N_BITS
    words = tuple(bit for bit in classes.BITS if bit not in classes.SPARE_BITS)
    assert words == classes.WORDS
    for word, bit in classes.TABLE_5_BITS.items():
        assert classes.BITS[bit - 1] == word


def test_every_named_group_but_one_is_a_branch_of_figure_7():
    tree, groups = classes.FIGURE_7, classes.GROUPS
    assert tree.root_split() == (groups["verbs"], groups["nouns"])
    assert (len(groups["verbs"]), len(groups["nouns"])) == (11, 18)
    broken = [name for name, words in groups.items() if not tree.has_branch(words)]
    assert broken == ["object optional"]


def test_figure_8_is_figure_7_with_zog_beside_the_humans():
    assert branch_distance(classes.FIGURE_7, classes.FIGURE_8) == 0
    assert classes.FIGURE_8.sister("zog") == {"woman", "girl", "boy"}


def test_figure_9_has_its_large_branches_of_initial_tokens():
    for word, largest in (("boy", 35), ("girl", 31)):
        tree, labels = tokens.FIGURE_9[word], tokens.FIGURE_9_LABELS[word]
        initial = {leaf for leaf in labels if labels[leaf].startswith(word.upper())}
        assert tree.leaves == tuple(labels)
        assert (len(labels), len(initial)) == (52, 37)
        assert max(len(b) for b in tree.branches if b <= initial) == largest
