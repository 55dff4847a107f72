"""What an orientation remembers of how it was read, and what that means for its coordinates."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native, _options

_GIVE_A_FRAME = "give `frame=` where the numbers are read, in `orient` or `from_matrix`"


class Spelling(NamedTuple):
    """The options that a value was read with, and what they left open."""

    frame: str | None = None
    euler: str | None = None
    die: _options.CheckedDie = None
    has_unframed_numbers: bool = False
    # A form with axes of its own was read.
    needs_frame: bool = False
    may_be_itk: bool = False
    has_several_frames: bool = False

    @property
    def is_like_indices(self) -> bool:
        """Whether the value has the coordinates that its bare index has, which are in z-up."""
        return self.frame == "z-up" or (self.frame is None and not self.needs_any_frame)

    @property
    def needs_any_frame(self) -> bool:
        return self.needs_frame or self.has_several_frames

    def beside(self, other: Spelling) -> Spelling:
        """What a list of two values remembers. This one's `euler` and `die` win."""
        has_unframed_numbers = self.has_unframed_numbers or other.has_unframed_numbers
        frames = {self.frame, other.frame, "z-up" if has_unframed_numbers else None} - {None}
        has_several = self.has_several_frames or other.has_several_frames or len(frames) > 1
        return Spelling(
            None if has_several else self.frame or other.frame,
            self.euler or other.euler,
            self.die or other.die,
            has_unframed_numbers,
            self.needs_frame or other.needs_frame,
            self.may_be_itk or other.may_be_itk,
            has_several,
        )

    def times(self, other: Spelling) -> Spelling:
        """What a product of two values remembers. Which turn it is must not rest on a guess."""
        both = self.beside(other)
        if both.needs_frame and both.has_unframed_numbers and both.frame != "z-up":
            raise ValueError(
                "one value is from a form with axes of its own, and one from numbers without a "
                f"frame; {_GIVE_A_FRAME}"
            )
        return both

    def frame_for(self, given: str | None) -> str | None:
        """The frame of a call's coordinates: the one that it was `given`, or else this one's."""
        if _options.text("frame", given) is None:
            return self.frame
        # The numbers have been read as z-up, so the frame that was meant for them comes too late.
        if self.has_unframed_numbers and not np.array_equal(_into_frame(given), _into_frame(None)):
            raise ValueError(f"frame: the value is from numbers without a frame; {_GIVE_A_FRAME}")
        return given


NOTHING = Spelling()


def in_frame(
    indices: NDArray[np.uint8], spelling: Spelling, frame: str | None
) -> NDArray[np.uint8]:
    """The indices whose matrices act on coordinates in `frame`, or else in the remembered one."""
    chosen = spelling.frame_for(frame)
    if chosen is None and not spelling.needs_any_frame:
        return indices
    return np.asarray(_into_frame(chosen, spelling.needs_any_frame).take(indices))


@lru_cache(256)
def _into_frame(frame: str | None, needs_frame: bool = False) -> NDArray[np.uint8]:
    return np.frombuffer(_native.into_frame(frame, needs_frame), np.uint8)
