"""The paper's simulations. Each module has ``run(seed)`` and its ``CLAIMS``."""
