"""An action's form."""
