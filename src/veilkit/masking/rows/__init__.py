"""The `tables` part of a policy: which rows are left out, and which are not masked."""
