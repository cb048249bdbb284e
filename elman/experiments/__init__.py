"""The paper's simulations and our own. Each simulation has ``run(seed)``."""
