"""The one-period route, whose exercises are all borrowed from lessons 01 to 04."""

from scalelab.checking import Worksheet
from scalelab.exercises import min_max, outliers, standardization, why_scale
from scalelab.text import Text

WORKSHEET = Worksheet(
    name="one_period",
    title=Text("Feature scaling in one period", "一节课学会特征缩放"),
    exercises=(
        min_max.WEIGHTS_MINMAX,
        standardization.WEIGHTS_ZSCORE,
        min_max.NEW_DAYS,
        standardization.SCALER_STEPS,
        standardization.WHAT_FIT_DOES,
        why_scale.SUPERMARKET,
        outliers.WHICH_COLUMN_FADES,
    ),
)
