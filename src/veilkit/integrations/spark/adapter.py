"""What `mask`, `normalize`, `sessions` and `anonymize` hand a Spark DataFrame to."""

from veilkit.integrations.spark.masking import mask_frame
from veilkit.integrations.spark.normalizing import normalize_frame
from veilkit.integrations.spark.release import release_frame
from veilkit.integrations.spark.sessionizing import session_frame

__all__ = ["mask_frame", "normalize_frame", "release_frame", "session_frame"]
