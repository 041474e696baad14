import numpy as np
import pytest


@pytest.fixture(params=range(40))
def rng(request):
    return np.random.default_rng(request.param)
