"""What a campaign holds, as values. Nothing in here touches a file."""
