"""From the words on a lab report to its rows. Plain Python."""
