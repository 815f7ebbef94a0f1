"""Web logs: parse, clean, identify users, and split their requests into sessions."""

from veilkit.core.extras import require

require("analysis", needed_by="splitting logs into sessions")
