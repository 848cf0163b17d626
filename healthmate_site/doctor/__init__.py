"""`healthmate doctor`: looks at each part of a site, and says what to do about any that is wrong."""
