"""What every REST route shares: errors, pages, parsing and throttles."""
