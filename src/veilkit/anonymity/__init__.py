"""k-anonymity and its relatives: the models, the searches for a release, and the measures of risk."""

from veilkit.core.extras import require

require("analysis", needed_by="k-anonymity")
