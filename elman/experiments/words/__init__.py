"""Discovering words: predict the next letter of sentences that have no spaces."""

from elman.experiments.words import figures as figures
from elman.experiments.words import language as language
from elman.experiments.words import measures as measures
from elman.experiments.words.claims import CLAIMS as CLAIMS
from elman.experiments.words.simulation import READINGS as READINGS
from elman.experiments.words.simulation import SETTINGS as SETTINGS
from elman.experiments.words.simulation import evaluate as evaluate
from elman.experiments.words.simulation import network as network
from elman.experiments.words.simulation import run as run
from elman.experiments.words.simulation import spell as spell
from elman.experiments.words.simulation import stream as stream
from elman.experiments.words.simulation import to_bits as to_bits
from elman.experiments.words.simulation import train as train
