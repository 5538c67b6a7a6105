"""What the generated types need beyond the `typing` of Python 3.10."""

import sys
from os import PathLike
from typing import TYPE_CHECKING

if sys.version_info >= (3, 11):
    from typing import NotRequired, Required
elif TYPE_CHECKING:
    from typing_extensions import NotRequired, Required
else:

    class Required:
        """Only a type checker needs the mark, so `Required[T]` is just `T`."""

        def __class_getitem__(cls, item):
            return item

    NotRequired = Required

FilePath = str | PathLike[str]

__all__ = ["FilePath", "NotRequired", "Required"]
