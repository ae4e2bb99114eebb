"""Celery beat and its worker: the daily jobs, which the engine carries out."""
