"""The championship and its blitz (section C of the rules), composed from the poker core."""
