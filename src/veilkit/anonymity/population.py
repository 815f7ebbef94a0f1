"""Risk where the table is a sample, and the attacker does not know who of the population is in it."""

from dataclasses import dataclass

import numpy as np

from veilkit.anonymity.columns import Floats
from veilkit.core.codes import Codes

_SMALL_SAMPLE = 0.1


@dataclass(frozen=True)
class PopulationRisk:
    size: int
    """The number of people that the sample stands for."""
    highest: float
    """The chance that the most exposed person is matched rightly."""
    mean: float
    reidentifications: float
    """How many people would be matched rightly if each were tried."""
    unique_share: float
    """The share of the population that is alone in its class."""


def estimate_population_risk(sizes: Codes, weights: Floats) -> PopulationRisk:
    """From each class's number of people, and how many people each of them stands for."""
    risks = individual_risks(sizes, 1 / weights)
    sample, population = int(sizes.sum()), float(sizes @ weights)
    return PopulationRisk(
        size=round(population),
        highest=float(risks.max()),
        mean=float(risks @ sizes / sample),
        reidentifications=float(risks @ sizes),
        unique_share=_population_uniques(sizes, population) / population,
    )


def individual_risks(sizes: Codes, fractions: Floats) -> Floats:
    """The expected 1 / (a class's size in the population), by Benedetti and Franconi's model.

    As in sdcMicro, it is exact for classes of one and two, and approximate for larger ones.

    >>> individual_risks(np.array([1, 2, 3, 1]), np.array([0.1, 0.1, 0.1, 1])).round(4).tolist()
    [0.2558, 0.0827, 0.0476, 1.0]
    """
    is_census = fractions > 1 - 1e-6
    fractions = np.where(is_census, 0.5, fractions)
    odds, log_weights = fractions / (1 - fractions), -np.log(fractions)
    return np.select(
        [is_census, sizes == 1, sizes == 2],
        [1 / sizes, odds * log_weights, odds - odds**2 * log_weights],
        fractions / (sizes - 1 + fractions),
    )


def _population_uniques(sizes: Codes, population: float) -> float:
    """As in ARX, Pitman's model serves for a sample of up to a tenth, and Zayatz's for a larger one."""
    if not (sizes == 1).any():
        return 0.0
    if sizes.max() > 1 and sizes.sum() <= _SMALL_SAMPLE * population:
        return _pitman(sizes, population)
    return _zayatz(sizes, population)


def _zayatz(sizes: Codes, population: float) -> float:
    """Bayes' rule for a sample unique, taking the population to have the sample's mix of class sizes."""
    from scipy.stats import hypergeom

    sample = int(sizes.sum())
    each, classes = np.unique(sizes, return_counts=True)
    seen_once = classes * hypergeom.pmf(1, round(population), each, sample)
    return float(classes[0] * seen_once[0] / seen_once.sum() * population / sample)


def _pitman(sizes: Codes, population: float) -> float:
    """Fit Pitman's sampling formula by maximum likelihood, and take its expected number of uniques."""
    from scipy.optimize import minimize
    from scipy.special import gammaln

    sample = sizes.sum()
    each, classes = np.unique(sizes, return_counts=True)
    earlier_classes = np.arange(1, len(sizes))

    def cost(parameters: Floats) -> float:
        alpha, theta = parameters[0], np.exp(parameters[1])
        return -float(
            np.log(theta + alpha * earlier_classes).sum()
            - (gammaln(theta + sample) - gammaln(theta + 1))
            + classes @ (gammaln(each - alpha) - gammaln(1 - alpha))
        )

    limits = [(0, 1 - 1e-6), (-10, 20)]
    best = minimize(cost, [0.5, np.log(len(sizes))], method="Nelder-Mead", bounds=limits).x
    alpha, theta = best[0], np.exp(best[1])
    log_share = gammaln(theta + alpha + population - 1) - gammaln(theta + population)
    return float(population * np.exp(log_share + gammaln(theta + 1) - gammaln(theta + alpha)))
