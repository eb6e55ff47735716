"""Fighting by itself: the choices that the forecast and Play the foes share, and the latter."""
