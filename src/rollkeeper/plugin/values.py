"""Frozen dataclasses that load quicker than the standard decorator's."""

from rollkeeper.frozen import frozen, frozen_kw

__all__ = ["frozen", "frozen_kw"]
