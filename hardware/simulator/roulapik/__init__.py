"""A Roulapik box. No picture of the real tiles was to be had, so this forest is invented."""
