"""`rulec studio`: one window, in a browser, over the services of `rulec.editing`."""
