"""Vehicles and their crews."""
