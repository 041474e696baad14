"""Passes, barriers, minima and depression fills of grids.

Each cell of a grid unlocks at some time, which may be a height or an energy. `solve` finds the least time that joins
two cells, `fill` fills every depression, and `Tree` finds every minimum with the barrier out of it.

A grid is a list of rows, a NumPy array of any real dtype, a masked array or an `xarray.DataArray`. `fill` also takes
Dask arrays. A cell is an index tuple. NaN, masked cells and declared no-data are walls.

>>> import gridtime
>>> gridtime.solve([[0, 2], [1, 3]]).time
3
"""

from ._fill import fill
from ._native import __version__
from ._solve import Answer, solve
from ._tree import Tree

__all__ = ["Answer", "Tree", "__version__", "fill", "solve"]
