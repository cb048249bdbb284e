"""Learning to count: predict strings of n a's and then n b's, with two hidden units."""

from elman.experiments.counting import figures as figures
from elman.experiments.counting import measures as measures
from elman.experiments.counting.claims import CLAIMS as CLAIMS
from elman.experiments.counting.simulation import GRAMMAR as GRAMMAR
from elman.experiments.counting.simulation import READINGS as READINGS
from elman.experiments.counting.simulation import SETTINGS as SETTINGS
from elman.experiments.counting.simulation import evaluate as evaluate
from elman.experiments.counting.simulation import lesson as lesson
from elman.experiments.counting.simulation import network as network
from elman.experiments.counting.simulation import reach as reach
from elman.experiments.counting.simulation import run as run
from elman.experiments.counting.simulation import stream as stream
from elman.experiments.counting.simulation import train as train
from elman.experiments.counting.studies import STUDIES as STUDIES
