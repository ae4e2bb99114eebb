"""`liarpoker replay`: hand histories, played through the poker core that live games use."""
