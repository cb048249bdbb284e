"""Letter sequences: predict a stream of the syllables ba, dii and guuu."""

from elman.experiments.letters import figures as figures
from elman.experiments.letters import measures as measures
from elman.experiments.letters.claims import CLAIMS as CLAIMS
from elman.experiments.letters.simulation import CONSONANTS as CONSONANTS
from elman.experiments.letters.simulation import READINGS as READINGS
from elman.experiments.letters.simulation import SETTINGS as SETTINGS
from elman.experiments.letters.simulation import evaluate as evaluate
from elman.experiments.letters.simulation import network as network
from elman.experiments.letters.simulation import run as run
from elman.experiments.letters.simulation import stream as stream
from elman.experiments.letters.simulation import to_features as to_features
from elman.experiments.letters.simulation import train as train
