from typing import Annotated

from pydantic import Field

Count = Annotated[int, Field(ge=0, le=10**12)]
Positive = Annotated[int, Field(ge=1, le=10**12)]
D10 = Annotated[int, Field(ge=1, le=10)]
D100 = Annotated[int, Field(ge=1, le=100)]
