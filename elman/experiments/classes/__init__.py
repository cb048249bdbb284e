"""Lexical classes: predict the next word of short sentences, and look inside.

The paper leaves much open, so there are named ``READINGS`` of it. ``run`` uses
``RECONSTRUCTION``, and ``run(seed, **LITERAL)`` the untuned one. ``PUNCTUATED`` departs
from the text: it puts a full stop after each sentence, and leaves out a row of Table 4.
"""

from elman.experiments.classes import claims
from elman.experiments.classes import figures as figures
from elman.experiments.classes import lexicons as lexicons
from elman.experiments.classes import measures as measures
from elman.experiments.classes import playground as playground
from elman.experiments.classes import robustness as robustness
from elman.experiments.classes import robustness_figures as robustness_figures
from elman.experiments.classes import studies as studies
from elman.experiments.classes import tokens as tokens
from elman.experiments.classes.measures import scores as scores
from elman.experiments.classes.measures import tree as tree
from elman.experiments.classes.readings import LITERAL as LITERAL
from elman.experiments.classes.readings import PUNCTUATED as PUNCTUATED
from elman.experiments.classes.readings import READINGS as READINGS
from elman.experiments.classes.readings import RECONSTRUCTION as RECONSTRUCTION
from elman.experiments.classes.readings import SETTINGS as SETTINGS
from elman.experiments.classes.simulation import evaluate as evaluate
from elman.experiments.classes.simulation import flatten as flatten
from elman.experiments.classes.simulation import network as network
from elman.experiments.classes.simulation import run as run
from elman.experiments.classes.simulation import stream as stream
from elman.experiments.classes.simulation import train as train
from elman.experiments.classes.simulation import vocabulary as vocabulary
from elman.experiments.classes.simulation import zog as zog
from elman.experiments.classes.studies import STUDIES as STUDIES

CLAIMS = claims.CLAIMS + tokens.CLAIMS
