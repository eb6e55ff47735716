"""What a handler works with: dice, narration and the mode that it runs in."""
