"""Plans: what a person wishes for, whether it is safe, what to propose, and how it is going."""
