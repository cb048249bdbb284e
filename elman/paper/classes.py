"""Discovering lexical classes from word order (pp. 194-203)."""

from elman.trees import Tree

TABLE_3 = {
    "NOUN-HUM": ("man", "woman"),
    "NOUN-ANIM": ("cat", "mouse"),
    "NOUN-INANIM": ("book", "rock"),
    "NOUN-AGRESS": ("dragon", "monster"),
    "NOUN-FRAG": ("glass", "plate"),
    "NOUN-FOOD": ("cookie", "break"),
    "VERB-INTRAN": ("think", "sleep"),
    "VERB-TRAN": ("see", "chase"),
    "VERB-AGPAT": ("move", "break"),
    "VERB-PERCEPT": ("smell", "see"),
    "VERB-DESTROY": ("break", "smash"),
    "VERB-EAT": ("eat",),
}
"""Examples of each class (p. 196). The food "break" is the paper's slip for bread."""

TABLE_4 = (
    ("NOUN-HUM", "VERB-EAT", "NOUN-FOOD"),
    ("NOUN-HUM", "VERB-PERCEPT", "NOUN-INANIM"),
    ("NOUN-HUM", "VERB-DESTROY", "NOUN-FRAG"),
    ("NOUN-HUM", "VERB-INTRAN"),
    ("NOUN-HUM", "VERB-TRAN", "NOUN-HUM"),
    ("NOUN-HUM", "VERB-AGPAT", "NOUN-INANIM"),
    ("NOUN-HUM", "VERB-AGPAT"),
    ("NOUN-ANIM", "VERB-EAT", "NOUN-FOOD"),
    ("NOUN-ANIM", "VERB-TRAN", "NOUN-ANIM"),
    ("NOUN-ANIM", "VERB-AGPAT", "NOUN-INANIM"),
    ("NOUN-ANIM", "VERB-AGPAT"),
    ("NOUN-INANIM", "VERB-AGPAT"),
    ("NOUN-AGRESS", "VERB-DESTROY", "NOUN-FRAG"),
    ("NOUN-AGRESS", "VERB-EAT", "NOUN-HUM"),
    ("NOUN-AGRESS", "VERB-EAT", "NOUN-ANIM"),
    ("NOUN-AGRESS", "VERB-EAT", "NOUN-FOOD"),
)
"""The sentence templates (p. 196)."""

TABLE_5 = (
    ("woman", "smash", "plate"),
    ("cat", "move"),
    ("man", "break", "car"),
    ("boy", "move"),
    ("girl", "eat", "bread"),
    ("dog", "move", "mouse"),
    ("mouse", "move", "book"),
)
"""The inputs of a fragment of the stream (p. 197). The sentence breaks are ours."""

TABLE_5_BITS = {
    "book": 1, "boy": 2, "bread": 3, "break": 4, "car": 5, "cat": 6, "dog": 9,
    "eat": 11, "girl": 13, "lion": 16, "man": 17, "mouse": 19, "move": 20,
    "plate": 22, "smash": 27, "woman": 30,
}  # fmt: skip
"""Which bit is on for each word of Table 5, counting from 1 at the left."""

SPARE_BITS = ("(spare)", "zog")
"""Our names for the two bits that the paper keeps back (p. 195)."""

BITS = (
    "book", "boy", "bread", "break", "car", "cat", "chase", "cookie", "dog", "dragon",
    "eat", "exist", "girl", "glass", "like", "lion", "man", "monster", "mouse", "move",
    SPARE_BITS[0], "plate", "rock", "sandwich", "see", "sleep", "smash", "smell",
    "think", "woman", SPARE_BITS[1],
)  # fmt: skip
"""The 31 bits in order. **Our inference**: Table 5's bits are alphabetical, if bits
21 and 31 are the spare ones, and *zog* would sort last."""

NOVEL_WORD = "zog"
"""The word that the network never trained on (p. 201)."""

REPLACED_WORD = "man"
"""The word that it stands in for."""

N_WORDS, N_BITS, N_HIDDEN, N_SENTENCES, PASSES = 29, 31, 150, 10_000, 6

STREAM_LENGTHS = (27_534, 27_354, 27_454)
"""The number of words in the stream, as printed on pp. 195, 196 and 204."""

INITIAL_ERROR = 15.5
"""The "RMS error" against the next word, before training."""

SILENT_ERROR = 1.0
"""The same, with all the outputs off."""

FINAL_ERROR = 0.88
"""The same, after training."""

LIKELIHOOD_ERROR = 0.053
"""The "RMS error" against the likelihood vectors (p. 198)."""

LIKELIHOOD_ERROR_SD = 0.100
"""Its standard deviation."""

COSINE = 0.916
"""The mean cosine between the outputs and the likelihood vectors (p. 198)."""

COSINE_SD = 0.123
"""Its standard deviation."""

FIGURE_7 = Tree.from_newick("""
    (((((smell,move)0.68,see)1.01,
       ((((think,exist)0.51,sleep)0.55,break)0.84,smash)0.93)1.42,
      ((like,chase)0.59,eat)1.25)1.75,
     (((((mouse,cat)0.59,dog)0.71,((monster,lion)0.46,dragon)0.51)0.88,
       (((woman,girl)0.63,man)0.71,boy)0.79)1.13,
      ((((car,book)0.59,rock)0.63,((sandwich,cookie)0.50,bread)0.54)0.79,
       (plate,glass)0.58)1.04)1.50)2.09;
""")
"""The tree of mean hidden vectors (p. 200), with heights read to about 0.02.

The printed axis runs 2.0, 1.5, 1.0, 0.0, -0.5. We take the first three as right.
"""

FIGURE_8 = Tree.from_newick("""
    (((((smell,move)0.66,see)1.00,
       ((((think,exist)0.50,sleep)0.54,break)0.83,smash)0.91)1.42,
      ((like,chase)0.70,eat)1.25)1.75,
     (((((mouse,cat)0.76,dog)0.85,((monster,lion)0.65,dragon)0.69)1.07,
       (((woman,girl)0.78,boy)0.86,zog)1.20)1.28,
      ((((car,book)0.81,rock)0.85,((sandwich,cookie)0.66,bread)0.70)0.95,
       (plate,glass)0.83)1.20)1.66)2.08;
""")
"""The tree with *zog* in place of *man* (p. 202), on the same scale."""

WORDS = tuple(sorted(FIGURE_7.leaves))
"""The 29 words, which only Figure 7 lists in full."""


def _from_to(first: str, last: str) -> frozenset[str]:
    leaves = FIGURE_7.leaves
    return frozenset(leaves[leaves.index(first) : leaves.index(last) + 1])


GROUPS = {
    "verbs": _from_to("smell", "eat"),
    "object absent": _from_to("think", "sleep"),
    "object optional": _from_to("break", "smash"),
    "object required": _from_to("like", "eat"),
    "nouns": _from_to("mouse", "glass"),
    "animates": _from_to("mouse", "boy"),
    "animals": _from_to("mouse", "dragon"),
    "small animals": _from_to("mouse", "dog"),
    "large animals": _from_to("monster", "dragon"),
    "humans": _from_to("woman", "boy"),
    "inanimates": _from_to("car", "glass"),
    "other things": _from_to("car", "rock"),
    "food": _from_to("sandwich", "bread"),
    "breakables": _from_to("plate", "glass"),
}
"""The groups that the text finds in Figure 7 (p. 199). All but "object optional" are
branches. "Other things" are the nouns that occur as subjects of agentless verbs."""

FIGURE_7_LABELS = {
    "VERBS": GROUPS["verbs"],
    "D.O.-ABS": GROUPS["object absent"],
    "DO-OPT": GROUPS["object optional"],
    "DO-OBLIG": GROUPS["object required"],
    "NOUNS": GROUPS["nouns"],
    "ANIMATES": GROUPS["animates"],
    "ANIMALS": GROUPS["animals"],
    "HUMAN": GROUPS["humans"],
    "INANIMATES": GROUPS["inanimates"],
    "FOOD": GROUPS["food"],
    "BREAKABLES": GROUPS["breakables"],
}
"""The labels printed beside Figure 7, and the words that we take each to cover."""
