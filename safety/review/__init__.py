"""What reviewers are shown of the hits, and what is made of their verdicts."""
