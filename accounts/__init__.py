"""Users, the people whose records they keep, tokens, consent and the audit log."""
