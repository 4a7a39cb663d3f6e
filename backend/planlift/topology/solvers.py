"""Least squares under linear equalities: in Pyomo for small blocks, by a sparse solve for large ones."""

from dataclasses import dataclass

import numpy as np
import pyomo.core as pyo
from numpy.typing import NDArray
from pyomo.contrib.solver.common.results import SolutionStatus
from pyomo.contrib.solver.solvers.highs import Highs
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import spsolve

type Vector = NDArray[np.float64]

# HiGHS's time grows steeply with size. It takes this many unknowns in about 20 ms.
PYOMO_UNKNOWNS = 300
PYOMO_SECONDS = 1
# Movements in metres come close to HiGHS's tolerances, so it is given millimetres.
MILLIMETRES = 1000


@dataclass(frozen=True)
class LeastSquares:
    """Minimise |costs x - targets|^2, subject to equalities x = values."""

    costs: sparse.csr_array
    targets: Vector
    equalities: sparse.csr_array
    values: Vector

    def part(self, unknowns: NDArray[np.bool_]) -> "LeastSquares":
        """The problem in some unknowns that no row ties to the others."""
        chosen = sparse.csr_array(sparse.eye_array(len(unknowns)))[unknowns].T
        costs, equalities = self.costs @ chosen, self.equalities @ chosen
        cost_rows, equality_rows = np.diff(costs.indptr) > 0, np.diff(equalities.indptr) > 0
        return LeastSquares(
            costs[cost_rows], self.targets[cost_rows], equalities[equality_rows], self.values[equality_rows]
        )


def solve(problem: LeastSquares) -> Vector:
    """Give Pyomo the smallest independent blocks, as many as it solves quickly, and SciPy the rest."""
    rows = abs(sparse.vstack([problem.costs, problem.equalities], format="csr"))
    _, block_of = connected_components(rows.T @ rows, directed=False)
    sizes = np.bincount(block_of)
    order = np.argsort(sizes, kind="stable")
    small = np.isin(block_of, order[np.cumsum(sizes[order]) <= PYOMO_UNKNOWNS])
    solution = np.zeros(len(block_of))
    if small.any() and (solved := solve_with_pyomo(problem.part(small))) is not None:
        solution[small] = solved
    else:
        small[:] = False
    if not small.all():
        solution[~small] = solve_sparse(problem.part(~small))
    return solution


def solve_with_pyomo(problem: LeastSquares) -> Vector | None:
    """None when HiGHS gives up, as its active-set method can on a degenerate problem."""
    model = pyo.ConcreteModel()
    model.x = pyo.Var(range(problem.costs.shape[1]), initialize=0.0)
    unknowns = list(model.x.values())
    squares = sparse.triu(problem.costs.T @ problem.costs, format="coo")
    slopes = -2 * problem.costs.T @ problem.targets * MILLIMETRES
    model.movement = pyo.Objective(
        expr=pyo.quicksum(
            weight * (1 if i == j else 2) * unknowns[i] * unknowns[j]
            for i, j, weight in zip(squares.row, squares.col, squares.data.tolist(), strict=True)
        )
        + pyo.quicksum(slope * x for slope, x in zip(slopes.tolist(), unknowns, strict=True))
    )
    model.meets = pyo.ConstraintList()
    rows = problem.equalities
    for start, stop, value in zip(rows.indptr[:-1], rows.indptr[1:], problem.values.tolist(), strict=True):
        terms = zip(rows.indices[start:stop], rows.data[start:stop].tolist(), strict=True)
        model.meets.add(pyo.quicksum(factor * unknowns[i] for i, factor in terms) == value * MILLIMETRES)
    results = Highs().solve(
        model, load_solutions=False, raise_exception_on_nonoptimal_result=False, time_limit=PYOMO_SECONDS
    )
    if results.solution_status is not SolutionStatus.optimal:
        return None
    results.solution_loader.load_vars()
    return np.array([x.value for x in unknowns]) / MILLIMETRES


def solve_sparse(problem: LeastSquares) -> Vector:
    """Solve the optimality conditions directly. The tiny diagonal lets an equality repeat another."""
    count = problem.costs.shape[1]
    slack = -1e-12 * sparse.eye_array(len(problem.values))
    system = sparse.block_array(
        [[problem.costs.T @ problem.costs, problem.equalities.T], [problem.equalities, slack]]
    )
    solution = spsolve(
        sparse.csc_array(system), np.concatenate([problem.costs.T @ problem.targets, problem.values])
    )
    return np.asarray(solution[:count], float)
