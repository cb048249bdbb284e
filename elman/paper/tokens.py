"""Types and tokens (pp. 203-207): Figure 9's trees for *boy* and *girl*.

The print is poor, so the finest joins are the least certain. The axes have no
numbers: only the shape of these trees is the paper's, and not their heights.
"""

from elman.trees import Tree

CUT_OFF = "~"
"""Ends a label that runs off the page. Others that reach the margin may be cut too."""

_BOY_LABELS = """
    woman_smell_BOY man_smell_BOY BOY_move_woman woman_chase_BOY
    man_chase_BOY woman_eat_BOY monster_eat_BOY man_eat_BOY
    lion_eat_BOY dragon_eat_BOY BOY_like_woman BOY_move_rock
    BOY_eat_woman BOY_smell_~ BOY_sleep BOY_see_ca~
    BOY_eat_co~ BOY_smash_pl~ BOY_think BOY_smell_c~
    BOY_exist BOY_break_p~ BOY_smell BOY_smell_~
    BOY_eat_br~ BOY_break_bo~ BOY_smash_gl~ BOY_chase_ma~
    BOY_see_rock BOY_move BOY_see_boo~ BOY_break_r~
    BOY_eat_sand~ BOY_break_gl~ BOY_move_boo~ BOY_chase_wom~
    BOY_eat_man BOY_smell_woman BOY_smell_man BOY_move_ca~
    BOY_break BOY_see_woma~ BOY_break_car BOY_move_man
    BOY_like_man BOY_see_man woman_see_BOY man_see_BOY
    woman_like_BOY man_like_BOY woman_move_BOY man_move_BOY
"""
_BOY_TREE = """
    (((((((1,2),3),(4,5)),(((6,7),8),((9,10),11))),(((12,13),(((((((((14,15),(16,
    17)),18),(19,20)),((21,22),23)),((24,25),26)),(27,28)),((29,30),(31,32))),
    ((((((33,34),35),36),37),(38,39)),(((40,41),42),43)))),((44,45),46))),(47,48)),
    ((49,50),(51,52)));
"""
_GIRL_LABELS = """
    woman_smell_GIRL man_smell_GIRL GIRL_smell_woman GIRL_chase_woman
    woman_like_GIRL man_like_GIRL GIRL_see_man GIRL_like_man
    GIRL_smash~ GIRL_see_bo~ GIRL_move_woma~ GIRL_move_man
    GIRL_chase_man GIRL_see_woman GIRL_sleep GIRL_break~
    GIRL_break~ GIRL_exist GIRL_smell~ GIRL_smash~
    GIRL_think GIRL_eat_b~ GIRL_smell~ GIRL_move
    GIRL_move_c~ GIRL_eat_~ GIRL_brea~ GIRL_break~
    GIRL_break_c~ GIRL_smel~ GIRL_eat_~ GIRL_smell~
    GIRL_see_ca~ GIRL_break_rock GIRL_move_book GIRL_eat_man
    GIRL_smell_man woman_move_GIRL man_move_GIRL GIRL_eat_woman
    woman_eat_GIRL monster_eat_GIRL lion_eat_GIRL dragon_eat_GIRL
    GIRL_see_rock GIRL_move_roc~ GIRL_like_woman man_eat_GIRL
    woman_chase_GIRL man_chase_GIRL woman_see_GIRL man_see_GIRL
"""
_GIRL_TREE = """
    ((((((1,2),(3,4)),(5,6)),((7,8),(((((9,10),11),(12,13)),14),(((((((((15,16),17),
    18),((19,20),(21,22))),((23,24),25)),((((26,27),28),29),(((30,31),32),33))),34),
    (35,36)),37)))),((38,39),40)),(((((41,42),(43,44)),(((45,46),47),48)),(49,50)),
    (51,52)));
"""

FIGURE_9 = {"boy": Tree.from_newick(_BOY_TREE), "girl": Tree.from_newick(_GIRL_TREE)}
"""The two trees (p. 206). Cut-off labels repeat, so the leaves are "1" to "52"."""

FIGURE_9_LABELS = {
    word: {
        str(leaf): label.replace("_", " ")
        for leaf, label in enumerate(labels.split(), 1)
    }
    for word, labels in (("boy", _BOY_LABELS), ("girl", _GIRL_LABELS))
}
"""Each leaf's sentence, such as ``"woman smell BOY"``. The token is in capitals."""
