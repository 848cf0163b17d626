"""What the site tells its operator: a log line for each request and turn, and Prometheus metrics."""
