"""The dashboard. Knows no rules: it shows what its backend tells it."""
