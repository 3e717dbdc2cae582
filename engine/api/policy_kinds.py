"""What may stand for a policy. Apart from their readers, which are slow to import."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import NDArray

from engine.charts.chart import Chart

Policy: TypeAlias = str | Path | Chart | Callable[[Any], Any] | Mapping[Any, Any] | NDArray[Any]


def policy_name(policy: Policy) -> str:
    return str(policy) if isinstance(policy, str | Path) else "custom"
