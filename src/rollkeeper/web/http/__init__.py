"""What every route needs: access, limits, refusals and streams."""
